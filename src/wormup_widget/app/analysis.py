"""Gets an app its chances, advice, reviews and puzzles, so that no click has to wait for them."""

import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TypeVar

from ..text import Message, Text
from .jobs import Job, StartJob
from .problems import Answer, Problem
from .services import Solver

MEMORY = 1000  # answers

T = TypeVar("T")


class Analysis:
    """The problems that one app wants solved, and their answers. It has one job out at a time.

    Answers are kept by their problem, so one that comes late cannot be taken for another's.
    """

    def __init__(
        self,
        solver: Solver,
        start_job: StartJob,
        lock: AbstractContextManager[object],
        on_answer: Callable[[], None],
    ) -> None:
        self.solver, self._start_job = solver, start_job
        self._lock, self._on_answer = lock, on_answer
        self.answer_count, self.has_job_out = 0, False
        self._answers: dict[Problem, Answer] = {}
        self._wanted: list[Problem] = []
        self._solving: Problem | None = None
        self._settled_at = 0.0

    def answer(self, problem: Problem) -> Answer | None:
        """The answer, an exception if the work failed, or None if it is not there yet."""
        return self._answers.get(problem)

    def first(self, problems: Iterable[Problem], kind: type[T]) -> T | None:
        """The first of these problems' answers that is there, and is of this kind."""
        return next((got for got in map(self.answer, problems) if isinstance(got, kind)), None)

    def waiting_for(self, problems: Iterable[Problem]) -> Text:
        """Why these problems are not all solved, or nothing if they are."""
        for answer in map(self.answer, problems):
            if isinstance(answer, BaseException):
                return Message("It could not be worked out. {reason}", reason=str(answer))
            if answer is None:
                return Message("Working…")
        return ""

    def want(self, problems: list[Problem], *, at_once: bool = False) -> None:
        """Work on these, in order, and on nothing that was wanted before. Hold the lock.

        Work waits for a run of clicks to end, unless a hand is waiting for it `at_once`.
        """
        if problems[:MEMORY] != self._wanted:
            self._wanted = problems[:MEMORY]
            self._settled_at = time.monotonic() + (0 if at_once else self.solver.settling_time)
            if self._solving and self._solving not in problems:
                self.solver.give_up(self._solving)
            # What failed is tried again when it is next asked for.
            kept = self._answers.items()
            self._answers = {each: got for each, got in kept if not isinstance(got, BaseException)}
        self._go_on()

    def _next(self) -> Problem | None:
        return next((each for each in self._wanted if each not in self._answers), None)

    def _go_on(self) -> None:
        if not self.has_job_out and self._next():
            self.has_job_out = True
            self._start_job(Job(self._solve_next, self._keep, self._keep))

    def _solve_next(self) -> Answer | None:
        while (wait := self._settled_at - time.monotonic()) > 0:
            time.sleep(wait)
        with self._lock:
            self._solving = problem = self._next()
        return self.solver.answer(problem) if problem else None

    def _keep(self, answer: Answer | None) -> None:
        with self._lock:
            problem, self._solving, self.has_job_out = self._solving, None, False
            if problem and answer is not None:
                self._answers[problem] = answer
                self.answer_count += 1
            if len(self._answers) > 2 * MEMORY:
                del self._answers[next(iter(self._answers))]
            self._go_on()
        if problem:
            self._on_answer()
