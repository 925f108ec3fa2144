"""A lesson's task as a question for the whole class: one try each, with no hints and no verdict."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ....analysis.answers.class_results import AnswerCounts, ClassResult, TaskBids
from ....engine.actions import Bids
from ....engine.position import Position
from ....engine.values import Face
from ....lessons.gradebook.tallies import tally_answers
from ....lessons.lesson import Lesson
from ....lessons.progress.matching import has_same_words
from ....lessons.progress.scores import Score
from ....lessons.tasks.numbers import read_typed_number
from ....lessons.tasks.questions import Question, choice_label
from ....lessons.tasks.solving import play_solution
from ....lessons.tasks.task import Task
from ....text import Message, Text, Translator
from ...cards import looks
from ...game.view import game_view, waiting_stamps
from ...interface import Stale, not_here
from ...jobs import Outcome
from ...lesson.view import LessonParts, question_prompt
from ...protocol import intents, prompts, views
from ..classroom import Classroom
from ..records import Moves, Student, TaskPollRecord, Work
from .activity import ONE_MOMENT, Screen
from .coursework import RUN_THE_CELL, Coursework
from .poll import ANSWER_IS_IN, TOO_LATE, Poll
from .student_lesson import TEACHER_KNOWS, LessonState, StartingPoint, StudentLesson

_PLAYING = intents.Bid | intents.Turn | intents.LetBotAct | intents.Undo | intents.Query


class TaskPoll(Poll[TaskPollRecord], Coursework[TaskPollRecord]):
    """Each student does a task alone. A prediction needs one for each language."""

    def __init__(self, room: Classroom, number: int, record: TaskPollRecord) -> None:
        super().__init__(room, number, record)
        self._samples: dict[Translator, StudentLesson] = {}
        self._picking: dict[int, set[int]] = {}

    @property
    def position(self) -> Position | None:
        return self.lesson.tasks[0].start if self.lesson else None

    @property
    def _state(self) -> LessonState | None:
        return self._sample(self.room.say).state if self.lesson else None

    def _sample(self, say: Translator) -> StudentLesson:
        assert self.lesson is not None
        if say not in self._samples:
            self._samples[say] = StudentLesson(
                self.room, self.lesson, StartingPoint(0, [Score()]), self._prepared, say, self.clock
            )
        return self._samples[say]

    def is_of(self, lesson: Lesson) -> bool:
        """A teacher asks several things about one table, so new words make a new question.

        Only while this one is still being answered are they taken for a correction.
        """
        task, asked = lesson.progress.blank.tasks[0].task, self.as_entry(Work()).tasks[0].task
        is_open = self.room.record.current == self.number and not self.record.shown
        if not (has_same_words(task, asked) or (is_open and task.question == asked.question)):
            return False
        return all(lesson.progress.match(each).places for each in self.entries())

    def use(self, lesson: Lesson) -> None:
        is_new = lesson is not self.lesson  # its answer may have been corrected
        super().use(lesson)
        if is_new or not self._state or self._state.fault:
            self._samples = {}
            self._sample(self.room.say)

    def withdraw(self, student: Student) -> None:
        if not self.record.shown and student.number in self.works:
            Coursework._keep(self, student, Work(), None)
            self._student_lessons.pop(student.number, None)

    def notice(self, student: Student) -> None:
        if self.lesson and not self.lesson.tasks[0].ask:
            super().notice(student)

    def tick(self) -> None:
        for sample in list(self._samples.values()):
            sample.tick()
        super().tick()

    def has_answered(self, student: Student) -> bool:
        return self._score(student).tries > 0

    def tally(self) -> Callable[[], ClassResult] | None:
        if not (self.lesson and (state := self._state)):
            return None
        task, say = self.lesson.tasks[0], self.room.say
        students = self.answerers()
        works = [self.works[student.number] for student in students]
        right = sum(self._score(student).solved for student in students)
        outcome = Message("{right} of {count} got it right.", right=right, count=len(works))
        if (question := state.question) and question.within is not None:
            given = tally_answers(self.gradebook(students).learners, 0)
            bars = [(say(choice_label(each.answer)), each.times, each.is_right) for each in given]
            answer = Message("The answer is {answer}.", answer=question.in_words(question.right))
            return partial(AnswerCounts, bars, [answer, outcome])
        if question:
            picks = Counter(k for work in works for k in work.picked or ())
            bars = [
                (say(choice_label(choice)), picks[k], choice in question.right)
                for k, choice in enumerate(question.choices)
            ]
            answer = Message("The answer is {answer}.", answer=question.in_words(question.right))
            return partial(AnswerCounts, bars, [answer, outcome])
        if task.start.phase == "bid":
            tries = [(w.bid, self.scores(w)[0].solved) for w in works if w.bid]
            return partial(_bids_at, task, tries, outcome, say)
        done, missed = say(Message("Did it")), say(Message("Not this time"))
        return partial(
            AnswerCounts, [(done, right, True), (missed, len(works) - right, False)], [outcome]
        )

    def screen(self, student: Student) -> Screen:
        say = self.room.say_to(student.token)
        state = self._sample(say).state if self.lesson else None
        if not state or state.fault:
            faulty = self.lesson and (state or self._sample(say).is_lost)
            return Screen(TEACHER_KNOWS if faulty else ONE_MOMENT)
        parts = state.parts
        if not state.question:
            student_lesson = self._student_lessons.get(student.number)
            if not (student_lesson and student_lesson.state):
                return super().screen(student)
            parts = student_lesson.state.parts
        prompt = parts.prompt
        if self.has_answered(student):
            right = Message("That's it!") if self._score(student).solved else None
            verdict = right or Message("Not this time.")
            prompt = self._waiting(verdict if self.record.shown else ANSWER_IS_IN, say)
        elif self.record.shown:
            prompt = self._waiting(TOO_LATE, say)
        elif state.question:
            prompt = question_prompt(state.question, self._picking.get(student.number, set()), say)
        return Screen(Message("A question"), self._view(parts, prompt), str(self._edition))

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        if isinstance(intent, intents.AskCard):
            return self.card(student, intent.rule)
        if self.has_answered(student) or not (state := self._state):
            raise Stale
        self._check_open()
        if (question := state.question) and question.within is not None:
            if not isinstance(intent, intents.TypeAnswer):
                raise not_here()
            self._answer(student, question, [read_typed_number(intent.text)], None)
            return None
        if state.question and isinstance(intent, intents.Pick | intents.Check):
            self._pick(student, state.question, intent)
            return None
        if state.question or not isinstance(intent, _PLAYING | intents.Retry):
            raise not_here()
        return super().handle(student, intent)

    def projected(self) -> Screen:
        if self.record.shown or not (state := self._state) or state.fault:
            return Screen()
        prompt = prompts.WaitPrompt(text=self.room.say(Message("Answer on your own screen.")))
        return Screen(board=self._view(state.parts, prompt), key=str(self._edition))

    def _only_try(self, work: Work) -> Moves:
        return work.moves

    def _hindrance(self) -> Text:
        return "" if self.lesson else RUN_THE_CELL

    def _prepared(self, _: LessonState) -> None:
        self.room.touch(self.room.roster.students)

    def _score(self, student: Student) -> Score:
        return self.scores(self.works.get(student.number, Work()))[0]

    def _keep(self, student: Student, work: Work, state: LessonState | None) -> None:
        if student.token and not (self.has_answered(student) or self.record.shown):
            super()._keep(
                student, replace(work, bid=state.bid, moves=state.moves) if state else work, state
            )

    def _pick(
        self, student: Student, question: Question, intent: intents.Pick | intents.Check
    ) -> None:
        picked = self._picking.setdefault(student.number, set())
        if isinstance(intent, intents.Pick):
            if not 0 <= intent.choice < len(question.choices):
                raise Stale
            picked ^= {intent.choice}
        if isinstance(intent, intents.Check) == question.several:
            places = sorted(picked)
            self._answer(student, question, [question.choices[k] for k in places], places)
        self.room.touch([student])

    def _answer(
        self, student: Student, question: Question, answers: list[object], places: list[int] | None
    ) -> None:
        assert self.lesson is not None
        progress = self.lesson.progress.for_another(None)
        progress.answer(0, question, answers)
        place, score = self.record.order[0], replace(progress.scores[0], seconds=None)
        self._keep(student, Work(place, {place: score}, picked=places), None)
        self.room.touch([student])

    def _view(self, parts: LessonParts, prompt: prompts.Prompt) -> views.View:
        """The task alone, with no help and no chapters."""
        is_waiting = isinstance(prompt, prompts.WaitPrompt)
        state = views.State(
            **parts.moment,
            stamps=waiting_stamps(parts.stamps) if is_waiting else parts.stamps,
            seats=parts.seats,
            prompt=prompt,
            undo=parts.undo and not is_waiting,
            mode="lesson",
            lesson=parts.task(help=""),
        )
        assert self.lesson is not None
        settings = views.Settings(looks(parts.say), title=parts.say(self.lesson.title))
        return game_view(parts.position, state, parts.say, settings)


def _bids_at(
    task: Task, tries: list[tuple[Face, bool]], outcome: Text, say: Translator
) -> TaskBids:
    """The first bids of a task's tries. The solution's is right even if nobody made it."""
    player, solution = task.you[0], None
    with suppress(ValueError, StopIteration):
        actions = play_solution(task).actions if task.solution else ()
        solution = next(each for each in actions if isinstance(each, Bids)).faces[player]
    return TaskBids(task.start.legal_bids(player), tries, solution, outcome, say)
