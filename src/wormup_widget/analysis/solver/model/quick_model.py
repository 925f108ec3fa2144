"""A quick model of the rest of a round, for thousands of tables at once.

Each mover picks the best of a few choices: its shortest way, some ways across a rival who is near
the line and, for X, some swings. The engine is the referee: this only guides the solver, and tests
hold it against the engine. After a change here, run `scripts/train_solver.py`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ....engine.position import Position
from ....engine.rules import Rules
from ....engine.table import SEGMENTS
from ..arrays import NOBODY, Floats, Ints, Points, payoffs_of
from ..choices import BLOCK_AT, BLOCK_PAST
from .courses import setback
from .swings import FINE_ANGLES, every_swing, promising_swings
from .turn_lists import Turns
from .ways import Way, direct_way, find_way

SLACK = 1e-4  # a need of exactly 5 is 5 segments, whatever 32-bit floats make of it
NEAREST_FIT = 0.9  # a block is laid straight, and a real worm would bend round a piece this near

_BEHIND_THE_HEAD = np.arange(SEGMENTS)


class TableBatch(NamedTuple):
    """Many tables, one to a row. `error` corrects each worm's need, until the line is swung."""

    worms: Points
    posts: Points
    error: Floats
    winner: Ints

    @classmethod
    def of(cls, positions: Sequence[Position]) -> "TableBatch":
        worms = np.array([[each.worms[p] for p in each.players] for each in positions]) @ [1, 1j]
        posts = np.array([each.finish for each in positions]) @ [1, 1j]
        for row, each in enumerate(positions):
            if each.obstacles:
                backwards = _unit(worms[row, :, 0] - direct_way(worms[row, :, 0], posts[row]).end)
                worms[row] += (backwards * [setback(each, p) for p in each.players])[:, None]
        origin = posts[:, :1].real  # 32 bits are enough near the line, however long the course
        return cls(
            (worms - origin[..., None]).astype(np.complex64),
            (posts - origin).astype(np.complex64),
            np.zeros(worms.shape[:2], np.float32),
            np.array([e.players.index(e.winner) if e.winner else NOBODY for e in positions]),
        )

    def rows(self, which: Ints) -> "TableBatch":
        return TableBatch._make(column.take(which, 0) for column in self)

    def rivals(self, rows: Ints, seats: Ints) -> Points:
        count = self.worms.shape[1]
        others = (seats[:, None] + np.arange(1, count)) % count
        rivals: Points = self.worms.reshape(-1, SEGMENTS).take(count * rows[:, None] + others, 0)
        return rivals

    def way(self, rows: Ints, seats: Ints) -> Way:
        way = find_way(self.worms[rows, seats, 0], self.posts[rows], self.rivals(rows, seats))
        return way._replace(need=np.maximum(way.need + self.error[rows, seats], 0.1) - SLACK)

    def ways(self) -> Way:
        """Every worm's way, by row and seat."""
        rows, seats = np.indices(self.error.shape)
        flat = self.way(rows.ravel(), seats.ravel())
        return Way._make(part.reshape(rows.shape) for part in flat)


Evaluate = Callable[[TableBatch, Ints, Ints], Floats]
"""Gives the values of tables between rounds, from their resting faces and their first rows."""


def finish_round(
    start: TableBatch, rules: Rules, turns: Turns, evaluate: Evaluate
) -> tuple[TableBatch, Floats]:
    """Each table once its turns are played as well as they can be, and its value then."""
    tables, source = start, np.arange(len(start.worms))
    forks = []
    for turn in range(turns.seats.shape[1]):
        tables, parents = _play_turn(tables, rules, turns, turn)
        turns, source = turns.rows(parents), source[parents]
        forks.append((parents, turns.seats[:, turn]))

    values = np.eye(start.worms.shape[1] + 1)[tables.winner]
    (going_on,) = (tables.winner == NOBODY).nonzero()
    if len(going_on):
        values[going_on] = evaluate(
            tables.rows(going_on), turns.resting[going_on], source[going_on]
        )

    # From the last turn back to the first, each mover keeps the ending that pays them best.
    payoffs, endings = payoffs_of(values), np.arange(len(values))
    for parents, movers in reversed(forks):
        ranked = np.lexsort((-payoffs[endings, movers], parents))
        endings = endings[ranked[np.diff(parents[ranked], prepend=-1) != 0]]
    return tables.rows(endings), values[endings]


