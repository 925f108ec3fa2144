"""A puzzle as plain data, and the task that it makes."""

from typing import Any, Literal, get_args

import msgspec

from ...analysis.reports import per_cent
from ...engine.position import Position
from ...engine.values import Face
from ...storage.fingerprint import fingerprint
from ...study.file.document import read_action
from ...text import Message, Paragraph, Phrase, Player, Text
from ..tasks.task import Task

Level = Literal[1, 2, 3]
Theme = Literal["clash", "resting", "x-number", "block", "swing"]
Stake = Literal["win", "survive"]

LEVELS: tuple[Level, ...] = get_args(Level)
THEMES: tuple[Theme, ...] = get_args(Theme)

THEME_NAMES: dict[Theme, Message] = {
    "clash": Message("The clash"),
    "resting": Message("The resting bid"),
    "x-number": Message("X's number"),
    "block": Message("The block"),
    "swing": Message("The swing"),
}
_HINTS: dict[Theme, Message] = {
    "clash": Message("What will your rivals bid? Equal bids cancel."),
    "resting": Message("Look at what is resting. What can your rivals not bid?"),
    "x-number": Message("The highest number goes furthest, but the lowest moves first."),
    "block": Message("Worms may not touch. Whose way could you lie across?"),
    "swing": Message("As you swing a post, watch everyone's segments to go."),
}
_ASKED = {
    "bid": Message("Find the best bid."),
    "take": Message("You bid X. Take the best number, and play out your turn."),
    "move": Message("Find the best place to crawl."),
    "pivot": Message("You bid X. Find the best place for the finish line."),
}
_STAKES: dict[Stake, Message] = {
    "win": Message("You could win in this round."),
    "survive": Message("Careful: you could lose in this round."),
}


class RatedChoice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A choice, and the chance that it leaves. A route or a swing has no `face`."""

    chance: float
    face: Face | None = None


class Puzzle(msgspec.Struct, eq=False, forbid_unknown_fields=True):
    """A moment at which the best choice for `you` is clearly better than the obvious one.

    `rivals` has their likeliest bids, if the bids are to come. `solution` has your own actions.
    `stake` is what turns on the choice within this round, if anything does.
    """

    level: Level
    theme: Theme
    start: dict[str, Any]
    you: str
    rivals: dict[str, Face]
    solution: list[list[Any]]
    best: RatedChoice
    obvious: RatedChoice
    stake: Stake | None

    @property
    def id(self) -> str:
        return fingerprint(msgspec.json.encode([self.start, self.you], order="sorted"))

    def __eq__(self, other: object) -> bool:
        """By the id, since a file turns the position's tuples into lists."""
        return isinstance(other, Puzzle) and self.id == other.id

    def task(self, number: int) -> Task:
        start = Position.from_dict(self.start)
        stake = _STAKES[self.stake] if self.stake and self.level == 1 else None
        is_blue = self.you == "blue"  # as a learner is everywhere else
        you = None if is_blue else Message("You are {player}.", player=Player(self.you))
        theme = Message("**{theme}.**", theme=THEME_NAMES[self.theme])
        return Task(
            Phrase(Paragraph(you, stake, _ASKED[start.phase])),
            start,
            you=self.you,
            rivals=[self.rivals] if self.rivals else [],
            goal="sound",
            hints=[Phrase(_HINTS[self.theme])],
            solution=list(map(read_action, self.solution)),
            right=Phrase(Paragraph(theme, self._idea, self._comparison(start.phase))),
            wrong=Phrase(
                Message("There is a clearly better choice than that one, however it turned out.")
            ),
            chapter=Phrase("Puzzles, level {level}", level=self.level),
            name=Phrase("Puzzle {number}", number=number),
            id=self.id,
        )

    @property
    def _idea(self) -> Text:
        face = self.best.face
        if face in self.rivals.values():
            resting = Message("A rival has to rest one of the numbers that would win.")
            clash = Message("A rival's likeliest bid is {face}, so clash on purpose.", face=face)
            return Paragraph(resting if self.theme == "resting" else None, clash)
        return {
            "clash": Message(
                "A rival's likeliest bid is {face}, so dodge it.", face=self.obvious.face
            ),
            "resting": Message("No rival may bid {face}, so it cannot clash.", face=face),
            "x-number": Message("A lower number lets you move first."),
            "block": Message("Your body is a wall, and a rival has to go round it."),
            "swing": Message("Where the line lies decides who is nearest."),
        }[self.theme]

    def _comparison(self, phase: str) -> Message:
        chances = {"best": per_cent(self.best.chance), "worse": per_cent(self.obvious.chance)}
        if phase == "move":
            return Message(
                "The best route leaves a chance of {best}, and the shortest leaves {worse}.",
                **chances,
            )
        if phase == "pivot":
            return Message(
                "The best swing leaves a chance of {best}. With none, it is {worse}.", **chances
            )
        return Message(
            "The {face} leaves a chance of {best}, and the {other} leaves {worse}.",
            face=self.best.face,
            other=self.obvious.face,
            **chances,
        )
