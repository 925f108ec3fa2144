"""Where the values that follow a round come from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from ...engine.actions import Pivot
from ...engine.pivoting import swung
from ...engine.position import Position
from ...engine.routing import route
from ...engine.rules import Rules
from .arrays import Floats, Ints
from .features import describe
from .haste import hasty_habits, slips_by_seat
from .method import USUAL_SLIPS
from .mixing import giving_up_rate
from .model.courses import setback
from .model.quick_model import SLACK, TableBatch, finish_round
from .model.turn_lists import TurnLists, Turns, turn_lists, turns_left
from .network import evaluate, network_for, trained

ROUTED_BEYOND = 2  # segments past the highest number; within that, the router corrects the model
PATIENCE, PATIENCE_TO_WIN = 250, 1500  # places that the router may try
HOPEFULNESS = 0.08  # enough for a near miss to be played out, where it would decide a game
SURE_STANDOFF = 0.98  # above this all are level, or the network's noise would choose among them


class PayoffTable(NamedTuple):
    """The value after each set of bids, and the number that X then takes.

    `giving_up` is the share of a total clash that is a standoff.
    """

    values: Floats
    taken: list[int | None]
    giving_up: float
    habits: Floats | None = None

    @classmethod
    def of(cls, lists: TurnLists, values: Floats, giving_up: float) -> "PayoffTable":
        """From the value of each list of turns, with X taking its best number."""
        chosen = lists.choose(values[None])[0]
        return cls(values[chosen], [lists.examples[k][1] for k in chosen], giving_up)


class Valuer(Protocol):
    """A source of values."""

    def table(self, position: Position) -> PayoffTable:
        """The outcome of every set of bids, as if no face were resting."""

    def values(self, positions: Sequence[Position]) -> Floats:
        """The value of each position. X must have taken its number."""


@dataclass(frozen=True)
class NetworkValuer:
    """The quick model to the end of the round, and then the network."""

    slips: float
    hasty: int | None = None

    def table(self, position: Position) -> PayoffTable:
        rules, players = position.rules, len(position.players)
        lists, start = turn_lists(rules, players), routed([position])
        tables = start.rows(np.zeros(len(lists.examples), np.intp))
        table = PayoffTable.of(
            lists, self.finish(tables, rules, lists.turns), giving_up_rate(players)
        )
        return table if self.hasty is None else table._replace(habits=hasty_habits(start, rules))

    def values(self, positions: Sequence[Position]) -> Floats:
        return self.finish(routed(positions), positions[0].rules, turns_left(positions))

    def blurred_values(self, tables: TableBatch, rules: Rules, turns: Turns, seat: int) -> Floats:
        """With some weight on the ways being worse for this seat than they look, and better.

        A swing or a block that works by a hair in the model often fails on the table, and one that
        fails by a hair may work.
        """
        count, players = tables.error.shape
        thrice, is_mine = np.tile(np.arange(count), 3), np.arange(players) == seat
        blurred = tables.rows(thrice)
        blurred.error[count : 2 * count] += np.where(is_mine, 1, -0.5)
        blurred.error[2 * count :] += np.where(is_mine, -0.3, 0.6)
        plain, worse, better = np.split(self.finish(blurred, rules, turns.rows(thrice)), 3)
        wariness = 1 / 3 if self.hasty is not None else 1 / 10
        values: Floats = plain + wariness * (worse - plain) + HOPEFULNESS * (better - plain)
        return values

    def finish(self, start: TableBatch, rules: Rules, turns: Turns) -> Floats:
        def judge(tables: TableBatch, resting: Ints, source: Ints) -> Floats:
            count, players = resting.shape
            if players == 1:
                return np.tile([1.0, 0.0], (count, 1))
            values = _judged(tables, rules, resting, self.slips, self.hasty)
            if self.hasty is None:
                return values
            # One who never slips is content on a knife's edge, where any error of the model loses.
            return (values + _judged(tables, rules, resting, USUAL_SLIPS, None)) / 2

        return finish_round(start, rules, turns, judge)[1]


def _judged(
    tables: TableBatch, rules: Rules, resting: Ints, slips: float, hasty: int | None
) -> Floats:
    players = resting.shape[1]
    inputs = describe(tables, rules, resting, slips_by_seat(players, slips, hasty))
    values = evaluate(trained(network_for(players, slips, hasty)), inputs)
    values[values[:, -1] > SURE_STANDOFF] = np.eye(players + 1)[-1]
    return values


def swung_tables(position: Position, swings: Sequence[Pivot]) -> TableBatch:
    """The position's table, once for each swing."""
    tables = TableBatch.of([position]).rows(np.zeros(len(swings), np.intp))
    lines = np.array([swung(position.finish, s.hold, s.degrees) for s in swings]) @ [1, 1j]
    tables.posts[:] = lines - position.finish[0][0]
    return tables


def routed(positions: Sequence[Position]) -> TableBatch:
    """Tables for the quick model. Where it and the engine differ on a need, the engine decides."""
    tables = TableBatch.of(positions)
    for (row, seat), need in np.ndenumerate(tables.ways().need):
        position, guess = positions[row], math.ceil(need)
        if position.winner:
            continue
        player, top = position.players[seat], position.rules.numbers[-1]
        segments = segments_to_win(position, player)
        if segments is None and guess <= top:  # it only looks open, and is boxed in
            segments = top + ROUTED_BEYOND
        if segments is not None and segments != guess:
            tables.error[row, seat] = segments - (0.1 if segments < guess else 0.7) - need - SLACK
    return tables


@lru_cache(maxsize=4096)
def segments_to_win(position: Position, player: str) -> int | None:
    """By the engine's router, for a worm that is near the line and has a way that is soon found.

    The search goes on for longer if the way might win in one move.
    """
    beyond: float = position.to_go(player) - position.rules.numbers[-1]
    if beyond > ROUTED_BEYOND or (beyond := beyond + setback(position, player)) > ROUTED_BEYOND:
        return None
    way = route(position, player, patience=PATIENCE if beyond > 0 else PATIENCE_TO_WIN)
    return way.segments if way.arrives else None
