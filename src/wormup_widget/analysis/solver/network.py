"""The small networks that value a table between rounds. `scripts/train_solver.py` trains them.

Every worm goes through the same layers, and sees an average of its rivals, so seats do not matter.
No feature tells left from right, so mirrored tables get mirrored values.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints, softmax
from .method import FURTHEST_TRAINED
from .model.quick_model import TableBatch

WEIGHTS = files(__package__) / "weights.npz"

Layers = list[Floats]
"""Each layer's weights, and then its biases."""


class Inputs(NamedTuple):
    """What a network is shown of some tables, by row and seat."""

    features: Floats
    attention: Floats  # the weight that each worm gives to each rival: more to those near the line


def network_for(players: int, slips: float, hasty: int | None) -> str:
    if players > 2:
        return "crowd"
    return "hasty" if hasty is not None else "slips" if slips else "duel"


@cache
def trained(name: str) -> Layers:
    with WEIGHTS.open("rb") as file, np.load(file) as arrays:
        return [arrays[key].astype(np.float32) for key in arrays if key.startswith(name)]


def describe(tables: TableBatch, resting: Ints, slips: Floats) -> Inputs:
    way, players = tables.ways(), resting.shape[1]
    # Beyond what was trained, a lead counts for less, as it does in a random walk.
    least = way.need.min(1, keepdims=True)
    beyond = np.maximum(least, FURTHEST_TRAINED) / FURTHEST_TRAINED
    need = np.minimum(least / beyond + (way.need - least) / np.sqrt(beyond), 80)

    theirs = need[:, None] + 1e3 * np.eye(players, dtype=np.float32)
    attention, lead = softmax(-theirs / 4), theirs.min(2) - need
    heads, posts = tables.worms[..., 0], tables.posts
    from_a, from_b = abs(heads - posts[:, :1]), abs(heads - posts[:, 1:])
    near, far = np.minimum(from_a, from_b), np.maximum(from_a, from_b)
    side = heads - posts.mean(1, keepdims=True)
    side /= np.maximum(abs(side), 1e-6)
    ahead = (way.end - heads) / np.maximum(abs(way.end - heads), 1e-6)
    seen = (heads[:, None] - heads[..., None]) * ahead.conj()[..., None]  # each rival, by each worm
    measures = [
        need / 20,
        np.minimum(need, 16) / 8,
        np.minimum(need, 5) / 3,
        np.tanh(lead / 3),
        np.clip(lead / np.sqrt(need + 4) / 2, -3, 3),
        np.minimum(way.detour, 4) / 2,
        np.clip(near - way.need + way.detour, -1, 4) / 2,
        np.minimum(far - near, 8) / 4,
        (attention * np.minimum(abs(seen), 12)).sum(2) / 6,
        (attention * np.clip(seen.real, -5, 5)).sum(2) / 3,
        (attention * np.minimum(abs(seen.imag), 6)).sum(2) / 3,
        (attention * (side[:, None] * side[..., None].conj()).real).sum(2),
        np.minimum(abs(posts[:, :1] - posts[:, 1:]), 12) / 3 - 2,
        slips,
        np.sqrt(slips),
        np.array(players / 2 - 2),
    ]
    steps = [
        need[..., None] <= np.arange(4, 15, dtype=np.float32),
        np.clip(far[..., None] - np.arange(3, 9, dtype=np.float32), 0, 1),
        resting[..., None] == np.arange(5),
    ]
    columns = [np.stack(np.broadcast_arrays(*measures), -1, dtype=np.float32), *steps]
    return Inputs(np.concatenate(columns, -1, dtype=np.float32), attention)


def forward(layers: Layers, inputs: Inputs) -> tuple[Floats, list[Floats]]:
    """The values, and what went into each layer, which training needs."""
    signal, seen = inputs.features, []
    rows, players = signal.shape[:2]
    for depth in range(0, len(layers), 2):
        if depth:
            signal = np.maximum(signal, 0)
            signal = np.concatenate([signal, inputs.attention @ signal], -1)
        seen.append(signal.reshape(rows * players, -1))
        signal = (seen[-1] @ layers[depth] + layers[depth + 1]).reshape(rows, players, -1)
    logits = np.concatenate([signal[..., 0], signal[..., 1].mean(1, keepdims=True)], 1)
    return softmax(logits.astype(np.float64)), seen
