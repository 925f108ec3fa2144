"""A room's SQLite file, which one process at a time may have open."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from .file_lock import FileLock

APPLICATION_ID, VERSION = 0x576F726D, 2  # "Worm"

Rows = Mapping[tuple[str, int], str]
"""Records as JSON, by their folders and numbers."""


class FileInUse(RuntimeError):
    """Another room has the file."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(
            f"{path} is open in another kernel or program. "
            "Close that room with room.close(), or shut its kernel down."
        )


class RoomFile:
    """With no path, it is in memory. Only the thread that opened it may use it.

    `rows` is all that it holds, and outlasts the file.
    """

    def __init__(self, path: Path | None) -> None:
        self.path, self._has_written = path, False
        self._lock: FileLock | None = None
        with ExitStack() as opened:
            try:
                self.database = self._connect(opened)
                self._take()
                self.rows = _rows_in(self.database)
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
        self._left_as = self._stat()

    def read(self) -> dict[str, dict[int, str]]:
        saved: dict[str, dict[int, str]] = defaultdict(dict)
        for (folder, number), text in self.rows.items():
            saved[folder][number] = text
        return saved

    def write(self, rows: Rows) -> None:
        """All or nothing. It is on the disk when this returns."""
        values = [(*key, text) for key, text in rows.items()]
        try:
            self.database.execute("BEGIN")
            if not self._has_written:  # until then, a file of an older version is still one
                self.database.execute(f"PRAGMA user_version = {VERSION}")
            self.database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", values)
            self.database.execute("COMMIT")
        except sqlite3.Error:
            with suppress(sqlite3.Error):  # a full disk may have ended the transaction already
                self.database.execute("ROLLBACK")
            raise
        self.rows |= rows
        self._has_written = True
        self._left_as = self._stat()

    def is_in_place(self) -> bool:
        """Whether its path still leads to this file, and nothing else has written over it."""
        if not (self.path and (was := self._left_as)):
            return False
        try:
            now = self.path.stat()
            if not os.path.samestat(now, was):
                return False
            if _signs_of_change(now) == _signs_of_change(was):
                return True
            # A sync client or a network drive may have changed only the time.
            with closing(sqlite3.connect(f"{_uri(self.path)}?immutable=1", uri=True)) as afresh:
                if _rows_in(afresh) != self.rows:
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

    def _stat(self) -> os.stat_result | None:
        return self._lock.stat() if self._lock else None

    def _connect(self, opened: ExitStack) -> sqlite3.Connection:
        address = ":memory:"
        if self.path:
            if not self.path.exists():
                self.path.touch(0o600)  # it holds the students' tokens and the teacher's secret
            self._lock = FileLock(self.path)
            opened.callback(self._lock.release)
            address = f"{_uri(self.path)}?nolock={FileLock.replaces_sqlites:d}"
        database = sqlite3.connect(address, timeout=0.3, isolation_level=None, uri=True)
        return opened.enter_context(closing(database))

    def _take(self) -> None:
        """Check that it is a room's file, or make an empty one into that."""
        run = self.database.execute
        run("PRAGMA locking_mode = EXCLUSIVE")
        run("BEGIN EXCLUSIVE")
        (ours,) = run("PRAGMA application_id").fetchone()
        (version,) = run("PRAGMA user_version").fetchone()
        if not (ours or run("SELECT 1 FROM sqlite_master").fetchone()):
            run(f"PRAGMA application_id = {APPLICATION_ID}")
            run(f"PRAGMA user_version = {VERSION}")
            run("CREATE TABLE records (folder, number, json, PRIMARY KEY (folder, number))")
        elif ours != APPLICATION_ID:
            raise self.unreadable("it is another program's database")
        elif version > VERSION:
            raise self.unreadable(f"it is of version {version}: upgrade wormup-widget")
        run("COMMIT")


def _signs_of_change(stat: os.stat_result) -> tuple[int, ...]:
    """A copy that is put back may bring its old time with it, but it cannot set `st_ctime`."""
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size


def _rows_in(database: sqlite3.Connection) -> dict[tuple[str, int], str]:
    found = database.execute("SELECT * FROM records")
    return {(folder, number): text for folder, number, text in found}


def _uri(path: Path) -> str:
    """SQLite takes no server's name in a URI, so a Windows share's goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
