"""The classes in the data folder, as the teacher of a room with no `path=` is offered them."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ....app.interface import refusal
from ....app.room.records import Records, Student
from ....storage import data_folder
from ....text import Listing, Message, Plural
from ...earlier_work import EarlierFiles, Summary
from .room_file import FileInUse, RoomFile
from .room_store import RoomStore

MOST_NAMES = 5

_ELSEWHERE = Message("It is open in another notebook or program.")


class EarlierClasses(EarlierFiles):
    """The last class from the same `origin` is on offer, and `offered_records` are its records.

    `current` gives the store of the class in the room, and `turn_to` puts another class there.
    """

    kind = "classes"

    def __init__(
        self, origin: str, current: Callable[[], RoomStore], turn_to: Callable[[RoomStore], None]
    ) -> None:
        self._origin, self._current, self._turn_to = origin, current, turn_to
        self.offered_records, offered = Records(), None
        for path in data_folder.kept_files(self.kind, origin):
            with suppress(FileInUse, ValueError), closing(RoomFile(path)) as file:
                self.offered_records, offered = Records(file.read()), path
                break
        super().__init__(offered)

    @property
    def in_use(self) -> Path | None:
        return self._current().file.path

    def summarise(self, path: Path) -> Summary:
        try:
            saved = self._saved_in(path)
        except FileInUse:
            return Summary(Message("A class"), _ELSEWHERE, can_open=False)
        students = Records(saved).read("students", Student).values()
        names = [each.name for each in students if each.token and not each.pretend]
        shown = Listing([*names[:MOST_NAMES], *["…"] * (len(names) > MOST_NAMES)], "comma")
        detail = Plural(
            "{count} student: {names}", "{count} students: {names}", count=len(names), names=shown
        )
        return Summary(Message("A class"), detail if names else "")

    def open(self, path: Path) -> None:
        if self._origin not in path.name:
            path = self._make_ours(path)
        try:
            store = RoomStore(path, self._origin)
        except FileInUse:
            raise refusal(_ELSEWHERE) from None
        self._turn_to(store)

    def contents(self, path: Path) -> bytes:
        if path == self.in_use:
            return path.read_bytes()
        with closing(_take(path)):  # which also undoes any write that a kill cut short
            return path.read_bytes()

    def delete(self, path: Path) -> None:
        try:
            RoomFile(path).close()
        except FileInUse:
            raise refusal(_ELSEWHERE) from None
        except ValueError:
            pass  # one that cannot be read can still be deleted
        path.unlink()
        _remove_journal(path)

    def _make_ours(self, path: Path) -> Path:
        """Have a class from another cell be offered here too, in case this kernel is killed."""
        _take(path).close()
        _remove_journal(path)
        return path.rename(path.with_name(f"{self._origin}-{path.name}"))

    def _saved_in(self, path: Path) -> dict[str, dict[int, str]]:
        if path == self.in_use:
            return self._current().file.read()
        with closing(RoomFile(path)) as file:
            return file.read()


def _remove_journal(path: Path) -> None:
    """A kill leaves one behind. It holds nothing of use once the file has been opened."""
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def _take(path: Path) -> RoomFile:
    try:
        return RoomFile(path)
    except FileInUse:
        raise refusal(_ELSEWHERE) from None
