"""Who is looking at an app, and what they may do."""

from typing import Literal, NamedTuple, get_args

Role = Literal["watcher", "player", "owner"]
"""Each role may do all that the ones before it may."""


class Viewer(NamedTuple):
    """One person at one screen. A lesson keeps their progress by `id`, under their `name`.

    `seats` has the colours that they play. None stands for every seat that no bot plays.
    """

    id: str
    role: Role
    seats: frozenset[str] | None = frozenset()
    language: str = "en"
    name: str | None = None

    @property
    def is_owner(self) -> bool:
        return self.role == "owner"

    def has_role(self, least: Role) -> bool:
        return get_args(Role).index(self.role) >= get_args(Role).index(least)

    def plays(self, colour: str) -> bool:
        return self.has_role("player") and (self.seats is None or colour in self.seats)


OWNER = Viewer("owner", "owner", seats=None)
"""The person at a notebook."""


def player_of(colour: str, language: str) -> Viewer:
    return Viewer(colour, "player", frozenset([colour]), language)


def watcher(language: str) -> Viewer:
    return Viewer("watcher", "watcher", language=language)
