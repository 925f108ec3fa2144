"""Where a game begins and ends on a line, since a table may be set up by hand at any moment."""

from ..engine.actions import SetUp
from .lines import Line
from .node import Node


def game_at(node: Node, line: Line) -> Line:
    """The part of a line that is the node's game.

    A set-up begins a game if nothing has been played yet, or if the last game is over.
    """
    start = 0
    for depth in (each.depth for each in line if isinstance(each.action, SetUp)):
        if depth == start + 1:
            start = depth
        elif line[depth - 1].position.phase == "over":
            if depth > node.depth:
                return line[start:depth]
            start = depth
    return line[start:]


def last_set_up(node: Node) -> Node:
    """The table that play to this node went on from: the latest set-up, or the study's start."""
    tables = (each for each in reversed(node.line()) if isinstance(each.action, SetUp))
    return next((each for each in tables if _is_worth_playing_from(each)), node.study.root)


def _is_worth_playing_from(set_up: Node) -> bool:
    """Not if its game is over, or if it only drops a player in mid-game, as a forfeit does."""
    before, after = (set_up.parent or set_up).position, set_up.position
    under_way = set_up.reveals > 0 and before.phase != "over"
    dropped = after.worms.items() < before.worms.items() and after.finish == before.finish
    return after.phase != "over" and not (under_way and dropped)
