"""How a class answered a question, counting each learner's first try."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..progress.scores import Choice
from .gradebook import LearnerScores

MOST_ANSWERS = 12  # a class may type as many numbers as it has students


class TalliedAnswer(NamedTuple):
    """An answer, how many gave it, and whether it is right."""

    answer: Choice
    times: int
    is_right: bool


def tally_answers(learners: Iterable[LearnerScores], task: int) -> list[TalliedAnswer]:
    """The commonest first. It is empty for a task that is no question, or that nobody answered."""
    counts, right = Counter[Choice](), set[Choice]()
    for score in (learner.scores[task] for learner in learners):
        first = next(iter(score.kept_tries), None)
        if first and first.picked is not None:
            counts.update(first.picked)
            # A typed number may be right without being the answer itself.
            right |= {*first.picked} if first.within is not None and first.is_near else set()
            right |= {*(first.answer or ())}
    counts.update(dict.fromkeys(right - {*counts}, 0))
    commonest = counts.most_common(MOST_ANSWERS)
    return [TalliedAnswer(answer, times, answer in right) for answer, times in commonest]
