"""Who plays a colour: a person, a bot or a team's vote. `ask_seats` asks whoever is to act."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from random import Random
from typing import ClassVar, NamedTuple

from ..engine.actions import Bids
from ..engine.position import Position
from ..engine.shorthand import Record
from ..engine.values import Face
from ..study.rounds import Played
from ..text import Message, Player
from .bot import Bot, Seed, describe_error


class Seat:
    """Whoever plays one colour. A game reveals no bids while a seat that it waits for has none."""

    is_waited_for: ClassVar[bool] = True

    def choose(
        self, position: Position, player: str, seed: Seed, played: Played
    ) -> Face | Record | None:
        """The seat's bid, or its turn as the mover. None means that it has yet to choose."""
        return None

    def take_back(self, position: Position) -> None:
        """The game has given this seat back the bid that it made at this position."""

    def on_reveal(self, position: Position) -> None:
        """The bids that were made at this position have been played."""


class Person(Seat):
    """Somebody at a screen, who sends their choice when they have made it."""


class BotSeat(Seat):
    """A bot that bids once everybody else has. It is never asked the same thing twice."""

    is_waited_for = False

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._choices: dict[object, Face | Record] = {}

    def choose(self, position: Position, player: str, seed: Seed, played: Played) -> Face | Record:
        # A bot may read the rounds so far, and two lines can reach one position by other bids.
        key = seed, position, player, *(action for action, _ in played if isinstance(action, Bids))
        if key not in self._choices:
            try:
                self._choices[key] = self.bot.choose(position, player, seed, played)
            except Exception as error:
                raise BotFailure(self.bot, player, error) from error
        return self._choices[key]


class PacedBot(BotSeat):
    """A bot that the game waits for as it would for a person, so that a room can set its pace."""

    is_waited_for = True


class Vote:
    """One team's vote on one bid: each voter's face and, once it is closed, the `result`.

    When a vote is reopened its faces stay, but nobody is `decided` until they vote again.
    """

    def __init__(self) -> None:
        self.faces: dict[int, Face] = {}
        self.decided: set[int] = set()
        self.result: Face | None = None

    def cast(self, voter: int, face: Face) -> None:
        self.faces[voter] = face
        self.decided.add(voter)

    def withdraw(self, voter: int) -> None:
        self.faces.pop(voter, None)
        self.decided.discard(voter)

    def close(self, lot: Random) -> None:
        """The commonest face is the result. A tie is settled by lot."""
        counts = Counter(self.faces.values())
        tied = [face for face, count in counts.items() if count == max(counts.values())]
        self.result = lot.choice(sorted(tied, key=str))

    def reopen(self) -> None:
        self.result, self.decided = None, set()


class TeamSeat(Seat):
    """A team, which votes for its bid. Whoever runs the board plays the rest of its turn.

    Each position has a vote of its own, so looking back through the game loses none.
    """

    def __init__(self, keep: Callable[[Position, Vote], None]) -> None:
        self.votes: defaultdict[Position, Vote] = defaultdict(Vote)
        self.has_members, self.keep = True, keep

    def choose(self, position: Position, player: str, seed: Seed, played: Played) -> Face | None:
        return self.votes[position].result

    def take_back(self, position: Position) -> None:
        self.votes[position].reopen()

    def on_reveal(self, position: Position) -> None:
        self.keep(position, self.votes[position])
        self.votes[position].reopen()


class BotFailure(RuntimeError):
    """A bot's `error`, which must not read as a refusal of a person's own click."""

    def __init__(self, bot: Bot, player: str, error: Exception) -> None:
        self.player, self.error = player, error
        self.message = Message(
            "The bot {bot} failed as {player}. {reason} "
            "Mend it and run its cell again, or give its seat to another.",
            bot=bot.name,
            player=Player(player),
            reason=describe_error(error),
        )
        super().__init__(self.message)


class Choices(NamedTuple):
    """What some seats have chosen: their bids, or else the mover's turn."""

    faces: dict[str, Face]
    turn: Record


def players_to_act(position: Position) -> tuple[str, ...]:
    if position.phase == "bid":
        return position.players
    return (position.mover,) if position.mover else ()


def ask_seats(seats: Mapping[str, Seat], position: Position, seed: Seed, played: Played) -> Choices:
    """Ask those of these seats that are to act. A bot may be slow, so hold no lock meanwhile."""
    faces, turn = {}, Record(position)
    for player in filter(seats.__contains__, players_to_act(position)):
        choice = seats[player].choose(position, player, seed, played)
        if isinstance(choice, Record):
            turn = choice
        elif choice is not None:
            faces[player] = choice
    return Choices(faces, turn)
