"""The way that bots think while nobody is waiting for the study."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

T = TypeVar("T")


class BotsMustThink(Exception):
    """A change needs a decision that the bots have yet to make. `think` has them make it."""

    def __init__(self, think: Callable[[], None]) -> None:
        self.think = think


def with_bots(
    change: Callable[[], T],
    study_lock: AbstractContextManager[object],
    bot_lock: AbstractContextManager[object],
) -> T:
    """Make a change under the study's lock. If it needs the bots, let go, ask, and start again.

    So a change must come to its `BotsMustThink` before it alters anything, and is checked afresh
    against whatever has happened while they thought.
    """
    while True:
        try:
            with study_lock:
                return change()
        except BotsMustThink as pause:
            think = pause.think
        with bot_lock:
            think()
