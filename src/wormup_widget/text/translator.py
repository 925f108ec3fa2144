"""Makes messages into text, in one reader's language and with one game's team names."""

from collections.abc import Mapping
from functools import reduce

from .languages import catalogue, read_language
from .messages import Listing, Message, Paragraph, Phrase, Player, Plural
from .seams import fill

_COLOURS = {
    "blue": Message("Blue"),
    "red": Message("Red"),
    "yellow": Message("Yellow"),
    "green": Message("Green"),
    "purple": Message("Purple"),
}
_JOINERS = {
    "and": Message("{first} and {second}"),
    "or": Message("{first} or {second}"),
    "then": Message("{first}, then {second}"),
    "comma": Message("{first}, {second}"),
}


class Translator:
    """A function from messages to text. `names` has the teams' names, by colour.

    >>> worm = Message("{player}'s worm", player=Player("red")).for_teams("the worm of {player}")
    >>> ENGLISH(worm), Translator(names={"red": "Frogs"})(worm)
    ("Red's worm", 'the worm of Frogs')
    """

    def __init__(self, language: str = "en", names: Mapping[str, str] | None = None) -> None:
        self.language, self.names = language, dict(names or {})
        self._catalogue = catalogue(language)

    def __call__(self, text: object) -> str:
        if isinstance(text, Message):
            arguments = {name: self(value) for name, value in text.arguments.items()}
            return fill(self._template(text), arguments, self.language)
        if isinstance(text, Player):
            if isinstance(name := self.names.get(text.colour), Phrase):  # such as "Red bot"
                return Translator(self.language)(name)
            return name or self(_COLOURS[text.colour])
        if isinstance(text, Listing):
            return self._listed(text)
        if isinstance(text, Paragraph):
            return " ".join(map(self, text.sentences))
        return self(text.message) if isinstance(text, Phrase) else str(text)

    def look_up(self, english: str) -> str:
        """Words that may be ours, but have been through a file, which forgets that."""
        return str(english and self._catalogue.gettext(english))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Translator) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.language, frozenset(self.names.items())))

    def _template(self, message: Message) -> str:
        if message.team_template and any(map(self._is_a_team, message.arguments.values())):
            return self._catalogue.gettext(message.team_template)
        if isinstance(message, Plural):
            one, many = message.template, message.plural_template
            return self._catalogue.ngettext(one, many, message.count)
        return self._catalogue.gettext(message.template)

    def _is_a_team(self, argument: object) -> bool:
        if isinstance(argument, Listing):
            return any(map(self._is_a_team, argument.items))
        return isinstance(argument, Player) and argument.colour in self.names

    def _listed(self, listing: Listing) -> str:
        def joined(first: str, second: str, joiner: str) -> str:
            return fill(
                self._template(_JOINERS[joiner]), {"first": first, "second": second}, self.language
            )

        *most, last = [self(item) for item in listing.items] or [""]
        if not most:
            return last
        between = "then" if listing.joiner == "then" else "comma"
        return joined(reduce(lambda a, b: joined(a, b, between), most), last, listing.joiner)


ENGLISH = Translator()


def translator_for(language: object) -> Translator:
    """For a user's `language=`."""
    return Translator(read_language(language))
