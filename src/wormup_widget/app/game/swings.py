"""Where the finish line could land, in a form that lets a page follow a drag with no kernel."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby

from ...engine import pivoting
from ...engine.position import Position
from ..protocol.prompts import ByDegree, Swing, Swings


def by_degree(degrees: Iterable[int], figures: Callable[[int], list[int]]) -> ByDegree:
    return [(next(alike), these) for these, alike in groupby(degrees, figures)]


@lru_cache(maxsize=4)  # each viewer is sent them, and each repaint sends them again
def swings(position: Position) -> Swings:
    def about(hold: str) -> Swing:
        to_go = by_degree(range(360), lambda d: [*pivoting.to_go_after(position, hold, d).values()])
        return Swing(pivoting.legal_swings(position, hold).arcs(), to_go)

    return {"A": about("A"), "B": about("B")}
