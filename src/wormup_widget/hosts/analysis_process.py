"""The one process that works out chances and advice, for every board."""

import atexit
import os
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..analysis.simulation.chances import warm_up
from ..analysis.solver.method import Method, needs_compiling
from ..app.analysis_jobs import AnalysisJob, Answer

IDLE = 900  # seconds; then it leaves, and is started again when it is needed
NICENESS = 5  # clicks come first, but beside a busy program it still gets a quarter of the core


class AnalysisProcess:
    """A process that takes one job at a time. It is `warm` once it has compiled."""

    def __init__(self) -> None:
        self.warm = False
        self.unwanted: Any = None
        self._pool: Any = None
        self._job: object = None
        self._lock = threading.Lock()

    def answer(self, job: AnalysisJob) -> Any:
        """The job's answer. The first one that needs the playouts only compiles them: None."""
        from loky import BrokenProcessPool
        from loky.backend import get_context

        from ..bots.processes import create_worker_process

        with self._lock:
            if self._pool is None:
                self.unwanted = get_context("loky").Event()
                self._pool = create_worker_process(_begin, self.unwanted, idle=IDLE)
            self.unwanted.clear()
            self._job, compiling = job, not self.warm and needs_compiling(job.position)
            work = (warm_up,) if compiling else (_run, job)
            try:
                answer = self._pool.submit(*work).result()
            except BrokenProcessPool:
                self._pool, self.warm = None, False
                raise
            self.warm |= compiling
            return answer

    def give_up(self, job: object) -> None:
        """Stop at the next choice, if this is the job in hand, so that fresh ones do not wait."""
        if job == self._job:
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


def _run(job: AnalysisJob) -> Answer:
    from loky import cpu_count

    def carry_on() -> None:
        if analysis_process.unwanted.is_set():
            raise CancelledError

    # Low priority alone does not always keep a core free for the browser.
    return job.run(Method(cores=max(1, cpu_count() - 1), before_each=carry_on))
