"""A pseudo-language, in which every letter of ours is a Cyrillic one. So any English stands out."""

import re
from contextlib import contextmanager
from string import ascii_letters

import pytest

import wormup_widget as wu
from wormup_widget.text import languages, translating

CODE = "bg"
_LETTERS = "абвгдежзийклмнопрстуфхцчшщ"
_SWAP = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())


def disguised(text):
    return re.sub(r"\{\w+\}|[a-zA-Z]", lambda m: m[0] if m[0][1:] else m[0].translate(_SWAP), text)


def english_in(text, allowed=()):
    """Single letters are the die's X, the posts and keys."""
    for each in allowed:
        text = text.replace(each, "")
    return re.findall(r"[a-zA-Z]{2,}", text)


@contextmanager
def speaking_it(folder):
    """It is added as a teacher would add a language, and made the default."""
    catalogue = translating.updated(file := folder / f"{CODE}.po")
    for message in catalogue:
        if message.id:
            english = message.id
            message.string = (
                tuple(map(disguised, english)) if message.pluralizable else disguised(english)
            )
    file.write_bytes(translating.written(catalogue))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORMUP_LANGUAGES", str(folder))
        patch.setattr(languages, "_default", "en")
        wu.set_language(CODE)
        yield
