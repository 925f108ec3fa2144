"""Rows of cells, read as counts, as one column of bids, or as nothing but answers."""

from collections.abc import Sequence
from itertools import permutations, zip_longest
from typing import NamedTuple

from ...engine.values import X
from ...engine.words import listing
from .tally import (
    Tally,
    ambiguous_counts_error,
    clean_text,
    face_in,
    is_amount,
    is_answers_heading,
    is_bids_heading,
    is_blank,
    is_counts_heading,
    is_whole,
    last_word,
)
from .text import usual_width

Cells = Sequence[object]


class Column(NamedTuple):
    """One column of a table of answers, with its heading."""

    number: int  # from 1
    heading: object  # None if there is none
    cells: Cells

    @property
    def name(self) -> object:
        """What to pass as `column=`."""
        return self.number if is_blank(self.heading) else self.heading

    @property
    def filled(self) -> list[object]:
        return [cell for cell in self.cells if not is_blank(cell)]

    @property
    def counts_up_from(self) -> int | None:
        """The first number, if this column could be numbering its rows."""
        first, *_ = numbers = [face_in(cell) for cell in self.filled] or [None]
        if isinstance(first, int) and numbers == list(range(first, first + len(numbers))):
            return first if len(numbers) > (1 if first <= 1 else 2) else None
        return None


def read_table(headings: Cells, given: Sequence[Cells], column: object, tally: Tally) -> None:
    rows = [list(row) for row in given]
    width = len(headings) or usual_width(rows)

    def fits(row: Cells) -> bool:
        # A stray comma would put a row's cells under the wrong headings.
        return all(map(is_blank, row[width:])) if headings else len(row) == width

    table, misfits = [r for r in rows if fits(r)], [r for r in rows if not fits(r)]
    columns = [
        Column(
            k + 1, headings[k] if headings else None, [(*row, *[""] * width)[k] for row in table]
        )
        for k in range(width)
    ]
    filled = [each for each in columns if each.filled or not is_blank(each.heading)]
    if column is not None:
        bids: Column | None = _find_named_column(columns, column)
    else:
        _refuse_counts_across([headings, *rows] if headings else rows, tally)
        bids = _column_of_bids(filled, tally) if len(filled) > 1 else None
    if bids is None:
        tally.add_answers(cell for row in rows for cell in row if not is_blank(cell))
        return
    others = [each for each in filled if each is not bids]
    if counts := _column_of_counts(bids, others, tally, chosen=column is not None):
        tally.add_counts(zip(bids.cells, counts.cells, strict=True))
    else:
        tally.add_answers(bids.cells)
        if others:
            tally.skipped.append(f"all but column {bids.name!r} of the table")
    tally.unread += [" ".join(map(str, row)).strip() for row in misfits]


def _find_named_column(columns: list[Column], wanted: object) -> Column:
    def folded(heading: object) -> str:
        return clean_text(heading).casefold()

    found = [c for c in columns if not is_blank(c.heading) and folded(c.heading) == folded(wanted)]
    found = found or [each for each in columns if each.number == wanted]
    if len(found) > 1:
        numbers = listing((each.number for each in found), "or")
        raise ValueError(f"More than one column is called {wanted!r}. Pass column={numbers}.")
    if not found:
        known = listing([repr(each.name) for each in columns] or ["none"])
        raise ValueError(
            f"There is no column {wanted!r}. The columns, counted from 1, are {known}."
        )
    return found[0]


