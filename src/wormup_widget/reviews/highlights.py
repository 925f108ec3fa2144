"""What a review picks out of a game, in plain sentences: mistakes and turning points."""

from typing import NamedTuple

from ..analysis.reports import per_cent
from ..analysis.solver.advice import Choice
from ..analysis.solver.choices import label_of, segments_laid
from ..analysis.solver.judging import Judgement
from ..engine.actions import Action, Bids, Pass, Pivot, Take
from ..engine.geometry import between
from ..engine.pivoting import POSTS, other_post
from ..engine.words import names
from ..study.marks import Arrow, Label
from ..study.node import Node
from ..study.notes import Marks
from ..text import Message, Paragraph, Player, Text, Translator


class Mistake:
    """A choice that cost a player dearly. `node` is the moment before it, and `end` is after.

    `better` is the solver's choice, and `loss` is how much higher a chance it would have left.
    """

    def __init__(self, node: Node, end: Node, played: Action, judgement: Judgement) -> None:
        self.node, self.round, self.judgement = node, node.position.round, judgement
        self.player, self.better, self.played = judgement.player, judgement.better, played
        self.end, self.loss = end, judgement.best - judgement.got

    @property
    def label(self) -> Message:
        """The better choice, in a few words."""
        return label_of(self.node.position, self.better)

    @property
    def text(self) -> Text:
        best = per_cent(self.judgement.best)
        better = Message("“{choice}” would have left {chance}.", choice=self.label, chance=best)
        return Paragraph(self.what_happened, better)

    @property
    def challenge(self) -> Text:
        """The same, for a player who is to find the better choice."""
        best = per_cent(self.judgement.best)
        return Paragraph(
            self.what_happened, Message("The best choice would have left {chance}.", chance=best)
        )

    @property
    def what_happened(self) -> Message:
        got = per_cent(self.judgement.got)
        facts = {"round": self.round, "player": Player(self.player), "chance": got}
        match self.played:
            case Bids() as bids:
                return Message(
                    "In round {round}, {player} bid {face}, which left a chance of {chance}.",
                    face=bids.faces[self.player],
                    **facts,
                )
            case Take(number):
                return Message(
                    "In round {round}, {player} took {number} with X, "
                    "which left a chance of {chance}.",
                    number=number,
                    **facts,
                )
            case Pivot():
                return Message(
                    "In round {round}, the swing that {player} chose left a chance of {chance}.",
                    **facts,
                )
            case Pass() if self.node.position.phase == "pivot":
                return Message(
                    "In round {round}, {player} did not swing the line, "
                    "which left a chance of {chance}.",
                    **facts,
                )
            case _:
                return Message(
                    "In round {round}, the route that {player} chose left a chance of {chance}.",
                    **facts,
                )

    def marks(self, say: Translator) -> Marks:
        """The better choice, drawn so that it is true on the table before and after the mistake."""
        position, words = self.node.position, say(Message("Better"))
        better: Choice = self.better
        played = self.judgement.better_played
        if isinstance(better, Pivot):
            result = played[-1][1]
            post = other_post(better.hold)
            origin, landing = (table.finish[POSTS.index(post)] for table in (position, result))
            return Arrow(origin, landing), Label(between(origin, landing, 0.5), words)
        if position.phase == "move":
            way = [position.worms[self.player][0], *segments_laid(played, self.player)]
            bends = way[::-2][::-1]
            return *map(Arrow, bends, bends[1:]), Label(way[-1], words)
        return (Label(self.player, say(Message("Better: {choice}", choice=self.label))),)

    def __repr__(self) -> str:
        return f"<Mistake: {self.text}>"


class TurningPoint(NamedTuple):
    """A round that changed one player's chance a great deal. `node` is where it ended."""

    node: Node
    round: int
    player: str
    before: float
    after: float
    blunderers: list[str]

    @property
    def text(self) -> Text:
        turned = Message(
            "Round {round} was a turning point: "
            "the chance for {player} rose from {before} to {after}.",
            round=self.round,
            player=Player(self.player),
            before=per_cent(self.before),
            after=per_cent(self.after),
        )
        if self.blunderers:
            return Paragraph(
                turned, Message("A mistake by {who} helped.", who=names(self.blunderers))
            )
        return Paragraph(turned, Message("No rival made a clear mistake in it."))

    def __repr__(self) -> str:
        return f"<Turning point: {self.text}>"
