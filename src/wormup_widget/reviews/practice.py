"""A lesson made from a review's mistakes. Any sound choice passes, whatever its luck."""

from collections.abc import Sequence
from typing import cast

from ..analysis.solver.method import GOOD_PLAY
from ..analysis.solver.solution import chances_at
from ..engine.actions import Bids, Playable
from ..engine.values import Face
from ..lessons.lesson import Lesson
from ..lessons.tasks.best_line import best_line
from ..lessons.tasks.task import Task
from ..text import Message, Paragraph, Phrase, Player
from .highlights import Mistake

_ASKED = {
    "bid": Message("Find a better bid."),
    "take": Message("Find a better number for your X."),
    "move": Message("Find a better route."),
    "pivot": Message("Find a better place for the finish line."),
}


def practise(mistakes: Sequence[Mistake]) -> Lesson:
    title = Message("Practice for {player}", player=Player(mistakes[0].player))
    return Lesson(Phrase(title), [_task(mistake) for mistake in mistakes])


def _task(mistake: Mistake) -> Task:
    start, me, better = mistake.node.position, mistake.player, mistake.better
    rivals: list[dict[str, Face]] = []
    if isinstance(better, int | str):
        bids = cast(Bids, mistake.played)
        rivals = [{player: face for player, face in bids.faces.items() if player != me}]
        first: Playable = _bid_to_show(mistake, bids)
    else:
        first = better
    where = Message(
        "You are {player}, back in round {round} of that game.",
        player=Player(me),
        round=start.round,
    )
    return Task(
        Phrase(Paragraph(where, _ASKED[start.phase])),
        start,
        you=me,
        rivals=rivals,
        goal="sound",
        hints=[Phrase(mistake.what_happened)],
        solution=best_line(start, me, first, GOOD_PLAY)[0],
        right=Phrase(
            Paragraph(Message("That is a sound choice, however it turns out."), mistake.text)
        ),
        wrong=Phrase(
            Message("There is a clearly better choice than that one, however it turned out.")
        ),
        name=Phrase(Message("Round {number}", number=start.round)),
    )


def _bid_to_show(mistake: Mistake, bids: Bids) -> Bids:
    """The better bid, unless it happens to lose at once, where another sound one does not."""
    start, me, better = mistake.node.position, mistake.player, cast(Face, mistake.better)
    ways = [Bids({**bids.faces, me: face}) for face in (better, *mistake.judgement.sound_bids)]
    return next((way for way in ways if chances_at(start.play(way)).chance(me) > 0), ways[0])
