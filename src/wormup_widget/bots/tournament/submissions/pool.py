"""The submissions' processes that one worker keeps from game to game."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from .process import SubmissionProcess

# Each takes about 20 MB and an open file, of which macOS allows 256.
MOST_PROCESSES = 90
# An executor never tells its workers that a tournament is over.
IDLE_SECONDS = 2


class ProcessPool:
    """Idle processes, each of which has only ever run one submission, known by a key."""

    def __init__(self) -> None:
        self._idle: list[tuple[Hashable, SubmissionProcess]] = []
        self._lock, self._games = threading.Lock(), 0
        self._timer: threading.Timer | None = None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """For the length of a game. The processes end soon after the last one."""
        with self._lock:
            self._games += 1
            if self._timer:
                self._timer.cancel()
        try:
            yield
        finally:
            with self._lock:
                self._games -= 1
                if self._idle and not self._games:
                    self._timer = threading.Timer(IDLE_SECONDS, self.close_idle)
                    self._timer.daemon = True
                    self._timer.start()

    def take(self, key: Hashable) -> SubmissionProcess | None:
        with self._lock:
            for index, (owner, process) in enumerate(self._idle):
                if owner == key and process.is_alive:
                    del self._idle[index]
                    return process
        return None

    def give_back(self, key: Hashable, process: SubmissionProcess) -> None:
        if process.is_alive:
            with self._lock:
                self._idle.append((key, process))
            self.close_idle(keep=MOST_PROCESSES)

    def close_idle(self, keep: int = 0) -> None:
        """Those that have waited longest go first."""
        with self._lock:
            spare = [self._idle.pop(0) for _ in range(len(self._idle) - keep)]
        for _, process in spare:
            process.close()


POOL = ProcessPool()
