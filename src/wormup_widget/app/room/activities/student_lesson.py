"""One student's tries at a lesson. Its goals are the teacher's code, so all is done by jobs."""

from collections.abc import Callable
from typing import NamedTuple

from ....bots.bot import describe_error
from ....engine.actions import Bids
from ....engine.values import Face
from ....lessons.lesson import Lesson
from ....lessons.progress.scores import Score
from ....lessons.tasks.questions import Question
from ....study.file.document import read_action
from ....text import Message, Text, Translator
from ...jobs import FOR_USERS_CODE, Job
from ...lesson.app import LessonApp
from ...lesson.learner import Learner
from ...lesson.view import LessonParts
from ...protocol import intents, views
from ...protocol.replies import Reply
from ...services import Services
from ...viewers import Viewer
from ..classroom import Classroom
from ..records import Moves, moves_to

TEACHER_KNOWS = Message("This task has a fault. Your teacher has been told. Go on to another.")


class StartingPoint(NamedTuple):
    """The task that a student is at, their scores, and the moves so far of an `only_try`."""

    at: int
    scores: list[Score]
    only_try: Moves | None = None


class LessonState(NamedTuple):
    """Where a student has got to. `bid` is the first of their try, once it has been revealed."""

    parts: LessonParts
    at: int
    scores: list[Score]
    question: Question | None
    bid: Face | None
    fault: Text
    moves: Moves
    is_held_back: bool


class StudentLesson:
    """`seen` is given each new state. After a failure, the task is opened afresh.

    Setting `say` or `open_tasks` brings a new state.
    """

    def __init__(
        self,
        room: Classroom,
        lesson: Lesson,
        start: StartingPoint,
        seen: Callable[[LessonState], None],
        say: Translator,
        clock: Callable[[], float],
    ) -> None:
        self.state: LessonState | None = None
        self.lesson, self._room, self._seen = lesson, room, seen
        self.say, self._clock, self._only_try = say, clock, start.only_try
        self.open_tasks: int | None = None
        self._shown_for: object = None
        self._busy_opening = False
        self._unopenable: set[int] = set()
        self._start_over(start.at, start.scores)

    @property
    def is_lost(self) -> bool:
        return len(self._unopenable) == len(self.lesson.tasks)

    @property
    def _viewer(self) -> Viewer:
        return Viewer("learner", "player", language=self.say.language)

    def tick(self) -> None:
        is_fresh = self._learner and self._shown_for == (self.say, self.open_tasks)
        if not (is_fresh or self._busy_opening or self.is_lost):
            self._busy_opening, self._shown_for = True, (self.say, self.open_tasks)
            self._room.host.start_job(self._job(None))

    def handle(self, intent: intents.AnyIntent) -> Job:
        return self._job(intent)

    def _start_over(self, at: int, scores: list[Score]) -> None:
        """With new objects, since code that could not be stopped may still hold the old ones."""
        self._progress = self.lesson.progress.for_another(None)
        self._progress.at, self._progress.scores = at, list(scores)
        self._scores = scores
        self._app = LessonApp(self.lesson, Services(self._clock))
        self._plotter = self._room.host.board_services().plotter
        self._learner: Learner | None = None

    def _job(self, intent: intents.AnyIntent | None) -> Job:
        def work() -> tuple[Reply, Learner, LessonState | None]:
            app, known = self._app, self._learner
            learner = known or app.enrol(self._viewer, self._progress)
            if not known and self._only_try is not None:
                learner.take_only_try(list(map(read_action, self._only_try)))
            learner.use(self.lesson.tasks)
            learner.keep_to(self.open_tasks)
            reply = app.handle(self._viewer, intent) if known and intent else Reply(stale=True)
            asked_only = known and isinstance(intent, intents.Query)
            return reply, learner, None if asked_only else self._state(learner)

        def then(result: tuple[Reply, Learner, LessonState | None]) -> Reply:
            reply, self._learner, state = result
            self._busy_opening &= intent is not None
            if state:
                self.state, self._scores = state, state.scores
                self._seen(state)
            if fault := reply.error or (state and state.fault):
                self._report(fault)
            return self._refused() if reply.error else reply

        def failed(error: BaseException) -> Reply:
            self._busy_opening &= intent is not None
            self._report(describe_error(error))
            at, count = self._progress.at, len(self.lesson.tasks)
            if not self._learner:
                self._unopenable.add(at)
                others = ((at + k) % count for k in range(count))
                at = next((k for k in others if k not in self._unopenable), at)
            self._only_try = self._only_try and []  # those moves may be what fails
            self._start_over(at, self._scores)
            return self._refused()

        return Job(work, then, failed, self, FOR_USERS_CODE)

    def _state(self, learner: Learner) -> LessonState:
        parts = LessonParts(learner, self.say, TEACHER_KNOWS, self._plotter)
        attempt = learner.attempt
        first = next(iter(attempt.game.node.played()), (None,))[0]
        bid = first.faces[attempt.task.you[0]] if type(first) is Bids and attempt.task.you else None
        scores = list(learner.progress.scores)
        moves = moves_to(attempt.game.node) if learner.has_one_try else []
        return LessonState(
            parts,
            learner.number,
            scores,
            attempt.question,
            bid,
            attempt.fault,
            moves,
            learner.is_held_back,
        )

    def _report(self, reason: Text) -> None:
        facts = {"number": self._progress.at + 1, "title": self.lesson.title, "reason": reason}
        self._room.tell(Message("Task {number} of “{title}” has a fault. {reason}", **facts))

    def _refused(self) -> Reply:
        return Reply(refusal=views.Sentence(self.say(TEACHER_KNOWS), ""))
