"""Messages with named arguments, and the translator that makes them into text for one reader."""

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
