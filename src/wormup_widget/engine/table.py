"""The measures of the pieces, and the table that they lie on."""

import math
from dataclasses import dataclass
from functools import cached_property

from .geometry import TOLERANCE, Line, Point, distance_to, shortened

Worm = tuple[Point, ...]
"""The centres of a worm's segments, head first."""

SEGMENTS = 7

# Distances between centres, each with the tolerance that makes it include its end.
CLEAR = 1 - TOLERANCE  # at least this from one's own segments, and from posts
APART = 1.1 - TOLERANCE  # at least this from another worm
INSIDE = 0.5 - TOLERANCE  # at least this inside the table's edge
TOUCH = 0.5 + TOLERANCE  # at most this from the line, to win
LINE_CLEAR = 0.6 - TOLERANCE  # a swung line lands at least this from every piece

# A segment cannot touch the line this close to its ends, because the posts are in the way.
POST_SHADOW = 0.866


@dataclass(frozen=True)
class Table:
    """What play never moves: the start posts and the edges."""

    length: float
    start_posts: Line

    @cached_property
    def edges(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        return -12.0, -18.0, self.length + 20, 18.0

    def room(self, point: Point) -> float:
        """How far inside the nearest edge a point is."""
        left, bottom, right, top = self.edges
        x, y = point
        return min(x - left, right - x, y - bottom, top - y)


def touches(finish: Line, segment: Point) -> bool:
    return distance_to(finish, segment) <= TOUCH


def segments_to_go(finish: Line, head: Point) -> int:
    """The fewest segments that could reach the line, with nothing in the way."""
    return max(1, math.ceil(distance_to(shortened(finish, POST_SHADOW), head) - TOUCH))
