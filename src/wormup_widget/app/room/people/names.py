"""The names of students and classes: how one is read, and when two are the same."""

import re
import unicodedata

from ....engine.values import read_text
from ....text import Message
from ...interface import refusal

LONGEST_NAME = 24  # characters

_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them
# Unicode files these as letters, marks or symbols, though nothing is drawn for them.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    f"\U0001d159\U000e0000-\U000e0fff{_JOINERS}]"
)


def tidied(typed: str) -> str:
    """A name on one line, less any marks that could hide it or reverse the words around it.

    It is empty if nothing of it could be seen.
    """
    spaced = " ".join(read_text(typed, "A name", ValueError).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    name = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    is_visible = any(unicodedata.category(c)[0] in "LNPS" for c in likeness(name))
    return name if is_visible else ""


def read_name(typed: str) -> str:
    if not (name := tidied(typed)):
        raise refusal(Message("Type your name first."))
    if len(name) > LONGEST_NAME:
        raise refusal(Message("A name has at most {count} letters.", count=LONGEST_NAME))
    return name


def likeness(name: str) -> str:
    """What two names that look the same have in common."""
    return " ".join(_BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold()).split())
