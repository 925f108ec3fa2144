"""An arcade run as a study holds it.

The engine ends a run when the first worm is home. So that a rival's win does not end the player's
run, a set-up then lifts that rival off the table, and the ticks go on.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..engine.actions import SetUp
from ..engine.arcade import without_winner

if TYPE_CHECKING:
    from .lines import Line
    from .node import Node


class Run(NamedTuple):
    """Where a run began, and the rivals that are home so far, in order."""

    start: Node
    home: list[str]


def races_on(node: Node) -> bool:
    """Whether this node only lifts a winner off the table."""
    before = node.parent.position if node.parent and isinstance(node.action, SetUp) else None
    return before is not None and without_winner(before) == node.position


def run_at(node: Node, line: Line) -> Run:
    """Only the set-ups are looked at, so that this costs the same late in a long run."""
    set_ups = (s for s in node.study.set_ups if s.depth <= node.depth and line[s.depth] is s)
    run = Run(line[0], [])
    for set_up in sorted(set_ups, key=lambda each: each.depth):
        winner = line[set_up.depth - 1].position.winner
        run = (
            Run(run.start, [*run.home, winner]) if winner and races_on(set_up) else Run(set_up, [])
        )
    return run


def home_before(node: Node) -> list[str]:
    """The worms that got home earlier in a node's run, and have left the table."""
    return run_at(node, node.line()).home if node.position.run else []


def winner_at(node: Node) -> str | None:
    """Who has won by this node. In a run that is the first home, whoever has followed."""
    return next(iter(home_before(node)), node.position.winner)


def finishing_ticks(start: Node, player: str) -> Iterator[int]:
    """The tick at which a player got home, in each try from this start."""
    waiting = [start]
    while waiting:
        if (node := waiting.pop()).position.winner == player:
            yield node.position.round
        waiting += (c for c in node.children if not isinstance(c.action, SetUp) or races_on(c))
