"""The one table of a room's database, be that its file or the private copy of it."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress
from itertools import zip_longest
from weakref import finalize

from ....app.room.record_store import Rows, class_folder, folders_under

APPLICATION_ID, VERSION = 0x576F726D, 3  # "Worm"


class RecordTable:
    """Records as JSON, by their folders and numbers."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    @classmethod
    def private(cls) -> "RecordTable":
        """An empty one. SQLite keeps it in a file with no name, once it outgrows a little memory.

        It is read after its room has closed, so by another thread.
        """
        table = cls(sqlite3.connect("", isolation_level=None, check_same_thread=False))
        finalize(table, table.database.close)
        table.database.executescript("PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -256")
        table.create()
        return table

    @property
    def version(self) -> int:
        return int(self.database.execute("PRAGMA user_version").fetchone()[0])

    def create(self) -> None:
        run = self.database.execute
        run(f"PRAGMA application_id = {APPLICATION_ID}")
        run(f"PRAGMA user_version = {VERSION}")
        run("CREATE TABLE records (folder, number, json, PRIMARY KEY (folder, number))")

    def read(self, first: str, last: str) -> Rows:
        query = "SELECT * FROM records WHERE folder BETWEEN ? AND ?"
        found = self.database.execute(query, (first, last))
        return {(folder, number): text for folder, number, text in found}

    def write(self, rows: Rows, deleted: Collection[int] = ()) -> None:
        """Delete these classes, and then write the rows: all or nothing."""
        run = self.database.execute
        try:
            run("BEGIN")
            for number in deleted:
                run("DELETE FROM records WHERE folder = 'classes' AND number = ?", (number,))
                folders = folders_under(class_folder(number))
                run("DELETE FROM records WHERE folder BETWEEN ? AND ?", folders)
            values = [(*key, text) for key, text in rows.items()]
            self.database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", values)
            run("COMMIT")
        except sqlite3.Error:
            with suppress(sqlite3.Error):  # a full disk may have ended the transaction already
                run("ROLLBACK")
            raise

    def erase_what_was_deleted(self) -> None:
        """SQLite would leave it readable, in the file's free pages and in its journal."""
        self.database.executescript(
            "PRAGMA journal_size_limit = 0; VACUUM; PRAGMA journal_size_limit = -1"
        )

    def copy_to(self, other: "RecordTable") -> None:
        self.database.backup(other.database)

    def has_same_rows(self, other: "RecordTable") -> bool:
        query = "SELECT * FROM records ORDER BY folder, number"
        pairs = zip_longest(self.database.execute(query), other.database.execute(query))
        return all(ours == theirs for ours, theirs in pairs)
