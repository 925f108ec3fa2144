"""What a lesson and an asked task share: each student's lesson, and scores that outlast edits."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Self, TypeVar

from msgspec.structs import replace

from ....lessons.gradebook.gradebook import Gradebook, LearnerScores
from ....lessons.lesson import Lesson
from ....lessons.progress.progress_file import LessonEntry, TaskEntry
from ....lessons.progress.scores import Score
from ....text import Message, Text
from ...interface import Stale, refusal
from ...jobs import Outcome
from ...lesson.grid import saved_title
from ...protocol import intents
from ..classroom import Classroom
from ..records import LessonRecord, Moves, Student, Work
from .activity import ONE_MOMENT, Activity, Screen
from .student_lesson import TEACHER_KNOWS, LessonState, StartingPoint, StudentLesson

L = TypeVar("L", bound=LessonRecord)

RUN_THE_CELL = Message("Run its cell again to carry on. A file cannot hold your own Python.")
WAIT_FOR_THE_NEXT = Message("Your teacher will open the next task soon.")


class Coursework(Activity[L]):
    """Tasks that each student does alone. After a restart, `lesson` has to be given again."""

    def __init__(self, room: Classroom, number: int, record: L) -> None:
        super().__init__(room, number, record)
        self.lesson: Lesson | None = None
        self._student_lessons: dict[int, StudentLesson] = {}
        self._edition = 0

    @cached_property
    def works(self) -> dict[int, Work]:
        return self.room.records.read(self.folder, Work)

    @property
    def title(self) -> Text:
        return saved_title(self.as_entry(Work()), self.room.say)

    def as_entry(self, work: Work) -> LessonEntry:
        """One student's work, as a progress file would have it."""
        record, count = self.record, len(self.record.order)
        tasks = [
            replace(self._entry(place, score), current=place == work.at, former=k >= count)
            for k, (place, score) in enumerate(self._listed(work))
        ]
        return LessonEntry(record.lesson_id, record.title, None, tasks, is_ours=record.is_ours)

    def entries(self) -> list[LessonEntry]:
        """The work of each student who has done any, or else the lesson with none."""
        works = [w for w in self.works.values() if self._has_work(w)]
        return list(map(self.as_entry, works or [Work()]))

    def is_of(self, lesson: Lesson) -> bool:
        """Whether this lesson is the one that was given here, though it may have been edited."""
        return any(lesson.progress.match(each).is_same_lesson for each in self.entries())

    def use(self, lesson: Lesson) -> None:
        """Tries that are under way go on, unless the tasks have changed."""
        record, blank = self.record, lesson.progress.blank
        order: list[int] = []
        for entry in blank.tasks:
            if (task := (entry.task, entry.chapter)) not in record.tasks:
                record.tasks.append(task)
            order.append(record.tasks.index(task))
        works = {n: self._carried_over(work, lesson, order) for n, work in self.works.items()}
        if order != record.order or works != self.works or not self.lesson:
            self._student_lessons, self._edition = {}, self._edition + 1
        for number, work in works.items():
            if work != self.works[number]:
                self.room.records.put(self.folder, number, work)
        self.lesson, self.works = lesson, works
        record.order, record.lesson_id = order, blank.id
        record.title, record.is_ours = blank.title, blank.is_ours
        for student_lesson in self._student_lessons.values():
            student_lesson.lesson = lesson
        self.save()

    def notice(self, student: Student) -> None:
        say = self.room.say_to(student.token)
        if student.number in self._student_lessons:
            self._student_lessons[student.number].say = say
        elif self.lesson and self.room.roster.is_here(student):
            work = self.works.get(student.number, Work())
            seen = partial(self._seen, student, self._edition)
            start = StartingPoint(self.place(work), self.scores(work), self._only_try(work))
            self._student_lessons[student.number] = StudentLesson(
                self.room, self.lesson, start, seen, say, self.clock
            )
            self._student_lessons[student.number].open_tasks = self.record.open_tasks

    def afresh(self) -> Self:
        if not self.lesson:
            raise refusal(RUN_THE_CELL)
        record = type(self.record)(self.record.title)
        again = type(self)(self.room, self.room.next_number(), record)
        again.use(self.lesson)
        return again

    def workers(self) -> list[Student]:
        """Those who have been given the tasks, less any who were removed with nothing done."""
        students = self.room.roster.everyone
        return [
            students[number]
            for number, work in sorted(self.works.items())
            if students[number].token or (students[number].counts and self._has_work(work))
        ]

    def tick(self) -> None:
        for student_lesson in self._student_lessons.values():
            student_lesson.tick()

    def screen(self, student: Student) -> Screen:
        student_lesson = self._student_lessons.get(student.number)
        if student_lesson and student_lesson.state:
            return Screen(
                board=student_lesson.state.parts.view(student_lesson.lesson.title),
                key=str(self._edition),
                notice=WAIT_FOR_THE_NEXT if student_lesson.state.is_held_back else "",
            )
        return Screen(TEACHER_KNOWS if student_lesson and student_lesson.is_lost else ONE_MOMENT)

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        if not (student_lesson := self._student_lessons.get(student.number)):
            raise Stale
        return student_lesson.handle(intent)

    def gradebook(self, students: Iterable[Student], *, projected: bool = False) -> Gradebook:
        """A task that has left the lesson is in it only for those who tried it."""
        learners = []
        for student in students:
            work = self.works.get(student.number, Work())
            former = [self._entry(*each).set_aside() for each in self._former(work)]
            name = self.room.projected_name(student) if projected else student.name
            scores = self.scores(work)
            if self.lesson:
                mark = self.lesson.progress.replayer.as_marked_now
                scores = list(map(mark, range(len(scores)), scores))
            learners.append(LearnerScores(student.number, name, scores, former))
        return Gradebook(self.as_entry(Work()), learners, self.kind)

    def place(self, work: Work) -> int:
        """The number of the task that a student is at."""
        return self.record.order.index(work.at) if work.at in self.record.order else 0

    def scores(self, work: Work) -> list[Score]:
        return [work.scores.get(place, _BLANK) for place in self.record.order]

    def _only_try(self, work: Work) -> Moves | None:
        """Where a student has one try, how far they have got with it."""
        return None

    def _has_work(self, work: Work) -> bool:
        return any(score.has_work for _, score in self._listed(work))

    def _listed(self, work: Work) -> list[tuple[int, Score]]:
        """Each score with its task's place: today's tasks in order, and then the former ones."""
        return [*zip(self.record.order, self.scores(work), strict=True), *self._former(work)]

    def _former(self, work: Work) -> list[tuple[int, Score]]:
        order = self.record.order
        return work.former + [each for each in work.scores.items() if each[0] not in order]

    def _entry(self, place: int, score: Score) -> TaskEntry:
        identity, chapter = self.record.tasks[place]
        return TaskEntry(identity, score, chapter=chapter)

    def _carried_over(self, work: Work, lesson: Lesson, order: list[int]) -> Work:
        """The work, with each score at the place of the task that it is for."""
        listed, places = self._listed(work), lesson.progress.match(self.as_entry(work)).places
        scores = {order[k]: listed[n][1] for k, n in places.items() if listed[n][1] != _BLANK}
        left = (each for n, each in enumerate(listed) if n not in places.values())
        former = [(place, score) for place, score in left if score.has_work]
        at = next((order[k] for k, n in places.items() if listed[n][0] == work.at), work.at)
        return replace(work, at=at, scores=scores, former=former)

    def _seen(self, student: Student, edition: int, state: LessonState) -> None:
        if edition != self._edition:
            return
        order, was = self.record.order, self.works.get(student.number, Work())
        scores = {p: score for p, score in zip(order, state.scores, strict=True) if score != _BLANK}
        work = Work(order[state.at], was.scores | scores, was.former)
        self._keep(student, work, state)
        self.room.touch([student])

    def _keep(self, student: Student, work: Work, state: LessonState | None) -> None:
        was, self.works[student.number] = self.works.get(student.number), work
        if not was or _untimed(was) != _untimed(work):  # time alone is not worth a write
            self.room.records.put(self.folder, student.number, work)


_BLANK = Score()


def _untimed(work: Work) -> Work:
    return replace(work, scores={p: replace(each, seconds=0) for p, each in work.scores.items()})
