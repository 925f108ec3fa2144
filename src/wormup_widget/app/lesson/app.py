"""The app for a lesson. Each viewer is a learner, with a try and a progress of their own."""

from contextlib import nullcontext

from ...lessons.lesson import Lesson
from ...lessons.progress.progress import Progress
from ...text import Text, Translator
from ..game.thinking import with_bots
from ..game.turns import Playing, answer_query
from ..handlers import dispatch
from ..interface import Callback, Subscribers, answer, check_aim
from ..protocol import intents, views
from ..protocol.replies import Reply
from ..services import Services
from ..viewers import OWNER, Viewer
from .learner import Learner
from .view import LessonParts, stamps


class LessonApp:
    """A lesson. The owner's progress is the lesson's own, which `Lesson.results` reports.

    A try's study is nobody else's, so no lock is taken here: the host makes one call at a time.
    One that has taken a board's place has words for the button to `leave` it by.
    """

    def __init__(
        self, lesson: Lesson, services: Services | None = None, *, leave: Text = ""
    ) -> None:
        self._lesson, self._services = lesson, services or Services()
        self._leave = leave
        self._learners: dict[str, Learner] = {}
        self._subscribers = Subscribers()

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        say = Translator(viewer.language)
        return answer(viewer, intent, say, lambda read: self._route(viewer, read, say))

    def view(self, viewer: Viewer) -> views.View:
        learner, say = self._learner(viewer), Translator(viewer.language)
        parts = LessonParts(learner, say, plotter=self._services.plotter)
        return parts.view(self._lesson.title, leave=self._leave)

    def subscribe(self, callback: Callback) -> Callback:
        return self._subscribers.add(callback)

    def enrol(self, viewer: Viewer, progress: Progress) -> Learner:
        """Have a viewer go on from this progress."""
        tasks, opening = self._lesson.tasks, self._lesson.opening
        self._learners[viewer.id] = Learner(tasks, progress, self._services.clock, opening)
        return self._learners[viewer.id]

    def _learner(self, viewer: Viewer) -> Learner:
        if viewer.id not in self._learners:
            own = self._lesson.progress
            learner = self.enrol(viewer, own if viewer.is_owner else own.for_another(viewer.name))
            # Whoever comes back to a finished tutorial wants what follows it.
            scores = learner.progress.scores[: learner.listed_count]
            learner.listing = own.blank.id == "tutorial" and all(each.solved for each in scores)
        return self._learners[viewer.id]

    def _route(self, viewer: Viewer, intent: intents.AnyIntent, say: Translator) -> Reply | None:
        if reply := carry_out(self._learner(viewer), intent, say, self._services):
            return reply
        self._subscribers.notify()
        return None


def carry_out(
    learner: Learner, intent: intents.AnyIntent, say: Translator, services: Services
) -> Reply | None:
    """A learner's intent. Only a question, which changes nothing, has a reply."""
    learner.count_time()
    check_aim(intent, stamps(learner))
    if isinstance(intent, intents.Query):
        return answer_query(learner.attempt.game.position, intent, say)
    learner.came_from = learner.attempt.game.node
    attempt = learner.attempt
    parts = Playing(attempt.game, is_open=attempt.is_being_played), attempt, learner
    # In their own try, a learner plays every seat that no bot does, as an owner would.
    with_bots(lambda: dispatch(intent, OWNER, *parts), nullcontext(), services.bot_lock)
    learner.judge()
    return None
