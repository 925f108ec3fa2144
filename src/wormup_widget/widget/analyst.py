"""Works out chances and advice in another process, so that no click has to wait for them."""

import atexit
import os
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..analysis.advice import weigh
from ..analysis.chances import warm_up
from ..engine.position import Position
from ..views.scope import chances_at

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
        return not _helper.warm

    def answer(self, position: Position, player: str | None = None) -> Any:
        """The answer, an exception if the work failed, or None if it is not there yet."""
        return self._answers.get((position, player))

    def want(self, jobs: list[Job]) -> None:
        """Work on these, the first first, and on nothing that was wanted before."""
        with self._lock:
            if jobs != self._wanted:
                self._wanted, self._changed = jobs[:MEMORY], time.monotonic()
                if self._doing and self._doing not in jobs:
                    _helper.give_up(self._doing)
                # What failed is tried again when it is next asked for.
                for job in [
                    job for job, got in self._answers.items() if isinstance(got, Exception)
                ]:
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
                answer = _helper.run(_solve, *job) if _helper.warm else _helper.run(warm_up)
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


class _Helper:
    """One process for every board. It leaves when it has been idle, and is started again."""

    def __init__(self) -> None:
        self.warm = False
        self._pool: Any = None
        self.unwanted: Any = None
        self._arguments: object = None
        self._lock = threading.Lock()

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        from loky import BrokenProcessPool, ProcessPoolExecutor
        from loky.backend import get_context

        with self._lock:
            if self._pool is None:
                self.unwanted = get_context("loky").Event()
                start = {"initializer": _give_way, "initargs": [self.unwanted]}
                self._pool = ProcessPoolExecutor(1, timeout=900, **start)
            self.unwanted.clear()
            self._arguments = arguments
            try:
                answer = self._pool.submit(function, *arguments).result()
            except BrokenProcessPool:
                self._pool, self.warm = None, False
                raise
            self.warm = True
            return answer

    def give_up(self, job: Job) -> None:
        """Stop at the next choice, if this is the job in hand, so that fresh ones do not wait."""
        if job == self._arguments:
            self.unwanted.set()

    def stop(self) -> None:
        """Left to the very end of the interpreter, loky complains."""
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool = None


_helper = _Helper()
atexit.register(_helper.stop)


def _give_way(unwanted: Any) -> None:
    from ..bots.workers import serve

    serve()
    _helper.unwanted = unwanted
    if hasattr(os, "nice"):
        os.nice(19)
    if sys.platform == "linux":
        # Linux shares time between sessions first, so `nice` alone does nothing for the browser.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            os.setsid()
            Path("/proc/self/autogroup").write_text("19", "ascii")


def _solve(position: Position, player: str | None) -> Any:
    from loky import cpu_count

    def carry_on() -> None:
        if _helper.unwanted.is_set():
            raise CancelledError

    # Low priority alone does not always keep a core free for the browser.
    cores = max(1, cpu_count() - 1)
    if player is None:
        return chances_at(position, cores)
    return weigh(position, player, None, None, 0, cores, carry_on)
