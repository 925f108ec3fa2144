"""The pieces of an obstacle course: rocks, walls, their patrols, and power-ups."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..text import Message
from .errors import InvalidPosition
from .geometry import TOLERANCE, Line, Point, between, shifted
from .values import read_items, read_number, read_point
from .words import listing

MARGIN = 0.1 - TOLERANCE  # segments, posts and the finish line keep this clear of an obstacle
LASTS = {"speed": 10, "invincible": 7, "push": 10}  # segments


class Patrol(NamedTuple):
    """An obstacle's movement to and fro.

    The obstacle's middle stays on `track`, and is the distance `along` from its first end.
    """

    track: Line
    pace: float
    along: float = 0.0
    onward: bool = True


@dataclass(frozen=True)
class Obstacle:
    """Everything within `radius` of a line. Make one with `rock` or `wall`.

    With `patrol`, its middle goes to that point and back, by `pace` after each round or tick.

    >>> Obstacle.rock((10, 0), 1.5, patrol=(10, 4)).middle
    (10.0, 0.0)
    """

    ends: Line
    radius: float
    patrol: Patrol | None = None

    @classmethod
    def rock(
        cls,
        at: Sequence[float],
        radius: float = 1,
        *,
        patrol: Sequence[float] | None = None,
        pace: float = 0.5,
    ) -> Obstacle:
        at = _point(at, "A rock's place")
        return cls.wall(at, at, 2 * _size(radius, "A rock's radius", 0.2), patrol=patrol, pace=pace)

    @classmethod
    def wall(
        cls,
        start: Sequence[float],
        end: Sequence[float],
        thickness: float = 1,
        *,
        patrol: Sequence[float] | None = None,
        pace: float = 0.5,
    ) -> Obstacle:
        ends = _point(start, "An obstacle's place"), _point(end, "A wall's end")
        still = cls(ends, _size(thickness, "A wall's thickness", 0.4) / 2)
        if patrol is None:
            return still
        track = still.middle, _point(patrol, "A patrol's far end")
        if math.dist(*track) < 0.1:
            raise InvalidPosition(
                Message("A patrol needs somewhere to go: its far end is where it starts.")
            )
        return replace(still, patrol=Patrol(track, _size(pace, "A patrol's pace", 0.05)))

    @property
    def middle(self) -> Point:
        return between(*self.ends, 0.5)

    @property
    def kind(self) -> str:
        return "rock" if self.ends[0] == self.ends[1] else "wall"

    @property
    def reach(self) -> float:
        """How far from its line the centre of a segment or a post has to lie."""
        return self.radius + 0.5 + MARGIN

    def advanced(self) -> Obstacle:
        """Where its patrol goes next, if nothing is in the way. At an end it stops, and turns."""
        if not self.patrol:
            return self
        track, pace, along, onward = self.patrol
        length = math.dist(*track)
        along = min(length, along + pace) if onward else max(0.0, along - pace)
        onward = along < length - TOLERANCE if onward else along < TOLERANCE
        (x, y), (to_x, to_y) = self.middle, between(*track, along / length)
        moved = shifted(self.ends, (to_x - x, to_y - y))
        return Obstacle(moved, self.radius, Patrol(track, pace, along, onward))

    def to_dict(self) -> dict[str, Any]:
        patrol = {"patrol": self.patrol._asdict()} if self.patrol else {}
        return {"ends": self.ends, "radius": self.radius, **patrol}

    @classmethod
    def from_dict(cls, data: Any) -> Obstacle:
        try:
            (start, end), radius, more = data["ends"], data["radius"], {*data} - {"ends", "radius"}
            still = cls.wall(start, end, 2 * _size(radius, "An obstacle's radius", 0.2))
            if not more:
                return still
            track, pace, along, onward = Patrol(**data[more.pop() if len(more) == 1 else None])
            first, last = (_point(point, "A patrol's end") for point in track)
            length, along = math.dist(first, last), read_number(along, "along", InvalidPosition)
            if "patrol" in data and isinstance(onward, bool) and 0 <= along <= length >= 0.1:
                patrol = Patrol((first, last), _size(pace, "A patrol's pace", 0.05), along, onward)
                if math.dist(still.middle, between(first, last, along / length)) < 1e-6:
                    return replace(still, patrol=patrol)
        except InvalidPosition:
            raise
        except (KeyError, TypeError, ValueError):
            pass
        raise InvalidPosition(f"{data!r:.120} is not an obstacle, or is off its patrol's track.")


@dataclass(frozen=True)
class PowerUp:
    """A disc that a worm collects by touching it: "speed", "invincible" or "push".

    >>> PowerUp("Push", (9, 2))
    PowerUp(kind='push', at=(9.0, 2.0))
    """

    kind: str
    at: Point

    def __post_init__(self) -> None:
        if str(self.kind).lower() not in LASTS:
            kinds = listing(map(repr, LASTS), "or")
            raise InvalidPosition(f"A power-up is {kinds}, not {self.kind!r}.")
        vars(self).update(kind=self.kind.lower(), at=_point(self.at, "A power-up's place"))


class Effects(NamedTuple):
    """The segments for which each of a worm's power-ups still works."""

    speed: int = 0
    invincible: int = 0
    push: int = 0


NO_EFFECTS = Effects()


def read_pieces(value: object, kind: type[Any], what: str) -> tuple[Any, ...]:
    """Pieces, or the plain data that a file holds for them."""
    items = read_items(value, f"{what} must be a list", InvalidPosition)
    if len(items) > 200:
        raise InvalidPosition(f"A course has at most 200 {what}, not {len(items)}.")
    pieces = []
    for item in items:
        if kind is Obstacle and isinstance(item, Mapping):
            item = Obstacle.from_dict(item)
        elif kind is PowerUp and isinstance(item, list | tuple) and len(item) == 2:
            item = PowerUp(*item)
        if not isinstance(item, kind):
            like = "Obstacle.rock((9, 2))" if kind is Obstacle else "PowerUp('speed', (9, 2))"
            raise InvalidPosition(f"Each of {what} is like {like}, not {item!r}.")
        pieces.append(item)
    return tuple(pieces)


def _point(value: object, what: str) -> Point:
    point = read_point(value, what, InvalidPosition)
    if max(map(abs, point)) > 10_000:
        raise InvalidPosition(f"{what} is far off the table, at {point}.")
    return point


def _size(value: object, what: str, least: float) -> float:
    if not least <= (size := read_number(value, what, InvalidPosition)) <= 30:
        raise InvalidPosition(f"{what} must be from {least} to 30, not {value}.")
    return size
