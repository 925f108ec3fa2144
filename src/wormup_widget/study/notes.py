"""What people write at a node, kept so that Python undoes no edit by giving its words again."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Generic, NamedTuple, TypeVar

from ..engine.position import Position
from ..engine.values import read_items
from ..storage.fingerprint import Fingerprint, fingerprint
from .marks import Mark, locate
from .task_cards import Cards, joined

T = TypeVar("T")

MEMORY = 64  # values; a notebook rarely rewrites one note more often than this


@dataclass(frozen=True)
class TrackedValue(Generic[T]):
    """A value, and the ones that Python has given it, the latest last.

    Where the value was edited in the file itself, only a fingerprint of Python's is left.
    """

    value: T
    given: tuple[T | Fingerprint, ...] = ()

    @property
    def given_values(self) -> list[T]:
        return [each for each in self.given if not isinstance(each, Fingerprint)]

    @property
    def edited(self) -> bool:
        """Whether the value is not the one that Python gave last."""
        return not (self.given and _stands_for(self.given[-1], self.value))

    def was_given(self, value: T) -> bool:
        return any(_stands_for(each, value) for each in self.given)

    def give(self, value: T) -> "TrackedValue[T]":
        """Set the value from Python, unless Python gave this before and it was then edited."""
        if self.was_given(value) and self.edited:
            return self
        others = (each for each in self.given if not _stands_for(each, value))
        return TrackedValue(value, (*others, value)[-MEMORY:])

    def edit(self, value: T) -> "TrackedValue[T]":
        return TrackedValue(value, self.given)

    def then(self, later: "TrackedValue[T]") -> "TrackedValue[T]":
        """This, after Python has given it all that it gave the later one."""
        return reduce(TrackedValue.give, later.given_values, self)


Marks = tuple[Mark, ...]


class Remark(NamedTuple):
    """A paragraph and marks that a review adds to a note. A file keeps only what it is `about`."""

    about: str
    text: str = ""
    marks: Marks = ()


@dataclass(frozen=True)
class Notes:
    """A node's note, its marks, the name of its branch, and the tasks that are set there."""

    text: TrackedValue[str] = TrackedValue("")
    marks: TrackedValue[Marks] = TrackedValue(())
    name: TrackedValue[str] = TrackedValue("")

    replaced: str = ""  # words typed by hand, which Python has since written over
    remarks: tuple[Remark, ...] = ()  # those that have been added, however they were then edited
    tasks: Cards = ()

    @property
    def values(self) -> tuple[str, Marks, str]:
        return self.text.value, self.marks.value, self.name.value

    def give_text(self, text: str) -> "Notes":
        given = self.text.give(text)
        remarks = self.remarks if given.value == self.text.value else ()
        return replace(self, text=given, remarks=remarks).keeping(words_lost(self.text, given))

    def give_name(self, name: str) -> "Notes":
        given = self.name.give(name)
        return replace(self, name=given).keeping(words_lost(self.name, given))

    def give_marks(self, marks: Marks) -> "Notes":
        """Python's marks take the place of its last ones, and leave those drawn by hand."""
        given = self.marks.give(marks)
        return replace(self, marks=given.edit(_unique([*given.value, *_by_hand(self.marks)])))

    def disowned(self) -> "Notes":
        """These notes, with Python's text to be offered back if Python replaces it."""
        text = self.text
        given = (fingerprint(each) if each == text.value else each for each in text.given)
        return replace(self, text=TrackedValue(text.value, tuple(given)))

    def keeping(self, words: str) -> "Notes":
        """These notes, with some words that were written over, to be offered back."""
        return replace(self, replaced=_joined(self.replaced, words))

    def settled(self, *, add_back: bool) -> "Notes":
        """With the replaced words put back after the note, or else forgotten."""
        text = _joined(self.text.value, self.replaced if add_back else "")
        return replace(self, text=self.text.edit(text), replaced="")

    def adding(self, remark: Remark) -> "Notes":
        """These notes with a remark after them, unless they have had one about the same thing."""
        if any(each.about == remark.about for each in self.remarks):
            return self
        notes = self._with_more(remark.text, list(remark.marks), "", "")
        return replace(notes, remarks=(*self.remarks, remark))

    def then(self, later: "Notes") -> "Notes":
        """These notes, after everything that was done to make the later ones."""
        if self is BLANK or later is BLANK:
            return later if self is BLANK else self
        later, remarks = later._apart_from_remarks()
        notes = reduce(Notes.give_text, later.text.given_values, self)
        notes = reduce(Notes.give_name, later.name.given_values, notes)
        notes = reduce(Notes.give_marks, later.marks.given_values, notes)
        # Two notes typed by hand are both somebody's work.
        text, name = (
            each.value if each.value not in each.given else "" for each in (later.text, later.name)
        )
        notes = notes._with_more(text, _by_hand(later.marks), name, later.replaced)
        notes = replace(notes, tasks=joined(self.tasks, later.tasks, theirs_are_later=True))
        return reduce(Notes.adding, remarks, notes)

    def with_all_of(self, other: "Notes") -> "Notes":
        """These notes, and whatever another copy of the study has here that they lack."""
        text, marks, name = other.values
        known = {mark for given in self.marks.given_values for mark in given}
        return replace(self, tasks=joined(self.tasks, other.tasks))._with_more(
            "" if text in self.text.given or _contains(self.replaced, text) else text,
            [mark for mark in marks if mark not in known],
            "" if name in self.name.given else name,
            "" if _contains(self.text.value, other.replaced) else other.replaced,
        )

    def _apart_from_remarks(self) -> tuple["Notes", list[Remark]]:
        """These notes without their remarks, and as much of each remark as was left unedited."""
        paragraphs, marks, remarks = self.text.value.split("\n\n"), self.marks.value, []
        for about, text, drawn in self.remarks:
            left = tuple(mark for mark in drawn if mark in marks)
            remarks.append(Remark(about, text if text in paragraphs else "", left))
            paragraphs = [each for each in paragraphs if not each or each != text]
            marks = tuple(mark for mark in marks if mark not in left)
        words = self.text.edit("\n\n".join(paragraphs))
        return replace(self, text=words, marks=self.marks.edit(marks), remarks=()), remarks

    def _with_more(self, text: str, marks: list[Mark], name: str, replaced: str) -> "Notes":
        return Notes(
            self.text.edit(_joined(self.text.value, text)),
            self.marks.edit(_unique([*self.marks.value, *marks])),
            self.name.edit(_joined(self.name.value, name, " / ")),
            _joined(self.replaced, replaced),
            self.remarks,
            self.tasks,
        )

    @property
    def by_hand(self) -> bool:
        """Whether any of this is a person's work, which no script would give again."""
        typed = any(each.value and each.edited for each in (self.text, self.name))
        made = any(not card.from_python for card in self.tasks)
        return typed or made or bool(self.replaced or _by_hand(self.marks))


