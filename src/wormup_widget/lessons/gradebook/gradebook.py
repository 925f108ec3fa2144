"""Each learner's score at each task of a lesson. Every table and grid of results reads this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..progress.progress_file import LessonEntry, TaskEntry
from ..progress.scores import Score


class LearnerScores(NamedTuple):
    """One learner's score at each of a lesson's tasks, in order.

    `number` tells them from the other learners. `former` has their work on tasks that have since
    gone or changed.
    """

    number: int
    name: str | None
    scores: Sequence[Score]
    former: Sequence[TaskEntry] = ()

    @property
    def solved(self) -> int:
        return sum(score.solved for score in self.scores)


class Grade(NamedTuple):
    """One learner's score at one task. The task's `number` is from 1, or None for a former task."""

    gradebook: "Gradebook"
    learner: LearnerScores
    number: int | None
    entry: TaskEntry
    score: Score


class Gradebook(NamedTuple):
    """A lesson, and its learners' scores. `activity` is "ask" for a question that a room asked."""

    lesson: LessonEntry
    learners: Sequence[LearnerScores]
    activity: str = "lesson"

    def grades(self) -> Iterator[Grade]:
        """Learner by learner: every task of the lesson, and then the former ones they worked on."""
        for learner in self.learners:
            pairs = zip(self.lesson.tasks, learner.scores, strict=True)
            for number, (entry, score) in enumerate(pairs, 1):
                yield Grade(self, learner, number, entry, score)
            for entry in learner.former:
                yield Grade(self, learner, None, entry, entry.score)
