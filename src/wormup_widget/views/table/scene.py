"""A position as plain data that a painter can draw without knowing any rule.

The live table and the still picture are its two painters.
"""

import math
from collections.abc import Iterable
from typing import cast

from ...engine.actions import Pivot, Reverse, SetUp, Step, Tick
from ...engine.geometry import Line, Point, between
from ...engine.pieces import Obstacle
from ...engine.position import Position
from ...study.marks import Arrow, Label, Mark, locate
from ...study.node import Node
from ...study.notes import Marks
from ...text import Translator
from . import shapes
from .palette import OBSTACLES, POWER_UPS
from .shapes import Box, Post

LONGEST_TRAIL = 60  # actions; a longer jump is shown at once
NEAR_LINE = 2.2  # longest moves


def round_points(points: Iterable[Point]) -> list[Point]:
    """Points to a thousandth, which is finer than any screen and a third the size to send."""
    return [(round(x, 3), round(y, 3)) for x, y in points]


def build_scene(
    position: Position,
    marks: Marks = (),
    ghosts: Position | None = None,
    *,
    close_up: bool = False,
    room: Box | None = None,
) -> shapes.Scene:
    """With `close_up`, the action is the part that the mover needs, and not the whole race.

    `room` is the part of the table to show, in place of the part that the pieces are on.
    """
    drawings = [_mark_shape(mark, position) for mark in marks]
    everything = room or view_box_for(position, marks, ghosts)
    movable = _movable_pieces(position)
    return shapes.Scene(
        worms=movable.worms,
        finish=movable.finish,
        obstacles=movable.obstacles,
        ghosts=_movable_pieces(ghosts) if ghosts else None,
        start=position.table.start_posts,
        edges=position.table.edges,
        marks=drawings,
        power_ups=[
            shapes.PowerUpShape(p.at, p.kind, POWER_UPS[p.kind]) for p in position.power_ups
        ],
        effects=[
            shapes.Effect(player, kind, left, POWER_UPS[kind])
            for player, effects in position.effects.items()
            for kind, left in effects._asdict().items()
            if left
        ],
        everything=everything,
        worms_near=everything if room or position.run else _near_box(position, marks, ghosts),
        action=(close_up and _close_up_box(position)) or everything,
    )


def translate_marks(marks: Marks, say: Translator) -> Marks:
    return tuple(Label(m.at, say(m.text)) if isinstance(m, Label) else m for m in marks)


def view_box_for(position: Position, marks: Marks = (), ghosts: Position | None = None) -> Box:
    """The part of the table that holds everything worth seeing."""
    pieces = _piece_points(position)
    if position.round == 1 and min(x for x, _ in pieces) < 0:
        pieces += position.table.start_posts
    pieces += course_points(position)
    if position.run:  # the view holds still while the worms run
        pieces.append((-8, 0))
    pieces += [point for mark in marks for point in _mark_shape(mark, position).points]
    return bounding_box(pieces + (_piece_points(ghosts) if ghosts else []), 1.2)


def build_trail(shown: Node, node: Node) -> shapes.Trail:
    """Each lift of a piece between two nodes, if one follows from the other."""
    beats: list[shapes.Beat] = []
    while node.parent and 0 < node.depth - shown.depth <= LONGEST_TRAIL:
        mover, after = node.parent.position.mover, node.position
        patrolled = after.obstacles != node.parent.position.obstacles
        if isinstance(node.action, Tick) or (patrolled and not isinstance(node.action, SetUp)):
            movable = _movable_pieces(after)
            beats.append(shapes.GlideBeat(movable.worms, movable.finish, movable.obstacles))
        if mover and isinstance(node.action, Step | Reverse):
            kind = shapes.StepBeat if isinstance(node.action, Step) else shapes.ReverseBeat
            beats.append(kind(mover, round_points(after.worms[mover])))
        elif isinstance(node.action, Pivot):
            beats.append(shapes.SwingBeat(cast(Post, node.action.hold), node.action.degrees))
        node = node.parent
    return shapes.Trail(shown.id, beats[::-1]) if node is shown else shapes.Trail(None, [])


