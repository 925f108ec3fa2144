"""Rows as a CSV file that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence

from .columns import Row
from .wrong_tries import try_in_words


def to_csv(columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    """With a byte order mark, without which Excel garbles any name that is not in ASCII."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_as_text(column, row[column]) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(column: str, value: object) -> object:
    if column == "wrong_tries" and isinstance(value, list):
        value = "\n".join(str(try_in_words(made)) for made in value)
    # A spreadsheet would run a cell that begins with one of these as a formula.
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
