"""Where a room is kept: its own file, and another if anything happens to that one."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ....app.room.record_store import Records, as_rows
from ....storage import data_folder, disk
from ....text import Message, Text
from .record_table import VERSION, RecordTable
from .room_file import FileInUse, RoomFile
from .upgrading import upgrade


class CannotSave(Exception):
    """Nothing was written. Its words are the reason."""


class RoomStore:
    """A room's `records` are read from a private copy of its file, which outlasts the file.

    With no path, there is only the copy until `keep` is called, and then a file in the data folder,
    with `origin` in its name. `notice` says where the room is, if the teacher would not expect it.
    """

    def __init__(self, path: Path | None, origin: str) -> None:
        self._copy, self._origin = RecordTable.private(), origin
        self.file, self.records = path and RoomFile(path), Records(self._copy.read)
        self.notice: Text = ""
        self._is_outdated = False
        if self.file:
            try:
                self.file.table.copy_to(self._copy)
                self._is_outdated = self._copy.version < VERSION
                if self._is_outdated:
                    upgrade(self._copy, self.file.changed)
            except (sqlite3.Error, ValueError, TypeError, KeyError) as error:
                self.close()
                raise self.file.unreadable(error) from None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def save(self) -> None:
        """Write the records' changes, all or none. With none, only see that the file is there."""
        rows, deleted = as_rows(self.records.unsaved), self.records.deleted
        try:
            if (file := self.file) and (rows or deleted) and file.is_in_place(self._copy):
                with file.writing() as table:
                    if self._is_outdated:
                        self._copy.copy_to(table)
                        self._is_outdated = False
                    table.write(rows, deleted)
                    if deleted:
                        table.erase_what_was_deleted()
            if rows or deleted:
                self._copy.write(rows, deleted)
            if deleted:
                self._copy.erase_what_was_deleted()
            if file and not file.is_in_place(self._copy):
                self._rescue(file)
        except sqlite3.Error as error:
            raise CannotSave(error) from None
        self.records.unsaved, self.records.deleted = {}, set()

    def keep(self) -> None:
        """Give a room that has no file one in the data folder. If that fails, it plays on."""
        if self.file:
            return
        try:
            self._move_to(self._in_data_folder)
        except CannotSave as error:
            self.notice = self.notice or Message(
                "This class is not being kept, so download its results before you close the room. "
                "{reason}",
                reason=str(error),
            )
        else:
            if self.notice:
                self.notice = Message("The class is now kept in {path}", path=str(self.path))

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _rescue(self, file: RoomFile) -> None:
        """Write the whole room afresh: where it was, or beside that, or in the data folder."""
        old = file.path
        file.close()
        try:
            self._move_to(partial(_first_free, disk.numbered_names(old)))
        except CannotSave:
            self._move_to(self._in_data_folder)
        if self.path == old:
            self.notice = Message(
                "The room's file was removed or moved, so the whole class has been written again "
                "to {path}",
                path=str(old),
            )
        else:
            self.notice = Message(
                "{name} was replaced or cannot be reached, so the room has left it alone. "
                "The whole class is now kept in {path}",
                name=old.name,
                path=str(self.path),
            )

    def _in_data_folder(self) -> Path:
        return data_folder.new_file("classes", self._origin)

    def _move_to(self, make_empty_file: Callable[[], Path]) -> None:
        path = file = None
        is_ours = False
        try:
            file = RoomFile(path := make_empty_file())
            if not (is_ours := not file.table.read("room", "room")):
                raise FileInUse(path)  # a sync client has put another there in the same instant
            with file.writing() as table:
                self._copy.copy_to(table)
        except (OSError, ValueError, FileInUse, sqlite3.Error) as error:
            if file:
                file.close()
            with suppress(OSError):
                if path and (is_ours if file else not path.stat().st_size):
                    path.unlink()
            raise CannotSave(error) from None
        self.file, self._is_outdated = file, False


def _first_free(names: Iterator[Path]) -> Path:
    """Make an empty, private file, under the first of these names that nothing has."""
    while True:
        with suppress(FileExistsError):
            (path := next(names)).touch(0o600, exist_ok=False)
            return path
