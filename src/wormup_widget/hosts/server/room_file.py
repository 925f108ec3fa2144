"""A room's SQLite file, which one process at a time may have open."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from ...app.room.records import Saved

APPLICATION_ID, VERSION = 0x576F726D, 1  # "Worm"


class RoomFile:
    """With no path, it is in memory. Only the thread that opened it may use it."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        try:
            if path and not path.exists():
                path.touch(0o600)  # it holds the students' tokens and the teacher's secret
            self.database = sqlite3.connect(path or ":memory:", timeout=0.3, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", error)
            raise ValueError(f"A room cannot be kept in {path}: {reason}.") from None
        try:
            self._take()
        except BaseException:
            self.database.close()
            raise

    def read(self) -> dict[str, dict[int, str]]:
        saved: dict[str, dict[int, str]] = defaultdict(dict)
        for folder, number, text in self.database.execute("SELECT * FROM records"):
            saved[folder][number] = text
        return saved

    def write(self, records: Mapping[tuple[str, int], Saved]) -> None:
        """All or nothing. It is on the disk when this returns."""
        rows = [(*key, msgspec.json.encode(record).decode()) for key, record in records.items()]
        try:
            self.database.execute("BEGIN")
            self.database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", rows)
            self.database.execute("COMMIT")
        except sqlite3.Error:
            with suppress(sqlite3.Error):  # a full disk may have ended the transaction already
                self.database.execute("ROLLBACK")
            raise

    def close(self) -> None:
        self.database.close()

    def unreadable(self, reason: object) -> ValueError:
        return ValueError(
            f"{self._path} is not a room's file that can be read, so it has been left as it is. "
            f"Choose another path. ({reason})"
        )

    def _take(self) -> None:
        """Lock the file until it is closed, or this process dies."""
        run = self.database.execute
        try:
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
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise ValueError(f"A room cannot be kept in {self._path}: {error}.") from None
            raise RuntimeError(
                f"{self._path} is open in another kernel or program. "
                "Close that room with room.close(), or shut its kernel down."
            ) from None
        except sqlite3.DatabaseError as error:
            raise self.unreadable(error) from None
