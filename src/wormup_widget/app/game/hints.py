"""Hints that speak of the pointer, a finger or the keys. The page knows which is in use."""

from typing import NamedTuple

from ...text import Text, Translator
from ..protocol import prompts


class ByDevice(NamedTuple):
    """One hint, in three wordings."""

    pointer: Text
    touch: Text
    keys: Text


Hint = Text | ByDevice


def say_hint(hint: Hint, say: Translator) -> prompts.Hint:
    return prompts.HintByDevice(*map(say, hint)) if isinstance(hint, ByDevice) else say(hint)
