"""The conversion of a path drawn by hand into legal steps."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from .actions import Move
from .geometry import Point, between, distance_to, nearest_on
from .routing import Goal, fits
from .shorthand import Record

if TYPE_CHECKING:
    from .position import Position

SPACING = 0.2
MAGNET = 0.7  # a path that ends this near the finish line means to touch it


def follow(position: Position, path: Sequence[Point]) -> Record:
    """Crawl along a path, round whatever it cuts through. A path of one point is a click."""
    record, mover = Record(position), position.turn
    *way, end = _evenly(path)
    worm = position.worms[mover]
    # A drag may begin anywhere on the worm, and only counts once it leaves it.
    leaves = next((k for k, p in enumerate(way) if all(math.dist(p, s) > 0.9 for s in worm)), None)
    for point in [] if leaves is None else way[leaves:]:
        if not record.moving(mover):
            break
        head = record.position.worms[mover][0]
        if math.dist(head, point) >= 1 and fits(point, record.position, mover):
            record.play([Move(towards=point)])
    if distance_to(position.finish, end) <= MAGNET:
        end = nearest_on(Goal.line(position.finish).aim, end)
    if record.moving(mover):
        record.play([Move(towards=end)])
    return record


def _evenly(path: Sequence[Point]) -> Iterator[Point]:
    """The path with its gaps filled in, since a quick hand leaves few points."""
    yield path[0]
    for start, end in pairwise(path):
        count = min(math.ceil(math.dist(start, end) / SPACING), 500)
        yield from (between(start, end, k / count) for k in range(1, count + 1))
