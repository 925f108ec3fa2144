"""The few swings that the quick model tries for X, out of all those that are 10° apart."""

import numpy as np

from ....engine.table import CLEAR, LINE_CLEAR
from ..arrays import Floats, Ints, Mask, Points
from .turn_lists import Turns
from .ways import need_at

ANGLES = 36
FURTHEST_POST = 17.5  # from the middle of the table, towards either long edge
SACRIFICES = (0, 1, 2, 4, 99)  # segments that X may give up, beside the swing that helps it most

_TURNED = np.exp(2j * np.pi * np.arange(ANGLES) / ANGLES).astype(np.complex64)


def promising_swings(worms: Points, posts: Points, turns: Turns) -> tuple[Ints, Points]:
    """For each need that X could settle for, the swing that leaves its rivals furthest off.

    Returns the row that each swing belongs to, and where its posts then stand.
    """
    count, players = worms.shape[:2]
    rows, arm = np.arange(count), posts[:, ::-1] - posts  # from each post, were it held
    length = abs(arm[:, :1, None])
    local = (worms[:, None] - posts[..., None, None]) * (arm.conj()[..., None] / length)[..., None]
    landed = posts[..., None] + arm[..., None] * _TURNED
    fits = _is_clear(local.reshape(count, 2, players * worms.shape[2]), length)
    fits = (fits & (abs(landed.imag) <= FURTHEST_POST)).reshape(count, 2 * ANGLES)

    heads = local[..., 0].transpose(2, 0, 1)[..., None] * _TURNED.conj()
    needs = need_at(heads.real, heads.imag, length).reshape(players, count, 2 * ANGLES)
    x = turns.seats[rows, turns.x_turn]
    mine = needs[x, rows]
    for turn in range(1, turns.seats.shape[1]):
        steps = turns.steps[:, turn] * (turn > turns.x_turn)
        needs[turns.seats[:, turn], rows] -= steps[:, None]
    needs[x, rows] = 1e4
    merit = needs.min(0) + 0.03 * np.minimum(needs, 2e3).sum(0, where=needs < 1e4) - 0.1 * mine

    segments = np.where(fits, np.ceil(mine), np.inf)
    limits = segments.min(1)[:, None, None] + np.array(SACRIFICES)[:, None]
    best = np.where(fits[:, None] & (segments[:, None] <= limits), merit[:, None], -np.inf).argmax(
        2
    )
    new = np.diff(best, prepend=-1) != 0
    source, column = (new & fits.any(1, keepdims=True)).nonzero()
    held, angle = np.divmod(best[source, column], ANGLES)
    swung = posts[source]
    swung[np.arange(len(source)), 1 - held] = landed[source, held, angle]
    return source, swung


def _is_clear(segments: Points, length: Floats) -> Mask:
    """Whether the line may land at each angle. Segments are measured from the post that is held."""
    away = np.maximum(abs(segments), 1)
    by_line = np.arcsin(LINE_CLEAR / away) * (away < length)
    by_post = np.arccos(np.minimum((away**2 + length**2 - CLEAR**2) / (2 * away * length), 1))
    bearing, half = np.angle(segments), np.maximum(by_line, by_post)
    first = np.ceil((bearing - half) * ANGLES / (2 * np.pi)).astype(np.int64)
    width = np.ceil((bearing + half) * ANGLES / (2 * np.pi)).astype(np.int64) - first
    # A bit for each angle that a segment rules out, so that a whole table is one OR.
    barred = np.bitwise_or.reduce(((1 << width) - 1) << first % ANGLES, axis=-1)
    clear: Mask = ((barred | barred >> ANGLES | 1)[..., None] >> np.arange(ANGLES)) & 1 == 0
    return clear
