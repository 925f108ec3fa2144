"""What a lesson and an asked task share: a desk for each student, and scores that outlast edits."""

from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from ...lessons.identity import match_entries
from ...lessons.lesson import Lesson, score_row
from ...lessons.progress_file import Score
from ...text import Message, Text
from ..interface import Stale
from ..protocol import intents
from .activity import ONE_MOMENT, Activity, Screen
from .classroom import Classroom
from .learner_desk import TEACHER_KNOWS, LearnerDesk, Sheet
from .records import LessonRecord, Student, Work
from .services import Errand, Outcome

L = TypeVar("L", bound=LessonRecord)

RUN_THE_CELL = Message("Run its cell again to carry on. A file cannot hold your own Python.")


class Coursework(Activity[L]):
    """Tasks that each student does alone. After a restart, `lesson` has to be given again."""

    def __init__(self, room: Classroom, number: int, record: L) -> None:
        super().__init__(room, number, record)
        self.lesson: Lesson | None = None
        self.works: dict[int, Work] = room.records.read(self.folder, Work)
        self._desks: dict[int, LearnerDesk] = {}
        self._edition = 0

    @property
    def title(self) -> Text:
        return self.room.say.look_up(self.record.title)

    def use(self, lesson: Lesson) -> None:
        """Tries that are under way go on, unless the tasks have changed."""
        record, tasks = self.record, lesson.progress.tasks
        if tasks != [record.tasks[place][0] for place in record.order] or not self.lesson:
            self._desks, self._edition = {}, self._edition + 1
        known = match_entries(tasks, [identity for identity, _ in record.tasks])
        record.order = []
        for k, entry in enumerate(zip(tasks, (str(t.chapter) for t in lesson.tasks), strict=True)):
            place = known.get(k, len(record.tasks))
            record.tasks[place : place + 1] = [entry]
            record.order.append(place)
        self.lesson, record.title = lesson, str(lesson.title)
        for desk in self._desks.values():
            desk.lesson = lesson
        self.save()

    def notice(self, student: Student) -> None:
        say = self.room.say_to(student.token)
        if student.number in self._desks:
            self._desks[student.number].say = say
        elif self.lesson and self.room.roster.is_here(student):
            work = self.works.get(student.number, Work())
            seen = partial(self._seen, student, self._edition)
            desk = LearnerDesk(
                self.room, self.lesson, self.place(work), self.scores(work), seen, say
            )
            self._desks[student.number] = desk

    def tick(self) -> Iterator[Errand]:
        for desk in self._desks.values():
            yield from desk.tick()

    def screen(self, student: Student) -> Screen:
        desk = self._desks.get(student.number)
        if desk and desk.sheet:
            return Screen(board=desk.sheet.view, key=str(self._edition))
        return Screen(TEACHER_KNOWS if desk and desk.is_lost else ONE_MOMENT)

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        if not (desk := self._desks.get(student.number)):
            raise Stale
        return desk.handle(intent)

    def results(self) -> Iterator[tuple[Student, dict[str, Any]]]:
        """A task that has left the lesson has no number, and a row only where it was tried."""
        record = self.record
        numbers = {place: k for k, place in enumerate(record.order, 1)}
        for student, work in sorted(self.works.items()):
            for place in [*record.order, *(p for p in work.scores if p not in numbers)]:
                identity, chapter = record.tasks[place]
                row = {"lesson": record.title, "task": numbers.get(place), "chapter": chapter}
                row |= {"title": identity.title, "id": identity.id}
                score = score_row(work.scores.get(place, Score()))
                yield self.room.roster.everyone[student], row | score

    def place(self, work: Work) -> int:
        """The number of the task that a student is at."""
        return self.record.order.index(work.at) if work.at in self.record.order else 0

    def scores(self, work: Work) -> list[Score]:
        return [work.scores.get(place, _BLANK) for place in self.record.order]

    def _seen(self, student: Student, edition: int, sheet: Sheet) -> None:
        if edition != self._edition:
            return
        order, was = self.record.order, self.works.get(student.number)
        scores = {p: score for p, score in zip(order, sheet.scores, strict=True) if score != _BLANK}
        work = Work(order[sheet.at], (was.scores if was else {}) | scores)
        self._keep(student, work, sheet)
        self.room.touch([student])

    def _keep(self, student: Student, work: Work, sheet: Sheet | None) -> None:
        was, self.works[student.number] = self.works.get(student.number), work
        if not was or _untimed(was) != _untimed(work):  # time alone is not worth a write
            self.room.records.put(self.folder, student.number, work)


_BLANK = Score()


def _untimed(work: Work) -> Work:
    return replace(work, scores={p: replace(each, seconds=0) for p, each in work.scores.items()})
