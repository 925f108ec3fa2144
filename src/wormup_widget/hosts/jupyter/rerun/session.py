"""What a kernel remembers of the cells and boards that have used a study. None of it is saved."""

import weakref
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from ....storage.fingerprint import fingerprint
from ....study.node import Node
from ....study.tree import Study
from .. import cells
from ..cells import CellRun


class BoardOrigin(NamedTuple):
    """The cell that made a board, and how many boards it had made on that study before."""

    cell: CellRun
    number: int

    @property
    def key(self) -> tuple[str, int]:
        """This is the same when the cell makes the board again."""
        return self.cell.id or self.cell.source, self.number


class CellListener(Protocol):
    """A board's Python side, which is told as each cell starts."""

    def start_cell(self, cell: CellRun) -> None: ...


class NotebookSession:
    """The use of one study by a notebook.

    Its main board is the one that opened its file, or else the first. The bookmarks that cells
    leave for any other board are named after the cell that made that board.
    """

    def __init__(self) -> None:
        self.boards = weakref.WeakValueDictionary[tuple[str, int], CellListener]()
        self._main_board: tuple[str, int] | None = None
        self._boards_made = Counter[str]()  # by the cell's request
        self.forget_calls()

    def forget_calls(self) -> None:
        self.calls = Counter[tuple[str, str]]()  # by the cell's request, and the call
        self.used: set[str] = set()  # the names of bookmarks
        self._ranks: dict[str, dict[str, int]] = {}

    def add_board(self, board: CellListener, cell: CellRun, *, has_file: bool) -> BoardOrigin:
        """It takes the place of the one that the same cell made when it last ran."""
        origin = BoardOrigin(cell, self._boards_made[cell.request])
        self._boards_made[cell.request] += 1
        self.boards[origin.key] = board
        if has_file or self._main_board is None:
            self._main_board = origin.key
        cells.call_before_each_cell(_start_cell)
        return origin

    def names_for_cell(self, cell: CellRun, board: BoardOrigin) -> list[str]:
        """The names of a cell's bookmark: by its source, and by its id in case it is edited."""
        is_main = board.key == self._main_board
        board_by_source = 0 if is_main else (board.cell.source, board.number)
        by_source = fingerprint(cell.source, self._rank_of(cell), "cell", board_by_source)
        by_id = fingerprint(cell.id, 0 if is_main else board.key)
        return [by_source, by_id] if cell.id else [by_source]

    def name_for_call(self, cell: CellRun, call: str) -> str:
        return fingerprint(cell.source, self._rank_of(cell), call, self.calls[cell.request, call])

    def _rank_of(self, cell: CellRun) -> int:
        """How many other cells with the same source were executed before this one."""
        ranks = self._ranks.setdefault(cell.source, {})
        return ranks.setdefault(cell.id or cell.request, len(ranks))


_sessions: dict[int, NotebookSession] = {}  # by `id`, since a study has no hash


def session_of(study: Study) -> NotebookSession:
    if id(study) not in _sessions:
        _sessions[id(study)] = NotebookSession()
        weakref.finalize(study, _sessions.pop, id(study))
    return _sessions[id(study)]


def begin_session(study: Study, already_promoted: Iterable[Node] = ()) -> None:
    """Expect every cell to be run again, now that a board has opened the study's file.

    A promotion that is repeated must not undo the choice of a person who has since made another.
    """
    session_of(study).forget_calls()
    overruled = {node for node, is_overruled in study.promotions.items() if is_overruled}
    study.ignored_promotions = overruled.difference(already_promoted)


def _start_cell(*_: object) -> None:
    if cell := cells.running_cell():
        for session in _sessions.copy().values():
            for board in list(session.boards.values()):
                board.start_cell(cell)
