"""Which numbers would win, as the table stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .bidding import free_numbers
from .routing import route
from .table import SEGMENTS

if TYPE_CHECKING:
    from .position import Position


def winning_numbers(position: Position, me: str) -> tuple[int, ...]:
    """The numbers on the die that would carry a worm to the line, as the table stands."""
    numbers = position.rules.numbers
    # Reversing can gain a worm's length. From further off than that, a search is wasted.
    if position.to_go(me) >= max(numbers) + SEGMENTS:
        return ()
    best = route(position, me)
    return tuple(number for number in numbers if best.arrives and number >= best.segments)


def best_number(position: Position) -> int:
    """For X: the lowest number that wins, since low numbers move first, or else the highest."""
    free = free_numbers(position.bids, position.rules)
    return min(set(free) & set(winning_numbers(position, position.turn)), default=max(free))
