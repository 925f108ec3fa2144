"""The rooms in the data folder, as the teacher of a room with no `path=` can list them."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ....app.interface import refusal
from ....app.room.classroom import class_name
from ....app.room.record_store import Records
from ....app.room.records import ClassRecord
from ....text import Listing, Message, Plural
from ...earlier_work import EarlierFiles, Summary
from .room_file import FileInUse, RoomFile
from .room_store import RoomStore

MOST_NAMES = 5

_ELSEWHERE = Message("It is open in another notebook or program.")


class EarlierRooms(EarlierFiles):
    """`current` gives the store of the room that is open, and `turn_to` puts another there."""

    kind = "classes"

    def __init__(
        self, origin: str, current: Callable[[], RoomStore], turn_to: Callable[[RoomStore], None]
    ) -> None:
        self._origin, self._current, self._turn_to = origin, current, turn_to
        super().__init__(None)

    @property
    def in_use(self) -> Path | None:
        return self._current().path

    def summarise(self, path: Path) -> Summary:
        try:
            classes = self._records_in(path).read("classes", ClassRecord).items()
        except FileInUse:
            return Summary(Message("A room"), _ELSEWHERE, can_open=False)
        names = [class_name(number, record) for number, record in classes if not record.is_blank]
        shown = Listing([*names[:MOST_NAMES], *["…"] * (len(names) > MOST_NAMES)], "comma")
        detail = Plural(
            "{count} class: {names}", "{count} classes: {names}", count=len(names), names=shown
        )
        return Summary(Message("A room"), detail if names else "")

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
        """Have a room from another cell open here too, in case this kernel is killed."""
        _take(path).close()
        _remove_journal(path)
        return path.rename(path.with_name(f"{self._origin}-{path.name}"))

    def _records_in(self, path: Path) -> Records:
        if path == self.in_use:
            return self._current().records
        with closing(RoomStore(path, self._origin)) as store:
            return store.records


def _remove_journal(path: Path) -> None:
    """A kill leaves one behind. It holds nothing of use once the file has been opened."""
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def _take(path: Path) -> RoomFile:
    try:
        return RoomFile(path)
    except FileInUse:
        raise refusal(_ELSEWHERE) from None
