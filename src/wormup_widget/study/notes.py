"""What people write at a node, kept so that running a notebook again undoes no edit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Generic, TypeVar

from ..engine.position import Position
from ..engine.values import read_items
from .marks import Mark, locate

T = TypeVar("T")

MEMORY = 16  # values; a notebook rarely rewrites one note more often than this


@dataclass(frozen=True)
class Written(Generic[T]):
    """A value, and the ones that Python has given it, the latest last."""

    value: T
    given: tuple[T, ...] = ()

    def give(self, value: T) -> "Written[T]":
        """Set the value from Python, unless Python gave this before and it was then edited."""
        if value in self.given and self.value != self.given[-1]:
            return self
        return Written(value, (*(old for old in self.given if old != value), value)[-MEMORY:])

    def edit(self, value: T) -> "Written[T]":
        return Written(value, self.given)


Marks = tuple[Mark, ...]


@dataclass(frozen=True)
class Notes:
    """A node's note, its marks, and the name of its branch."""

    text: Written[str] = Written("")
    marks: Written[Marks] = Written(())
    name: Written[str] = Written("")

    replaced: str = ""  # words typed by hand, which Python has since written over

    @property
    def values(self) -> tuple[str, Marks, str]:
        return self.text.value, self.marks.value, self.name.value

    def give_text(self, text: str) -> "Notes":
        was, given = self.text.value, self.text.give(text)
        lost = was if was not in (given.value, *self.text.given) else ""
        return replace(self, text=given, replaced=_joined(self.replaced, lost))

    def settled(self, *, add_back: bool) -> "Notes":
        """With the replaced words put back after the note, or else forgotten."""
        text = _joined(self.text.value, self.replaced if add_back else "")
        return replace(self, text=self.text.edit(text), replaced="")

    def then(self, later: "Notes") -> "Notes":
        """These notes, after everything that was done to make the later ones."""
        notes = reduce(Notes.give_text, later.text.given, self)
        text, marks, name = notes.text, notes.marks, notes.name
        for given in later.name.given:
            name = name.give(given)
        for drawn in later.marks.given:
            marks = give_marks(marks, drawn)
        # Two notes typed by hand are both somebody's work.
        if later.text.value not in later.text.given:
            text = text.edit(_joined(text.value, later.text.value))
        if later.name.value not in ("", *later.name.given):
            name = name.edit(later.name.value)
        marks = marks.edit(_unique([*marks.value, *_by_hand(later.marks)]))
        return Notes(text, marks, name, _joined(notes.replaced, later.replaced))


BLANK = Notes()


def give_marks(marks: Written[Marks], given: Marks) -> Written[Marks]:
    """Python's marks take the place of its last ones, and leave those drawn by hand."""
    after = marks.give(given)
    return after.edit(_unique([*after.value, *_by_hand(marks)]))


def read_marks(value: object, position: Position) -> Marks:
    items = [value] if isinstance(value, Mark) else read_items(value, "marks is a list", ValueError)
    marks = []
    for item in items:
        if not isinstance(item, Mark):
            raise ValueError(f"{item!r} is not a mark. Use Arrow, Ring or Label.")
        for anchor in item.anchors:
            locate(anchor, position)
        marks.append(item)
    return _unique(marks)


def _joined(first: str, second: str) -> str:
    return first if second in first else "\n\n".join(filter(None, (first, second)))


def _by_hand(marks: Written[Marks]) -> list[Mark]:
    return [mark for mark in marks.value if not marks.given or mark not in marks.given[-1]]


def _unique(marks: Iterable[Mark]) -> Marks:
    return tuple(dict.fromkeys(marks))
