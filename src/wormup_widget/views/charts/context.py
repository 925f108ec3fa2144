"""The inputs of a plot: a line of play, a moment in it, and their places on the x axis."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from ...analysis.solver.forecast import Forecast
from ...analysis.solver.landings import Landings, estimate_landings
from ...analysis.solver.solution import chances_at
from ...engine.position import Position
from ...reviews.review import Review
from ...study.lines import Line, end_of_round
from ...study.node import Node
from ...text import ENGLISH, Translator

Sources = dict[str, dict[str, list[Any]]]
"""Tables of columns, by name. None stands for a gap."""


class PlotContext(NamedTuple):
    """A line of play and a moment in it. `chances` and `landings` give None until they are known.

    The plots that are named in `hidden` are left out. With `only`, that one takes the place of all.
    """

    line: Line
    node: Node
    other: Line | None = None
    chances: Callable[[Position], Forecast | None] = chances_at
    say: Translator = ENGLISH
    review: Review | None = None  # while one is open, its plot takes the place of the others
    landings: Callable[[Position], Landings | None] = estimate_landings
    hidden: Collection[str] = ()
    only: str = ""

    @classmethod
    def through(cls, node: Node, say: Translator = ENGLISH) -> "PlotContext":
        return cls([*node.line()[:-1], *node.onward()], node, say=say)


def first_round(line: Line) -> int:
    """Where the start lies on a plot: the number of rounds that had been bid before it."""
    start = line[0].position
    return start.round - (start.phase in ("bid", "tick"))


def round_ends(line: Line) -> dict[int, Position]:
    """The start, and the end of each round or as far as it has got, by their place on a plot."""
    first, rounds = first_round(line), range(line[-1].reveals + 1)
    return {first + reveals: end_of_round(line, reveals).position for reveals in rounds}


def plot_x_of(line: Line, node: Node) -> float:
    """Where a node of the line lies on a plot."""
    mid_round = node.reveals and node.position.phase not in ("bid", "tick", "over")
    return first_round(line) + node.reveals - (0.5 if mid_round else 0)
