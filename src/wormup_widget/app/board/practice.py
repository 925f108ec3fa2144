"""A lesson of a player's mistakes, which takes a board's place until its owner leaves it."""

from ...reviews.highlights import Mistake
from ...reviews.practice import practise
from ..lesson.app import LessonApp
from ..protocol import intents
from ..protocol.replies import Reply
from ..services import Services
from ..viewers import Viewer


class Practice:
    """A lesson's app, and its latest view.

    A lesson takes no lock, and a board's view may be asked for by any thread, so it is kept ready.
    """

    def __init__(self, mistakes: list[Mistake], viewer: Viewer, services: Services) -> None:
        self._app = LessonApp(practise(mistakes), services._replace(storage=None), can_leave=True)
        self.view = self._app.view(viewer)

    def handle(self, viewer: Viewer, intent: intents.AnyIntent) -> Reply:
        reply = self._app.handle(viewer, intent)
        self.view = self._app.view(viewer)
        return reply
