"""A lock on a room's file that lasts until it is released, or this process dies.

Outside Windows, SQLite's own lock is lost as soon as anything else in the process closes the file,
as a backup does. This one belongs to one opening of the file, so SQLite is told to take none.
"""

import os
import struct
import sys
import time
from pathlib import Path

PATIENCE = 0.3  # seconds, since another room's list of classes takes each lock for a moment

_held: set["FileLock"] = set()


class FileLock:
    """It raises `BlockingIOError` if another has the file. On Windows it leaves that to SQLite."""

    replaces_sqlites = sys.platform != "win32"

    def __init__(self, path: Path) -> None:
        self._file = path.open("r+b", buffering=0)
        _held.add(self)
        try:
            self._wait_and_take()
        except BaseException:
            self.release()
            raise

    def stat(self) -> os.stat_result:
        """Of the file that is locked, which may no longer be the one at its path."""
        return os.fstat(self._file.fileno())

    def release(self) -> None:
        _held.discard(self)
        self._file.close()

    def _wait_and_take(self) -> None:
        end = time.monotonic() + PATIENCE
        while True:
            try:
                return _take(self._file.fileno())
            except BlockingIOError:
                if time.monotonic() > end:
                    raise
            time.sleep(PATIENCE / 10)


def _take(descriptor: int) -> None:
    """Each of these also shuts out any program that opens the file with SQLite's own locks."""
    if sys.platform == "win32":
        return
    import fcntl

    if sys.platform == "linux":
        # A `struct flock` begins with the kind of lock. With zeros after it, it is the whole file.
        whole_file = struct.pack("h", fcntl.F_WRLCK).ljust(64, b"\0")
        fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, whole_file)
    else:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _let_go_in_child() -> None:
    """A forked worker would otherwise keep the lock after its parent had been killed."""
    for lock in list(_held):
        lock.release()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_let_go_in_child)
