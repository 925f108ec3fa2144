"""The small networks that value a table between rounds. `scripts/train_solver.py` trains them.

Every worm goes through the same layers, and sees an average of its rivals, so seats do not matter.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from .arrays import Floats, softmax
from .features import Inputs

WEIGHTS = files(__package__) / "weights.npz"
ROWS_AT_ONCE = 200

Layers = list[Floats]
"""Each layer's weights, and then its biases."""


def network_for(players: int, slips: float, hasty: int | None) -> str:
    if players > 2:
        return "crowd"
    return "hasty" if hasty is not None else "slips" if slips else "duel"


@cache
def trained(name: str) -> Layers:
    with WEIGHTS.open("rb") as file, np.load(file) as arrays:
        return [arrays[key].astype(np.float32) for key in arrays if key.startswith(name)]


def evaluate(layers: Layers, inputs: Inputs) -> Floats:
    """The values. A few rows at a time stay in the processor's cache."""
    parts = (slice(k, k + ROWS_AT_ONCE) for k in range(0, len(inputs.features), ROWS_AT_ONCE))
    return np.concatenate(
        [forward(layers, Inputs(*(x[part] for x in inputs)))[0] for part in parts]
    )


def forward(layers: Layers, inputs: Inputs) -> tuple[Floats, list[Floats]]:
    """The values, and what went into each layer, which training needs.

    After the first, a layer has weights for a worm's own signal, and below them for its rivals'.
    """
    rows, players = inputs.attention.shape[:2]
    signal: Floats = inputs.features.reshape(rows * players, -1)
    seen: list[Floats] = []
    for weights, biases in zip(layers[::2], layers[1::2], strict=True):
        seen.append(np.maximum(signal, 0, out=signal) if seen else signal)
        own, theirs = np.split(weights, [signal.shape[1]])
        signal = seen[-1] @ own
        signal += biases
        if len(theirs):
            heard = inputs.attention @ (seen[-1] @ theirs).reshape(rows, players, -1)
            signal += heard.reshape(signal.shape)
    signal = signal.reshape(rows, players, 2)
    logits = np.concatenate([signal[..., 0], signal[..., 1].mean(1, keepdims=True)], 1)
    return softmax(logits.astype(np.float64)), seen
