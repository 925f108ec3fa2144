"""Messages with named arguments, and the translator that makes them into text for one reader.

The English is written in the source, and a sentence stays a `Message` until a view is built, so no
code reads its own English. Write whole sentences: a fragment that goes into several has one form,
which other languages' cases and genders may not allow. Errors that only Python shows are English.
"""

from .languages import read_language
from .messages import Listing, Message, Paragraph, Phrase, Player, Plural, Text, decimal, numeral
from .translator import ENGLISH, Translator, translator_for

__all__ = [
    "ENGLISH",
    "Listing",
    "Message",
    "Paragraph",
    "Phrase",
    "Player",
    "Plural",
    "Text",
    "Translator",
    "decimal",
    "numeral",
    "read_language",
    "translator_for",
]
