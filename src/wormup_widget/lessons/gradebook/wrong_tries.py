"""Learners' wrong tries: counted, played again, and put into words."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from ...engine.actions import Action, Bids, Pivot, Reverse, Step, Take
from ...engine.position import Position
from ...engine.shorthand import Record
from ...engine.words import angle, bids_in_words, segments
from ...study.file.document import read_action
from ...study.tree import Study
from ...text import Listing, Message, Text
from ..progress.scores import Score, Try
from ..tasks.questions import choice_label
from .gradebook import LearnerScores

MOST_TRIES_SHOWN = 24


class CommonTry(NamedTuple):
    """A wrong try, with everybody who made it."""

    wrong: Try
    learners: list[LearnerScores]

    @property
    def who(self) -> Listing:
        return Listing(learner.name for learner in self.learners)


def commonest_tries(learners: Iterable[LearnerScores], task: int) -> list[CommonTry]:
    """The wrong tries at one task: equal ones once, and the commonest first."""
    tries: dict[str, Try] = {}
    made_by: dict[str, list[LearnerScores]] = defaultdict(list)
    for learner in learners:
        for wrong in learner.scores[task].wrong_tries or ():
            tries[key := repr((wrong.actions, wrong.picked))] = wrong
            made_by[key].append(learner)
    shown = sorted(tries, key=lambda key: -len(made_by[key]))[:MOST_TRIES_SHOWN]
    return [CommonTry(tries[key], _once_each(made_by[key])) for key in shown]


def _once_each(learners: list[LearnerScores]) -> list[LearnerScores]:
    return list({learner.number: learner for learner in learners}.values())


def replay_try(start: Position, wrong: Try) -> Study:
    """A wrong try, played again. Raises `ValueError` if it cannot be played from this table."""
    study = Study(start)
    study.root.grow(Record(start).play(list(map(read_action, wrong.actions or ()))).played)
    return study


def read_wrong_tries(score: Score) -> list[list[Any]] | None:
    """Each as the answers that were picked, or the actions that were played."""
    if score.wrong_tries is None:
        return None
    return [list(each.picked or map(read_action, each.actions or ())) for each in score.wrong_tries]


def try_in_words(made: list[Any]) -> Text:
    """One of a row's `wrong_tries`, told without its table, for a spreadsheet."""
    if not any(isinstance(each, Action) for each in made):
        return answer_in_words(made)
    said: list[Text] = []
    for kind, run in groupby(made, type):
        actions = list(run)
        said += [segments(len(actions))] if kind is Step else map(_action_in_words, actions)
    return Message("{event}.", event=Listing(said, "then"))


def _action_in_words(action: Action) -> Text:
    match action:
        case Bids():
            return bids_in_words(action.faces)
        case Take():
            return Message("X takes {number}", number=action.number)
        case Pivot():
            facts = {"angle": angle(action.degrees), "post": action.hold}
            return Message("the line swings {angle} round post {post}", **facts)
        case Reverse():
            return Message("the worm reverses")
    return Message("a pass")


def answer_in_words(picked: list[Any] | None) -> Message:
    answer = Listing(map(choice_label, picked)) if picked else Message("none of them")
    return Message("Answered {answer}.", answer=answer)
