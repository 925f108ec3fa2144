"""What a network is shown of a table.

It is told what the rules imply, such as which numbers would get a worm home, and distances in
average moves. It is told nothing of an option that cannot matter, and cannot tell left from right.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...engine.rules import Rules
from ...engine.values import X
from .arrays import NOBODY, Floats, Ints, softmax
from .method import FURTHEST_TRAINED
from .model.quick_model import TableBatch

SLOTS = 6  # a die's numbers are counted down from its highest, and the lowest fills what is left
USUAL_MOVE = 5.5  # segments, the average number on the standard die


class Inputs(NamedTuple):
    """What a network is shown of some tables, by row and seat."""

    features: Floats
    attention: Floats  # the weight that each worm gives to each rival: more to those near the line


class _Die(NamedTuple):
    """All that the features need of some rules."""

    slots: Floats
    reaches: Floats  # needs at which a race changes: each number, and sums of two
    scale: float  # turns segments into those of the standard die
    resting: Floats  # for each face and then none, which slot it fills, or whether it is X
    numbers: Floats  # for each face and then none, its number or else 0
    options: Floats


def describe(tables: TableBatch, rules: Rules, resting: Ints, slips: Floats) -> Inputs:
    way, players = tables.ways(), resting.shape[1]
    die = _die(rules, players)
    # Beyond what was trained, a lead counts for less, as it does in a random walk.
    least = die.scale * way.need.min(1, keepdims=True)
    beyond = np.maximum(least, FURTHEST_TRAINED) / FURTHEST_TRAINED
    need = np.minimum(least / beyond + (die.scale * way.need - least) / np.sqrt(beyond), 80)

    itself = 1e3 * np.eye(players, dtype=np.float32)
    theirs = need[:, None] + itself
    attention, lead = softmax(-theirs / 4), theirs.min(2) - need
    heads, posts = tables.worms[..., 0], tables.posts
    from_a, from_b = abs(heads - posts[:, :1]), abs(heads - posts[:, 1:])
    near, far = np.minimum(from_a, from_b), np.maximum(from_a, from_b)
    length = abs(posts[:, :1] - posts[:, 1:])
    side = heads - posts.mean(1, keepdims=True)
    side /= np.maximum(abs(side), 1e-6)
    ahead = (way.end - heads) / np.maximum(abs(way.end - heads), 1e-6)
    seen = (heads[:, None] - heads[..., None]) * ahead.conj()[..., None]  # each rival, by each worm
    to_block = (abs(seen - 2) + itself).min(2)  # how far the nearest rival is from its way
    top, rests = die.slots[-1], die.numbers[resting]
    winning = (way.need[..., None] <= np.array(rules.numbers, np.float32)).sum(2)
    rests_a_win = way.need <= rests
    to_swing = (near - length) * rules.swing_wins  # to where the line could land on it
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
        np.clip(to_block / top, 0.3, 1.5),
        np.minimum(length, 12) / 3 - 2,
        (winning - rests_a_win) / 2,
        rests_a_win,
        rests_a_win & (way.need > die.numbers[resting - 1] * (resting > 0)),  # its lowest
        np.clip(to_swing / top, -0.5, 3),
        np.clip(top - to_swing, 0, 1) * rules.swing_wins,
        np.clip(die.slots[0] - to_swing, 0, 1) * rules.swing_wins,
        3 * slips,
        np.sqrt(slips),
    ]
    columns = [
        np.stack(np.broadcast_arrays(*measures), -1, dtype=np.float32),
        way.need[..., None] <= die.reaches,
        np.clip(far[..., None] - (top + np.arange(-4, 2, dtype=np.float32)), 0, 1),
        die.resting[resting],
        np.broadcast_to(die.options, (*resting.shape, len(die.options))),
    ]
    return Inputs(np.concatenate(columns, -1, dtype=np.float32), attention)


@lru_cache(maxsize=16)
def _die(rules: Rules, players: int) -> _Die:
    numbers, count = rules.numbers, len(rules.numbers)
    slots = np.array([numbers[0]] * (SLOTS - count) + [*numbers], np.float32)
    top, mean = slots[-1], sum(numbers) / count
    reaches = [*slots, *(top + slots[0] * np.array([0.25, 0.5, 0.75])), *(top + slots[2:])]
    resting = np.eye(SLOTS + 2, SLOTS + 1, dtype=np.float32)[
        [*range(SLOTS - count, SLOTS + 1), NOBODY]
    ]
    options = [
        players / 2 - 2,
        (count - 4) / 2,
        np.log(mean / USUAL_MOVE),
        (numbers[-1] - numbers[0]) / mean - 3 / USUAL_MOVE,
        sum(number not in rules.resting for number in numbers) / count,
        numbers[-1] not in rules.resting,
        X not in rules.resting,
        rules.swing_wins,
        rules.idle_x_pivots and players > count,  # with fewer, some number is always free
    ]
    return _Die(
        slots,
        np.array(reaches, np.float32),
        USUAL_MOVE / mean,
        resting,
        np.array([*numbers, 0, 0], np.float32),
        np.array(options, np.float32),
    )
