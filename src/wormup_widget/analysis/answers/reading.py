"""The entry point for a class's answers: it tells what form they came in, and reads them."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...engine.rules import Rules
from ...engine.values import X
from .tables import read_table
from .tally import (
    Tally,
    ambiguous_counts_error,
    face_in,
    is_amount,
    is_bids_heading,
    is_blank,
    is_counts_heading,
    last_word,
)
from .text import is_path, read_file, split_text


def read_answers(given: Any, rules: Rules, column: object) -> Tally:
    tally = Tally(dict.fromkeys(rules.faces, 0))
    if is_path(given):
        given = read_file(given)
    elif hasattr(given, "read"):
        given = given.read()
    elif hasattr(given, "columns") and len(given.columns) == 1 and column is None:
        if isinstance(heading := given.columns[0], str) and tally.is_bid(heading):
            tally.skipped.append(f"the heading “{heading}” (if it is an answer, use header=None)")
        given = given[heading]
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise ValueError(
            f"Give counts as a dict, a list of answers, a table, text or a path, not {given!r:.80}."
        )
    if not (isinstance(given, str) or hasattr(given, "items") or hasattr(given, "columns")):
        given = list(given)

    if table := _as_table(given, tally):
        read_table(*table, column, tally)
    elif column is not None:
        raise ValueError("column= chooses among the columns of a table, and this is no table.")
    elif isinstance(given, Mapping):
        _read_dict(given, tally)
    elif hasattr(given, "items"):
        _read_series(given, tally)
    else:
        tally.add_answers(given)
    return tally


def _as_table(given: Any, tally: Tally) -> tuple[list[Any], list[Any]] | None:
    """The headings and rows of text, a data frame, a dict of columns, or a list of rows."""
    if isinstance(given, str):
        return split_text(given, tally)
    if hasattr(given, "columns"):
        columns = [(name, list(given[name])) for name in given.columns]
        if is_bids_heading(getattr(index := getattr(given, "index", None), "name", None)):
            columns.insert(0, (index.name, list(index)))  # type: ignore[union-attr, arg-type]
        return [name for name, _ in columns], list(zip(*(c for _, c in columns), strict=True))
    if isinstance(given, Mapping) and given and all(map(_is_row, given.values())):
        if len(set(map(len, given.values()))) > 1 or any(map(tally.is_bid, given)):
            raise ValueError(
                "Give counts, as in {face: len(who) for face, who in answers.items()}."
            )
        return list(given), list(zip(*given.values(), strict=True))
    if isinstance(given, list) and given and all(isinstance(row, Mapping) for row in given):
        headings = list(dict.fromkeys(key for row in given for key in row))
        return headings, [[row.get(key) for key in headings] for row in given]
    if isinstance(given, list) and given and all(map(_is_row, given)):
        headed = len(given) > 1 and all(face_in(cell) is None for cell in given[0])
        return (list(given[0]), given[1:]) if headed else ([], given)
    return None


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1


def _read_dict(given: Mapping[Any, Any], tally: Tally) -> None:
    """Counts by face, or answers by name or by number."""
    faces = sum(tally.is_bid(last_word(key)) for key in given)
    by_face = sum(map(tally.is_bid, given))
    amounts = all(is_blank(value) or is_amount(value) for value in given.values())
    lists_x = X in (face_in(last_word(key)) for key in given) and 2 * faces >= len(given)
    half_by_face = 2 * by_face >= len(given) > 0
    plainly_counts = amounts and by_face and (lists_x or by_face == len(given))
    if plainly_counts or (half_by_face and not tally.mostly_bids(given.values())):
        tally.add_counts(given.items())
    elif amounts and (lists_x or half_by_face):
        raise ambiguous_counts_error(given.items(), "pass list(answers.values())")
    else:
        tally.add_answers(given.values())


def _read_series(given: Any, tally: Tally) -> None:
    """A column of answers, or counts with the faces for an index."""
    pairs = [(k[0] if isinstance(k, tuple) and len(k) == 1 else k, v) for k, v in given.items()]
    labels, values = [label for label, _ in pairs], [value for _, value in pairs]
    name, index_name = getattr(given, "name", None), getattr(given.index, "name", None)
    amounts = all(is_blank(value) or is_amount(value) for value in values)
    by_face = bool(pairs) and all(map(tally.is_bid, labels))
    lists_x = X in map(face_in, labels) and tally.mostly_bids(labels)
    if is_counts_heading(name) or (amounts and (lists_x or is_bids_heading(index_name))):
        tally.add_counts(pairs)
    elif is_bids_heading(name) or not amounts:
        tally.add_answers(values)
    elif by_face and not tally.mostly_bids(values):
        tally.add_counts(pairs)
    elif by_face or (index_name is not None and tally.mostly_bids(labels)):
        raise ambiguous_counts_error(pairs, "pass list(answers)")
    else:
        tally.add_answers(values)
