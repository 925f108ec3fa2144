"""Pasted text, split into a chat's messages or a table's rows."""

import csv
import io
import re
from contextlib import suppress

from .cells import ANSWER, BID, COUNT, WHEN, WHO, clean, face_in, says

Rows = list[list[str]]

_TIME = r"[\[(]?(\d+[-./]\d+([-./]\d+)?,? )?\b\d\d?:\d\d(:\d\d)?(\.\d+,?)?(\s?[AaPp][Mm])?"
_TIME += r"(, \d+[-./]\d+[-./]\d+(?=\]))?[\])]?"  # WhatsApp may put the date after the time
_SPEAKER = r"(?:From +)?((?:[^,;:\t\"]|, (?=[^\W\d]))+?)(?: +[Tt]o .*?)? *(?::\s*([^,;].*)?)?"
_REACTION = r"(Reacted to|Replying to|Removed an? .* from) [\"“]|(like|heart) \d+$"


def split_chat(text: str) -> list[tuple[str, str]]:
    """Who said what: `Ann: 7`, or a name and a time above a message. Empty if it is no chat."""
    said, speaker, names = [], "", 0
    text = re.sub(rf"(?m)\n({_TIME}) *$", r" \1", text)  # a time may come below its name
    for line in filter(None, map(clean, text.split("\n"))):
        rest = re.sub(rf"{_TIME}( -)?", "", line).strip()
        found = re.fullmatch(_SPEAKER, rest) if face_in(rest) is None else None
        if found and (found[2] or rest != line):
            speaker, names = "" if found[2] else found[1], names + 1
            said += [(found[1], found[2])] if found[2] else []
        elif rest:
            said.append((speaker, rest))
    said = [(who, words) for who, words in said if not re.match(_REACTION, words)]
    return said if 2 * names > len(said) and (names > 1 or len(said) == 1) else []


def split_rows(text: str) -> Rows:
    """The rows that are not blank, by whichever delimiter splits the most of them."""
    readings = []
    for mark in [mark for mark in "\t;," if mark in text] or [","]:
        lines = io.StringIO(re.sub(r'(?<=") +(?=[\t;,\n]|\Z)', "", text))
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
            readings.append([cells for row in reader if any(cells := [*map(clean, row)])])
    if not readings:
        raise ValueError("A quotation mark here is not closed where its cell ends. Remove it.")
    rows = max(readings, key=lambda rows: sum(len(row) > 1 for row in rows))
    if rows and rows[0][-1].endswith(("?", ":")) and has_number(rows[0]):
        rows[0] = [", ".join(rows[0])]  # "Do you bid 4, 5, 6, 7 or X?"
    return [row[0].split() if len(row) == 1 and _is_spaced(row[0]) else row for row in rows]


def find_headings(rows: Rows) -> int | None:
    """Which row above the answers has the most headings that we know. Any others are titles."""
    known = [sum(says(cell, BID, ANSWER, COUNT, WHEN, WHO) for cell in row) for row in rows]
    first = next((k for k, row in enumerate(rows) if has_number(row)), len(rows) - 1)
    # A poll's report opens with a summary, which has numbers of its own.
    later = [k for k, row in enumerate(rows) if known[k] > 1 and says(row[0], "^#$", ANSWER)]
    above = [k for k in [*range(first), *later] if first and not has_number(rows[k])]
    filled = [sum(map(bool, row)) for row in rows]
    return max(above, key=lambda k: (known[k], filled[k]), default=None)


def has_number(row: list[str]) -> bool:
    return any(face_in(cell) is not None for cell in row)


def _is_spaced(cell: str) -> bool:
    """`4 x 7 7` is four answers, but `7 x 5` may mean five bids of 7."""
    return None not in map(face_in, cell.split()) and not re.fullmatch(r"\d+ \D \d+", cell)
