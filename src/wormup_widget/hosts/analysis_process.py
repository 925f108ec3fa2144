"""The one process that works out chances and advice, for every board."""

import atexit
import os
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..analysis.solver.method import Method
from ..app.problems import Answer, Problem

IDLE = 900  # seconds; then it leaves, and is started again when it is needed
NICENESS = 5  # clicks come first, but beside a busy program it still gets a quarter of the core


class AnalysisProcess:
    """A process that takes one problem at a time. Solving on a thread would hold up clicks."""

    settling_time = 0.15  # seconds; a click's frame is painted first, and a run of clicks asks once
    holds_up_clicks = False

    def __init__(self) -> None:
        self.unwanted: Any = None
        self._pool: Any = None
        self._problem: object = None
        self._lock = threading.Lock()

    def answer(self, problem: Problem) -> Any:
        from loky import BrokenProcessPool
        from loky.backend import get_context

        from ..bots.processes import create_worker_process

        with self._lock:
            if self._pool is None:
                self.unwanted = get_context("loky").Event()
                self._pool = create_worker_process(_begin, self.unwanted, idle=IDLE)
            self.unwanted.clear()
            self._problem = problem
            try:
                return self._pool.submit(_run, problem).result()
            except CancelledError:
                return None
            except BrokenProcessPool:
                self._pool = None
                raise

    def give_up(self, problem: Problem) -> None:
        """Stop at the next choice, if this problem is in hand, so that fresh ones do not wait."""
        if problem == self._problem:
            self.unwanted.set()

    def stop(self) -> None:
        """Left to the very end of the interpreter, loky complains."""
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool = None


analysis_process = AnalysisProcess()
atexit.register(analysis_process.stop)


def _begin(unwanted: Any) -> None:
    analysis_process.unwanted = unwanted
    # Windows gives a lower priority almost no time while the cores are busy, so there it is kept.
    with suppress(OSError):
        if sys.platform != "win32":
            os.nice(NICENESS)
        if sys.platform == "linux":
            # Linux shares time between sessions first, so `nice` alone does nothing for a browser.
            os.setsid()
            Path("/proc/self/autogroup").write_text(str(NICENESS), "ascii")


def _run(problem: Problem) -> Answer:
    def carry_on() -> None:
        if analysis_process.unwanted.is_set():
            raise CancelledError

    return problem.solve(Method(before_each=carry_on))
