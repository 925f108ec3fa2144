"""The way to a room's records. A folder is read only when asked for, so a room opens fast."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from .records import Saved

Rows = Mapping[tuple[str, int], str]
"""Records as JSON, by their folders and numbers."""

ReadRows = Callable[[str, str], Rows]
"""Gives the rows of the folders from one name to another, both included."""


def class_folder(number: int) -> str:
    """How the name of each of a class's folders begins."""
    return f"class {number}/"


def folders_under(beginning: str) -> tuple[str, str]:
    """The first and the last name that a folder which begins so could have."""
    return beginning, f"{beginning}~"


class Records:
    """Numbered records in folders. A host writes the changes before it tells anybody.

    Those are the classes that have been `deleted`, and then what is `unsaved`. `fault` is why the
    host could not.
    """

    def __init__(self, read_rows: ReadRows = lambda *_: {}) -> None:
        self._read_rows = read_rows
        self.unsaved: dict[tuple[str, int], Saved] = {}
        self.deleted: set[int] = set()
        self.fault = ""

    def read(self, folder: str, kind: Any) -> dict[int, Any]:
        rows = sorted(self._rows(folder, folder).items())
        return {number: msgspec.json.decode(text, type=kind) for (_, number), text in rows}

    def put(self, folder: str, number: int, record: Saved) -> None:
        self.unsaved[folder, number] = record

    def delete_class(self, number: int) -> None:
        self.deleted.add(number)
        self.unsaved = {k: v for k, v in self.unsaved.items() if not _is_of(k, number)}

    def copy_of_class(self, number: int) -> "Records":
        """One class's folders as they are now, for another thread to read."""
        rows = self._rows(*folders_under(class_folder(number)))
        return Records(lambda first, last: {k: v for k, v in rows.items() if first <= k[0] <= last})

    def _rows(self, first: str, last: str) -> Rows:
        saved = self._read_rows(first, last).items()
        rows = {key: text for key, text in saved if not any(_is_of(key, n) for n in self.deleted)}
        return rows | as_rows({k: v for k, v in self.unsaved.items() if first <= k[0] <= last})


class ClassFolders:
    """One class's part of the records. Once it is closed, a job that ends late writes nothing."""

    def __init__(self, records: Records, number: int) -> None:
        self.all, self.number, self._is_open = records, number, True

    def read(self, folder: str, kind: Any) -> dict[int, Any]:
        return self.all.read(class_folder(self.number) + folder, kind)

    def put(self, folder: str, number: int, record: Saved) -> None:
        if self._is_open:
            self.all.put(class_folder(self.number) + folder, number, record)

    def put_class(self, record: Saved) -> None:
        if self._is_open:
            self.all.put("classes", self.number, record)

    def close(self) -> None:
        self._is_open = False


def as_rows(records: Mapping[tuple[str, int], Saved]) -> dict[tuple[str, int], str]:
    return {key: msgspec.json.encode(record).decode() for key, record in records.items()}


def _is_of(key: tuple[str, int], number: int) -> bool:
    return key == ("classes", number) or key[0].startswith(class_folder(number))
