"""A process to work in. It starts afresh on every system, and never outlives the kernel."""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil
from loky import ProcessPoolExecutor


def create_worker_process(
    initializer: Callable[..., None] | None = None, *arguments: object, idle: float | None = None
) -> ProcessPoolExecutor:
    """The process calls `initializer` as it starts. After `idle` seconds it exits until needed."""
    start = os.getpid(), initializer, arguments
    # The order of a set that holds "X" depends on this, and a bot may choose by that order.
    env = {"PYTHONHASHSEED": "0"}
    return ProcessPoolExecutor(
        1, timeout=idle, initializer=_initialise_worker, initargs=start, env=env
    )


def _initialise_worker(
    parent: int, initializer: Callable[..., None] | None, arguments: tuple[object, ...]
) -> None:
    # Jupyter's interrupt goes to the kernel's children too, and it is for the kernel to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()
    if initializer:
        initializer(*arguments)


def _exit_with_parent(parent: int) -> None:
    # On Windows, getppid() goes on naming a parent that has died.
    with suppress(psutil.NoSuchProcess):
        kernel = psutil.Process(parent)
        while kernel.is_running() and kernel.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)
