"""What one cell says, and the English, Spanish and German words that a heading is known by."""

import re
import unicodedata

from ...engine.values import Face, X

BID = "bids?|pujas?|apuestas?|gebote?|bietest"
ANSWER = "answers?|response|choices?|options?|vote|pick|choose|respuesta|opción|antwort|wahl"
COUNT = "counts?|votes|responses|frequency|freq|tally|hands|^n$|^size$|votos|anzahl|stimmen"
SHARE = "%|percent|percentage|share|porcentaje|prozent|anteil"
WHEN = "time|timestamp|date|marca temporal|hora|fecha|zeitstempel|zeit|startzeit|datum"
NOBODY = "anonymous|anónimo|anonym"
WHO = (
    "name|^#$|^no$|nr|id|e-?mail|username|student|player|voter|session|team|table|seat|group|class|"
    "year|grade|age|nombre|correo|equipo|mesa|grupo|clase|curso|tisch|gruppe|klasse"
)


def clean(cell: object) -> str:
    """A cell's text, without the quotes and invisible characters that pasting brings."""
    missing = not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>", "NaT")
    text = "" if missing else unicodedata.normalize("NFKC", str(cell))
    return "".join(c for c in text if unicodedata.category(c) != "Cf").strip().strip("\"'“”‘’")  # noqa: RUF001


def says(text: str, *words: str) -> bool:
    return bool(re.search(rf"(?<![^\W\d_])({'|'.join(words)})(?![^\W\d_])", text, re.IGNORECASE))


def face_in(cell: str) -> Face | None:
    """The whole number or X that is all of a cell, whether or not the die has it."""
    found = re.fullmatch(r"(?:([0-9]{1,9})(?:[.,]00?)?|[xX×])[.!)]*", cell)  # noqa: RUF001
    return None if not found else int(found[1]) if found[1] else X


def faces_in(text: str) -> list[Face]:
    """Each whole number or X among the words of a text."""
    words = re.findall(r"\w+(?:[.,]\d+)?%?|×", text)  # noqa: RUF001
    return [face for face in map(face_in, words) if face is not None]


def count_in(cell: str) -> int | None:
    """How many a cell counts. A poll may write `11 votes` or `11 (37%)`."""
    count = face_in(re.sub(r"[0-9.,]+ ?%|[()]| [^\W\d]{2,}", "", cell).strip())
    return count if isinstance(count, int) else None
