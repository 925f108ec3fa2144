"""The teacher's view of a room, in a cell."""

from contextlib import suppress
from functools import partial
from typing import Any

import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ...app.interface import FixedApp
from ...app.protocol import views
from ...app.protocol.encoding import to_json
from ...app.viewers import OWNER
from ..jupyter import cells
from ..jupyter.widgets.widget import BaseWidget
from .hub import Hub
from .peer import Peer
from .room_thread import RoomThread
from .web import CLOSED


class RoomWidget(BaseWidget):
    """One more screen of a room. Its view goes in messages, since traits are saved in notebooks."""

    _is_room = traitlets.Bool(True).tag(sync=True)

    def __init__(self, hub: Hub, thread: RoomThread) -> None:
        self._hub, self._thread, self._peer = hub, thread, Peer(OWNER, self._write)
        self.shown_by: str | None = None  # the last run of a cell that showed it
        super().__init__(
            FixedApp(lambda _: views.View(views.Settings({}))), language=hub.app.room.say.language
        )
        thread.post(partial(hub.connect, self._peer))

    def __repr__(self) -> str:
        return "<The teacher's view of a room>"

    def say_closed(self) -> None:
        said = self._hub.app.room.say(CLOSED)
        self._write(to_json({"refused": {"kind": "closed", "text": said}}))

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self.shown_by = (cell := cells.running_cell()) and cell.request
        return super()._repr_mimebundle_(**kwargs)

    def _write(self, frame: str) -> None:
        if self._views and self.comm is not None:
            self.send({"frame": frame})

    def _answer(self, id: object, intent: object) -> None:
        """With no intent, a page is asking for the whole view."""
        hub, peer = self._hub, self._peer
        work = partial(hub.receive, peer, str(id), intent) if intent else partial(hub.resend, peer)
        try:
            self._thread.post(work)
        except RuntimeError:  # the loop has closed
            self.say_closed()


def cell_origin() -> str:
    """What the running cell's classes are known by in the data folder, if cells have ids."""
    return cells.origin("room")


def show_after_cell(room: Any) -> None:
    """Show a room under the cell that is making it, unless the cell does so by itself."""
    shell: Any = get_ipython()
    if not (cell := cells.running_cell()):
        return

    def show(*_: object) -> None:
        shell.events.unregister("post_run_cell", show)
        with suppress(ValueError):  # the same cell has closed it
            if room.widget.shown_by != cell.request:
                display(room)

    shell.events.register("post_run_cell", show)
