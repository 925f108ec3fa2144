"""The bots at one table, and the way that they think while nobody is waiting for the study."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from ...bots.bot import Bot, Seed, describe_error
from ...bots.roster import read_bot
from ...engine.actions import Action, Bids
from ...engine.position import Position
from ...engine.values import Face, read_by_colour
from ...study.rounds import Played
from ...text import Message, Player

T = TypeVar("T")


class BotFailure(RuntimeError):
    """A bot's mistake, which must not read as a refusal of the person's own click."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class SeatedBots:
    """The bots by their seats. Each decision is remembered, so no bot is asked for one twice.

    Call `bid` and `act` only from the `think` of a `BotsMustThink`.
    """

    def __init__(self, seats: dict[str, Bot], earlier: "SeatedBots | None" = None) -> None:
        self.seats = seats
        self._decisions: dict[str, dict[object, Any]] = {
            player: earlier._decisions[player]
            if earlier and earlier.seats.get(player) == bot
            else {}
            for player, bot in seats.items()
        }

    def __contains__(self, player: object) -> bool:
        return player in self.seats

    def bid(self, position: Position, player: str, seed: Seed, played: Played) -> Face:
        return self._decide(
            position, player, seed, played, lambda b: b.seeded_bid(position, player, seed, played)
        )

    def act(self, position: Position, seed: Seed, played: Played) -> list[Action]:
        """What the mover's bot does: X's number, a move or a pivot."""
        return self._decide(
            position, position.turn, seed, played, lambda b: b.seeded_act(position, seed, played)
        ).actions

    def _decide(
        self, position: Position, player: str, seed: Seed, played: Played, ask: Callable[[Bot], T]
    ) -> T:
        bot, decisions = self.seats[player], self._decisions[player]
        # A bot may read the rounds so far, and two lines can reach one position by other bids.
        key = seed, position, *(action for action, _ in played if isinstance(action, Bids))
        if key not in decisions:
            try:
                decisions[key] = ask(bot)
            except Exception as error:
                why = Message(
                    "The bot {bot} failed as {player}. {reason} "
                    "Mend it and run its cell again, or give its seat to another.",
                    bot=bot.name,
                    player=Player(player),
                    reason=describe_error(error),
                )
                raise BotFailure(why) from error
        decision: T = decisions[key]
        return decision


def read_seats(bots: object, players: Iterable[str]) -> dict[str, Bot]:
    """The bots that a user gave, by seat. One bot alone takes every seat but the first."""
    players = tuple(players)
    if isinstance(bots, str | Bot) or callable(bots):
        bots = dict.fromkeys(players[1:], bots)
    elif isinstance(bots, list | tuple):
        raise ValueError(
            'bots must be a dict that gives each its seat, as in bots={"red": "greedy"}. '
            'Or write bots="greedy" to give it every seat but the first.'
        )
    seated = read_by_colour({} if bots is None else bots, "bots", ValueError, players)
    return {player: read_bot(bot) for player, bot in seated.items()}


class BotsMustThink(Exception):
    """A change needs a decision that the bots have yet to make. `think` has them make it."""

    def __init__(self, think: Callable[[], None]) -> None:
        self.think = think


def with_bots(
    change: Callable[[], T],
    study_lock: AbstractContextManager[object],
    bot_lock: AbstractContextManager[object],
) -> T:
    """Make a change under the study's lock. If it needs the bots, let go, ask, and start again.

    So a change must come to its `BotsMustThink` before it alters anything, and is checked afresh
    against whatever has happened while they thought.
    """
    while True:
        try:
            with study_lock:
                return change()
        except BotsMustThink as pause:
            think = pause.think
        with bot_lock:
            think()
