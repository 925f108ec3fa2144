"""A task's rivals: they follow a script, and play as bots wherever it has nothing to say."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ...bots.bot import Bot, leave_the_line
from ...bots.roster import BOTS, read_bot
from ...engine.actions import Reverse, Round, Step, Take
from ...engine.errors import IllegalAction
from ...engine.position import Position
from ...engine.reach import best_number
from ...engine.shorthand import Record, pivot_in_round
from ...engine.values import Face, X, read_by_colour
from ...engine.words import listing, name
from ...study.rounds import Played

PLAIN_RIVAL = replace(BOTS["greedy"], pivot=leave_the_line)
"""A rival that is not named as a bot. It never springs a pivot on the task's author."""


class Script:
    """The bids that a task's author has written for its rivals, with an entry for each round.

    `routes` has any moves that the author made for them on a board, by round and player.
    An entry that the learner's play has made illegal is left to the bot.
    """

    def __init__(self, entries: Iterable[object], start: Position) -> None:
        self._first = start.round
        self.rounds: list[Round] = []
        self.bots: dict[str, Bot] = {}
        self.routes: dict[tuple[int, str], list[Step | Reverse]] = {}
        for entry in entries:
            given = entry if isinstance(entry, Round) else self._read(entry, start)
            read_by_colour(given.bids.faces, "rivals", ValueError, start.players)
            for player, face in given.bids.faces.items():
                if face not in start.rules.faces:
                    faces = listing(start.rules.faces, "or")
                    raise ValueError(f"{name(player)} cannot bid {face}: the die has {faces}.")
            self.rounds.append(given)
        self.players = {*self.bots, *(p for entry in self.rounds for p in entry.bids.faces)}

    def __repr__(self) -> str:
        return f"Script({self.rounds}, {sorted((p, bot.name) for p, bot in self.bots.items())})"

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
                self.bots[colour] = read_bot(value)
            else:
                faces[player] = value
        return Round(faces)

    def face(self, position: Position, player: str) -> Face | None:
        return self._scripted_round(position).bids.faces.get(player)

    def bot(self, player: str) -> Bot:
        own = self.bots.get(player) or PLAIN_RIVAL
        return _ScriptedBot(**own.parts, name=own.name, script=self)

    def choice(self, part: str, position: Position, me: str) -> object:
        """What the script has a rival choose here, if that is legal."""
        if part == "bid":
            face = self.face(position, me)
            return face if face in position.legal_bids(me) else None
        if part == "move":
            return self._route(position, me)
        entry = self._scripted_round(position, x=me)
        if part == "take" and entry.take == "best":
            return best_number(position)
        if part == "take" and isinstance(entry.take, int):
            return entry.take if Take(entry.take) in position.legal_actions() else None
        if part == "pivot" and entry.pivot:
            pivot = pivot_in_round(entry, position)
            return pivot if pivot in position.legal_actions() else None
        return None

    def _route(self, position: Position, me: str) -> list[Step | Reverse] | None:
        route = self.routes.get((position.round, me), [])
        with suppress(IllegalAction):
            record = Record(position).play(route)
            is_one_move = all(after.mover == me for _, after in record.played[:-1])
            return route if is_one_move and not record.moving(me) else None
        return None

    def _scripted_round(self, position: Position, x: str | None = None) -> Round:
        """This round's line. With `x`, only if it has that player bid X."""
        k = position.round - self._first
        entry = self.rounds[k] if k < len(self.rounds) else Round()
        return entry if x is None or entry.bids.faces.get(x) == X else Round()


@dataclass(frozen=True, kw_only=True, repr=False)
class _ScriptedBot(Bot):
    """A bot that is asked only where its script has nothing to say."""

    script: Script

    def call(self, part: str, position: Position, me: str, rng: Random, played: Played) -> Any:
        scripted = self.script.choice(part, position, me)
        return scripted or super().call(part, position, me, rng, played)
