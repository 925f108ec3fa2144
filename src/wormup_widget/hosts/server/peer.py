"""One screen's line to the room. It is sent only the parts of its view that have changed."""

from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import astuple

from ...app.protocol.encoding import to_json
from ...app.protocol.replies import Reply
from ...app.protocol.room_views import RoomView
from ...app.protocol.views import HostParts
from ...app.viewers import Viewer

Write = Callable[[str], Awaitable[None] | None]
"""Sends a frame. If the screen may be slow to take it, this gives something to wait for."""


class Peer:
    """While it is `writing`, changes wait, and then go as one. So nothing piles up for it."""

    def __init__(self, viewer: Viewer, write: Write) -> None:
        self.viewer, self.write = viewer, write
        self.writing, self.stale, self.jobs = False, True, 0
        self.replies: list[tuple[str, Reply]] = []
        self._sent: dict[str, dict[str, str]] = {}

    def forget(self) -> None:
        """The next frame is to hold the whole view."""
        self._sent, self.stale = {}, True

    def frame(self, shown: tuple[RoomView, HostParts] | None, *, only_alert: bool) -> str | None:
        """A frame has the `view`'s parts, the `board`'s parts, and `replies` by their ids."""
        frame: dict[str, object] = {}
        if shown:
            view, beside = shown
            parts: dict[str, Any] = (
                {"alert": view.alert} if only_alert else _parts(view) | _parts(beside)
            )
            board = parts.pop("board", None)
            frame["view"] = changed = self._changes("view", parts)
            if "screen" in changed:
                self._sent.pop("board", None)
            frame["board"] = board and self._changes("board", _parts(board))
        frame["replies"], self.replies = self.replies, []
        frame = {name: part for name, part in frame.items() if part}
        return to_json(frame) if frame else None

    def _changes(self, name: str, parts: dict[str, object]) -> dict[str, Raw]:
        before, now = self._sent.get(name, {}), {key: to_json(part) for key, part in parts.items()}
        self._sent[name] = before | now
        return {key: Raw(text) for key, text in now.items() if text != before.get(key)}


def _parts(view: Struct) -> dict[str, object]:
    """By the names that the page knows them by."""
    return dict(zip(view.__struct_encode_fields__, astuple(view), strict=True))
