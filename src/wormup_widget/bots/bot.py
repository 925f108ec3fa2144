"""What a bot is: a way to make each of the game's four decisions."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from ..engine.actions import Move, Pass, Pivot, Playable, Take
from ..engine.position import Position
from ..engine.reach import best_number
from ..engine.values import Face

T = TypeVar("T")
Decision = Callable[[Position, str, Random], T]

ROUND_LIMIT = 100
"""Bots alone could cancel each other for ever, so their game stops after this many rounds."""


def take_the_best(position: Position, me: str, rng: Random) -> int:
    return best_number(position)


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
