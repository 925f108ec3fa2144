"""One game of a tournament, as a worker plays it. A bot that fails leaves the table."""

import json
import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from ...engine.actions import SetUp
from ...engine.position import Position
from ...engine.words import listing, name
from ...study.file.document import from_document, to_document
from ...study.marks import Label
from ...study.rounds import Played
from ...study.tree import Study
from ..bot import Bot, describe_error
from ..game import is_over, play_moment
from ..roster import lender_of
from ..seats import BotFailure
from ..stopwatch import Stopwatch
from .submissions.submission import SubmittedFunction, lending_processes


@dataclass(frozen=True)
class Match:
    """Everything that a worker needs to play one game of a tournament.

    The bots are pickled, so that each game meets them fresh, on any kind of executor.
    """

    number: int
    seats: dict[str, str]
    pickled: dict[str, bytes]
    start: Position
    seed: int
    hash_seed: int  # for the submissions' processes
    seconds: float
    # Choices, counted through the game, that have taken a worker down. They are not asked again.
    fatal: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class GameResult:
    """The result of one game of a tournament.

    `seats` has each colour's entry, and `errors` has the error behind each forfeit, by colour.
    """

    number: int
    seats: dict[str, str]
    winning_colour: str | None
    errors: dict[str, str]
    _document: str = field(repr=False)

    @property
    def winner(self) -> str | None:
        return self.seats.get(self.winning_colour or "")

    @property
    def is_standoff(self) -> bool:
        """Whether nobody won, though some worm was still on the table."""
        return self.winning_colour is None and len(self.errors) < len(self.seats)

    def result(self, colour: str) -> str:
        """The column of the standings that this seat's game is counted in."""
        if colour in self.errors:
            return "forfeits"
        if colour == self.winning_colour:
            return "wins"
        return "standoffs" if self.is_standoff else "losses"

    @property
    def study(self) -> Study:
        return from_document(json.loads(self._document))


class _MatchClock:
    """The clock of the functions that run in the worker itself, which also counts their choices."""

    def __init__(self, match: Match, report_choice: Callable[[int], None]) -> None:
        self.stopwatch, self._choices = Stopwatch(match.seconds), 0
        self._fatal, self._report_choice = match.fatal, report_choice

    def time(self, decide: Callable[[], Any]) -> Any:
        self._choices += 1
        if self._choices in self._fatal:
            raise RuntimeError(self._fatal[self._choices])
        self._report_choice(self._choices)
        try:
            return self.stopwatch.call(decide)
        except (SystemExit, KeyboardInterrupt, GeneratorExit) as leaving:
            raise RuntimeError(f"It raised {leaving!r}.") from None
        finally:
            self._report_choice(0)


@dataclass(frozen=True, kw_only=True)
class _TimedBot(Bot):
    """A bot whose own functions are on the clock."""

    clock: _MatchClock

    def call(self, part: str, position: Position, me: str, rng: Random, played: Played) -> Any:
        decide = partial(super().call, part, position, me, rng, played)
        function = getattr(self, part)
        # A submission is timed in its own process. Ours always finish, and a busy machine must not
        # make them forfeit.
        if isinstance(function, SubmittedFunction) or lender_of(part, function):
            return decide()
        return self.clock.time(decide)


def play_match(
    match: Match, report_choice: Callable[[int], None] = lambda choice: None
) -> GameResult:
    """`report_choice` is given the count of each timed choice as it begins, and 0 as it ends."""
    seating = listing(f"{name(colour)} ({entry})" for colour, entry in match.seats.items())
    study = Study(match.start, f"Game {match.number}: {seating}", seed=match.seed)
    node, errors, clock = study.root, {}, _MatchClock(match, report_choice)
    bots = {}
    for colour, entry in match.seats.items():
        bot = _unpickle_bot(match.pickled[entry])
        bots[colour] = _TimedBot(**bot.parts, name=bot.name, clock=clock)
    with clock.stopwatch, lending_processes(match.hash_seed, match.seconds):
        while not is_over(node):
            try:
                node = play_moment(node, bots)
            except BotFailure as failure:
                colour, players = failure.player, node.position.players
                errors[colour] = describe_error(failure.error)
                said = f"{name(colour)} forfeits.\n\n    {errors[colour]}"
                node.annotate(f"{node.note}\n\n{said}".strip(), [Label(colour, "forfeits")])
                if len(players) == 1:
                    break
                rest = [player for player in players if player != colour]
                node = node.play(SetUp(node.position.replace(players=rest)))
    document = json.dumps(to_document(study))
    return GameResult(match.number, match.seats, node.position.winner, errors, document)


def _unpickle_bot(pickled: bytes) -> Bot:
    try:
        bot: Bot = pickle.loads(pickled)
    except Exception as error:
        why = f"It could not be sent to the worker. {error!r}"

        def fails(position: Position, me: str, rng: Random) -> int:
            raise RuntimeError(why)

        return Bot(fails)
    return bot
