"""An app that takes a board's place until its owner leaves it: a lesson to try, or its results."""

from ..interface import App
from ..protocol import intents
from ..protocol.replies import Reply
from ..viewers import Viewer


class StandIn:
    """The app, and its latest view.

    It takes no lock, and a board's view may be asked for by any thread, so the view is kept ready.
    """

    def __init__(self, app: App, viewer: Viewer) -> None:
        self._app, self.view = app, app.view(viewer)

    def handle(self, viewer: Viewer, intent: intents.AnyIntent) -> Reply:
        reply = self._app.handle(viewer, intent)
        self.view = self._app.view(viewer)
        return reply
