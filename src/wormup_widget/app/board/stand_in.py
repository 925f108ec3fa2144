"""An app that takes a board's place until its owner leaves it: a lesson, results or puzzles."""

from ..interface import App, Callback
from ..protocol import intents
from ..protocol.replies import Reply
from ..viewers import Viewer


class StandIn:
    """The app, and its latest view. `on_change` is called when that changes by itself.

    It takes no lock, and a board's view may be asked for by any thread, so the view is kept ready.
    """

    def __init__(self, app: App, viewer: Viewer, on_change: Callback) -> None:
        self._app, self._viewer, self._on_change = app, viewer, on_change
        self.view = app.view(viewer)
        self.leave = app.subscribe(self._refresh)

    def handle(self, viewer: Viewer, intent: intents.AnyIntent) -> Reply:
        self._viewer = viewer
        return self._app.handle(viewer, intent)

    def _refresh(self) -> None:
        self.view = self._app.view(self._viewer)
        self._on_change()
