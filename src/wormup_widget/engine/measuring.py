"""A tape measure for the table: how far apart two things are, and whether a worm fits between."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from .geometry import Line, Point, ahead, bearing, between, distance_to, nearest_on, side_of
from .table import APART, CLEAR, INSIDE

if TYPE_CHECKING:
    from .position import Position

SNAP = 0.4  # an end of the tape that is this near a piece is hooked on to it
LEAD = 3  # segments that a worm needs on each side, to have passed through a gap
_SLANTS = (0, *(way * degrees for degrees in range(5, 31, 5) for way in (1, -1)))
_TURNS = (0, *(way * degrees for degrees in range(10, 61, 10) for way in (1, -1)))


class Shape(NamedTuple):
    """All that is within `radius` of a line. A segment's centre has to stay `reach` from it."""

    line: Line
    radius: float
    reach: float


Piece = list[Shape]


class Measurement(NamedTuple):
    """A tape, from edge to edge. It `is_gap` if it spans bare table between two solid things.

    `way` is then where a worm could lay its segments to get through, or is empty if it cannot.
    The way `is_tight` if it needs two segments to straddle a gap that has no room for one.
    """

    tape: Line
    is_gap: bool = False
    way: tuple[Point, ...] = ()
    is_tight: bool = False


def measure(position: Position, ends: Line) -> Measurement:
    """Between two pieces, the tape goes to the narrowest place."""
    solids = _solid_pieces(position)
    pieces = [*solids, [Shape(position.finish, 0, 0)]]
    first, second = (_piece_at(end, pieces) for end in ends)
    if first == second:
        return Measurement(ends)
    one, other, (a, b) = min(
        (
            (one, other, cores)
            for one, other in product(first, second)
            for cores in _spans(one.line, other.line, ends)
        ),
        # Where two pieces run side by side, the tape stays near where it was laid.
        key=lambda span: (round(dist(*span[2]), 6), sum(map(dist, span[2], ends))),
    )
    is_gap, apart = first in solids and second in solids, dist(a, b)
    if apart <= one.radius + other.radius:
        touching = between(a, b, one.radius / (one.radius + other.radius or 1))
        return Measurement((touching, touching), is_gap)
    tape = between(a, b, one.radius / apart), between(b, a, other.radius / apart)
    others = (shape for piece in solids if piece not in (first, second) for shape in piece)
    if not is_gap or any(_lies_across(shape, tape) for shape in others):
        return Measurement(tape)
    way = _way_through((a, b), one, other, [shape for piece in solids for shape in piece])
    return Measurement(tape, True, way, bool(way) and apart < one.reach + other.reach)


def _solid_pieces(position: Position) -> list[Piece]:
    left, bottom, right, top = position.table.edges
    corners = (left, bottom), (right, bottom), (right, top), (left, top)
    posts = *position.finish, *position.table.start_posts
    return [
        *([Shape((at, at), 0.5, APART) for at in worm] for worm in position.worms.values()),
        *([Shape((at, at), 0.5, CLEAR)] for at in posts),
        *([Shape(each.ends, each.radius, each.reach)] for each in position.obstacles),
        *([Shape((corners[k - 1], corners[k]), 0, INSIDE)] for k in range(4)),
    ]


def _piece_at(point: Point, pieces: list[Piece]) -> Piece:
    """The piece under a point, or else that bare point."""

    def away(piece: Piece) -> float:
        return min(distance_to(shape.line, point) - shape.radius for shape in piece)

    nearest = min(pieces, key=away)
    return nearest if away(nearest) <= SNAP else [Shape((point, point), 0, 0)]


def _spans(one: Line, other: Line, near: Line) -> Iterator[Line]:
    """Lines from one to the other, among which is the shortest."""
    if all(side_of(x, y[0]) * side_of(x, y[1]) < 0 for x, y in ((one, other), (other, one))):
        before, after = (side_of(other, end) for end in one)
        crossing = between(*one, before / (before - after))
        yield crossing, crossing
    yield from ((end, nearest_on(other, end)) for end in (*one, nearest_on(one, near[0])))
    yield from ((nearest_on(one, end), end) for end in other)


def _lies_across(shape: Shape, tape: Line) -> bool:
    return min(dist(*span) for span in _spans(shape.line, tape, tape)) < shape.radius


def _way_through(gap: Line, one: Shape, other: Shape, shapes: list[Shape]) -> tuple[Point, ...]:
    """A chain of segments that crosses a gap, if the search finds one."""
    apart, across = dist(*gap), round(bearing(*gap)) + 90

    # The best place to cross is where the two pieces' reaches meet, or graze.
    meeting = (apart**2 + one.reach**2 - other.reach**2) / (2 * apart)
    steps = max(20, min(100, round(10 * apart)))
    evenly = sorted((apart * k / steps for k in range(1, steps)), key=lambda d: abs(d - meeting))
    for offset in (meeting, one.reach + 1e-6, apart - other.reach - 1e-6, *evenly):
        if not one.radius < offset < apart - other.radius:
            continue
        middle = between(*gap, offset / apart)
        near = [each for each in shapes if distance_to(each.line, middle) < each.reach + LEAD + 1]
        near.sort(key=lambda each: distance_to(each.line, middle) - each.reach)
        for slant, share in product(_SLANTS, (0.5, 0.3, 0.7, 0.1, 0.9)):
            heading = across + slant
            behind = between(middle, ahead(middle, heading), -share)
            front = ahead(behind, heading)
            if _is_free(behind, near) and _is_free(front, near):
                out = _lead_away([front], heading, heading, near)
                back = out and _lead_away([behind], heading + 180, heading + 180, near)
                if back:
                    return (*reversed(out), *back)
    return ()


def _is_free(spot: Point, shapes: list[Shape]) -> bool:
    return all(distance_to(shape.line, spot) >= shape.reach for shape in shapes)


def _lead_away(chain: list[Point], heading: int, outward: int, shapes: list[Shape]) -> list[Point]:
    """The chain carried on to `LEAD` segments, never turning back, or nothing if it cannot be."""
    if len(chain) == LEAD:
        return chain
    for turn in _TURNS:
        spot = ahead(chain[-1], heading + turn)
        onward = abs(heading + turn - outward) <= 90 and _is_free(spot, shapes)
        if onward and (whole := _lead_away([*chain, spot], heading + turn, outward, shapes)):
            return whole
    return []
