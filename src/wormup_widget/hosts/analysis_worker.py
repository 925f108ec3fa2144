"""Gets a board its chances, advice and reviews, so that no click has to wait for them."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import CancelledError

from ..app.analysis_jobs import AnalysisJob, Answer
from ..engine.position import Position
from .analysis_process import analysis_process

MEMORY = 1000  # answers
SETTLE = 0.15  # seconds; a click's frame is painted first, and a run of clicks asks once


class AnalysisWorker:
    """One board's queue for the analysis process, served by a thread while there is work.

    Answers are kept by their job, so one that comes late cannot be taken for another's.
    """

    def __init__(self) -> None:
        self.answer_count = 0
        self._on_answer: Callable[[], None] = lambda: None
        self._answers: OrderedDict[AnalysisJob, Answer] = OrderedDict()
        self._wanted: list[AnalysisJob] = []
        self._doing: AnalysisJob | None = None
        self._changed = 0.0
        self._lock, self._working = threading.Lock(), False

    @property
    def is_compiling(self) -> bool:
        return not analysis_process.warm

    def can_solve(self, position: Position) -> bool:
        return True

    def answer(self, job: AnalysisJob) -> Answer | None:
        return self._answers.get(job)

    def want(self, jobs: list[AnalysisJob], on_answer: Callable[[], None]) -> None:
        with self._lock:
            self._on_answer = on_answer
            if jobs != self._wanted:
                self._wanted, self._changed = jobs[:MEMORY], time.monotonic()
                if self._doing and self._doing not in jobs:
                    analysis_process.give_up(self._doing)
                # What failed is tried again when it is next asked for.
                for job, got in list(self._answers.items()):
                    if isinstance(got, Exception):
                        del self._answers[job]
            if not self._working and self._next():
                self._working = True
                threading.Thread(target=self._work, daemon=True).start()

    def _next(self) -> AnalysisJob | None:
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
                answer = analysis_process.answer(job)
            except CancelledError:
                answer = None
            except Exception as error:
                answer = error
            with self._lock:
                if answer is not None:
                    self._answers[job] = answer
                    self.answer_count += 1
                if len(self._answers) > 2 * MEMORY:
                    self._answers.popitem(last=False)
            self._on_answer()
