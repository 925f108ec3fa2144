"""What a board suggests once a person's game against bots has ended."""

from itertools import pairwise
from typing import NamedTuple

from ...analysis.solver.judging import JudgedMoment
from ...bots.roster import LEVELS, built_in_name
from ...reviews.highlights import Mistake
from ...reviews.review import Decision, list_decisions
from ...study.games import game_at
from ...text import Message, Text
from ..analysis import Analysis
from ..game.game import Game
from ..problems import ReviewProblem

_NEXT_RIVAL = {
    "hasty": Message("Next: the hasty bot"),
    "wary": Message("Next: the wary bot"),
    "sharp": Message("Next: the sharp bot"),
    "expert": Message("Next: the expert bot"),
}


class NextStep(NamedTuple):
    """A suggestion: why it is made, and any button's words."""

    why: Text
    label: Text = ""


def lone_person(game: Game) -> str | None:
    """The one person in a game among bots, once somebody has won it."""
    people = [player for player in game.position.players if player not in game.bots]
    has_ended = game.position.winner and not game.position.run
    return people[0] if has_ended and len(people) == 1 < len(game.position.players) else None


def next_level(game: Game) -> str | None:
    """After a win, the rival above the weakest that was beaten."""
    if (me := lone_person(game)) is None or game.position.winner != me:
        return None
    beaten = [built_in_name(game.bots[p]) for p in game.position.players if p != me]
    ranks = [LEVELS.index(name) for name in beaten if name in LEVELS]
    is_on_the_ladder = len(ranks) == len(beaten) and min(ranks) + 1 < len(LEVELS)
    return LEVELS[min(ranks) + 1] if is_on_the_ladder else None


def decisions_to_judge(game: Game) -> dict[ReviewProblem, tuple[Decision, Decision]]:
    """The person's choices in a game just played, each with the moment that followed it."""
    me = lone_person(game)
    if me is None or game.last_played is not game.node or next_level(game):
        return {}
    decisions = list_decisions(game_at(game.node, game.node.line()))
    return {
        ReviewProblem(now.node.position, now.actions): (now, then)
        for now, then in pairwise(decisions)
        if now.actions and now.node.position.mover in (None, me)
    }


def worst_mistake(game: Game, analysis: Analysis) -> Mistake | None:
    mistakes = [
        Mistake(now.node, then.node, now.actions[0], each)
        for problem, (now, then) in decisions_to_judge(game).items()
        if (judged := analysis.first([problem], JudgedMoment))
        for each in judged.judgements
        if each.is_mistake and each.player not in game.bots
    ]
    return max(mistakes, key=lambda mistake: mistake.loss, default=None)


def next_step(game: Game, analysis: Analysis | None) -> NextStep | None:
    if level := next_level(game):
        why = Message(
            "You are ready for level {level} of {top}.",
            level=LEVELS.index(level) + 1,
            top=len(LEVELS),
        )
        return NextStep(why, _NEXT_RIVAL[level])
    problems = decisions_to_judge(game)
    if not (analysis and problems) or analysis.waiting_for(problems):
        return None
    if mistake := worst_mistake(game, analysis):
        label = Message("Try round {round} again", round=mistake.round)
        return NextStep(mistake.challenge, label)
    return NextStep(Message("You made no clear mistake in this game."))
