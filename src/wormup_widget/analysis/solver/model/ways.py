"""How far a head is from the line, round the posts and the other worms, for many tables at once.

Points are complex numbers. This is an estimate, which tests hold against the engine's router.
"""

from typing import NamedTuple

import numpy as np

from ....engine.table import POST_SHADOW
from ..arrays import Floats, Mask, Points

BERTH = 1.0  # a path may pass this near a rival, since only the places of its segments count
ROUND_THE_POST = 0.18  # fitted to the arc round a post, which this gives to within 0.1
STILL_BARRED = 1.0  # segments added to a way that two corners do not clear


class Way(NamedTuple):
    """A way to the line: straight to `corner`, to `second`, and then on to `end`.

    `need` is its length, so rounding that up gives the segments to win.
    """

    need: Floats
    corner: Points
    second: Points
    end: Points
    detour: Floats  # the part of `need` that other worms cause


def need_at(along: Floats, across: Floats, length: Floats) -> Floats:
    """The way round the posts, for a head measured along the line from a post, and across it."""
    inside, out = np.minimum(along, length - along), abs(across)
    short = np.maximum(POST_SHADOW - inside, 0)
    behind = np.maximum(1 - POST_SHADOW * inside - out / 2, 0)
    arc = ROUND_THE_POST * behind**2 / np.maximum(inside**2 + out**2, 1)
    need: Floats = np.sqrt(short**2 + (out - 0.5) ** 2) + arc
    return need


def direct_way(heads: Points, posts: Points) -> Way:
    """Each head's way with no worm in it. The last axis of `posts` has A and B."""
    line = posts[..., 1] - posts[..., 0]
    length = abs(line)
    local = (heads - posts[..., 0]) * (line.conj() / length)
    need = need_at(local.real, local.imag, length)
    along = np.clip(local.real, POST_SHADOW, length - POST_SHADOW)
    end = posts[..., 0] + (along + 1j * np.copysign(0.5, local.imag)) * (line / length)
    return Way(need, heads, heads, end, 0 * need)


def find_way(heads: Points, posts: Points, rivals: Points, corners: int = 2) -> Way:
    """Each head's way. For each head, `posts` has A and B, and `rivals` has whole worms."""
    direct, _, _, end, _ = direct_way(heads, posts)
    need, corner, second = direct.copy(), heads.copy(), heads.copy()
    reach = np.maximum(abs(end - heads), 1e-6)
    forward = (end - heads) / reach
    seen = (rivals - heads[:, None, None]) * forward.conj()[:, None, None]
    beyond = np.maximum(seen.real - reach[:, None, None], 0)
    in_the_way = ((seen.real > 0) & (beyond**2 + seen.imag**2 < BERTH**2)).any(2)
    (barred,) = in_the_way.any(1).nonzero()
    if not corners:
        need[barred] += STILL_BARRED
    elif len(barred):
        legs = _legs_past(seen[barred], in_the_way[barred], reach[barred])
        turns = heads[barred, None] + legs * forward[barred, None]
        twice = barred.repeat(2)
        onward = find_way(turns.ravel(), posts[twice], rivals[twice], corners - 1)
        totals = abs(legs).ravel() + onward.need
        shorter = totals.reshape(-1, 2).argmin(1) + 2 * np.arange(len(barred))
        need[barred] = np.maximum(totals[shorter], direct[barred])
        corner[barred], second[barred] = turns.ravel()[shorter], onward.corner[shorter]
        end[barred] = onward.end[shorter]
    return Way(need, corner, second, end, need - direct)


def _legs_past(seen: Points, in_the_way: Mask, reach: Floats) -> Points:
    """The straight legs that graze the worms in the way, on the left and on the right."""
    counts = in_the_way.repeat(seen.shape[2], 1)
    bearing = _bearings(seen).reshape(len(seen), -1)
    away = np.maximum(abs(seen), BERTH + 0.06).reshape(len(seen), -1)
    counts &= away < reach[:, None] + 2
    half_width = np.arcsin((BERTH + 0.05) / away)
    rows, legs = np.arange(len(seen)), []
    for side in (1, -1):
        edges = np.where(counts, side * bearing + half_width, -4)
        widest = edges.argmax(1)
        past = away[rows, widest] * np.cos(half_width[rows, widest]) + 0.5
        legs.append(np.minimum(past, reach) * np.exp(1j * side * edges[rows, widest]))
    return np.stack(legs, 1).astype(seen.dtype)


def _bearings(seen: Points) -> Floats:
    """A tail that curls round behind a head stays on its own side, and so may pass 180°."""
    plain = np.angle(seen)
    laps = np.round(np.diff(plain, prepend=plain[..., :1]) / (2 * np.pi)).cumsum(2)
    foremost = np.take_along_axis(laps, abs(plain).argmin(2)[..., None], 2)
    bearings: Floats = plain - 2 * np.pi * (laps - foremost)
    return bearings
