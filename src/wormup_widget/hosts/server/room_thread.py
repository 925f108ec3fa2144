"""The one thread that owns a room, and the way to pass it work."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import Context
from typing import TypeVar

T = TypeVar("T")

# Seconds. The room needs the interpreter back after each write, and a busy cell would keep it for
# Python's usual 0.005 every time.
SWITCH_INTERVAL = 0.0005


class RoomThread:
    """An event loop of its own, so that neither a busy kernel nor an interrupt can stop it."""

    def __init__(self) -> None:
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, name="wormup room", daemon=True)
        self._usual_interval = sys.getswitchinterval()
        sys.setswitchinterval(min(SWITCH_INTERVAL, self._usual_interval))
        self._thread.start()

    def post(self, work: Callable[[], object]) -> None:
        # In an empty context, so that nothing that the room starts belongs to the calling cell.
        self._loop.call_soon_threadsafe(work, context=Context())

    def call(self, work: Callable[[], T]) -> T:
        """Do some work on the thread, and wait for its result or its error."""
        done: Future[T] = Future()

        def run() -> None:
            try:
                done.set_result(work())
            except BaseException as error:
                done.set_exception(error)

        self.post(run)
        return done.result()

    def stop(self) -> None:
        self.post(self._loop.stop)
        self._thread.join()
        sys.setswitchinterval(max(self._usual_interval, sys.getswitchinterval()))

    def _run(self) -> None:
        asyncio.set_event_loop(self._loop)
        self._loop.run_forever()
        tasks = asyncio.all_tasks(self._loop)
        for task in tasks:
            task.cancel()
        self._loop.run_until_complete(asyncio.gather(*tasks, return_exceptions=True))
        self._loop.close()
