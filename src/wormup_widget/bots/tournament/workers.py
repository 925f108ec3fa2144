"""The tournament's own workers. Each can be killed alone, if a function hangs inside it."""

import mmap
import queue
import struct
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from loky import BrokenProcessPool, ProcessPoolExecutor

from ..processes import BROUGHT_DOWN, create_worker_process
from ..stopwatch import timeout_message
from .match import GameResult, Match, play_match

GRACE_SECONDS = 1.0  # seconds that a worker has to stop a bot by itself
_CHOICE_NUMBER = struct.Struct("q")


class Workers:
    """A pool of worker processes, each of which plays one match at a time."""

    def __init__(self, count: int) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._all = [_WorkerProcess(Path(self._folder.name) / str(k)) for k in range(count)]
        self._idle: queue.SimpleQueue[_WorkerProcess] = queue.SimpleQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(count)

    def submit(self, match: Match) -> Future[GameResult]:
        return self._threads.submit(self._play, match)

    def close(self) -> None:
        for worker in self._all:
            worker.closed = True
        self._threads.shutdown(cancel_futures=True)
        for worker in self._all:
            worker.kill()
        self._folder.cleanup()

    def _play(self, match: Match) -> GameResult:
        worker = self._idle.get()
        try:
            return worker.play(match)
        finally:
            self._idle.put(worker)


class _WorkerProcess:
    """One worker process, which is replaced if it hangs or dies.

    The process writes which choice it is on to a file, to be read once it has hung or died.
    """

    def __init__(self, choice_file: Path) -> None:
        self.choice_file, self.closed = choice_file, False
        self._process: ProcessPoolExecutor | None = None
        choice_file.write_bytes(_CHOICE_NUMBER.pack(0))

    def play(self, match: Match) -> GameResult:
        while True:
            self._process = self._process or create_worker_process()
            try:
                return self._watch(
                    self._process.submit(_play_in_worker, match, self.choice_file), match.seconds
                )
            except (BrokenProcessPool, TimeoutError) as failure:
                self.kill()
                if not (choice := self._current_choice()):
                    raise
                slow = isinstance(failure, TimeoutError)
                why = timeout_message(match.seconds) if slow else BROUGHT_DOWN
                match = replace(match, fatal={**match.fatal, choice: why})
                self.choice_file.write_bytes(_CHOICE_NUMBER.pack(0))

    def kill(self) -> None:
        if self._process:
            self._process.shutdown(kill_workers=True)
        self._process = None

    def _watch(self, game: Future[GameResult], seconds: float) -> GameResult:
        choice, since = 0, time.monotonic()
        while not self.closed:
            try:
                return game.result(0.1)
            except TimeoutError:
                if (now := self._current_choice()) != choice:
                    choice, since = now, time.monotonic()
                if choice and time.monotonic() - since > seconds + GRACE_SECONDS:
                    raise
        raise InterruptedError

    def _current_choice(self) -> int:
        return int(_CHOICE_NUMBER.unpack(self.choice_file.read_bytes())[0])


def _play_in_worker(match: Match, choice_file: Path) -> GameResult:
    with choice_file.open("r+b") as file, mmap.mmap(file.fileno(), 0) as shared:
        return play_match(match, lambda choice: _CHOICE_NUMBER.pack_into(shared, 0, choice))
