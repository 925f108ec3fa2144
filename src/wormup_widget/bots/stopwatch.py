"""A time limit for a bot's choices. It can stop Python code, in whichever thread it is in."""

import ctypes
import threading
import time
from collections.abc import Callable
from typing import Self, TypeVar

from ..engine.values import read_number

T = TypeVar("T")


class _OutOfTime(BaseException):
    """The exception raised inside a bot whose time is up.

    It is not an `Exception`, so that a bot's own `except Exception` does not swallow it.
    """


class Stopwatch:
    """A watchdog that limits how long each call may take, on the thread that created it."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._thread = ctypes.c_ulong(threading.get_ident())
        self._deadline: float | None = None
        self._has_fired = False
        self._lock, self._done = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def call(self, think: Callable[[], T]) -> T:
        """Raises `TimeoutError` if it is late, however it ends."""
        deadline = time.monotonic() + self.seconds
        try:
            try:
                self._deadline = deadline
                choice = think()
            finally:
                self._stop()
        except _OutOfTime as stopped:
            self._stop()
            raise TimeoutError(timeout_message(self.seconds)).with_traceback(
                stopped.__traceback__
            ) from None
        if time.monotonic() > deadline:
            raise TimeoutError(timeout_message(self.seconds))
        return choice

    def _stop(self) -> None:
        with self._lock:
            self._deadline = None
            # Takes back an exception that may not have arrived. Doing so needlessly can leave
            # Python 3.11 spinning for ever under a profiler or a debugger.
            if self._has_fired:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(self._thread, None)
                self._has_fired = False

    def _watch(self) -> None:
        while not self._done.wait(0.02):
            with self._lock:
                if self._deadline is not None and time.monotonic() > self._deadline:
                    self._has_fired = True
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        self._thread, ctypes.py_object(_OutOfTime)
                    )


def read_time_limit(seconds: object) -> float:
    if (limit := read_number(seconds, "seconds", ValueError)) <= 0:
        raise ValueError(f"seconds must be above 0, not {seconds}.")
    return limit


def timeout_message(seconds: float) -> str:
    return f"It took more than {seconds:g} s over one choice."
