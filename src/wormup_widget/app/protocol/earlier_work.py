"""The work that was kept with no `path=`, as a board, a lesson or a room shows it to its owner."""

from ...views.table.shapes import Data


class KeptFile(Data):
    """One game, lesson or class. It was last `changed` at an ISO 8601 time.

    One that is `in_use` is the work on show, so it cannot be opened or deleted.
    """

    id: str
    title: str
    detail: str
    changed: str
    can_open: bool
    in_use: bool


class EarlierWork(Data):
    """The `offer` to carry on, and while the list is open, its `files`.

    `told` says what came of the last thing that was done in the list.
    """

    offer: KeptFile | None
    files: list[KeptFile] | None
    told: str
