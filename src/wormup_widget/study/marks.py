"""Marks drawn on the table. Each is fixed to a point, a worm's head, or a finish post."""

from dataclasses import dataclass

from ..engine.geometry import Point
from ..engine.pivoting import POSTS
from ..engine.position import Position
from ..engine.values import read_colour, read_point, read_text

Anchor = str | Point
"""A point, a colour for that worm's head, or "A" or "B"."""

FURTHEST = 10_000


def _read_anchor(value: object) -> Anchor:
    if isinstance(value, str):
        return value.upper() if value.upper() in POSTS else read_colour(value, ValueError)
    point = read_point(value, "A mark's place", ValueError)
    if max(map(abs, point)) > FURTHEST:
        raise ValueError(f"{point} is too far off the table for a mark.")
    return point


def locate(anchor: Anchor, position: Position) -> Point:
    if not isinstance(anchor, str):
        return anchor
    if anchor in POSTS:
        return position.finish[POSTS.index(anchor)]
    return position.worms[read_colour(anchor, ValueError, position.players)][0]


@dataclass(frozen=True)
class Arrow:
    """An arrow between two places.

    >>> Arrow("Red", (20, 2))
    Arrow(start='red', end=(20.0, 2.0))
    """

    start: Anchor
    end: Anchor

    def __post_init__(self) -> None:
        vars(self).update(start=_read_anchor(self.start), end=_read_anchor(self.end))

    @property
    def anchors(self) -> tuple[Anchor, ...]:
        return self.start, self.end


@dataclass(frozen=True)
class Ring:
    """A ring round a place.

    >>> Ring("a")
    Ring(at='A')
    """

    at: Anchor

    def __post_init__(self) -> None:
        vars(self).update(at=_read_anchor(self.at))

    @property
    def anchors(self) -> tuple[Anchor, ...]:
        return (self.at,)


@dataclass(frozen=True)
class Label:
    """A few words at a place.

    >>> Label((9, 4), "the gap")
    Label(at=(9.0, 4.0), text='the gap')
    """

    at: Anchor
    text: str

    def __post_init__(self) -> None:
        vars(self).update(
            at=_read_anchor(self.at), text=read_text(self.text, "A label", ValueError)
        )

    @property
    def anchors(self) -> tuple[Anchor, ...]:
        return (self.at,)


Mark = Arrow | Ring | Label
