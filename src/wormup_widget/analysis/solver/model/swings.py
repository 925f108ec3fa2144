"""X's swings in the quick model: all those at even steps round a post, and the few worth trying."""

from typing import NamedTuple

import numpy as np

from ....engine.table import CLEAR, LINE_CLEAR, TOUCH
from ..arrays import Floats, Ints, Mask, Points
from .turn_lists import Turns
from .ways import need_at

ANGLES, FINE_ANGLES = 36, 72  # round each post, for the playouts and for the solver
FURTHEST_POST = 17.5  # from the middle of the table, towards either long edge
SACRIFICES = (
    0,
    1,
    2,
    3,
    4,
    6,
    99,
)  # segments that X may give up, against its own best swing


class Swings(NamedTuple):
    """Every swing on some tables, by row and by swing. Those that hold post A come first."""

    posts: Points  # by row, as they stand
    fits: Mask
    wins: Mask
    mine: Floats  # what X would then need
    theirs: Floats  # first by seat: what a rival would need once this round's moves are made

    def landed(self, rows: Ints, swings: Ints) -> Points:
        """Where the posts then stand."""
        posts, angles, each = self.posts[rows], self.fits.shape[1] // 2, np.arange(len(rows))
        held, angle = np.divmod(swings, angles)
        length = abs(posts[:, 0] - posts[:, 1])
        posts[each, 1 - held] = posts[each, held] + length * _directions(angles)[angle]
        return posts


def every_swing(
    worms: Points, posts: Points, turns: Turns, angles: int = ANGLES, *, swing_wins: bool
) -> Swings:
    (count, players, segments), directions = worms.shape, _directions(angles)
    rows, length = np.arange(count), abs(posts[:, 0] - posts[:, 1])[:, None, None]
    x, local = turns.seats[rows, turns.x_turn], worms[:, None] - posts[..., None, None]
    flat = local.reshape(count, 2, players * segments)
    away, bearing = np.maximum(abs(flat), 1), np.angle(flat)
    crosses = away < length
    by_line = np.arcsin(LINE_CLEAR / away) * crosses
    by_post = np.arccos(np.minimum((away**2 + length**2 - CLEAR**2) / (2 * away * length), 1))
    touched = np.zeros((count, 2, angles), bool)
    if swing_wins:
        is_own = (np.arange(players * segments) // segments == x[:, None])[:, None]
        touched = _covered(bearing, np.arcsin(TOUCH / away) * (crosses & is_own), angles)
        by_line *= ~is_own
    on_table = abs(posts.imag[..., None] + length * directions.imag) <= FURTHEST_POST
    barred = _covered(bearing, np.maximum(by_line, by_post), angles)
    fits = (on_table & ~barred).reshape(count, 2 * angles)

    heads = local[..., 0].transpose(2, 0, 1)[..., None] * directions.conj()
    needs = need_at(heads.real, heads.imag, length).reshape(players, count, 2 * angles)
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
    # The merit overlooks worms that are in the way. Between two players that decides games, so
    # each half of each post's circle puts up swings of its own.
    arcs = 4 if len(theirs) == 2 else 1
    width = fits.shape[1] // arcs
    merits = np.where(allowed, merit[:, None], -np.inf).reshape(*limits.shape[:2], arcs, width)
    best = (merits.argmax(3) + width * np.arange(arcs)).reshape(len(fits), -1)
    chosen = np.zeros_like(fits)
    np.put_along_axis(chosen, best, True, 1)
    source, swing = (chosen & fits & ~wins.any(1, keepdims=True)).nonzero()
    return source, swings.landed(source, swing)


def _directions(angles: int) -> Points:
    """They are the table's own, so a line that has barely moved is offered much the same."""
    return np.exp(2j * np.pi * np.arange(angles) / angles).astype(np.complex64)


def _covered(bearing: Floats, half: Floats, angles: int) -> Mask:
    """Whether each direction is within `half` of any of these bearings."""
    first = np.ceil((bearing - half) * (angles / (2 * np.pi))).astype(np.intp)
    width = np.ceil((bearing + half) * (angles / (2 * np.pi))).astype(np.intp) - first
    # Each circle is laid out twice round, so that no arc wraps, and the open arcs are counted.
    size = len(first) * 4 * angles
    opens = first % angles + np.arange(0, size, 2 * angles).reshape(-1, 2, 1)
    opened, closed = (np.bincount(at.ravel(), minlength=size) for at in (opens, opens + width))
    laps = (opened - closed).cumsum().reshape(-1, 2, 2, angles) > 0
    covered: Mask = laps[:, :, 0] | laps[:, :, 1]
    return covered
