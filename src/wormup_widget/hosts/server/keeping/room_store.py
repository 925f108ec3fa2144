"""Where a room's class is kept: its own file, and another if anything happens to that one."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from ....app.room.records import Saved
from ....storage import data_folder, disk
from ....text import Message, Text
from .room_file import FileInUse, RoomFile, Rows


class CannotSave(Exception):
    """Nothing was written. Its words are the reason."""


class RoomStore:
    """With no path, a class is in memory until `keep` is called, and then in the data folder.

    `origin` goes into the name of a file there. `notice` says where the class is, if that is not
    where the teacher would expect.
    """

    def __init__(self, path: Path | None, origin: str) -> None:
        self.file, self._origin = RoomFile(path), origin
        self.notice: Text = ""

    def save(self, records: Mapping[tuple[str, int], Saved]) -> None:
        """Write these records, all or none. With none, only see that the file is still there."""
        rows = {key: msgspec.json.encode(record).decode() for key, record in records.items()}
        try:
            if rows and self._is_sound():
                self.file.write(rows)
            if not self._is_sound():
                self._rescue(self.file.rows | rows)
        except sqlite3.Error as error:
            raise CannotSave(error) from None

    def keep(self) -> None:
        """Move a class from memory to the data folder. If that fails, it plays on in memory."""
        if self.file.path:
            return
        try:
            self._move_to(self._in_data_folder, self.file.rows)
        except CannotSave as error:
            self.notice = self.notice or Message(
                "This class is not being kept, so download its results before you close the room. "
                "{reason}",
                reason=str(error),
            )
        else:
            if self.notice:
                self.notice = Message("The class is now kept in {path}", path=str(self.file.path))

    def close(self) -> None:
        self.file.close()

    def _is_sound(self) -> bool:
        return not self.file.path or self.file.is_in_place()

    def _rescue(self, rows: Rows) -> None:
        """Write the whole class afresh: where it was, or beside that, or in the data folder."""
        old = self.file.path
        assert old is not None
        self.file.close()
        try:
            self._move_to(partial(_first_free, disk.numbered_names(old)), rows)
        except CannotSave:
            self._move_to(self._in_data_folder, rows)
        if self.file.path == old:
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
                path=str(self.file.path),
            )

    def _in_data_folder(self) -> Path:
        return data_folder.new_file("classes", self._origin)

    def _move_to(self, make_empty_file: Callable[[], Path], rows: Rows) -> None:
        path = file = None
        try:
            file = RoomFile(path := make_empty_file())
            if file.rows:  # a sync client has put another room there in the same instant
                raise FileInUse(path)
            file.write(rows)
        except (OSError, ValueError, FileInUse, sqlite3.Error) as error:
            if file:
                file.close()
            with suppress(OSError):
                if path and (not file.rows if file else not path.stat().st_size):
                    path.unlink()
            raise CannotSave(error) from None
        self.file.close()
        self.file = file


def _first_free(names: Iterator[Path]) -> Path:
    """Make an empty, private file, under the first of these names that nothing has."""
    while True:
        with suppress(FileExistsError):
            (path := next(names)).touch(0o600, exist_ok=False)
            return path
