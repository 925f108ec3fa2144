"""X's swings in the quick model: all those that are 10° apart, and the few worth trying."""

from typing import Any, NamedTuple

import numpy as np

from ....engine.table import CLEAR, LINE_CLEAR, TOUCH
from ..arrays import Floats, Ints, Mask, Points
from .turn_lists import Turns
from .ways import need_at

ANGLES = 36
FURTHEST_POST = 17.5  # from the middle of the table, towards either long edge
SACRIFICES = (0, 1, 2, 4, 99)  # segments that X may give up, beside the swing that helps it most

# They are the table's own directions, so a line that has barely moved is offered much the same.
_DIRECTIONS = np.exp(2j * np.pi * np.arange(ANGLES) / ANGLES).astype(np.complex64)


class Swings(NamedTuple):
    """Every swing on some tables, by row and by swing. Those that hold post A come first."""

    posts: Points  # by row, as they stand
    fits: Mask
    wins: Mask
    mine: Floats  # what X would then need
    theirs: Floats  # first by seat: what a rival would need once this round's moves are made

    def landed(self, rows: Ints, swings: Ints) -> Points:
        """Where the posts then stand."""
        posts, (held, angle), each = (
            self.posts[rows],
            np.divmod(swings, ANGLES),
            np.arange(len(rows)),
        )
        length = abs(posts[:, 0] - posts[:, 1])
        posts[each, 1 - held] = posts[each, held] + length * _DIRECTIONS[angle]
        return posts


def every_swing(worms: Points, posts: Points, turns: Turns, *, swing_wins: bool) -> Swings:
    count, players, segments = worms.shape
    rows, length = np.arange(count), abs(posts[:, 0] - posts[:, 1])[:, None, None]
    x, local = turns.seats[rows, turns.x_turn], worms[:, None] - posts[..., None, None]
    flat = local.reshape(count, 2, players * segments)
    away, bearing = np.maximum(abs(flat), 1), np.angle(flat)
    crosses = away < length
    by_line = np.arcsin(LINE_CLEAR / away) * crosses
    by_post = np.arccos(np.minimum((away**2 + length**2 - CLEAR**2) / (2 * away * length), 1))
    touched = np.zeros((count, 2, ANGLES), bool)
    if swing_wins:
        is_own = (np.arange(players * segments) // segments == x[:, None])[:, None]
        touched = _covered(bearing, np.arcsin(TOUCH / away) * (crosses & is_own))
        by_line *= ~is_own
    on_table = abs(posts.imag[..., None] + length * _DIRECTIONS.imag) <= FURTHEST_POST
    fits = (on_table & ~_covered(bearing, np.maximum(by_line, by_post))).reshape(count, 2 * ANGLES)

    heads = local[..., 0].transpose(2, 0, 1)[..., None] * _DIRECTIONS.conj()
    needs = need_at(heads.real, heads.imag, length).reshape(players, count, 2 * ANGLES)
    mine = needs[x, rows]
    for turn in range(1, turns.seats.shape[1]):
        steps = turns.steps[:, turn] * (turn > turns.x_turn)
        needs[turns.seats[:, turn], rows] -= steps[:, None].astype(np.float32)
    needs[x, rows] = 1e4
    return Swings(posts, fits, fits & touched.reshape(fits.shape), mine, needs)


def promising_swings(swings: Swings) -> tuple[Ints, Points]:
    """For each need that X could settle for, the swing that leaves its rivals furthest off.

    Returns the row that each swing belongs to, and where its posts then stand.
    """
    _, fits, wins, mine, theirs = swings
    merit = theirs.min(0) + 0.03 * theirs.sum(0, where=theirs < 1e4) - 0.1 * mine
    segments = np.where(fits, np.ceil(mine), np.inf)
    limits = segments.min(1)[:, None, None] + np.array(SACRIFICES, np.float32)[:, None]
    allowed = fits[:, None] & (segments[:, None] <= limits)
    best = np.where(allowed, merit[:, None], -np.inf).argmax(2)
    new, is_open = np.diff(best, prepend=-1) != 0, fits.any(1) & ~wins.any(1)
    source, column = (new & np.reshape(is_open, (-1, 1))).nonzero()
    return source, swings.landed(source, best[source, column])


def _covered(bearing: Floats, half: Floats) -> Mask:
    """Whether each direction is within `half` of any of these bearings."""
    first = np.ceil((bearing - half) * (ANGLES / (2 * np.pi))).astype(np.int64)
    width = np.ceil((bearing + half) * (ANGLES / (2 * np.pi))).astype(np.int64) - first
    # A bit for each direction that a segment covers, so that a whole table is one OR.
    bits: Any = np.bitwise_or.reduce(((1 << width) - 1) << first % ANGLES, axis=-1)
    covered: Mask = ((bits | bits >> ANGLES)[..., None] >> np.arange(ANGLES)) & 1 == 1
    return covered
