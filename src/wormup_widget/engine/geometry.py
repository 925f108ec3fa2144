"""Points, lines and headings. One unit is a segment's diameter; x runs right and y runs up."""

import math

Point = tuple[float, float]
Line = tuple[Point, Point]

# Every bound includes its end, so "at least 1" has to accept 0.9999999999.
TOLERANCE = 1e-9


def _direction(heading: int) -> Point:
    x, y = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    # cos(90°) comes out as 6e-17, which would nudge a worm off its straight line.
    return (x, y) if heading % 90 else (float(round(x)), float(round(y)))


_DIRECTIONS = tuple(_direction(heading) for heading in range(360))


def ahead(point: Point, heading: int) -> Point:
    """The point one unit along a heading."""
    dx, dy = _DIRECTIONS[heading % 360]
    return point[0] + dx, point[1] + dy


def bearing(start: Point, end: Point) -> float:
    """The direction from one point to another, in degrees from -180 to 180."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def between(start: Point, end: Point, share: float) -> Point:
    """The point a share of the way from start to end."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def nearest_on(line: Line, point: Point) -> Point:
    """The nearest point of a line, whose two ends may be the same."""
    (ax, ay), (bx, by) = line
    dx, dy = bx - ax, by - ay
    along = (point[0] - ax) * dx + (point[1] - ay) * dy
    if along <= 0:
        return line[0]
    squared = dx * dx + dy * dy
    if along >= squared:
        return line[1]
    return ax + dx * along / squared, ay + dy * along / squared


def distance_to(line: Line, point: Point) -> float:
    return math.dist(nearest_on(line, point), point)


def shortened(line: Line, by: float) -> Line:
    """The line with `by` taken off each end."""
    a, b = line
    share = by / math.dist(a, b)
    return between(a, b, share), between(b, a, share)


def rotated(point: Point, about: Point, degrees: int) -> Point:
    """The point turned counter-clockwise about another."""
    cos, sin = _DIRECTIONS[degrees % 360]
    x, y = point[0] - about[0], point[1] - about[1]
    return about[0] + x * cos - y * sin, about[1] + x * sin + y * cos


def shifted(line: Line, by: Point) -> Line:
    (ax, ay), (bx, by_), (dx, dy) = *line, by
    return (ax + dx, ay + dy), (bx + dx, by_ + dy)


def side_of(line: Line, point: Point) -> float:
    """Above 0 to the left of a line, and below 0 to its right."""
    (ax, ay), (bx, by) = line
    return (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)


def gap_between(one: Line, other: Line) -> float:
    """The least distance between two lines, either of which may be a point."""
    pairs = (one, other), (other, one)
    if all(side_of(line, ends[0]) * side_of(line, ends[1]) < 0 for line, ends in pairs):
        return 0.0
    return min(distance_to(line, end) for line, ends in pairs for end in ends)
