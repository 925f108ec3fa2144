"""Messages with named arguments, and the translator that makes them into text for one reader."""

from .messages import Listing, Message, Paragraph, Player, Plural, Text
from .translator import ENGLISH, Translator

__all__ = ["ENGLISH", "Listing", "Message", "Paragraph", "Player", "Plural", "Text", "Translator"]
