"""Where a call's note is in the file, when the call has no bookmark to say so.

It has none if its cell has been merged with another, if the cell that led there has gone, or if
the file is of version 1.
"""

from collections.abc import Iterable

from ....study.node import Node
from ....study.notes import Marks


class OldNotes:
    """The notes that a file held when a board opened it. Each is claimed by at most one call."""

    def __init__(self, noted: Iterable[Node]) -> None:
        self._nodes = sorted(noted, key=lambda node: node.id)
        self._claimed: set[tuple[object, Node]] = set()
        self._diverted: dict[tuple[object, Node], tuple[Node, Marks | None]] = {}

    def stop_looking(self) -> None:
        """Once somebody has moved the board, a call means the moment shown."""
        self._nodes = []

    def find(self, text: str | None, marks: Marks | None, shown: Node) -> Node | None:
        """The node that has this note, if that is not the one shown."""

        def has_it(node: Node) -> bool:
            if text is None:
                return bool(marks and node.notes.marks.was_given(marks))
            return bool(text and node.notes.text.was_given(text))

        words = words_of(text, marks)
        unclaimed = (node for node in self._nodes if (words, node) not in self._claimed)
        found = (node for node in unclaimed if has_it(node) and not node.deleted)
        return None if has_it(shown) else next(found, None)

    def divert(self, text: str | None, marks: Marks | None, shown: Node, old: Node) -> None:
        """Write a note where the file has it, and not at the moment shown."""
        old.annotate(text, marks)
        self._diverted[words_of(text, marks), old] = shown, marks

    def claim(self, text: str | None, marks: Marks | None, node: Node) -> None:
        """Write a note in its own place. One that was diverted here was then new after all."""
        node.annotate(text, marks)
        self._claimed.add(key := (words_of(text, marks), node))
        if key in self._diverted:
            meant_for, its_marks = self._diverted.pop(key)
            meant_for.annotate(text, its_marks)


def words_of(text: str | None, marks: Marks | None) -> object:
    """What one note is told from another by."""
    return marks if text is None else text