def _column_of_bids(columns: list[Column], tally: Tally) -> Column | None:
    """None if every cell is an answer, as when they are typed several to a line."""
    headed = any(each.heading is not None for each in columns)
    if not headed:
        if len(columns[0].cells) < 2:
            return None
        for labels, amounts in permutations(columns, 2):
            if _could_be_counts(labels, amounts, tally, on_any_sign=False):
                how = "put each on a line of its own, or pass column= with the number of theirs"
                raise ambiguous_counts_error(zip(labels.cells, amounts.cells, strict=True), how)
    possible = [
        each
        for each in columns
        if tally.mostly_bids(each.cells)
        and each.counts_up_from not in (0, 1)
        and not is_counts_heading(each.heading)
    ]
    named = [c for c in columns if is_bids_heading(c.heading) and any(map(tally.is_bid, c.cells))]
    found = named or possible
    if len(found) == 1 and not is_answers_heading(found[0].heading):
        # A column of years must not stand in for answers that are written in words.
        found += [each for each in columns if is_answers_heading(each.heading)]
    if len(found) == 1:
        return found[0]
    numbers_rows = any(each.counts_up_from is not None for each in columns)
    if not headed and (not found or (len(found) == len(columns) and not numbers_rows)):
        return None
    how_many = "More than one column could be" if found else "No column looks like"
    names = listing([repr(each.name) for each in found or columns], "or")
    raise ValueError(f"{how_many} the bids. Give one column, by passing column={names}.")


def _column_of_counts(
    bids: Column, others: list[Column], tally: Tally, *, chosen: bool
) -> Column | None:
    """The column that says how many gave each answer. Only its heading can make that sure."""
    headed = [c for c in others if is_counts_heading(c.heading) and any(map(is_whole, c.filled))]
    answers = [clean_text(cell) for cell in bids.filled]
    if len(headed) == 1 and len(set(answers)) == len(answers):
        return headed[0]
    if chosen:
        for labels in () if is_bids_heading(bids.heading) else others:
            if is_bids_heading(labels.heading) and _could_be_counts(
                labels, bids, tally, on_any_sign=True
            ):
                pairs_given = zip(labels.cells, bids.cells, strict=True)
                raise ambiguous_counts_error(pairs_given, "pass that column alone")
        return None
    pairs = [(bids, each) for each in others] + [(each, bids) for each in others]
    for labels, amounts in pairs:
        if amounts in headed or _could_be_counts(labels, amounts, tally, on_any_sign=True):
            how = f"pass column={bids.name!r}"
            raise ambiguous_counts_error(zip(labels.cells, amounts.cells, strict=True), how)
    return None


def _could_be_counts(labels: Column, amounts: Column, tally: Tally, *, on_any_sign: bool) -> bool:
    """Whether one column lists each face once, and the other has a number beside each.

    Among bare numbers two or three faces may differ by chance, so there more is needed.
    """
    named = [last_word(cell) for cell in labels.filled]
    faces = [face_in(word) for word in named if tally.is_bid(word)]
    listed = len(faces) == len(set(faces)) > 1 and tally.mostly_bids(named)
    numbers = 2 * sum(map(is_amount, amounts.filled)) > len(amounts.filled)
    has_x = X in map(face_in, amounts.filled)
    first = min(labels, amounts, key=lambda column: column.number)
    if not (listed and numbers) or has_x or first.counts_up_from in (0, 1):
        return False
    if not tally.mostly_bids(labels.cells):
        return X in faces  # "Table 4" is a table, but there is no "Table X"
    in_order = faces == [face for face in tally.counts if face in faces]
    off_the_die = not all(map(tally.is_bid, amounts.filled))
    return on_any_sign or off_the_die or len(faces) > (2 if in_order else 3)


def _refuse_counts_across(rows: Sequence[Cells], tally: Tally) -> None:
    """The faces along one row, and their counts along the next."""
    if len(rows) < 2 or any(face_in(cell) == X for row in rows[1:] for cell in row):
        return
    pairs = list(zip_longest(rows[0], rows[1], fillvalue=""))
    if pairs and not tally.is_bid(last_word(pairs[0][0])):  # a row may begin with its name
        del pairs[0]
    labels, amounts = (Column(k, None, [pair[k] for pair in pairs]) for k in (0, 1))
    enough = len(pairs) > 2 or len(rows) == 2
    if enough and _could_be_counts(labels, amounts, tally, on_any_sign=False):
        raise ambiguous_counts_error(pairs, "put each on a line of its own")
