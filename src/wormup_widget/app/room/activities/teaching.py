"""A lesson for the whole class: the grid of students and tasks, and their wrong tries."""

from ....lessons.tasks.task import Task
from ....text import Listing, Message, Plural, Text
from ...interface import Stale
from ...lesson.grid import commonest_tries, retell, saved_title, task_heading, task_mark, task_times
from ...protocol import grid_views, room_intents, room_views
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
        self._inspected: room_intents.Inspect | None = None
        self._arrived_at: dict[int, float] = {}
        self._retold: dict[tuple[Task, str], tuple[Text, grid_views.Miniature | None]] = {}

    def begin(self) -> None:
        self._arrived_at = {}
        super().begin()

    def direct(self, intent: room_intents.Directing) -> None:
        if not isinstance(intent, room_intents.Inspect):
            raise Stale
        self._inspected = intent
        self.room.touch()

    def overview(self) -> room_views.LessonOverview:
        record = self.record
        learners = list(map(self._row, self.room.roster.students))
        stuck = sum(bool(row.stuck) for row in learners)
        status = Plural("{count} student seems stuck.", "{count} students seem stuck.", count=stuck)
        return room_views.LessonOverview(
            tasks=[saved_title(record.tasks[place][0], self.room.say) for place in record.order],
            learners=learners,
            inspected=self._wrong_tries(),
            **self._heading(RUN_THE_CELL if not self.lesson else status if stuck else ""),
        )

    def _keep(self, student: Student, work: Work, state: LessonState | None) -> None:
        if self.works.get(student.number, work).at != work.at:
            self._arrived_at.pop(student.number, None)
        super()._keep(student, work, state)

    def _row(self, student: Student) -> grid_views.LearnerRow:
        work, here = self.works.get(student.number, Work()), self.room.roster.is_here(student)
        at, scores, now = self.place(work), self.scores(work), self.room.host.clock()
        minutes = int(now - self._arrived_at.setdefault(student.number, now)) // 60
        stuck: Text = ""
        if here and not scores[at].solved:
            if scores[at].tries >= STUCK_AFTER_TRIES:
                stuck = Message("{count} wrong tries", count=scores[at].tries)
            elif minutes >= STUCK_AFTER_MINUTES:
                stuck = Message("{count} minutes", count=minutes)
        marks, said = list(map(task_mark, scores)), self.room.say(stuck)
        times = task_times(scores)
        return grid_views.LearnerRow(student.number, student.name, here, at, marks, times, said)

    def _wrong_tries(self) -> grid_views.WrongTries | None:
        asked, lesson, say = self._inspected, self.lesson, self.room.say
        if not (
            asked and lesson and asked.task is not None and 0 <= asked.task < len(lesson.tasks)
        ):
            return None
        task, works = lesson.tasks[asked.task], self.works
        scores = (
            (student.name, self.scores(works[student.number])[asked.task])
            for student in self.room.roster.students
            if asked.student in (None, student.number) and student.number in works
        )
        cards = []
        for wrong, who in commonest_tries(scores):
            if (key := (task, repr(wrong))) not in self._retold:
                self._retold[key] = retell(task.start, wrong)
            text, picture = self._retold[key]
            cards.append(grid_views.WrongTryCard(say(Listing(who)), say(text), picture))
        return grid_views.WrongTries(say(task_heading(asked.task, task.title)), cards)