BLANK = Notes()


def words_lost(before: TrackedValue[str], after: TrackedValue[str]) -> str:
    """The old words, if they are gone now and it was not Python that gave them."""
    return "" if before.value in (after.value, *before.given) else before.value


def read_marks(value: object, position: Position | None) -> Marks:
    """Marks, each of which has its place in the position, if one is given."""
    items = [value] if isinstance(value, Mark) else read_items(value, "marks is a list", ValueError)
    marks = []
    for item in items:
        if not isinstance(item, Mark):
            raise ValueError(f"{item!r} is not a mark. Use Arrow, Ring or Label.")
        if position:
            for anchor in item.anchors:
                locate(anchor, position)
        marks.append(item)
    return _unique(marks)


def _stands_for(given: object, value: object) -> bool:
    return given == (fingerprint(value) if isinstance(given, Fingerprint) else value)


def _contains(text: str, part: str) -> bool:
    """Whether the text holds these whole words. "Good" does not hold "Go"."""
    if not part or part == text:
        return True
    return part in text and bool(re.search(rf"(?<!\w){re.escape(part)}(?!\w)", text))


def _joined(first: str, second: str, between: str = "\n\n") -> str:
    if _contains(first, second):
        return first
    return second if _contains(second, first) else f"{first}{between}{second}"


def _by_hand(marks: TrackedValue[Marks]) -> list[Mark]:
    last = marks.given[-1] if marks.given else ()
    given = set() if isinstance(last, Fingerprint) else set(last)
    return [mark for mark in marks.value if mark not in given]


def _unique(marks: Iterable[Mark]) -> Marks:
    return tuple(dict.fromkeys(marks))
