"""Where the values that follow a round come from: the network, or playouts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from ...engine.actions import Bids, Take
from ...engine.position import Position
from ...engine.routing import route
from ...engine.values import ByColour, Face
from ..simulation.chances import count_wins
from .arrays import Floats, Ints
from .haste import hasty_habits, slips_by_seat
from .method import USUAL_SLIPS
from .mixing import giving_up_rate
from .model.quick_model import SLACK, TableBatch, finish_round
from .model.turn_lists import TurnLists, Turns, turn_lists, turns_left
from .network import describe, forward, network_for, trained

ROUTED_WITHIN = 9  # segments; nearer than this, the engine's router corrects the quick model
PATIENCE = 250  # places that the router may try
SURE_STANDOFF = 0.98  # above this all are level, or the network's noise would choose among them
FEWEST_TO_COMPARE = 100  # playouts; from fewer, the best of X's numbers is mostly the luckiest


class PayoffTable(NamedTuple):
    """The value after each set of bids, and the number that X then takes, if that is known.

    `giving_up` is the share of a total clash that is a standoff, or None if it is no repeat.
    """

    values: Floats
    taken: list[int | None]
    giving_up: float | None
    habits: Floats | None = None

    @classmethod
    def of(cls, lists: TurnLists, values: Floats, giving_up: float | None) -> "PayoffTable":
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
        lists, start = turn_lists(position.rules, len(position.players)), _routed([position])
        values = self._finish(start.rows(np.zeros(len(lists.examples), np.intp)), lists.turns)
        table = PayoffTable.of(lists, values, giving_up_rate(len(position.players)))
        return table if self.hasty is None else table._replace(habits=hasty_habits(start))

    def values(self, positions: Sequence[Position]) -> Floats:
        return self._finish(_routed(positions), turns_left(positions))

    def wary_values(self, positions: Sequence[Position], seat: int, *, routed: bool) -> Floats:
        """With some weight on this seat's way being longer than it looks, and its rivals' shorter.

        A swing or a block that works by a hair in the model often fails on the table.
        """
        tables, turns = (_routed if routed else TableBatch.of)(positions), turns_left(positions)
        margin = np.where(np.arange(tables.error.shape[1]) == seat, 1, -0.5).astype(np.float32)
        unlucky = tables._replace(error=tables.error + margin)
        return (2 * self._finish(tables, turns) + self._finish(unlucky, turns)) / 3

    def _finish(self, start: TableBatch, turns: Turns) -> Floats:
        def evaluate(tables: TableBatch, resting: Ints, source: Ints) -> Floats:
            count, players = resting.shape
            if players == 1:
                return np.tile([1.0, 0.0], (count, 1))
            values = _judged(tables, resting, self.slips, self.hasty)
            if self.hasty is None:
                return values
            # One who never slips is content on a knife's edge, where any error of the model loses.
            return (values + _judged(tables, resting, USUAL_SLIPS, None)) / 2

        return finish_round(start, turns, evaluate)[1]


def _judged(tables: TableBatch, resting: Ints, slips: float, hasty: int | None) -> Floats:
    players = resting.shape[1]
    inputs = describe(tables, resting, slips_by_seat(players, slips, hasty))
    values, _ = forward(trained(network_for(players, slips, hasty)), inputs)
    values[values[:, -1] > SURE_STANDOFF] = np.eye(players + 1)[-1]
    return values


def _routed(positions: Sequence[Position]) -> TableBatch:
    tables = TableBatch.of(positions)
    for (row, seat), need in np.ndenumerate(tables.ways().need):
        position = positions[row]
        if position.winner or position.to_go(player := position.players[seat]) > ROUTED_WITHIN:
            continue
        segments, guess = _segments_to_win(position, player), math.ceil(need)
        if segments is not None and segments != guess:
            tables.error[row, seat] = segments - (0.1 if segments < guess else 0.7) - need - SLACK
    return tables


@lru_cache(maxsize=4096)
def _segments_to_win(position: Position, player: str) -> int | None:
    way = route(position, player, patience=PATIENCE)
    return way.segments if way.arrives else None


@dataclass(frozen=True)
class PlayoutValuer:
    """Whole games among "steady" bots, `games` of them for each choice."""

    games: int
    seed: int
    cores: int | None = field(compare=False)
    before_each: Callable[[], None] | None = field(compare=False)

    def table(self, position: Position) -> PayoffTable:
        players, faces = position.players, position.rules.faces
        lists = turn_lists(position.rules, len(players))
        fresh = replace(position, resting=ByColour())
        patrolled = any(obstacle.patrol for obstacle in position.obstacles)
        giving_up = None if patrolled else giving_up_rate(len(players))
        each = replace(self, games=max(1, self.games * len(faces) // len(lists.examples)))

        def after(bids: Sequence[Face], taken: int | None = None) -> Position:
            revealed = fresh.play(Bids(dict(zip(players, bids, strict=True))))
            return revealed.play(Take(taken)) if taken else revealed

        if each.games >= FEWEST_TO_COMPARE:
            return PayoffTable.of(
                lists, each.values([after(*e) for e in lists.examples]), giving_up
            )
        _, firsts, alike = np.unique(lists.options, axis=0, return_index=True, return_inverse=True)
        digits = np.transpose(np.unravel_index(firsts, [len(faces)] * len(players)))
        # With so few games each, they must not all meet the same luck.
        values = [
            replace(each, seed=self.seed * len(digits) + k).values([after([faces[d] for d in row])])
            for k, row in enumerate(digits)
        ]
        return PayoffTable(np.concatenate(values)[alike.ravel()], [None] * alike.size, giving_up)

    def values(self, positions: Sequence[Position]) -> Floats:
        """Every position meets the same luck, so that their differences are their own."""
        shares: Floats = np.array([_wins(self, position) for position in positions]) / self.games
        return shares


@lru_cache(maxsize=256)  # the answer with slips asks about the same positions again
def _wins(valuer: PlayoutValuer, position: Position) -> list[int]:
    if valuer.before_each:
        valuer.before_each()
    return count_wins(position, {}, valuer.seed, valuer.games, valuer.cores)
