"""The distinct ways that a round can go, once the bids are revealed and X has its number.

Many sets of bids lead to the same turns, so the solver plays each list of turns only once.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ....engine.bidding import free_numbers, lone_x, successful, turns_to_come
from ....engine.position import Position
from ....engine.rules import Rules
from ....engine.values import COLOURS, Face
from ..arrays import NOBODY, Floats, Ints, Mask, payoffs_of


class Turns(NamedTuple):
    """Lists of turns, one to a row. `seats` and `steps` have a column for each turn, in order."""

    seats: Ints
    steps: Ints
    x_turn: Ints  # the turn after which the line may be swung
    resting: Ints  # by seat, the face that rests once the round is over

    def rows(self, which: Ints) -> "Turns":
        return Turns(*(column[which] for column in self))


class _TurnList(NamedTuple):
    """One row of `Turns`, before it is packed."""

    turns: tuple[tuple[int, int], ...]
    x_seat: int
    resting: tuple[int, ...]


class TurnLists(NamedTuple):
    """Every list of turns for a die and a number of players, and the bids that lead to each.

    Sets of bids are counted as the digits of one number, with the first seat's face foremost.
    """

    turns: Turns
    examples: list[tuple[tuple[Face, ...], int | None]]  # for each list, bids and X's number
    options: Ints  # for each set of bids, the lists that X may choose from, padded by repeats
    x_seat: Ints  # for each set of bids
    all_cancel: Mask

    def choose(self, values: Floats) -> Ints:
        """Given each list's value on some tables, the list that X picks after each set of bids."""
        for_x = payoffs_of(values)[:, self.options, self.x_seat[:, None]]
        chosen: Ints = self.options[np.arange(len(self.options)), for_x.argmax(-1)]
        return chosen


@lru_cache(maxsize=16)
def turn_lists(rules: Rules, players: int) -> TurnLists:
    index: dict[_TurnList, int] = {}
    examples: list[tuple[tuple[Face, ...], int | None]] = []
    options, x_seats, all_cancel, colours = [], [], [], COLOURS[:players]
    for faces in product(rules.faces, repeat=players):
        bids = dict(zip(colours, faces, strict=True))
        movers, x = successful(bids, rules), lone_x(bids)
        resting = {player: bids[player] for player in movers if bids[player] in rules.resting}
        choices = []
        for taken in [*(free_numbers(bids, rules) if x else ())] or [None]:
            steps = {p: (taken or 0) if p == x else int(bids[p]) for p in movers}
            order = dict(sorted(steps.items(), key=lambda turn: (turn[1] == 0, turn[1])))
            turn_list = _turn_list(colours, rules, order, x, resting)
            if turn_list not in index:
                index[turn_list] = len(examples)
                examples.append((faces, taken))
            choices.append(index[turn_list])
        options.append((choices * len(rules.numbers))[: len(rules.numbers)])
        x_seats.append(colours.index(x) if x else 0)
        all_cancel.append(not movers)
    return TurnLists(
        _pack(list(index)), examples, np.array(options), np.array(x_seats), np.array(all_cancel)
    )


def turns_left(positions: Sequence[Position]) -> Turns:
    """What is left of each position's round. X must have taken its number."""
    lists = []
    for position in positions:
        order = turns_to_come(position)
        if position.mover:
            order[position.mover] = position.steps_left
        x = lone_x(position.bids)
        lists.append(_turn_list(position.players, position.rules, order, x, position.resting))
    return _pack(lists)


def resting_faces(players: Sequence[str], rules: Rules, resting: Mapping[str, Face]) -> list[int]:
    return [rules.faces.index(resting[p]) if p in resting else NOBODY for p in players]


def _turn_list(
    players: Sequence[str],
    rules: Rules,
    order: Mapping[str, int],
    x: str | None,
    resting: Mapping[str, Face],
) -> _TurnList:
    return _TurnList(
        tuple((players.index(player), steps) for player, steps in order.items()),
        players.index(x) if x and x in order else NOBODY,
        tuple(resting_faces(players, rules, resting)),
    )


def _pack(lists: list[_TurnList]) -> Turns:
    width = max(1, *(len(each.turns) for each in lists))
    padded = np.array([[*each.turns, *[(NOBODY, 0)] * width][:width] for each in lists])
    seats, x_seats = padded[..., 0], np.array([each.x_seat for each in lists])
    x_turn = np.where(x_seats == NOBODY, NOBODY, (seats == x_seats[:, None]).argmax(1))
    return Turns(seats, padded[..., 1], x_turn, np.array([each.resting for each in lists]))
