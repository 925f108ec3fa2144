"""The hand-ins that a teacher drops on the room's Results. They are marked, and never stored."""

from functools import partial

from ....lessons.gradebook.downloaded import File
from ....lessons.gradebook.hand_ins import HandInResults, mark_files
from ....lessons.lesson import Lesson
from ....text import Message
from ...handlers import handles
from ...jobs import Job
from ...lesson.hand_ins import HandInsApp
from ...protocol import room_intents
from ...protocol.grid_views import HandInGrid
from ...protocol.replies import Reply
from ...protocol.views import Sentence
from ...viewers import Viewer
from ..shared_state import SharedState


class DroppedHandIns:
    """Their app works in jobs, so that a large zip holds up no phone."""

    def __init__(self, shared: SharedState) -> None:
        self._shared, self._lessons = shared, list[Lesson]()
        self._app = HandInsApp.taking_files(self._mark)
        self._grid: HandInGrid | None = None

    @property
    def grid(self) -> HandInGrid | None:
        """Its rows, its wrong tries and its files' names would all give the names away."""
        return None if self._shared.record.hides_names else self._grid

    @handles(room_intents.OnHandIns)
    def handle(self, sender: Viewer, intent: room_intents.OnHandIns) -> Job:
        self._lessons = list(self._shared.shelf.lessons.values())
        teacher = sender._replace(language=self._shared.say.language)
        return Job(partial(self._work, teacher, intent.intent), self._show, self._failed, lane=self)

    def _mark(self, files: list[File]) -> HandInResults:
        """By today's words, if the room has the lesson's file."""
        results = mark_files(files, None)
        ids = [each.lesson.id for each in results.assignments]
        known = (each for each in self._lessons if [each.progress.blank.id] == ids != [None])
        return mark_files(files, lesson) if (lesson := next(known, None)) else results

    def _work(self, teacher: Viewer, intent: object) -> tuple[Reply, HandInGrid | None]:
        return self._app.handle(teacher, intent), self._app.view(teacher).grid

    def _show(self, done: tuple[Reply, HandInGrid | None]) -> Reply:
        reply, self._grid = done
        self._shared.touch()
        return reply

    def _failed(self, error: BaseException) -> Reply:
        why = Message("That did not work. {reason}", reason=str(error))
        return Reply(refusal=Sentence(self._shared.say(why), ""))
