"""What the product says, before it is put into a language. `str` gives the English."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal


class Translatable:
    """The base of everything that a `Translator` puts into words. Equal parts make equal values."""

    def __str__(self) -> str:
        from .translator import ENGLISH  # which needs this module first

        return ENGLISH(self)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self)!r}>"


class Message(Translatable):
    """A whole sentence or label in English, with a `{name}` for each argument.

    An argument is a number, another message, or a `str`, which is shown just as it is.

    >>> str(Message("{player} bids {face}.", player=Player("red"), face=7))
    'Red bids 7.'
    """

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template, self.arguments = template, arguments
        self.team_template: str | None = None

    def for_teams(self, template: str) -> Message:
        """Add the wording for when a player in the message goes by a team's name.

        A team may be "Frogs" or "Table 1", so this must have no "'s" and no verb that agrees.
        Use it only where no one wording reads as well for a colour too, in every language.
        """
        self.team_template = template
        return self


class Plural(Message):
    """A message whose wording depends on its `count`.

    >>> str(Plural("{count} life", "{count} lives", count=2))
    '2 lives'
    """

    def __init__(self, one: str, many: str, /, *, count: int, **arguments: object) -> None:
        super().__init__(one, count=count, **arguments)
        self.plural_template, self.count = many, count


class Player(Translatable):
    """A player as a message's argument. It reads as the team's name, or else as the colour."""

    def __init__(self, colour: str) -> None:
        self.colour = colour


Joiner = Literal["and", "or", "then", "comma"]


class Listing(Translatable):
    """Several things in a row.

    >>> str(Listing([4, 5, 6, "X"], "or"))
    '4, 5, 6 or X'
    """

    def __init__(self, items: Iterable[object], joiner: Joiner = "and") -> None:
        self.items, self.joiner = tuple(items), joiner


class Paragraph(Translatable):
    """Sentences one after another. Empty ones are left out, and with none it is false."""

    def __init__(self, *sentences: Text | None) -> None:
        self.sentences = tuple(filter(None, sentences))

    def __bool__(self) -> bool:
        return bool(self.sentences)


class Phrase(str):
    """Our own words, in a place that holds a `str`, such as a task's text or a note.

    It is the English, and a `Translator` still knows it for a message.

    >>> Phrase("Blue has bid {face}.", face=7).upper()
    'BLUE HAS BID 7.'
    """

    message: Translatable

    def __new__(cls, words: Text, /, **arguments: object) -> Phrase:
        message = words if isinstance(words, Translatable) else Message(words, **arguments)
        phrase = super().__new__(cls, str(message))
        phrase.message = message
        return phrase

    def __reduce__(self) -> tuple[type, tuple[Translatable]]:
        return Phrase, (self.message,)


def decimal(number: float, places: int = 1) -> Text:
    """A number, with the reader's own decimal sign.

    >>> str(decimal(2.46))
    '2.5'
    """
    return numeral(f"{number:.{places}f}")


def numeral(digits: str) -> Text:
    """A number that Python has written, with the reader's own decimal sign."""
    whole, _, fraction = digits.partition(".")
    if not fraction:
        return whole
    # Translators: a number such as 2.5. Write your language's decimal sign.
    return Message("{whole}.{fraction}", whole=whole, fraction=fraction)


Text = Translatable | str
"""Our own words, or a plain `str` of somebody else's, which is never translated."""
