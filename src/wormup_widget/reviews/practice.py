"""A lesson made from a review's mistakes. Any sound choice passes, whatever its luck."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import cast

from ..analysis.solver.method import GOOD_PLAY
from ..analysis.solver.solution import chances_at
from ..engine.actions import Bids, Move, Pass, Pivot, Playable, Take
from ..engine.bidding import end_move
from ..engine.pivoting import swung
from ..engine.position import Position
from ..engine.values import ByColour, Face
from ..lessons.lesson import Lesson
from ..lessons.tasks.rivals import PLAIN_RIVAL
from ..lessons.tasks.task import Task
from ..text import Message, Paragraph, Phrase, Player
from .highlights import Mistake
from .judging import judge_turn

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
        goal = partial(_bid_soundly, start, me, mistake.judgement.sound_bids)
        first: Playable = _bid_to_show(mistake, bids)
    else:
        goal, first = partial(_chose_soundly, start), better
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
        solution=_whole_turn(start, me, first),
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


def _whole_turn(start: Position, me: str, first: Playable) -> list[Playable]:
    """A choice, and then the learner's best for the rest of the round, which it may depend on."""
    from ..analysis.solver.best_play import best_turn  # NumPy is slow to import

    position, actions = start.play(first), [first]
    while position.mover:
        # The rivals' turns are written too, or a solution would take the learner's for theirs.
        if position.mover == me:
            actions.append(best_turn(position, GOOD_PLAY).turn)
        elif position.phase == "move":
            actions.append(Move())
        else:
            actions.append(PLAIN_RIVAL.act(position, Random(0)).actions[0])
        position = position.play(actions[-1])
    return actions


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
    return not judge_turn(start, result, GOOD_PLAY).is_mistake
