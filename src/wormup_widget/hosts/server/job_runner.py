"""Runs a room's jobs on threads of their own, so that the event loop never waits for one."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from ...app.jobs import Job
from ...app.protocol.replies import Reply
from ...bots.stopwatch import Stopwatch, timeout_message

AT_ONCE = 2  # more would only share one interpreter, and run up each other's clocks
QUICK = 0.25  # seconds; a job that takes longer no longer holds up the queue


class JobRunner:
    """A queue of jobs. Each thread is a daemon, since code that blocks cannot be stopped."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._lanes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, job: Job) -> Reply | None:
        async with self._lanes.setdefault(id(job.lane), asyncio.Lock()):
            async with self._slots:
                done = _start(job.work, job.seconds)
                await asyncio.wait([done], timeout=QUICK)
            if not done.done():
                await asyncio.wait([done], timeout=job.seconds)
            late = None, TimeoutError(timeout_message(job.seconds))
            result, error = done.result() if done.done() else late
            return job.failed(error) if error else job.then(result)


def _start(
    work: Callable[[], Any], seconds: float
) -> asyncio.Future[tuple[Any, BaseException | None]]:
    loop = asyncio.get_running_loop()
    done: asyncio.Future[tuple[Any, BaseException | None]] = loop.create_future()

    def run() -> None:
        outcome: tuple[Any, BaseException | None]
        try:
            with Stopwatch(seconds) as stopwatch:
                outcome = stopwatch.call(work), None
        except BaseException as error:  # a bot may call exit()
            outcome = None, error
        with suppress(RuntimeError):  # the room has closed
            loop.call_soon_threadsafe(done.set_result, outcome)

    threading.Thread(target=run, name="wormup job", daemon=True).start()
    return done
