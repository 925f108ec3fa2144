"""Where each cell and call acts on a board, and the bookmarks that say so next time."""

from collections.abc import Iterator
from contextlib import contextmanager

from ....storage.fingerprint import fingerprint
from ....study.node import Node
from ....study.notes import Marks
from ....study.places import Bookmark
from ..cells import CellRun
from .old_notes import OldNotes, words_of
from .session import BoardOrigin, session_of

MOST_BOOKMARKS = 2000  # the oldest are forgotten


class CallPlacer:
    """The placing of one board's calls from Python. Use it with the study's lock held.

    A call whose place depended on a person is known by its cell, its arguments, and how many like
    it came before. A call whose place depended only on the line ahead, which may have grown since,
    is known by all the moves and steps before it. Any other call needs no bookmark.

    Bookmarks' names are in saved files, so a change to how they are made loses their places.
    """

    def __init__(self, opened_at: Node, origin: BoardOrigin, *, from_file: bool) -> None:
        self.shown = opened_at  # where the board was last seen
        self._study, self._session = opened_at.study, session_of(opened_at.study)
        self._origin, self._cell = origin, origin.cell
        self._history = fingerprint(opened_at.depth, opened_at.position)
        self._steps: list[object] = []  # in this cell, since the last call that wrote
        self._left_at: Node | None = None  # where Python left the board, if a person has moved it
        self._depends_on_clicks = self._depends_on_line = False
        self._following = False  # whether the board is where it was at this point last time
        self._old_notes = OldNotes(self._study.noted if from_file else ())

    def follow(self, shown: Node, *, by_hand: bool) -> None:
        """Take note of where the board is. A move that no cell's call made is a person's.

        The exception is a step off a node that Python has deleted.
        """
        if shown is not self.shown and (by_hand or not self.shown.deleted):
            self._left_at = self._left_at or self.shown
            self._old_notes.stop_looking()
        self.shown = shown

    def start_cell(self, cell: CellRun) -> Node:
        """Where the board should be as a cell starts. An edited cell is known by its id."""
        names = self._session.names_for_cell(cell, self._origin)
        found = self._find(names, repeatable=False)
        bookmark = found or self._find_by_history(self._history_with(cell, "cell"), self.shown)
        if not bookmark:
            return self.shown
        place = bookmark.place or self.shown
        by_source, *by_id = (name in self._study.bookmarks for name in names)
        if any(by_id) and not by_source and place is not self.shown:
            # An edited cell may have been put to another use, so its old note must not be lost.
            place.write(place.notes.disowned())
        self.use_in_cell(cell, found)
        return place

    def use_in_cell(self, cell: CellRun, found: Bookmark | None = None) -> None:
        """A cell has turned to the board, so next time it is to find the board in this place."""
        if cell != self._cell:
            self._cell, names = cell, self._session.names_for_cell(cell, self._origin)
            self._record(names, self._history_with(cell, "cell"), found, self.shown)

    def stepped(self, step: object) -> None:
        """Python has moved the board without changing the study."""
        self._steps.append(step)
        self._history = fingerprint(self._history, step)
        self._depends_on_line = True
        self._old_notes.stop_looking()

    @contextmanager
    def playing(self, call: object, at: Node, *, reads_line: bool) -> Iterator[Node | None]:
        """Where to play from, or None if that has been deleted. With no bookmark, it is `at`.

        `reads_line` is for a call whose outcome depends on what has been played ahead of it.
        """
        self._depends_on_line |= reads_line
        with self._calling(call, at, repeatable=False) as found:
            yield found.place if found else at
        self._history = fingerprint(self._history, call)
        self._following = self._following and bool(found)
        self._old_notes.stop_looking()

    def annotate(self, text: str | None, marks: Marks | None) -> Node:
        """Write a note, unless its moment has been deleted. Returns where the board should be."""
        shown, call = self.shown, ("annotate", words_of(text, marks))
        old = self._old_notes.find(text, marks, shown)
        with self._calling(call, shown, repeatable=not self._steps, here=not old) as found:
            node = found.place if found else shown
            if old and not found:
                self._old_notes.divert(text, marks, shown, old)
            elif node:
                self._old_notes.claim(text, marks, node)
        return node or shown

    @contextmanager
    def _calling(
        self, call: object, at: Node, *, repeatable: bool, here: bool = True
    ) -> Iterator[Bookmark | None]:
        """The bookmark to follow, if any. A call that is refused leaves no trace.

        Unless `here`, a call with no bookmark will act elsewhere, so it is not given one.
        """
        cell, what = self._cell, fingerprint(self._steps, call)
        names, history = [self._session.name_for_call(cell, what)], self._history_with(cell, what)
        found = self._find(names, repeatable=repeatable)
        yield found or self._find_by_history(history, at)
        self._session.calls[cell.request, what] += 1
        self._record(names if found or here else [], history, found, at)

    def _history_with(self, cell: CellRun, call: str) -> str:
        return fingerprint(self._history, cell.source, call)

    def _find(self, names: list[str], *, repeatable: bool) -> Bookmark | None:
        """A cell executed twice in a row goes on from the moment shown, unless `repeatable`."""
        if self._left_at or not (repeatable or self._session.used.isdisjoint(names)):
            return None
        found = next(filter(None, map(self._study.bookmarks.get, names)), None)
        # After a corrected bid, what followed from it follows the correction.
        return found if found and (found.clicked or self._following) else None

    def _find_by_history(self, history: str, at: Node) -> Bookmark | None:
        if self._left_at or not self._goes_by_history(history, at):
            return None
        return self._study.bookmarks.get(history)

    def _goes_by_history(self, history: str, at: Node) -> bool:
        depends_on_clicks = self._depends_on_clicks or self._was_clicked_to(at)
        return self._depends_on_line and not (depends_on_clicks or history in self._session.used)

    def _was_clicked_to(self, node: Node) -> bool:
        return self._left_at not in (None, node)

    def _record(self, names: list[str], history: str, found: Bookmark | None, at: Node) -> None:
        clicked = self._was_clicked_to(at)
        if found or clicked:
            self._depends_on_clicks = self._following = True
        for name in names:
            if found or not self._depends_on_clicks:
                self._remember(name, found)
            else:
                was_here = self._study.bookmarks.get(name) == (at, True)
                self._remember(name, Bookmark(at, clicked or was_here))
        if self._goes_by_history(history, at) and not self._find_by_history(history, at):
            self._remember(history, Bookmark(at, clicked=False))
        self._session.used.update(names, [history])
        self._left_at, self._steps = None, []

    def _remember(self, name: str, bookmark: Bookmark | None) -> None:
        """Set a bookmark, or drop it."""
        bookmarks = self._study.bookmarks
        if bookmarks.get(name) != bookmark:
            with self._study.changing():
                bookmarks.pop(name, None)
                if bookmark:
                    bookmarks[name] = bookmark
                if len(bookmarks) > MOST_BOOKMARKS:
                    del bookmarks[next(iter(bookmarks))]
