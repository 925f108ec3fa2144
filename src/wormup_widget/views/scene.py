"""A position as plain data that a painter can draw without knowing any rule."""

import math
from collections.abc import Iterable
from typing import Any

from ..engine.geometry import Point
from ..engine.position import Position

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


def drawn(points: Iterable[Point]) -> list[Point]:
    """Points to a thousandth, which is finer than any screen and a third the size to send."""
    return [(round(x, 3), round(y, 3)) for x, y in points]


def scene(position: Position, *, close_up: bool = False) -> dict[str, Any]:
    """With `close_up`, the action is the part that the mover needs, and not the whole race."""
    pieces = [*position.finish, *(s for worm in position.worms.values() for s in worm)]
    if position.round == 1 and min(x for x, _ in pieces) < 0:
        pieces += position.table.start_posts
    everything = _around(pieces, 1.2)
    return {
        "worms": {player: drawn(worm) for player, worm in position.worms.items()},
        "finish": drawn(position.finish),
        "start": position.table.start_posts,
        "edges": position.table.edges,
        "everything": everything,
        "action": (close_up and _action(position)) or everything,
    }


def _action(position: Position) -> Box | None:
    """The part of the table that the mover has to see, however small the view is."""
    if position.phase == "pivot":
        return _around(position.finish, math.dist(*position.finish) + 0.7)
    if position.phase == "move":
        worm = position.worms[position.turn]
        (x, y), reach = worm[0], max(position.rules.numbers) + 0.7
        corners = [(x - reach / 2, y - reach / 2), (x + reach, y + reach / 2)]
        if position.finish[0][0] < x:
            corners.append((x - reach, y))
        return _around([*worm, *corners], 0.8)
    return None


def _around(points: Iterable[Point], margin: float) -> Box:
    xs, ys = zip(*drawn(points), strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
