"""What a bot is: a way to make each of the game's four decisions."""

import inspect
import traceback
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from ..engine.actions import Move, Pass, Pivot, Reverse, Step, Take
from ..engine.bidding import check_bid
from ..engine.errors import IllegalAction
from ..engine.position import Position
from ..engine.reach import best_number
from ..engine.shorthand import Record
from ..engine.values import Face, read_face
from ..engine.words import name
from ..study.rounds import Played, round_rows

_PACKAGE = str(Path(__file__).parents[1])

T = TypeVar("T")
Decision = Callable[..., T]
"""A function of `(position, me, rng)`, and perhaps of the rounds so far."""
Moving = Move | Step | Reverse | Pass
Seed = tuple[int, int]
"""A study's seed, and which of its games this is."""

PARTS = ("bid", "take", "move", "pivot")


def take_the_best(position: Position, me: str, rng: Random) -> int:
    return best_number(position)


def head_for_the_line(position: Position, me: str, rng: Random) -> Move:
    return Move()


def leave_the_line(position: Position, me: str, rng: Random) -> Pass:
    return Pass()


@dataclass(frozen=True)
class Bot:
    """A player made of functions. Each is given `(position, me, rng)`, and returns its choice.

    bid: a face. Wherever a bot is wanted, this function alone will do.
    take: X's number. By default the lowest that wins, or else the highest.
    move: a `Move`, `Step`, `Reverse` or `Pass`, or a list. It is asked while segments are left.
    pivot: a `Pivot`, or `Pass()` or None to leave the line, which is the default.

    A function with a fourth parameter is also given the rounds so far, as `Study.rounds` has them.
    In place of any function, name a bot to borrow its way, as in `Bot(mine, pivot="sharp")`.

    >>> def highest(position, me, rng):
    ...     return position.legal_bids(me)[-2]
    >>> Bot(highest, pivot=lambda position, me, rng: position.legal_actions()[0])
    <Bot highest>
    """

    bid: Decision[int | str]
    _: KW_ONLY
    take: Decision[int | Take] = take_the_best
    move: Decision[Moving | Sequence[Moving]] = head_for_the_line
    pivot: Decision[Pivot | Pass | None] = leave_the_line
    name: str = ""
    # The parts that take the rounds, each with that parameter's name if it has to be named.
    _given_rounds: dict[str, str] = field(default_factory=dict, init=False, compare=False)

    def __post_init__(self) -> None:
        for part in PARTS:
            if isinstance(lender := getattr(self, part), str | Bot):
                from .roster import read_bot  # which needs this module first

                object.__setattr__(self, part, getattr(read_bot(lender), part))
            if not callable(given := getattr(self, part)):
                raise ValueError(
                    f"{part} must be a function of (position, me, rng), not {given!r}."
                )
            if len(needed := required_parameters(given)) == 4:
                by_name = needed[3].kind is inspect.Parameter.KEYWORD_ONLY
                self._given_rounds[part] = needed[3].name if by_name else ""
        called = self.name or getattr(self.bid, "__name__", type(self.bid).__name__)
        object.__setattr__(self, "name", str(called).strip("<>"))

    @property
    def parts(self) -> dict[str, Any]:
        return {part: getattr(self, part) for part in PARTS}

    def choose(self, position: Position, me: str, seed: Seed, played: Played) -> Face | Record:
        """The bot's bid, or its turn as the mover. `played` is the game so far."""
        rng = decision_rng(seed, position, me)
        if position.phase == "bid":
            return self.choose_bid(position, me, rng, played)
        return self.act(position, rng, played)

    def call(self, part: str, position: Position, me: str, rng: Random, played: Played) -> Any:
        """What one of the bot's functions returns, unchecked."""
        function = getattr(self, part)
        if part not in self._given_rounds:
            return function(position, me, rng)
        if keyword := self._given_rounds[part]:
            return function(position, me, rng, **{keyword: round_rows(played)})
        return function(position, me, rng, round_rows(played))

    def choose_bid(self, position: Position, me: str, rng: Random, played: Played = ()) -> Face:
        given = self.call("bid", position, me, rng, played)
        if given is None:
            raise IllegalAction("bid", f"{self.name} gave no bid. Does it end with a return?")
        face = read_face(given, f"{self.name}'s bid", lambda why: IllegalAction("bid", why))
        check_bid(position, me, face)
        return face

    def act(self, position: Position, rng: Random, played: Played = ()) -> Record:
        """What the bot does as the mover, as the engine has accepted it."""
        me, record = position.turn, Record(position)
        given = self.call(position.phase, position, me, rng, played)
        if position.phase == "take":
            return record.play([given if isinstance(given, Take) else Take(given)])
        if position.phase == "pivot":
            if not isinstance(given, Pivot | Pass | None):
                raise IllegalAction("pivot", f"{self.name} gave {given!r}, not a Pivot or Pass().")
            return record.play([given or Pass()])
        for move in given if isinstance(given, list | tuple) else [given]:
            if not isinstance(move, Moving):
                why = f"{self.name} gave {move!r}, not a Move, Step, Reverse or Pass."
                raise IllegalAction("move", why)
            if record.moving(me):  # what is left over must not be played for the next worm
                record.play([move])
        if not record.played:
            why = f"{name(me)} has segments left to lay, and {given!r} lays none."
            raise IllegalAction("move", why)
        return record

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


def decision_rng(seed: Seed, position: Position, player: str) -> Random:
    """A generator for one decision, so that no choice depends on what was asked before it."""
    left = f" {position.steps_left}" if position.steps_left else ""
    return Random(f"{seed} {position.round} {position.phase} {player}{left}")


def required_parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    try:
        every = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # some that are written in C do not say
        return []
    named = (each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
    return [each for each in named if each.default is each.empty]


class RemoteError(Exception):
    """The cause of an error that arose in a bot's own process, as it was described there."""


def describe_error(error: BaseException | None) -> str:
    """The error on one line, and where in the bot's own code it arose."""
    if error and isinstance(error.__cause__, RemoteError):
        return str(error.__cause__)
    said = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    frames = traceback.extract_tb(error.__traceback__) if error else []
    theirs = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    # Where a loop happens to be stopped differs from one time to the next.
    line = "" if isinstance(error, TimeoutError) or not theirs else f", line {theirs[0].lineno}"
    return f"{said} (in {theirs[0].name}{line})" if theirs and line else said
