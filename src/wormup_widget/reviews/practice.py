"""A lesson made from a review's mistakes. Any sound choice passes, whatever its luck."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from ..engine.actions import Bids, Pass, Pivot, Playable, Round, Take
from ..engine.bidding import end_move
from ..engine.pivoting import swung
from ..engine.position import Position
from ..engine.values import ByColour, Face
from ..lessons.lesson import Lesson
from ..lessons.tasks.task import Task
from ..text import Message, Paragraph, Phrase, Player
from .highlights import Mistake
from .judging import judge_turn, review_method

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
    solution: Playable
    if isinstance(better, int | str):
        bids = cast(Bids, mistake.played)
        rivals = [{player: face for player, face in bids.faces.items() if player != me}]
        goal = partial(_bid_soundly, start, me, mistake.judgement.sound_bids)
        solution = Round({me: better})
    else:
        goal, solution = partial(_chose_soundly, start), better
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
        goal=goal,
        hints=[Phrase(mistake.what_happened)],
        solution=[solution],
        right=Phrase(
            Paragraph(Message("That is a sound choice, however it turns out."), mistake.text)
        ),
        wrong=Phrase(
            Message("There is a clearly better choice than that one, however it turned out.")
        ),
        name=Phrase(Message("Round {number}", number=start.round)),
    )


def _bid_soundly(start: Position, me: str, sound: Sequence[Face], end: Position) -> bool:
    return end != start and end.bids[me] in sound


def _chose_soundly(start: Position, end: Position) -> bool:
    """A goal sees only the end of the round, so the learner's turn is read back from that."""
    me = start.turn
    if end == start or (end.winner == me and start.phase != "take"):
        return end != start
    if start.phase == "take":
        result = start.play(Take(end.taken or 0))
    elif start.phase == "move":
        result = end_move(replace(start, worms=ByColour({**start.worms, me: end.worms[me]})))
    else:
        swings = (each for each in start.legal_actions() if isinstance(each, Pivot))
        made = (s for s in swings if swung(start.finish, s.hold, s.degrees) == end.finish)
        result = start.play(next(made, Pass()))
    return not judge_turn(start, result, review_method(start)).is_mistake
