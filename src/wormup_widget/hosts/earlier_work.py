"""The offer to carry on, and the list of all that is in the data folder, for any kind of work."""

import re
from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import ClassVar, NamedTuple

from ..app.interface import refusal
from ..app.protocol import earlier_work, intents
from ..storage import data_folder, disk
from ..text import Message, Text, Translator

# What some system allows in no file's name, and the names that Windows keeps for devices.
_UNFIT_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.|^(con|prn|aux|nul|(com|lpt)\d)(\.|$)', re.I)


class Summary(NamedTuple):
    """What a person can tell one file from another by."""

    title: Text
    detail: Text = ""
    can_open: bool = True


class EarlierFiles(ABC):
    """One kind of kept work. A subclass says what a file holds, and how it is opened.

    Its methods may raise `OSError` or `ValueError`, whose words the user is then shown.
    """

    kind: ClassVar[data_folder.Kind]

    def __init__(self, offered: Path | None) -> None:
        self.offered = offered
        self._listing, self._has_any = False, bool(data_folder.kept_files(self.kind))
        self._told: Text = ""
        # A view is built at every click, so it reads no file twice.
        self._read: dict[Path, tuple[Summary, str]] = {}
        self._listed: list[Path] = []

    @property
    @abstractmethod
    def in_use(self) -> Path | None:
        """The file in the data folder that the work on show is kept in."""

    @abstractmethod
    def summarise(self, path: Path) -> Summary: ...

    @abstractmethod
    def open(self, path: Path) -> None:
        """Show this file's work, and keep what follows in it. The work on show stays in its own."""

    def flush(self) -> None:  # noqa: B027
        """Bring the file that is in use up to date."""

    def contents(self, path: Path) -> bytes:
        return path.read_bytes()

    def delete(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    def handle(self, intent: intents.Earlier) -> None:
        self._told = ""
        try:
            self._carry_out(intent)
        except (OSError, ValueError) as error:
            reason = getattr(error, "message", None) or getattr(error, "strerror", None)
            self._told = Message("That did not work. {reason}", reason=reason or str(error))
            self._listing = True
        if self._listing:
            self.flush()
            self._read, self._listed = {}, data_folder.kept_files(self.kind)
            self._has_any = bool(self._listed)

    def view(self, say: Translator) -> earlier_work.EarlierWork | None:
        """None while there is nothing to list."""
        if not (self._has_any or self._listing or self.in_use):
            return None
        return earlier_work.EarlierWork(
            offer=self._row(self.offered, say) if self.offered else None,
            files=[self._row(path, say) for path in self._listed] if self._listing else None,
            told=say(self._told),
        )

    def _carry_out(self, intent: intents.Earlier) -> None:
        match intent:
            case intents.ListEarlier():
                self._listing = intent.open
            case intents.DeclineEarlier():
                self.offered = None
            case intents.OpenEarlier():
                if (path := self._find(intent.file)) != self.in_use:
                    self.open(path)
                self.offered, self._listing = None, False
            case intents.SaveEarlier():
                saved = self._save(self._find(intent.file), intent.name.strip())
                self._told = Message("Saved a copy as {path}", path=str(saved))
            case intents.DeleteEarlier():
                if (path := self._find(intent.file)) == self.in_use:
                    raise refusal(Message("It is open here."))
                self.delete(path)
                self.offered = None if path == self.offered else self.offered

    def _find(self, id: str) -> Path:
        for path in data_folder.kept_files(self.kind):
            if path.name == id:
                return path
        self.offered = None if self.offered and self.offered.name == id else self.offered
        raise refusal(Message("That work has been deleted."))

    def _save(self, path: Path, name: str) -> Path:
        """Copy a file into the notebook's folder, where it replaces nothing."""
        suffix = data_folder.SUFFIXES[self.kind]
        if not (stem := name.removesuffix(suffix)) or _UNFIT_NAME.search(stem):
            raise refusal(Message("A file cannot have that name. Use letters, digits and spaces."))
        self.flush()
        copy = disk.unused_name(disk.full_path(Path.cwd() / (stem + suffix)))
        data = self.contents(path)
        copy.touch(0o600)
        disk.write(copy, data, lambda _: False)
        return copy

    def _row(self, path: Path, say: Translator) -> earlier_work.KeptFile:
        if path not in self._read:
            summary, changed = Summary(Message("This file cannot be read."), path.name, False), 0.0
            with suppress(OSError, ValueError):
                changed = path.stat().st_mtime
                summary = self.summarise(path)
            self._read[path] = summary, datetime.fromtimestamp(int(changed), UTC).isoformat()
        (title, detail, can_open), when = self._read[path]
        in_use = path == self.in_use
        return earlier_work.KeptFile(path.name, say(title), say(detail), when, can_open, in_use)
