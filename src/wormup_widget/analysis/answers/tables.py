"""Rows of cells, read as one column of answers or as a count for each face."""

from itertools import permutations, zip_longest
from statistics import mode
from typing import NamedTuple

from ...engine.words import listing
from ...text import Message
from .cells import ANSWER, BID, COUNT, SHARE, WHEN, WHO, clean, says
from .tally import BidCounts, Pairs, quoted, repeated
from .text import Rows


class Column(NamedTuple):
    """One column of a table. Its number is counted from 1, and its heading may be empty."""

    number: int
    heading: str
    cells: list[str]

    def __str__(self) -> str:
        return f"“{self.heading}”" if self.heading else str(self.number)

    def beside(self, other: "Column") -> Pairs:
        return list(zip(self.cells, other.cells, strict=True))

    @property
    def is_label(self) -> bool:
        """Whether it only says who answered or when, or numbers the rows."""
        numbering = all(cell.strip(".)") == str(k) for k, cell in enumerate(self.cells, 1))
        named = says(self.heading, WHO, WHEN) and "?" not in self.heading
        return named or (numbering and self.number == 1)


def read_table(headings: list[str], rows: Rows, wanted: object, tally: BidCounts) -> None:
    columns = _split_columns(headings, rows, tally)
    odd = [h for h in headings if tally.is_bid(h) or (len(headings) == 1 and tally.face_named(h))]
    if wanted is None and len(odd) == 1 and not says(odd[0], "round|ronda|runde"):
        raise ValueError(
            f"“{odd[0]}” may be a heading or an answer. If it is a heading, pass column=. If it "
            "is an answer, put a heading above it, or give pandas header=None."
        )
    bids = _find_bids(columns, tally) if wanted is None else _find_named(columns, wanted)
    if counts := _find_counts(bids, columns, tally, chosen=wanted is not None):
        names = {"bids": str(bids), "counts": str(counts)}
        tally.how = Message("Read column {bids} as faces, and column {counts} as counts.", **names)
        tally.add_counts(bids.beside(counts))
    else:
        tally.how = Message("Read column {name}, with one answer in each row.", name=str(bids))
        _add_rows(bids, columns, tally)


def _split_columns(headings: list[str], rows: Rows, tally: BidCounts) -> list[Column]:
    if any(a == b != "" for row in rows for a, b in zip(headings[:2], row, strict=False)):
        raise ValueError("The headings come twice, so there is more than one table. Give only one.")
    width = len(headings)
    if not says(" ".join(headings), BID):  # a report may leave its last columns unnamed
        width = max(width, mode([*map(len, rows)] or [0]))
    # A stray comma puts a row's cells under the wrong headings.
    tally.unread += [", ".join(row) for row in rows if any(row[width:])]
    table = zip_longest(headings, *(row for row in rows if not any(row[width:])), fillvalue="")
    return [Column(k, top, rest) for k, (top, *rest) in enumerate(table, 1) if top or any(rest)]


def _add_rows(bids: Column, columns: list[Column], tally: BidCounts) -> None:
    """On a form, an email address is one student, but a name may be two."""
    for each in columns:
        if 1 < len(asked := {*each.cells}) < len(each.cells) and all(q[-1:] == "?" for q in asked):
            raise ValueError(f"These rows answer {quoted(sorted(asked))}. Give one question's.")
    emails = [c for c in columns if c.is_label and "@" in "".join(c.cells)]
    if emails and any(says(c.heading, WHEN) for c in columns):
        return tally.add_answers(emails[0].beside(bids))
    if again := repeated(n for c in columns if says(c.heading, "name|nombre") for n in c.cells):
        tally.notes.append(Message("Every row for {names} was counted.", names=quoted(again)))
    return tally.add_answers([("", cell) for cell in bids.cells])


def _find_named(columns: list[Column], wanted: object) -> Column:
    found = [each for each in columns if each.heading.casefold() == clean(wanted).casefold()]
    found = found or [each for each in columns if each.number == wanted]
    if len(found) != 1:
        names = listing([each.number for each in found], "or") if found else _names(columns)
        raise ValueError(f"There is no single column {wanted!r}. Pass column={names}.")
    return found[0]


def _find_bids(columns: list[Column], tally: BidCounts) -> Column:
    """The column that is headed as the bids, or else the only question that the table has."""
    with_bids = [c for c in columns if any(map(tally.is_bid, c.cells))]
    named = [c for c in columns if says(c.heading, BID)]
    if len(found := [c for c in named if c in with_bids] or named or columns) == 1:
        return found[0]
    if not named:  # an empty column may be the question that nobody has answered yet
        found = [c for c in columns if not c.is_label and not says(c.heading, COUNT, SHARE)]
        found = [c for c in found if c in with_bids or not any(c.cells)] or found
    if len(found) == 1 and not says(heading := found[0].heading, WHO):
        is_export = any(says(c.heading, WHEN, COUNT) for c in columns)
        if is_export or not heading or "?" in heading or says(heading, ANSWER):
            return found[0]
    choose = f"Give one column, by passing column={_names(found or columns)}."
    down = [[c.heading, *c.cells] if c.heading else c.cells for c in found]
    across = [(cells[0], cells[1]) for cells in down if len(cells) == 2 and all(cells)]
    of_people = any(c.is_label for c in columns)
    for pairs in [across, *(labels.beside(counts) for labels, counts in permutations(found, 2))]:
        if len(pairs) > 1 and not of_people and tally.could_be_counts(pairs):
            how = f"put them all on one line, or pass column={_names(found)}"
            raise tally.ambiguity_error(pairs, how)
    if len(found) < 2:
        raise ValueError(f"No heading says which column has the bids. {choose}")
    raise ValueError(f"More than one column could be the bids. {choose}")


def _find_counts(
    bids: Column, table: list[Column], tally: BidCounts, *, chosen: bool
) -> Column | None:
    """The column that says how many gave each answer. Only its heading can make that sure."""
    others = [c for c in table if c.number > bids.number or not (c is bids or c.is_label)]
    headed = [c for c in others if says(c.heading, COUNT) and not says(c.heading, SHARE, r"\w+\?")]
    if len(headed) == 1 and not repeated(bids.cells):
        return headed[0]
    for other in others:
        if not chosen and (other in headed or tally.could_be_counts(bids.beside(other))):
            raise tally.ambiguity_error(bids.beside(other), f"pass column={_names([bids])}")
        may_be_faces = other.number == 1 if not chosen else says(other.heading, BID, ANSWER)
        if may_be_faces and tally.could_be_counts(other.beside(bids)):
            raise tally.ambiguity_error(other.beside(bids), "pass that column alone")
    return None


def _names(columns: list[Column]) -> str:
    return listing([repr(each.heading or each.number) for each in columns] or ["1"], "or")
