"""A task's rivals: they follow a script, and play as bots wherever it has nothing to say."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random

from ...bots.bot import Bot, leave_the_line
from ...bots.roster import BOTS, read_bot
from ...engine.actions import Pass, Pivot, Round, Take
from ...engine.position import Position
from ...engine.reach import best_number
from ...engine.values import Face, X, read_by_colour
from ...engine.words import listing, name


class Script:
    """The bids that a task's author has written for its rivals, with an entry for each round.

    An entry that the learner's play has made illegal is left to the bot.
    """

    def __init__(self, entries: Iterable[object], start: Position) -> None:
        self._first = start.round
        self._rounds: list[Round] = []
        self._bots: dict[str, Bot] = {}
        for entry in entries:
            given = entry if isinstance(entry, Round) else self._read(entry, start)
            read_by_colour(given.bids.faces, "rivals", ValueError, start.players)
            for player, face in given.bids.faces.items():
                if face not in start.rules.faces:
                    faces = listing(start.rules.faces, "or")
                    raise ValueError(f"{name(player)} cannot bid {face}: the die has {faces}.")
            self._rounds.append(given)
        self.players = {*self._bots, *(p for entry in self._rounds for p in entry.bids.faces)}

    def __repr__(self) -> str:
        return f"Script({self._rounds}, {sorted((p, bot.name) for p, bot in self._bots.items())})"

    def _read(self, entry: object, start: Position) -> Round:
        if not isinstance(entry, Mapping):
            raise ValueError(f"Each round of rivals is a dict such as {{'red': 7}}, not {entry!r}.")
        faces = {}
        for player, value in entry.items():
            if (
                isinstance(value, Bot)
                or callable(value)
                or (isinstance(value, str) and len(value.strip()) > 1)
            ):
                (colour,) = read_by_colour({player: value}, "rivals", ValueError, start.players)
                self._bots[colour] = read_bot(value)
            else:
                faces[player] = value
        return Round(faces)

    def face(self, position: Position, player: str) -> Face | None:
        return self._scripted_round(position).bids.faces.get(player)

    def bot(self, player: str) -> Bot:
        # A rival that is not named as a bot never springs a pivot on the task's author.
        own = self._bots.get(player) or replace(BOTS["greedy"], pivot=leave_the_line)

        def bid(position: Position, me: str, rng: Random) -> Face:
            face = self.face(position, me)
            return face if face in position.legal_bids(me) else own.choose_bid(position, me, rng)

        def take(position: Position, me: str, rng: Random) -> int | Take:
            number = self._scripted_round(position, x=me).take
            if number == "best":
                return best_number(position)
            if number and Take(number) in position.legal_actions():
                return number
            return own.take(position, me, rng)

        def pivot(position: Position, me: str, rng: Random) -> Pivot | Pass | None:
            swing = self._scripted_round(position, x=me).pivot
            if swing and swing in position.legal_actions():
                return swing
            return own.pivot(position, me, rng)

        return replace(own, bid=bid, take=take, pivot=pivot)

    def _scripted_round(self, position: Position, x: str | None = None) -> Round:
        """This round's line. With `x`, only if it has that player bid X."""
        k = position.round - self._first
        entry = self._rounds[k] if k < len(self._rounds) else Round()
        return entry if x is None or entry.bids.faces.get(x) == X else Round()
