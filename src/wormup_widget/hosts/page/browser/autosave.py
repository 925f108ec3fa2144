"""The saving of a page's boards in the browser's storage, between one click and the next."""

import time

from ....app.protocol.page_messages import PageFrame
from ....storage.autosave import Autosaver
from .screens import BoardScreen, PuzzlesScreen

SAVING_SHARE = 0.05  # of the time, at most, so that a long game is saved less often


class PageAutosaver(Autosaver):
    """The autosaver of all a page's boards. It makes frames that tell the page what to store."""

    def __init__(self) -> None:
        super().__init__(has_timer=False)
        self._unsaved: dict[BoardScreen | PuzzlesScreen, tuple[int, str]] = {}
        self._frames: list[PageFrame] = []
        self._may_save_at = 0.0

    def changed(self, board: BoardScreen | PuzzlesScreen, number: int, key: str) -> None:
        self._unsaved[board] = number, key
        self.save_soon(self._may_save_at - time.monotonic())

    def save(self) -> bool:
        began, unsaved, self._unsaved = time.monotonic(), self._unsaved, {}
        for board, (number, key) in unsaved.items():
            if (data := board.saved()) != board.stored:
                board.stored = data
                self._frames.append(PageFrame(number, store=(key, data.decode())))
        self._may_save_at = began + (time.monotonic() - began) / SAVING_SHARE
        return True

    def take_frames(self) -> list[PageFrame]:
        """Save now, and hand over what the page has yet to store."""
        self.flush()
        frames, self._frames = self._frames, []
        return frames
