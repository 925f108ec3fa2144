"""A loaded bot, whose functions are stand-ins that ask its process."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from inspect import Parameter, Signature
from random import Random
from typing import Any

from ....engine.position import Position
from ...stopwatch import timeout_message
from . import playing
from .choices import read_choice, read_error
from .luck import PackedRandom
from .pool import POOL
from .process import SubmissionProcess
from .serving import SETUP_SECONDS


class Submission:
    """One student's functions, pickled. Only a process of their own ever unpickles them.

    A tournament's game lends it that process. Anywhere else, it starts one and keeps it, and has
    `seconds` for a choice.
    """

    def __init__(self, name: str, pickled: bytes, seconds: float) -> None:
        self.name, self.pickled, self.seconds = name, pickled, seconds
        self._process: SubmissionProcess | None = None
        self._lock = threading.Lock()  # a room's tables ask on threads of their own

    def __reduce__(self) -> tuple[type[Submission], tuple[str, bytes, float]]:
        return Submission, (self.name, self.pickled, self.seconds)

    def ask(self, part: str, arguments: tuple[object, ...], named: dict[str, object]) -> object:
        game = _GAME.get()
        seconds = game.seconds if game else self.seconds
        with self._lock:
            process = game.process_for(self) if game else self._own_process()
            try:
                answer = process.call(seconds, playing.choose, part, arguments, named)
            except TimeoutError:
                raise TimeoutError(timeout_message(seconds)) from None
        return read_choice(_checked(answer)["choice"])

    def start_afresh(self, process: SubmissionProcess) -> SubmissionProcess:
        _checked(process.call(SETUP_SECONDS, playing.start_afresh, self.pickled))
        return process

    def _own_process(self) -> SubmissionProcess:
        if not (self._process and self._process.is_alive):
            self._process = self.start_afresh(SubmissionProcess())
        return self._process


class SubmittedFunction:
    """A stand-in for one part of a student's bot, with that function's name and parameters."""

    def __init__(
        self, submission: Submission, part: str, name: str, parameters: dict[str, bool]
    ) -> None:
        """`parameters` has those that are required, each with whether it has to be named."""
        self.submission, self._part, self.__name__ = submission, part, name
        self.__signature__ = Signature(
            [
                Parameter(each, Parameter.KEYWORD_ONLY if by_name else Parameter.POSITIONAL_ONLY)
                for each, by_name in parameters.items()
            ]
        )

    def __call__(self, position: Position, me: str, rng: Random, *more: Any, **named: Any) -> Any:
        luck: object = rng
        if isinstance(rng, Random):
            luck = PackedRandom(rng)
            rng.seed(rng.getrandbits(64))  # the bot draws from a copy, and the caller may ask again
        return self.submission.ask(self._part, (position, me, luck, *more), named)


class _GameProcesses:
    """The processes that one game has from the pool. Two seats never share one."""

    def __init__(self, hash_seed: int, seconds: float, at_the_end: ExitStack) -> None:
        self.seconds, self._hash_seed, self._at_the_end = seconds, hash_seed, at_the_end
        self._processes: dict[Submission, SubmissionProcess] = {}

    def process_for(self, submission: Submission) -> SubmissionProcess:
        process = self._processes.get(submission)
        if not (process and process.is_alive):
            key = submission.name, submission.pickled, self._hash_seed
            process = POOL.take(key) or SubmissionProcess(self._hash_seed)
            self._at_the_end.callback(POOL.give_back, key, process)
            self._processes[submission] = submission.start_afresh(process)
        return process


# A teacher's own function may call a submission, so a game cannot tell which it will meet.
_GAME: ContextVar[_GameProcesses | None] = ContextVar("game", default=None)


@contextmanager
def lending_processes(hash_seed: int, seconds: float) -> Iterator[None]:
    """For one game, in which each submission starts afresh and has `seconds` for a choice."""
    with POOL.in_use(), ExitStack() as at_the_end:
        at_the_end.callback(_GAME.reset, _GAME.set(_GameProcesses(hash_seed, seconds, at_the_end)))
        yield


def _checked(answer: dict[str, Any]) -> dict[str, Any]:
    if "error" in answer:
        raise read_error(answer["error"])
    return answer
