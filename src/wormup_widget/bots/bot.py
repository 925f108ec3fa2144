"""What a bot is: a way to make each of the game's four decisions."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from ..engine.actions import Move, Pass, Pivot, Playable, Take
from ..engine.bidding import free_numbers
from ..engine.position import Position
from ..engine.routing import route
from ..engine.table import SEGMENTS
from ..engine.values import Face

T = TypeVar("T")
Decision = Callable[[Position, str, Random], T]

ROUND_LIMIT = 100
"""Bots alone could cancel each other for ever, so their game stops after this many rounds."""


def winning_numbers(position: Position, me: str) -> list[int]:
    """The numbers on the die that would carry a worm to the line, as the table stands."""
    numbers = position.rules.numbers
    # Reversing can gain a worm's length. From further off than that, a search is wasted.
    if position.to_go(me) >= max(numbers) + SEGMENTS:
        return []
    best = route(position, me)
    return [number for number in numbers if best.arrives and number >= best.segments]


def take_the_best(position: Position, me: str, rng: Random) -> int:
    """The lowest number that wins, since low numbers move first. Failing that, the highest."""
    free = free_numbers(position.bids, position.rules)
    return min(set(free) & set(winning_numbers(position, me)), default=max(free))


def head_for_the_line(position: Position, me: str, rng: Random) -> Playable:
    return Move()


def leave_the_line(position: Position, me: str, rng: Random) -> Pivot | Pass:
    return Pass()


@dataclass(frozen=True)
class Bot:
    name: str
    bid: Decision[Face]
    take: Decision[int] = take_the_best
    move: Decision[Playable] = head_for_the_line
    pivot: Decision[Pivot | Pass] = leave_the_line

    def act(self, position: Position, rng: Random) -> Playable:
        """What the bot does as the mover."""
        me = position.turn
        if position.phase == "take":
            return Take(self.take(position, me, rng))
        return (self.move if position.phase == "move" else self.pivot)(position, me, rng)


def chance(seed: object, position: Position, player: str) -> Random:
    """A generator for one decision, so that no choice depends on what was asked before it."""
    return Random(f"{seed} {position.round} {position.phase} {player}")
