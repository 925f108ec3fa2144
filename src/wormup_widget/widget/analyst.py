"""Gets a board the chances and advice that it wants, so that no click has to wait for them."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from ..engine.position import Position
from .helper import helper

Job = tuple[Position, str | None]
"""A position, and who is to be advised, or None for the chances. No sealed bid can be in one."""

MEMORY = 1000  # answers
SETTLE = 0.15  # seconds; a click's frame is painted first, and a run of clicks asks once


class Analyst:
    """Answers are kept by their job, so one that comes late cannot be taken for another's."""

    def __init__(self, tell: Callable[[], None]) -> None:
        self.count = 0
        self._tell = tell
        self._answers: OrderedDict[Job, Any] = OrderedDict()
        self._wanted: list[Job] = []
        self._doing: Job | None = None
        self._changed = 0.0
        self._lock, self._working = threading.Lock(), False

    @property
    def compiling(self) -> bool:
        return not helper.warm

    def answer(self, position: Position, player: str | None = None) -> Any:
        """The answer, an exception if the work failed, or None if it is not there yet."""
        return self._answers.get((position, player))

    def want(self, jobs: list[Job]) -> None:
        """Work on these, the first first, and on nothing that was wanted before."""
        with self._lock:
            if jobs != self._wanted:
                self._wanted, self._changed = jobs[:MEMORY], time.monotonic()
                if self._doing and self._doing not in jobs:
                    helper.give_up(self._doing)
                # What failed is tried again when it is next asked for.
                for job, got in list(self._answers.items()):
                    if isinstance(got, Exception):
                        del self._answers[job]
            if not self._working and self._next():
                self._working = True
                threading.Thread(target=self._work, daemon=True).start()

    def _next(self) -> Job | None:
        return next((job for job in self._wanted if job not in self._answers), None)

    def _work(self) -> None:
        while True:
            while (wait := self._changed + SETTLE - time.monotonic()) > 0:
                time.sleep(wait)
            with self._lock:
                self._doing = job = self._next()
                if job is None:
                    self._working = False
                    return
            try:
                answer = helper.answer(*job)
            except CancelledError:
                answer = None
            except Exception as error:
                answer = error
            with self._lock:
                if answer is not None:
                    self._answers[job] = answer
                    self.count += 1
                if len(self._answers) > 2 * MEMORY:
                    self._answers.popitem(last=False)
            self._tell()
