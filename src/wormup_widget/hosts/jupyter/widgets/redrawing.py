"""Keeps a user's own plots up with their board, off the click's path."""

import threading
import time
from collections.abc import Callable

from ....study.node import Node
from ....views.charts.their_plots import TheirPlots
from .. import cells

PAUSE = 0.02  # seconds; the click's own answer goes first, and a run of changes is drawn once


class Redrawing:
    """Draws the plots on a thread, for whichever node is `shown` by then, and then calls `done`."""

    def __init__(
        self, plots: TheirPlots, shown: Callable[[], Node], done: Callable[[], None]
    ) -> None:
        self._plots, self._shown, self._done = plots, shown, done
        self._drawing, self._has_thread = threading.RLock(), threading.Lock()

    def now(self) -> None:
        with self._drawing:
            if is_behind := bool(self._plots.behind(node := self._shown())):
                self._plots.redraw(node)
        if is_behind:
            self._done()

    def soon(self) -> None:
        if not self._plots.behind(self._shown()):
            return
        if cells.run_without_a_page():  # the kernel may be stopped as soon as the cell ends
            self.now()
        elif self._has_thread.acquire(blocking=False):
            threading.Thread(target=self._after_a_pause, name="wormup plots", daemon=True).start()

    def _after_a_pause(self) -> None:
        try:
            time.sleep(PAUSE)
            self.now()
        finally:
            self._has_thread.release()
        self.soon()