def _play_turn(
    before: TableBatch, rules: Rules, turns: Turns, turn: int
) -> tuple[TableBatch, Ints]:
    """The tables that one turn may lead to, and the row that each comes from."""
    every = np.arange(len(before.worms))
    rows = every[(turns.steps[:, turn] > 0) & (before.winner == NOBODY)]
    seats, steps = turns.seats[rows, turn], turns.steps[rows, turn]
    way = before.way(rows, seats)
    wins = way.need <= steps
    blockers, blocks = _blocks(before, turns, turn, rows[~wins], way.end[~wins])

    parents = np.concatenate([every, blockers])
    tables, length = before.rows(parents), way.need - before.error[rows, seats]
    tables.winner[rows] = np.where(wins, seats, NOBODY)
    corners = np.stack([before.worms[rows, seats, 0], way.corner, way.second, way.end], 1)
    tables.worms[rows, seats] = crawled(before.worms[rows, seats], corners, steps, length)
    # Seen afresh from beside a post or a rival, the rest of a way can look longer than it is.
    tables.error[rows, seats] += (
        np.minimum(way.need - steps - tables.way(rows, seats).need, 0) * ~wins
    )
    tables.worms[np.arange(len(every), len(parents)), turns.seats[blockers, turn]] = blocks

    (pivots,) = ((turns.x_turn[parents] == turn) & (tables.winner == NOBODY)).nonzero()
    if not len(pivots):
        return tables, parents
    theirs = turns.rows(parents[pivots])
    swings = every_swing(
        tables.worms[pivots], tables.posts[pivots], theirs, FINE_ANGLES, swing_wins=rules.swing_wins
    )
    tables.winner[pivots] = np.where(swings.wins.any(1), theirs.seats[:, turn], NOBODY)
    swung, posts = promising_swings(swings)
    kept = np.concatenate([np.arange(len(parents)), pivots[swung]])
    tables = tables.rows(kept)
    tables.posts[len(parents) :], tables.error[len(parents) :] = posts, 0
    return tables, parents[kept]


def _blocks(
    tables: TableBatch, turns: Turns, turn: int, rows: Ints, ends: Points
) -> tuple[Ints, Points]:
    """The ways across the most dangerous rival: the row of each, and the worm as it then lies."""
    players, each = tables.worms.shape[1], np.arange(len(rows))
    seats, steps, heads = turns.seats[rows, turn], turns.steps[rows, turn], tables.worms[rows, :, 0]
    direct = direct_way(heads, tables.posts[rows, None])
    short_by = direct.need.copy()
    for later in range(turn + 1, turns.seats.shape[1]):
        short_by[each, turns.seats[rows, later]] -= turns.steps[rows, later]
    short_by[each, seats] = np.inf
    rivals = short_by.argmin(1)
    # In a crowd, giving up ground to hold one rival back is worth trying only to save the game.
    dangerous = short_by[each, rivals] <= (2 * SEGMENTS if players == 2 else 0)

    mine, theirs = heads[each, seats, None], heads[each, rivals, None]
    ahead, along = _unit(direct.end[each, rivals, None] - theirs), np.array(BLOCK_AT, np.float32)
    across = -1j * np.sign(((mine - theirs) * ahead.conj()).imag)
    spots = theirs + ahead * (along + BLOCK_PAST * across)
    tried = (along < direct.need[each, rivals, None] + 0.5) & (
        abs(spots - mine) <= steps[:, None] + 1
    )
    some, which = (tried & dangerous[:, None]).nonzero()

    round_its_head = theirs + ahead * (along - 0.4 * across)
    rows, seats = rows[some], seats[some]
    corners = np.stack(
        [mine[some, 0], round_its_head[some, which], spots[some, which], ends[some]], 1
    )
    length = abs(np.diff(corners)).sum(1)
    worms = crawled(tables.worms[rows, seats], corners, steps[some], length)
    rival_worms = tables.rivals(rows, seats).reshape(len(rows), (players - 1) * SEGMENTS)
    pieces = np.concatenate([rival_worms, tables.posts[rows]], 1)
    fits = (abs(worms[..., None] - pieces[:, None]) >= NEAREST_FIT).all((1, 2))
    fits &= length > steps[some]
    return rows[fits], worms[fits]


def crawled(worms: Points, corners: Points, steps: Ints, length: Floats) -> Points:
    """The worms after some steps from corner to corner, on ways that are really `length` long."""
    legs = np.diff(corners)[..., None]
    lengths = abs(legs)
    laid = steps[:, None] - _BEHIND_THE_HEAD  # for each segment, the step that lays it
    gone = (
        laid[:, None].astype(np.float32)
        * lengths.sum(1, keepdims=True)
        / np.maximum(length, 0.1)[:, None, None]
    )
    on_each = np.clip(gone - lengths.cumsum(1) + lengths, 0, lengths)
    path = corners[:, :1] + (_unit(legs) * on_each).sum(1)
    return np.where(laid > 0, path, np.take_along_axis(worms, np.maximum(-laid, 0), 1))


def _unit(vectors: Points) -> Points:
    unit: Points = vectors / np.maximum(abs(vectors), 1e-6)
    return unit
