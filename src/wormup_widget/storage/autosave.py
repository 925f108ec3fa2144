"""The one way that saves are scheduled: soon after a change, again if they fail, and at exit."""

import atexit
import threading
import time
import weakref
from abc import ABC, abstractmethod

DELAY = 0.4  # seconds; a burst of changes is saved once
RETRY = 5.0


class Autosaver(ABC):
    """The scheduler of one thing's saves, so that no click waits. A subclass says how to `save`.

    A host with no threads gives `has_timer=False`, and calls `flush` itself at `due_at`.
    """

    def __init__(self, *, has_timer: bool = True) -> None:
        self.due_at: float | None = None  # by `time.monotonic`
        self._has_timer = has_timer
        self._timer: threading.Timer | None = None
        self._schedule_lock = threading.Lock()
        _all.add(self)

    @abstractmethod
    def save(self) -> bool:
        """Write whatever is unsaved. Returns False if that failed, and is worth trying again."""

    def save_soon(self, delay: float = DELAY) -> None:
        with self._schedule_lock:
            if self.due_at is not None:
                return
            self.due_at = time.monotonic() + delay
            if self._has_timer:
                self._timer = threading.Timer(delay, self.flush)
                self._timer.daemon = True
                self._timer.start()

    def flush(self) -> None:
        """Save now."""
        with self._schedule_lock:
            if self._timer:
                self._timer.cancel()
            self._timer = self.due_at = None
        if not self.save():
            self.save_soon(RETRY)


_all = weakref.WeakSet[Autosaver]()


@atexit.register
def flush_all() -> None:
    for autosaver in list(_all):
        autosaver.flush()
