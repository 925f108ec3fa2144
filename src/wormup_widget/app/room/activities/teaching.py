"""A lesson for the whole class: the grid of students and tasks, and their wrong tries."""

from ....lessons.gradebook.gradebook import Gradebook, LearnerScores
from ....lessons.progress.scores import Score
from ....text import Message, Plural, Text
from ...handlers import handles
from ...lesson.grid import Inspection, learner_row, task_titles
from ...protocol import grid_views, intents, room_intents, room_views
from ..classroom import Classroom
from ..records import LessonRecord, Student, Work
from .coursework import RUN_THE_CELL, Coursework
from .student_lesson import LessonState

STUCK_AFTER_TRIES, STUCK_AFTER_MINUTES = 2, 2


class Teaching(Coursework[LessonRecord]):
    """A lesson, which each student works through at their own pace."""

    kind = "lesson"

    def __init__(self, room: Classroom, number: int, record: LessonRecord) -> None:
        super().__init__(room, number, record)
        self._inspection: Inspection | None = None
        self._arrived_at: dict[int, float] = {}

    def begin(self) -> None:
        self._arrived_at = {}
        super().begin()

    @handles(intents.Inspect)
    def inspect(self, task: int | None, student: int | None) -> None:
        self._inspection = None if task is None else Inspection(task, student)
        self.room.touch()

    @handles(room_intents.Pace)
    def pace(self, tasks: int | None) -> None:
        self.record.open_tasks = tasks and min(tasks, len(self.record.order))
        for student_lesson in self._student_lessons.values():
            student_lesson.open_tasks = self.record.open_tasks
        self.save()

    def overview(self) -> room_views.LessonOverview:
        students = self.room.in_projected_order(self.room.roster.students)
        gradebook = self.gradebook(students, projected=True)
        # Those who are stuck come first, so that a large class cannot push them off the screen.
        learners = sorted(map(self._row, gradebook.learners), key=lambda row: not row.stuck)
        stuck = sum(bool(row.stuck) for row in learners)
        status = Plural("{count} student seems stuck.", "{count} students seem stuck.", count=stuck)
        return room_views.LessonOverview(
            tasks=task_titles(gradebook, self.room.say),
            learners=learners,
            open_tasks=self.record.open_tasks,
            inspected=self._wrong_tries(gradebook),
            **self._heading(RUN_THE_CELL if not self.lesson else status if stuck else ""),
        )

    def _keep(self, student: Student, work: Work, state: LessonState | None) -> None:
        if self.works.get(student.number, work).at != work.at:
            self._arrived_at.pop(student.number, None)
        super()._keep(student, work, state)

    def _row(self, learner: LearnerScores) -> grid_views.LearnerRow:
        roster, now = self.room.roster, self.clock()
        here = roster.is_here(roster.everyone[learner.number])
        at = self.place(self.works.get(learner.number, Work()))
        minutes = int(now - self._arrived_at.setdefault(learner.number, now)) // 60
        stuck = _why_stuck(learner.scores[at], minutes) if here else ""
        return learner_row(learner, here=here, at=at, stuck=self.room.say(stuck))

    def _wrong_tries(self, gradebook: Gradebook) -> grid_views.WrongTries | None:
        inspection, lesson = self._inspection, self.lesson
        if not (inspection and lesson and 0 <= inspection.task < len(lesson.tasks)):
            return None
        task = lesson.tasks[inspection.task]
        return inspection.view(gradebook, task.title, lambda _: task.start, self.room.say)


def _why_stuck(score: Score, minutes: int) -> Text:
    """Empty for a student who does not seem to be."""
    if score.solved:
        return ""
    if score.tries >= STUCK_AFTER_TRIES:
        return Message("{count} wrong tries", count=score.tries)
    return Message("{count} minutes", count=minutes) if minutes >= STUCK_AFTER_MINUTES else ""
