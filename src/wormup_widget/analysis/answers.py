"""Reads a class's answers however they were collected, and keeps what it cannot read."""

import csv
import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from ..engine.rules import Rules
from ..engine.values import Face, X, read_whole


@dataclass
class Answers:
    """`skipped` says what was passed over as not being an answer, such as a heading."""

    counts: dict[Face, int]
    unread: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, answer: object, count: int = 1) -> None:
        face = _face(answer)
        if face is not None and face in self.counts:
            self.counts[face] += count
        elif count:
            self.unread.append(str(answer).strip() + (f" ({count} times)" if count > 1 else ""))


def read_answers(given: Any, rules: Rules) -> Answers:
    answers = Answers(dict.fromkeys(rules.faces, 0))
    if hasattr(given, "columns"):
        if len(given.columns) != 1:
            names = ", ".join(map(repr, given.columns))
            raise ValueError(f"Give one column, as in table['bid']. This table has {names}.")
        given = given[given.columns[0]]
    # That is what pandas calls the result of value_counts().
    if isinstance(given, Mapping) and given and all(_face(key) is None for key in given):
        given = list(given.values())  # by name
    if isinstance(given, Mapping) or getattr(given, "name", None) == "count":
        for answer, count in given.items():
            if (hands := read_whole(count, f"The count for {answer}", ValueError)) < 0:
                raise ValueError(f"The count for {answer} cannot be {count}.")
            answers.add(answer, hands)
    elif isinstance(given, str):
        _read_text(given, answers)
    elif isinstance(given, Iterable) and not isinstance(given, bytes):
        items = list(given)
        for item in (said := [item for item in items if not _blank(item)]):
            answers.add(item)
        if blanks := len(items) - len(said):
            answers.skipped.append(f"{blanks} left blank")
    else:
        raise ValueError(f"Give counts as a dict, a list of answers, or text, not {given!r}.")
    return answers


def _blank(answer: object) -> bool:
    missing = not isinstance(answer, str) and str(answer) in ("None", "nan", "<NA>")
    return missing or not _plain(answer)


def _plain(answer: object) -> str:
    text = unicodedata.normalize("NFKC", str(answer))
    return "".join(c for c in text if unicodedata.category(c) != "Cf").strip().strip("\"'“”‘’")  # noqa: RUF001


def _face(answer: object) -> Face | None:
    """The face that an answer names, whether or not the die has it."""
    if isinstance(answer, Real) and not isinstance(answer, bool):
        return int(float(answer)) if answer % 1 == 0 and abs(float(answer)) < 1e9 else None
    text = _plain(answer).removesuffix(".")
    if text.upper() in (X, "×"):  # noqa: RUF001
        return X
    found = re.fullmatch(r"([0-9]{1,9})([.,]0+)?", text)
    return int(found[1]) if found else None


def _read_text(text: str, answers: Answers) -> None:
    lines = [line for line in map(_plain_line, text.splitlines()) if line.strip()]
    mark = next((mark for mark in "\t;," if any(mark in line for line in lines)), ",")
    rows = [_cells(line, mark, answers.counts) for line in lines]
    rows = [row for row in rows if any(row)]
    heading: list[str] = []
    asks = bool(lines) and lines[0].rstrip().endswith(("?", ":"))
    if len(rows) > 1 and (asks or all(_face(cell) is None for cell in rows[0])):
        heading = rows.pop(0)
        answers.skipped.append(f"the heading “{lines[0].strip()}”")
    for cell in _bid_cells(rows, heading, answers):
        if cell:
            answers.add(cell)


def _plain_line(line: str) -> str:
    return unicodedata.normalize("NFKC", line).replace("\ufeff", "").replace("\0", "")


def _cells(line: str, mark: str, faces: Container[Face]) -> list[str]:
    """A cell of faces alone may be split again. In "round 4" the 4 is nobody's bid."""
    cells: list[str] = []
    for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True)):
        who, _, said = cell.rpartition(":")
        if _face(who) is None and any(map(str.isalpha, who)) and _face(said) is not None:
            cell = said  # as in a chat
        words = re.split(r"[\s,;]+", cell.strip())
        several = _face(cell) is None and all(_face(word) is not None for word in words)
        # "7 x 11" is a tally, and not three bids.
        several &= not (len(words) == 3 and _face(words[1]) == X and _face(words[2]) not in faces)
        cells += words if several else [cell.strip()]
    return cells


def _bid_cells(rows: list[list[str]], heading: list[str], answers: Answers) -> list[str]:
    """In a table, only a column of bids counts: a row number can look like a bid too."""
    everything = [cell for row in rows for cell in row]
    widths = [len(row) for row in rows]
    width = max(set(widths), key=widths.count, default=0)
    table = [row for row in rows if len(row) == width]
    if width < 2 or len(table) < 2:
        return everything
    columns = [[_face(cell) for cell in column if cell] for column in zip(*table, strict=True)]

    def bids(column: list[Face | None]) -> bool:
        numbered = len(column) > 2 and column == list(range(1, len(column) + 1))
        return not numbered and 2 * sum(face in answers.counts for face in column) > len(column)

    if width == 2 and _are_counts(columns[0], columns[1], list(answers.counts)):
        raise ValueError(
            "This looks like a count for each face. Give counts as a dict, such as "
            "{4: 3, 5: 6, 'X': 2}, or put each answer on a line of its own."
        )
    kept = [k for k, column in enumerate(columns) if bids(column)]
    if len(kept) > 1 and (len(heading) == width or len(kept) < sum(map(bool, columns))):
        kept = [k for k in kept if k < len(heading) and "bid" in heading[k].lower()]
        if len(kept) != 1:
            raise ValueError("More than one column could be the bids. Paste only theirs.")
    if len(kept) != 1 or sum(map(bool, columns)) == 1:
        return everything
    answers.skipped.append(f"all but column {kept[0] + 1} of the table")
    return [row[kept[0]] if len(row) == width else " ".join(row).strip() for row in rows]


def _are_counts(first: list[Face | None], second: list[Face | None], faces: list[Face]) -> bool:
    in_order = len(first) > 2 and [face for face in first if face] == [
        f for f in faces if f in first
    ]
    return in_order and all(isinstance(count, int) for count in second)
