"""The signs that a game has come to a standoff, which may last for ever."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ..engine.actions import Bids, SetUp
from ..text import Message
from .node import Node


class StandoffLimits(NamedTuple):
    """How many rounds running make a standoff: of total clashes, and of a worm near the line."""

    clashes: int
    near_the_line: int


EXPLAINED_AFTER = StandoffLimits(3, 12)
BOTS_STOP_AFTER = StandoffLimits(15, 40)


def find_standoff(node: Node, limits: StandoffLimits) -> Message | None:
    """What makes the game a standoff as this node's round is about to be bid, if anything does."""
    if node.position.phase != "bid":
        return None
    clashes = list(takewhile(lambda end: isinstance(end.action, Bids), _round_ends(node)))
    if len(clashes) >= limits.clashes:
        return Message(
            "This is a standoff: every bid has cancelled for {count} rounds running. "
            "Somebody has to bid differently, and whoever does may let a rival through.",
            count=len(clashes),
        )
    if len(near := list(takewhile(_is_near_the_line, _round_ends(node)))) >= limits.near_the_line:
        return Message(
            "This is a standoff: for {count} rounds a worm has been within two moves of the line, "
            "and has been held off. With careful play that can go on for ever.",
            count=len(near),
        )
    return None


def _round_ends(node: Node) -> Iterator[Node]:
    """The latest first, back to when the table was last set up."""
    while node.parent and not isinstance(node.action, SetUp):
        if node.position.phase == "bid":
            yield node
        node = node.parent


def _is_near_the_line(node: Node) -> bool:
    position = node.position
    return min(map(position.to_go, position.players)) <= 2 * max(position.rules.numbers)
