"""Feedback for a wrong try, from a note that its author wrote on a line that goes the same way."""

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ...engine.actions import Bids, Pivot, Reverse, Step
from ...engine.geometry import Point
from ...engine.position import Position
from ...study.rounds import Played

# No hand repeats a swing or a route exactly.
SAME_SWING, SAME_ROUTE = 15, 1.5  # degrees, and segments between the heads


class RouteEnd(NamedTuple):
    """Where a move left the head."""

    head: Point


class WrongLine(NamedTuple):
    """A note, and the learner's choices up to it. The first `needed` include the wrong one."""

    choices: tuple[object, ...]
    needed: int
    note: str


def choices_in(start: Position, played: Played, you: Sequence[str]) -> list[object]:
    """The learner's own choices: bids, X's numbers, the ends of moves, and swings."""
    choices: list[object] = []
    before = start
    for action, after in played:
        if isinstance(action, Bids):
            choices.append([action.faces.get(me) for me in you])
        elif before.mover in you and not isinstance(action, Step | Reverse):
            choices.append(action)
        elif before.mover in you and (after.phase, after.mover) != ("move", before.mover):
            choices.append(RouteEnd(after.worms[before.turn][0]))
        before = after
    return choices


def wrong_line(choices: list[object], solution: list[object], note: str) -> WrongLine | None:
    """None if the learner's choices on this line are those of the solution."""
    shared = _count_alike(choices, solution)
    is_wrong = shared < min(len(choices), len(solution))
    return WrongLine(tuple(choices), shared + 1, note) if is_wrong else None


def feedback_for(choices: list[object], lines: Sequence[WrongLine]) -> str:
    """The note of the line that a try follows furthest, or the first of several such."""
    fitting = [line for line in lines if _has_the_mistake(choices, line)]
    best = max(fitting, key=lambda line: _count_alike(choices, line.choices), default=None)
    return best.note if best else ""


def _has_the_mistake(choices: list[object], line: WrongLine) -> bool:
    """The routes on the way to a mistake may differ."""
    pairs = list(zip(choices, line.choices[: line.needed], strict=False))
    if len(pairs) < line.needed or not _are_alike(*pairs[-1]):
        return False
    return all(isinstance(one, RouteEnd) or _are_alike(one, other) for one, other in pairs)


def _count_alike(ones: Sequence[object], others: Sequence[object]) -> int:
    return sum(takewhile(bool, map(_are_alike, ones, others)))


def _are_alike(one: object, other: object) -> bool:
    if isinstance(one, RouteEnd) and isinstance(other, RouteEnd):
        return math.dist(one.head, other.head) <= SAME_ROUTE
    if isinstance(one, Pivot) and isinstance(other, Pivot):
        apart = abs((one.degrees - other.degrees + 180) % 360 - 180)
        return one.hold == other.hold and apart <= SAME_SWING
    return one == other