def _piece_points(position: Position) -> list[Point]:
    return [*position.finish, *(s for worm in position.worms.values() for s in worm)]


def _round_line(line: Line) -> Line:
    start, end = round_points(line)
    return start, end


def _movable_pieces(position: Position) -> shapes.Pieces:
    worms = {player: round_points(worm) for player, worm in position.worms.items()}
    obstacles = [_obstacle_shape(each) for each in position.obstacles]
    return shapes.Pieces(worms, _round_line(position.finish), obstacles)


def course_points(position: Position) -> list[Point]:
    """What of a course has to be in view. A wall may reach the table's edge."""
    lines = [each.patrol.track if each.patrol else each.ends for each in position.obstacles]
    points = [*(end for line in lines for end in line), *(each.at for each in position.power_ups)]
    return [(x, y if abs(y) < 15 else math.copysign(7, y)) for x, y in points]


def _obstacle_shape(obstacle: Obstacle) -> shapes.ObstacleShape:
    patrol = obstacle.patrol
    return shapes.ObstacleShape(
        ends=_round_line(obstacle.ends),
        radius=obstacle.radius,
        look=OBSTACLES[obstacle.kind],
        track=_round_line(patrol.track) if patrol else None,
        next=_round_line(obstacle.advanced().ends) if patrol else None,
    )


def _mark_shape(mark: Mark, position: Position) -> shapes.Mark:
    """A mark that is fixed to a piece stands off it, so as not to hide it."""
    points = [locate(anchor, position) for anchor in mark.anchors]
    gaps = [0.7 if isinstance(anchor, str) else 0 for anchor in mark.anchors]
    if isinstance(mark, Arrow) and (length := math.dist(*points)) > 1.5:
        start, end = points
        points = [between(start, end, gaps[0] / length), between(end, start, gaps[1] / length)]
    if isinstance(mark, Label):
        beside = [_place_label(points[0], mark.text, position)] if gaps[0] else []
        return shapes.Mark("label", round_points([*beside, *points]), mark.text)
    return shapes.Mark("arrow" if isinstance(mark, Arrow) else "ring", round_points(points))


def _place_label(piece: Point, text: str, position: Position) -> Point:
    """Above the piece, unless the words would seem to belong to another."""
    (x, y), half = piece, 0.22 * min(len(text), 20)
    others = [each for each in _piece_points(position) if math.dist(each, piece) > 1.01]
    spots = (x, y + 1.2), (x, y - 1.2), (x + 1 + half, y)
    clear = (spot for spot in spots if all(math.dist(spot, other) > 1.3 for other in others))
    return next(clear, spots[0])


def _near_box(position: Position, marks: Marks, ghosts: Position | None) -> Box:
    """The worms and where they go next, which is the finish line once that is near."""
    points = [point for mark in marks for point in _mark_shape(mark, position).points]
    reach = max(position.rules.numbers)
    for table in filter(None, [position, ghosts]):
        points += [segment for worm in table.worms.values() for segment in worm]
        goal = between(*table.finish, 0.5)
        heads = [worm[0] for worm in table.worms.values()]
        if min(math.dist(head, goal) for head in heads) <= NEAR_LINE * reach:
            points += table.finish
        else:
            points += [between(head, goal, reach / math.dist(head, goal)) for head in heads]
    return bounding_box(points, 1.2)


def _close_up_box(position: Position) -> Box | None:
    """The part of the table that the mover has to see, however small the view is."""
    if position.phase == "pivot":
        return bounding_box(position.finish, math.dist(*position.finish) + 0.7)
    if position.phase == "move":
        worm = position.worms[position.turn]
        (x, y), reach = worm[0], max(position.rules.numbers) + 0.7
        corners = [(x - reach / 2, y - reach / 2), (x + reach, y + reach / 2)]
        if position.finish[0][0] < x:
            corners.append((x - reach, y))
        return bounding_box([*worm, *corners], 0.8)
    return None


def bounding_box(points: Iterable[Point], margin: float) -> Box:
    xs, ys = zip(*points, strict=True)
    low, high = round_points(
        [(min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin)]
    )
    return *low, *high
