"""A room's SQLite file, which one process at a time may have open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from .file_lock import FileLock
from .record_table import APPLICATION_ID, VERSION, RecordTable


class FileInUse(RuntimeError):
    """Another room has the file."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is open in another kernel or program. "
            "Close that room with room.close(), or shut its kernel down."
        )


class RoomFile:
    """Only the thread that opened it may use it. `changed` is when it was last written before."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with ExitStack() as opened:
            try:
                self.table = RecordTable(self._connect(opened))
                self._take()
            except BlockingIOError:
                raise FileInUse(path) from None
            except OSError as error:
                raise ValueError(f"A room cannot be kept in {path}: {error.strerror}.") from None
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise FileInUse(path) from None
                raise ValueError(f"A room cannot be kept in {path}: {error}.") from None
            except sqlite3.DatabaseError as error:
                raise self.unreadable(error) from None
            self._opened = opened.pop_all()
        with suppress(OSError):  # a USB stick may have no owners
            path.chmod(0o600)  # it holds the students' tokens and the teacher's secret
        self._left_as: os.stat_result | None = self._lock.stat()

    @contextmanager
    def writing(self) -> Iterator[RecordTable]:
        """What is written in here is on the disk at the end, and is known to be our own doing."""
        try:
            yield self.table
        finally:
            self._left_as = self._lock.stat()

    def is_in_place(self, copy: RecordTable) -> bool:
        """Whether its path still leads to this file, and it holds what the `copy` does."""
        if not (was := self._left_as):
            return False
        try:
            now = self.path.stat()
            if not os.path.samestat(now, was):
                return False
            if _signs_of_change(now) == _signs_of_change(was):
                return True
            # A sync client or a network drive may have changed only the time.
            with closing(sqlite3.connect(f"{_uri(self.path)}?immutable=1", uri=True)) as afresh:
                if not RecordTable(afresh).has_same_rows(copy):
                    return False
        except (OSError, sqlite3.Error):
            return False
        self._left_as = now
        return True

    def close(self) -> None:
        self._opened.close()
        self._left_as = None

    def unreadable(self, reason: object) -> ValueError:
        return ValueError(
            f"{self.path} is not a room's file that can be read, so it has been left as it is. "
            f"Choose another path. ({reason})"
        )

    def _connect(self, opened: ExitStack) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.touch(0o600)
        self._lock = FileLock(self.path)
        opened.callback(self._lock.release)
        self.changed = datetime.fromtimestamp(self._lock.stat().st_mtime).astimezone()
        address = f"{_uri(self.path)}?nolock={FileLock.replaces_sqlites:d}"
        database = sqlite3.connect(address, timeout=0.3, isolation_level=None, uri=True)
        return opened.enter_context(closing(database))

    def _take(self) -> None:
        """Check that it is a room's file, or make an empty one into that."""
        run = self.table.database.execute
        run("PRAGMA locking_mode = EXCLUSIVE")
        run("BEGIN EXCLUSIVE")
        (ours,) = run("PRAGMA application_id").fetchone()
        version = self.table.version
        if not (ours or run("SELECT 1 FROM sqlite_master").fetchone()):
            self.table.create()
        elif ours != APPLICATION_ID:
            raise self.unreadable("it is another program's database")
        elif version > VERSION:
            raise self.unreadable(f"it is of version {version}: upgrade wormup-widget")
        run("COMMIT")


def _signs_of_change(stat: os.stat_result) -> tuple[int, ...]:
    """A copy that is put back may bring its old time with it, but it cannot set `st_ctime`."""
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size


def _uri(path: Path) -> str:
    """SQLite takes no server's name in a URI, so a Windows share's goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
