"""A process to work in. It starts afresh on every system, and never outlives the kernel.

Every submission's process imports this file, so its libraries are imported only where needed.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

BROUGHT_DOWN = "It brought its process down."


def create_worker_process(
    initializer: Callable[..., None] | None = None, *arguments: object, idle: float | None = None
) -> "ProcessPoolExecutor":
    """The process calls `initializer` as it starts. After `idle` seconds it exits until needed."""
    from loky import ProcessPoolExecutor

    start = os.getpid(), initializer, arguments
    # The order of a set that holds "X" depends on this, and a bot may choose by that order.
    env = {"PYTHONHASHSEED": "0"}
    return ProcessPoolExecutor(
        1, timeout=idle, initializer=_initialise_worker, initargs=start, env=env
    )


def follow_parent(parent: int) -> None:
    """Leave interrupts to the parent, and exit when it has gone."""
    # Jupyter's interrupt goes to the kernel's children too, and it is for the kernel to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()


def kill_descendants(pid: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


def exit_with_descendants() -> None:
    """Exit at once, without waiting for any thread."""
    try:
        kill_descendants(os.getpid())
    finally:
        os._exit(1)


def _initialise_worker(
    parent: int, initializer: Callable[..., None] | None, arguments: tuple[object, ...]
) -> None:
    follow_parent(parent)
    if initializer:
        initializer(*arguments)


def _exit_with_parent(parent: int) -> None:
    if sys.platform == "win32":  # where getppid() goes on naming a parent that has died
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(1)
    exit_with_descendants()
