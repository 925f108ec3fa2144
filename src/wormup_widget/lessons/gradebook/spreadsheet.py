"""Rows as a CSV file that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from .columns import Row
from .wrong_tries import try_in_words

# A spreadsheet runs a cell that begins with one of these. In many countries it splits a line on
# semicolons, and takes no notice of quotes that were meant for commas.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@])')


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
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
