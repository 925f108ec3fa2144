"""The phrases that many messages share, and plain English for errors that only Python shows."""

from collections.abc import Iterable, Mapping

from ..text import Listing, Message, Player, Plural
from ..text.messages import Joiner


def name(colour: str) -> str:
    """A player's name in an error for Python. A message takes a `Player` instead."""
    return colour.capitalize()


def listing(items: Iterable[object], joiner: Joiner = "and") -> str:
    """A list in an error for Python. A message takes a `Listing` instead."""
    return str(Listing(items, joiner))


def names(colours: Iterable[str]) -> Listing:
    return Listing(map(Player, colours))


def segments(count: int) -> Plural:
    return Plural("{count} segment", "{count} segments", count=count)


def bids_in_words(bids: Mapping[str, object]) -> Listing:
    return Listing(
        Message("{player} bids {face}", player=Player(player), face=face).for_teams(
            "{player} bid {face}"
        )
        for player, face in bids.items()
    )


def worm_of(colour: str) -> Message:
    return Message("{player}'s worm", player=Player(colour)).for_teams("the worm of {player}")


def an_obstacle(kind: str) -> Message:
    return Message("a rock") if kind == "rock" else Message("a wall")


def power_up_name(kind: str) -> Message:
    kinds = {"speed": Message("speed"), "invincible": Message("invincible")}
    return kinds.get(kind) or Message("push")


def signed(degrees: int) -> int:
    """An angle as people say it: -10 rather than 350."""
    return 180 - (180 - degrees) % 360


def direction(turn: int) -> Message:
    """A worm's turn in words. They are by its own left and right, as a phone turns the table."""
    if not signed(turn):
        return Message("straight ahead")
    return Message("to the worm's left") if signed(turn) > 0 else Message("to the worm's right")


def angle(degrees: int) -> Message:
    """A swing in words, for someone who has never met a negative angle."""
    if signed(degrees) < 0:
        return Message("{degrees}° clockwise", degrees=-signed(degrees))
    return Message("{degrees}° anticlockwise", degrees=signed(degrees))
