"""The entry point for a class's answers: it tells what form they came in, and reads them."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

from ...engine.rules import Rules
from ...engine.values import X
from ...text import Message
from .cells import BID, COUNT, clean, face_in, faces_in, says
from .tables import read_table
from .tally import BidCounts, Pairs
from .text import Rows, find_headings, has_number, split_chat, split_rows


def read_answers(given: Any, rules: Rules, column: object) -> BidCounts:
    tally = BidCounts(dict.fromkeys(rules.faces, 0), how=Message("Read as a list of answers."))
    if isinstance(given := _load(given), str):
        if column is None and (said := split_chat(given)):
            _read_chat(said, tally)
        else:
            _read_rows(rows := split_rows(given), find_headings(rows), column, tally)
    elif rows := [[*map(clean, row)] for row in _as_rows(given)]:
        is_frame = hasattr(given, "columns")
        _read_rows(rows, 0 if is_frame else find_headings(rows), column, tally)
    elif column is not None:
        raise ValueError("column= chooses among the columns of a table, and this is no table.")
    elif hasattr(given, "items"):
        _read_labelled(given, tally)
    else:
        tally.add_answers([("", clean(answer)) for answer in given])
    return tally


def _load(given: Any) -> Any:
    """A file as its text, and any other iterable that has no labels as a list."""
    is_name = isinstance(given, str) and re.fullmatch(r"(?i).*\.(csv|tsv|txt|xlsx?|ods)", given)
    if is_name or isinstance(given, PathLike):
        if (path := Path(given).expanduser()).suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise ValueError(f"Save {path.name} as CSV, or pass pandas.read_excel({str(path)!r}).")
        # A name in some other encoding is garbled, which changes no bid.
        given = (data := path.read_bytes()).decode(json.detect_encoding(data), "replace")
    if isinstance(given := given.read() if hasattr(given, "read") else given, str):
        return "\n".join(given.lstrip("\ufeff").splitlines())
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise ValueError(f"Give counts as a dict, a list, a table, text or a path: {given!r:.80}.")
    return given if hasattr(given, "items") or hasattr(given, "columns") else list(given)


def _as_rows(given: Any) -> list[Any]:
    """The rows of a data frame, a dict of columns, or a list of dicts or rows. Else none."""
    if hasattr(given, "columns"):
        if says(clean(getattr(getattr(given, "index", None), "name", None)), BID):
            given = given.reset_index(allow_duplicates=True)
        names = list(given.columns)
        unnamed = names == list(range(len(names)))
        return [[""] * len(names) if unnamed else names, *given.to_numpy()]
    values = list(given.values()) if isinstance(given, Mapping) else list(given)
    if values and all(isinstance(row, Mapping) for row in values):
        names = list(dict.fromkeys(key for row in values for key in row))
        return [names, *([row.get(name) for name in names] for row in values)]
    if not all(isinstance(v, list | tuple) or getattr(v, "ndim", 0) == 1 for v in values):
        return []
    if isinstance(given, Mapping) and has_number([*map(clean, given)]):
        raise ValueError("Give counts, as in {face: len(who) for face, who in bids.items()}.")
    return [list(given), *zip_longest(*values)] if isinstance(given, Mapping) else values


def _read_rows(rows: Rows, top: int | None, column: object, tally: BidCounts) -> None:
    """The row at `top` has the headings, unless it is a title of one cell above wider rows."""
    above, body = ([], rows) if top is None else (rows[: top + 1], rows[top + 1 :])
    widths = {len(row) for row in body}
    is_headed = above and (sum(map(bool, above[-1])) > 1 or widths <= {1, len(above[-1])})
    headings = above.pop() if is_headed else []
    tally.pass_over([", ".join(filter(None, row)) for row in above])
    # Lines of one length may be a table, or faces above their counts.
    typed = len(widths) > 1 and max(widths) > 2 and all(tally.is_bid(row[0]) for row in body)
    if not headings and column is None and (len(body) < 2 or widths == {1} or typed):
        tally.add_answers([("", cell) for row in body for cell in row if cell])
    else:
        read_table(headings, body, column, tally)


def _read_chat(said: Pairs, tally: BidCounts) -> None:
    if tally.could_be_counts(said):
        raise tally.ambiguity_error(said, "pass them without their labels")
    # A message that names no face is talk, and one that names them all is the question.
    talk = [w for _, w in said if len({*faces_in(w)} & {*tally.counts}) in (0, len(tally.counts))]
    tally.pass_over(talk := [words for words in talk if face_in(words) is None])
    tally.add_answers([(who, re.sub("(?i)^(I )?bid ", "", w)) for who, w in said if w not in talk])
    tally.how = Message("Read as a chat, with one answer from each name.")


def _read_labelled(given: Any, tally: BidCounts) -> None:
    """A dict or a pandas column: counts by face, or answers by name or by number."""
    pairs = [(clean(key), clean(value)) for key, value in given.items()]
    keys, values = [face_in(key) for key, _ in pairs], [face_in(value) for _, value in pairs]
    name, is_dict = clean(getattr(given, "name", None)), isinstance(given, Mapping)
    stated = {*keys} <= {*tally.counts} and X not in values if is_dict else says(name, COUNT)
    unlike_bids = X in keys or 2 * sum(value in tally.counts for value in values) <= len(values)
    possible = tally.could_be_counts(pairs) and not (says(name, BID) and X not in keys)
    if stated or (possible and unlike_bids) or (not is_dict and says(clean(given.index.name), BID)):
        tally.how = Message("Read as a count for each face.")
        tally.add_counts(pairs)
    elif possible:
        raise tally.ambiguity_error(pairs, "pass the values as a list")
    else:
        tally.add_answers([("", value) for _, value in pairs])
