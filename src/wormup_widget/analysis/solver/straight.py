"""The straight race for two, solved exactly by backward induction.

Nobody blocks or swings the line, so a state is just each worm's segments to go and resting face.
Each round that is not a clash leads nearer the line, so the states can be solved from there back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np

from ...engine.position import Position
from ...engine.rules import Rules
from . import mixing
from .arrays import NOBODY, Floats
from .games import Games
from .model.turn_lists import Turns, turn_lists, turns_left
from .valuers import PayoffTable

GIVING_UP = 2e-4  # small enough to move no answer by a tenth of a point

ToGo = tuple[int, ...]
State = tuple[ToGo, tuple[int, ...]]
"""Each seat's segments to go, and its resting face. The winner has 0 to go."""


@dataclass(frozen=True)
class StraightValuer:
    """Exact values for the straight race."""

    rules: Rules
    slips: float

    def table(self, position: Position) -> PayoffTable:
        lists = turn_lists(self.rules, 2)
        values = self._values(_after(_to_go(position), lists.turns))
        return PayoffTable.of(lists, values, GIVING_UP)

    def values(self, positions: Sequence[Position]) -> Floats:
        return self._values([_after(_to_go(each), turns_left([each]))[0] for each in positions])

    def _values(self, states: list[State]) -> Floats:
        solved, lists = _solved(self), turn_lists(self.rules, 2)
        following: dict[ToGo, list[State]] = {}
        unsolved, waiting = set(), list(states)
        while waiting:
            if (state := waiting.pop()) in solved or state in unsolved:
                continue
            if 0 in (to_go := state[0]):
                solved[state] = np.eye(3)[to_go.index(0)]
                continue
            unsolved.add(state)
            if to_go not in following:
                following[to_go] = _after(to_go, lists.turns)
                waiting += following[to_go]

        def layer(state: State) -> int:
            """No state leads to another in its own layer, except by a clash."""
            return state[0][0] // min(self.rules.numbers)

        for _, alike in groupby(sorted(unsolved, key=layer), layer):
            self._solve_layer(list(alike), following)
        return np.array([solved[state] for state in states])

    def _solve_layer(self, states: list[State], following: dict[ToGo, list[State]]) -> None:
        solved, lists = _solved(self), turn_lists(self.rules, 2)
        tables = sorted({to_go for to_go, _ in states})
        # A clash's own value is not known yet, and is not read.
        values = np.array([[solved.get(s, np.zeros(3)) for s in following[t]] for t in tables])
        values = np.take_along_axis(values, lists.choose(values)[..., None], 1)
        faces = np.arange(len(self.rules.faces))
        legal = np.ones((len(tables), 2, len(faces)), bool)
        games = Games(values, legal, np.full((len(tables), 2), self.slips))
        games, _ = mixing.settle_clashes(games, lists.all_cancel, GIVING_UP)

        rows = [tables.index(to_go) for to_go, _ in states]
        legal = np.array([resting for _, resting in states])[..., None] != faces
        games = Games(games.values[rows], legal, games.slips[rows])
        solved.update(
            zip(states, mixing.average(games.values, mixing.find_mixes(games)), strict=True)
        )


@lru_cache(maxsize=8)
def _solved(valuer: StraightValuer) -> dict[State, Floats]:
    return {}


def _to_go(position: Position) -> ToGo:
    return tuple(map(position.to_go, position.players))


def _after(to_go: ToGo, turns: Turns) -> list[State]:
    states = []
    for seats, steps, _, resting in zip(*(column.tolist() for column in turns), strict=True):
        left = list(to_go)
        for seat, segments in zip(seats, steps, strict=True):
            if seat != NOBODY and 0 not in left:
                left[seat] = max(0, left[seat] - segments)
        states.append((tuple(left), tuple(resting)))
    return states
