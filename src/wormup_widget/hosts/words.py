"""The front end's own phrases, which come from the same catalogue as Python's."""

import json
from functools import cache
from pathlib import Path

from ..app.protocol.views import Words
from ..text import Translator

PHRASES = Path(__file__).with_name("static") / "phrases.json"


@cache
def page_words(language: str) -> Words:
    say = Translator(language)
    pairs = ((english, say.look_up(english)) for english in json.loads(PHRASES.read_bytes()))
    return Words(language, {english: said for english, said in pairs if said != english})
