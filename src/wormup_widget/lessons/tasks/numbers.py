"""A number as people type one: 0.27, 0,27, 27% or 27/100."""

import re
import unicodedata

from ...engine.errors import IllegalAction
from ...text import Message

_PLAIN = r"\d{1,15}(?:[.,]\d{0,15})?|[.,]\d{1,15}"
_TYPED = re.compile(rf"([+-]?) ?({_PLAIN})(?: ?/ ?({_PLAIN}))? ?(%?)")
_MAY_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def read_typed_number(text: str) -> float:
    """Raises an `IllegalAction`, whose words are for whoever typed it."""
    typed = " ".join(unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").split())
    if not (found := _TYPED.fullmatch(typed)):
        raise IllegalAction("", Message("Type one number, such as 4, 0.27 or 27%."))
    sign, above, below, per_cent = found.groups()
    if _MAY_BE_THOUSANDS.fullmatch(above):
        both = {"whole": above.replace(",", ""), "decimal": above.replace(",", ".")}
        raise IllegalAction(
            "", Message("That could mean two things. Type {whole} or {decimal}.", **both)
        )
    top, bottom = (float(part.replace(",", ".")) for part in (above, below or "1"))
    if not bottom:
        raise IllegalAction("", Message("Type one number, such as 4, 0.27 or 27%."))
    return round((-top if sign == "-" else top) / bottom / (100 if per_cent else 1), 12)
