"""Pasted text or a CSV file, as a heading and rows of cells."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from os import PathLike
from pathlib import Path

from ...engine.values import X
from .tally import Tally, face_in, is_blank

Rows = list[list[str]]

_FILE_NAME = re.compile(r"[^\n]*\.(csv|tsv|txt|xlsx?|ods)", re.IGNORECASE)
_CHAT = re.compile(r"(.*[^\W\d_].*):(?!\d\d$)\s*([^:]+)")  # but 10:05 is a time
_TIMES = re.compile(r"\S+\s+[xX×]\s+(\d+)")  # noqa: RUF001


def is_path(given: object) -> bool:
    named = isinstance(given, str) and _FILE_NAME.fullmatch(given.strip())
    return bool(named) or isinstance(given, PathLike)


def read_file(given: str | PathLike[str]) -> str:
    path = Path(given.strip() if isinstance(given, str) else given).expanduser()
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"Save {path.name} as CSV, or pass pandas.read_excel({str(path)!r}).")
    data = path.read_bytes()
    # A name in some other encoding is garbled, which changes no bid.
    return data.decode(json.detect_encoding(data), "replace")


def split_text(text: str, tally: Tally) -> tuple[list[str], Rows]:
    """The names of the columns, if there are any, and the rows. Headings are noted as skipped."""
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").strip("\r\n")
    asks = text.partition("\n")[0].rstrip().endswith(("?", ":"))
    rows = _parse_delimited(text)

    def has_no_answer(k: int) -> bool:
        return (asks and k == 0) or all(
            face_in(cell) is None for cell in _split_answers(rows[k], tally)
        )

    leading = next((k for k in range(len(rows)) if not has_no_answer(k)), 0)
    if not leading:
        return [], _split_answers_in_rows(rows, tally)
    filled = [sum(not is_blank(cell) for cell in row) for row in rows[:leading]]
    is_table = usual_width(rows[leading:]) > 1 and max(filled) > 1
    last = filled.index(max(filled)) if is_table else 0
    tally.skipped += [f"the heading “{', '.join(filter(None, row))}”" for row in rows[: last + 1]]
    body = rows[last + 1 :]
    # A question with commas in it is no row of names.
    if is_table and (not asks or last or len(rows[0]) == usual_width(body)):
        return rows[last], body
    body = _split_answers_in_rows(body, tally)
    return rows[0] if len(rows[0]) == 1 == usual_width(body) else [], body


def usual_width(rows: Rows | list[list[object]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def _parse_delimited(text: str) -> Rows:
    """By whichever of a tab, a semicolon and a comma splits the most rows alike."""
    readings = []
    for mark in [mark for mark in "\t;," if mark in text] or [","]:
        lines = io.StringIO(re.sub(rf" +(?=[{mark}\r\n]|\Z)", "", text), newline="")
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
            rows = [[cell.strip() for cell in row] for row in reader]
            readings.append([row for row in rows if not all(map(is_blank, row))])
    if not readings:
        raise ValueError(
            "A quotation mark here is not closed where its cell ends, so the rows cannot be told "
            "apart. Remove it, or paste only the bids."
        )

    def alike(rows: Rows) -> int:
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    return max(readings, key=alike)


def _split_answers_in_rows(rows: Rows, tally: Tally) -> Rows:
    cells = [cell for row in rows for cell in row]
    if len(cells) > 1 and all(_TIMES.fullmatch(cell) for cell in cells):
        return rows  # "7 x 5, 6 x 4" is a tally, and not six bids
    if len(rows) > 1 and len(rows) == len(cells) and all(map(_parse_chat_message, cells)):
        return [[*(_parse_chat_message(cell) or ())] for cell in cells]
    if 2 * sum(len(row) == 1 and bool(_parse_chat_message(row[0])) for row in rows) > len(rows):
        # In a chat, "Bo: 5, no wait, 6" is one person's words, and not two bids.
        rows = [
            [", ".join(row)] if ":" in row[0] and not all(map(_parse_chat_message, row)) else row
            for row in rows
        ]
    return [_split_answers(row, tally) for row in rows]


def _split_answers(row: list[str], tally: Tally) -> list[str]:
    """A row, with a chat's "Ann: 7" as its 7, and "4 x 7" as three cells."""
    cells: list[str] = []
    for cell in row:
        words = re.split(r"[\s,;]+", cell)
        times = _TIMES.fullmatch(cell)
        if said := _parse_chat_message(cell):
            cells.append(said[1])
        elif face_in(cell) is None and None not in map(face_in, words):
            cells += [cell] if times and not tally.is_bid(times[1]) else words
        else:
            cells.append(cell)
    return cells


def _parse_chat_message(cell: str) -> tuple[str, str] | None:
    found = _CHAT.fullmatch(cell)
    if found and face_in(found[1]) != X and face_in(found[2]) is not None:
        return found[1], found[2]
    return None
