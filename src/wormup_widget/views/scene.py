"""A position as plain data that a painter can draw without knowing any rule."""

import math
from collections.abc import Iterable
from typing import Any

from ..engine.actions import Pivot, Reverse, SetUp, Step, Tick
from ..engine.geometry import Point, between
from ..engine.pieces import Obstacle
from ..engine.position import Position
from ..study.marks import Arrow, Label, Mark, locate
from ..study.node import Node
from .palette import OBSTACLES, POWER_UPS

LONGEST_TRAIL = 60  # actions; a longer jump is shown at once

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


def drawn(points: Iterable[Point]) -> list[Point]:
    """Points to a thousandth, which is finer than any screen and a third the size to send."""
    return [(round(x, 3), round(y, 3)) for x, y in points]


def scene(
    position: Position,
    marks: Iterable[Mark] = (),
    ghosts: Position | None = None,
    *,
    close_up: bool = False,
) -> dict[str, Any]:
    """With `close_up`, the action is the part that the mover needs, and not the whole race."""
    pieces = _pieces(position)
    if position.round == 1 and min(x for x, _ in pieces) < 0:
        pieces += position.table.start_posts
    pieces += course_points(position)
    if position.run:  # the view holds still while the worms run
        pieces.append((-8, 0))
    drawings = [_mark(mark, position) for mark in marks]
    pieces += [point for drawing in drawings for point in drawing["points"]]
    if ghosts:
        pieces += _pieces(ghosts)
    everything = around(pieces, 1.2)
    return {
        **_movable(position),
        "ghosts": ghosts and _movable(ghosts),
        "start": position.table.start_posts,
        "edges": position.table.edges,
        "marks": drawings,
        "powerUps": [
            {"at": p.at, "kind": p.kind, "look": POWER_UPS[p.kind]} for p in position.power_ups
        ],
        "effects": [
            {"colour": player, "kind": kind, "left": left, "look": POWER_UPS[kind]}
            for player, effects in position.effects.items()
            for kind, left in effects._asdict().items()
            if left
        ],
        "everything": everything,
        "action": (close_up and _action(position)) or everything,
    }


def trail(shown: Node, node: Node) -> dict[str, Any]:
    """Each lift of a piece between two nodes, if one follows from the other."""
    beats: list[dict[str, Any]] = []
    while node.parent and 0 < node.depth - shown.depth <= LONGEST_TRAIL:
        mover, after = node.parent.position.mover, node.position
        patrolled = after.obstacles != node.parent.position.obstacles
        if isinstance(node.action, Tick) or (patrolled and not isinstance(node.action, SetUp)):
            beats.append({"kind": "glide", **_movable(after)})
        if mover and isinstance(node.action, Step | Reverse):
            kind = "step" if isinstance(node.action, Step) else "reverse"
            beats.append({"kind": kind, "colour": mover, "worm": drawn(after.worms[mover])})
        elif isinstance(node.action, Pivot):
            beats.append(
                {"kind": "swing", "hold": node.action.hold, "degrees": node.action.degrees}
            )
        node = node.parent
    return (
        {"from": shown.id, "beats": beats[::-1]} if node is shown else {"from": None, "beats": []}
    )


def _pieces(position: Position) -> list[Point]:
    return [*position.finish, *(s for worm in position.worms.values() for s in worm)]


def _movable(position: Position) -> dict[str, Any]:
    worms = {player: drawn(worm) for player, worm in position.worms.items()}
    obstacles = [_obstacle(each) for each in position.obstacles]
    return {"worms": worms, "finish": drawn(position.finish), "obstacles": obstacles}


def course_points(position: Position) -> list[Point]:
    """What of a course has to be in view. A wall may run off to the table's edge."""
    lines = [each.patrol.track if each.patrol else each.ends for each in position.obstacles]
    points = [*(end for line in lines for end in line), *(each.at for each in position.power_ups)]
    return [(x, y if abs(y) < 15 else math.copysign(7, y)) for x, y in points]


def _obstacle(obstacle: Obstacle) -> dict[str, Any]:
    data = {
        "ends": drawn(obstacle.ends),
        "radius": obstacle.radius,
        "look": OBSTACLES[obstacle.kind],
    }
    if obstacle.patrol:
        data |= {"track": drawn(obstacle.patrol.track), "next": drawn(obstacle.advanced().ends)}
    return data


def _mark(mark: Mark, position: Position) -> dict[str, Any]:
    """A mark that is fixed to a piece stands off it, so as not to hide it."""
    points = [locate(anchor, position) for anchor in mark.anchors]
    gaps = [0.7 if isinstance(anchor, str) else 0 for anchor in mark.anchors]
    if isinstance(mark, Arrow) and (length := math.dist(*points)) > 1.5:
        start, end = points
        points = [between(start, end, gaps[0] / length), between(end, start, gaps[1] / length)]
    if isinstance(mark, Label):
        at = _beside(points[0], mark.text, position) if gaps[0] else points[0]
        return {"kind": "label", "points": drawn([at]), "text": mark.text}
    return {"kind": type(mark).__name__.lower(), "points": drawn(points)}


def _beside(piece: Point, text: str, position: Position) -> Point:
    """Above the piece, unless the words would seem to belong to another."""
    (x, y), half = piece, 0.22 * min(len(text), 20)
    others = [each for each in _pieces(position) if math.dist(each, piece) > 1.01]
    spots = (x, y + 1.2), (x, y - 1.2), (x + 1 + half, y)
    clear = (spot for spot in spots if all(math.dist(spot, other) > 1.3 for other in others))
    return next(clear, spots[0])


def _action(position: Position) -> Box | None:
    """The part of the table that the mover has to see, however small the view is."""
    if position.phase == "pivot":
        return around(position.finish, math.dist(*position.finish) + 0.7)
    if position.phase == "move":
        worm = position.worms[position.turn]
        (x, y), reach = worm[0], max(position.rules.numbers) + 0.7
        corners = [(x - reach / 2, y - reach / 2), (x + reach, y + reach / 2)]
        if position.finish[0][0] < x:
            corners.append((x - reach, y))
        return around([*worm, *corners], 0.8)
    return None


def around(points: Iterable[Point], margin: float) -> Box:
    xs, ys = zip(*points, strict=True)
    low, high = drawn([(min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin)])
    return *low, *high
