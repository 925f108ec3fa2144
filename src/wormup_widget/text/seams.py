"""Where a message meets one of its arguments, the words on each side may have to agree."""

import re
from collections.abc import Mapping

# A Spanish "y" is "e" before the sound of an i, and an "o" is "u" before that of an o.
_SPANISH = {
    "y": ("e", re.compile(r"h?[ií](?![aeoáéó])", re.IGNORECASE)),
    "o": ("u", re.compile(r"h?[oó]|8|11(?!\d)", re.IGNORECASE)),
}
_BEFORE, _AFTER = re.compile(r"\b([yo]) \{(\w+)\}"), re.compile(r"\{(\w+)\}\.(?!\S)")


def fill(template: str, arguments: Mapping[str, str], language: str) -> str:
    """The template with its arguments in.

    >>> fill("Waiting for {who}.", {"who": "Sam Jr."}, "en")
    'Waiting for Sam Jr.'
    >>> fill("{first} y {second}", {"first": "Ana", "second": "Inés"}, "es")
    'Ana e Inés'
    """

    def with_one_stop(found: re.Match[str]) -> str:
        return found[0][:-1] if arguments[found[1]].endswith(".") else found[0]

    def agreeing(found: re.Match[str]) -> str:
        other, sound = _SPANISH[found[1]]
        return other + found[0][1:] if sound.match(arguments[found[2]]) else found[0]

    if "}." in template:
        template = _AFTER.sub(with_one_stop, template)
    if language.partition("_")[0] == "es":
        template = _BEFORE.sub(agreeing, template)
    return template.format_map(arguments)
