"""The logic that makes a notebook's calls to a board act in the same place when repeated.

`board.annotate(...)` writes at the moment shown, and a person may have clicked the board to that
moment. Run All repeats the call but not the clicks. So the study keeps a bookmark for the call,
and a board that nobody has touched goes to the bookmark first.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from ....storage.fingerprint import fingerprint
from ....study.bookmarks import Bookmark, CellRun
from ....study.node import Node
from ....study.notes import Marks

NO_CELL = CellRun("", "", "")


class Rerun:
    """The placing of one board's calls from Python. Use it with the study's lock held.

    A call whose place depended on a person is known by its cell, its arguments, and how many like
    it came before. A call whose place depended only on the line ahead, which may have grown since,
    is known by all the moves and steps before it. Any other call needs no bookmark.
    """

    def __init__(self, opened_at: Node, cell: CellRun | None, *, from_file: bool) -> None:
        self._study, self._bookmarks = opened_at.study, opened_at.study.bookmarks
        self._cell = cell or NO_CELL
        self._history = fingerprint(opened_at.depth, opened_at.position)
        self._steps: list[object] = []  # in this cell, since the last call that wrote
        self.shown = opened_at  # where the board was last seen
        self._left_at: Node | None = None  # where Python left the board, if a person has moved it
        self._depends_on_clicks = self._depends_on_line = False
        self._by_hand = False
        self._following = False  # whether the board is where it was at this point last time
        # Emptied as soon as anyone moves the board.
        self._old_notes = sorted(self._study.noted if from_file else (), key=lambda node: node.id)
        self._accounted_for: set[tuple[object, Node]] = set()
        self._diverted: dict[tuple[object, Node], tuple[Node, Marks | None]] = {}

    def follow(self, shown: Node, *, by_hand: bool) -> None:
        """Take note of where the board is. A move that no cell's call made is a person's.

        The exception is a step off a node that Python has deleted.
        """
        if shown is not self.shown and (by_hand or not self.shown.deleted):
            self._left_at, self._old_notes = self._left_at or self.shown, []
        self.shown = shown

    @contextmanager
    def by_hand(self) -> Iterator[None]:
        """The calls in here are a person's doing, such as those of an observer."""
        was, self._by_hand = self._by_hand, True
        try:
            yield
        finally:
            self._by_hand = was

    def stepped(self, step: object) -> None:
        """Python has moved the board without changing the study."""
        if self._by_hand:
            return
        self._steps.append(step)
        self._history = fingerprint(self._history, step)
        self._depends_on_line, self._old_notes = True, []

    def enter(self, cell: CellRun | None, shown: Node) -> Node:
        """Where the board should be as a cell first turns to it. An edited cell is known by id."""
        if cell is None or cell == self._cell:
            return shown
        self._cell, self._steps = cell, []
        by_source, *by_id = (key in self._bookmarks.places for key in self._keys("cell"))
        with self._placing(cell, shown, repeatable=False) as found:
            place = (found and found.place) or shown
        if any(by_id) and not by_source and place is not shown:
            # An edited cell may have been put to another use, so its old note must not be lost.
            place.write(place.notes.disowned())
        return place

    @contextmanager
    def playing(self, call: object, shown: Node, *, reads_line: bool) -> Iterator[Node | None]:
        """Where to play from, or None if that has been deleted.

        `reads_line` is for a call whose outcome depends on what has been played ahead of it.
        """
        self._depends_on_line |= reads_line
        with self._placing(call, shown, repeatable=False) as found:
            yield found.place if found else shown
        if not self._by_hand:
            self._history, self._old_notes = fingerprint(self._history, call), []
            self._following = self._following and bool(found)

    def annotate(self, text: str | None, marks: Marks | None, shown: Node) -> Node:
        """Write a note, unless its moment has been deleted. Returns where the board should be."""
        words = marks if text is None else text
        old, call = self._old_note(text, marks, shown), ("annotate", words)
        with self._placing(call, shown, repeatable=not self._steps, here=not old) as found:
            node = found.place if found else shown
            if old and not found:
                old.annotate(text, marks)
                self._diverted[words, old] = shown, marks
            elif node:
                node.annotate(text, marks)
                self._accounted_for.add((words, node))
                # This call accounts for the note here, so the diverted one was new after all.
                if diverted := self._diverted.pop((words, node), None):
                    diverted[0].annotate(text, diverted[1])
        return node or shown

    def _old_note(self, text: str | None, marks: Marks | None, shown: Node) -> Node | None:
        """Where the file has this note, for a board that only bookmarks have moved.

        The note has no bookmark if its cell has gone or been merged, or the file is old.
        """

        def has_it(node: Node) -> bool:
            if text is None:
                return bool(marks and node.notes.marks.was_given(marks))
            return bool(text and node.notes.text.was_given(text))

        words = marks if text is None else text
        unclaimed = (node for node in self._old_notes if (words, node) not in self._accounted_for)
        found = (node for node in unclaimed if has_it(node) and not node.deleted)
        return None if has_it(shown) else next(found, None)

    @contextmanager
    def _placing(
        self, call: object, shown: Node, *, repeatable: bool, here: bool = True
    ) -> Iterator[Bookmark | None]:
        """The bookmark to follow, if any. A call that is refused leaves no trace.

        Unless `here`, a call with no bookmark will act elsewhere, so it is not given one.
        """
        if self._by_hand:
            yield None
            return
        name = "cell" if call is self._cell else fingerprint(self._steps, call)
        history, keys = fingerprint(self._history, self._cell.source, name), self._keys(name)
        found = self._find(keys, repeatable=repeatable)
        unclicked = not (found or self._depends_on_clicks or self._left_at not in (None, shown))
        by_line = unclicked and self._depends_on_line and history not in self._bookmarks.used
        same_calls = self._bookmarks.places.get(history) if by_line and not self._left_at else None
        yield found or same_calls
        self._record(name, keys if found or here else [], found, shown)
        if by_line and not same_calls:
            self._remember(history, Bookmark(shown, clicked=False))
        self._bookmarks.used.add(history)
        self._steps = []

    def _keys(self, name: str) -> list[str]:
        cell, bookmarks = self._cell, self._bookmarks
        count = bookmarks.calls[cell.request, name]
        by_source = fingerprint(cell.source, bookmarks.rank_of(cell), name, count)
        return (
            [by_source, fingerprint(cell.id, count)] if name == "cell" and cell.id else [by_source]
        )

    def _find(self, keys: list[str], *, repeatable: bool) -> Bookmark | None:
        """A cell executed twice in a row goes on from the moment shown, unless `repeatable`."""
        if self._left_at or not (repeatable or self._bookmarks.used.isdisjoint(keys)):
            return None
        found = next(filter(None, map(self._bookmarks.places.get, keys)), None)
        # After a corrected bid, what followed from it follows the correction.
        return found if found and (found.clicked or self._following) else None

    def _record(self, name: str, keys: list[str], found: Bookmark | None, shown: Node) -> None:
        clicked = self._left_at not in (None, shown)
        if found or clicked:
            self._depends_on_clicks = self._following = True
        for key in keys:
            if found or not self._depends_on_clicks:
                self._remember(key, found)
            else:
                was_here = self._bookmarks.places.get(key) == (shown, True)
                self._remember(key, Bookmark(shown, clicked or was_here))
        self._bookmarks.calls[self._cell.request, name] += 1
        self._bookmarks.used.update(keys)
        self._left_at = None

    def _remember(self, key: str, bookmark: Bookmark | None) -> None:
        if self._bookmarks.remember(key, bookmark):
            self._study.changed()
