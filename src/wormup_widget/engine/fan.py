"""The fan: which of the 360 headings are open to a worm's next segment."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .geometry import Point, ahead, bearing, distance_to, nearest_on
from .pieces import Obstacle
from .table import CLEAR, INSIDE, Table, Worm

Disc = tuple[Point, float]
"""A piece's centre, and how far from it a new segment has to lie."""

_ALL = (1 << 360) - 1


@dataclass(frozen=True, slots=True)
class Fan:
    """A set of whole degrees. It is kept as one bit each, because the router makes thousands."""

    bits: int

    @classmethod
    def of(cls, headings: Iterable[int]) -> "Fan":
        return cls(sum(1 << heading for heading in headings))

    def __bool__(self) -> bool:
        return self.bits != 0

    def __contains__(self, heading: int) -> bool:
        return bool(self.bits >> heading % 360 & 1)

    def __iter__(self) -> Iterator[int]:
        for first, last in self.arcs():
            yield from range(first, last + 1)

    def every(self, step: int, first: int) -> list[int]:
        """The open headings among those that are evenly spaced from this one."""
        bits = self.bits
        return [h % 360 for h in range(first, first + 360, step) if bits >> h % 360 & 1]

    def arcs(self) -> list[tuple[int, int]]:
        """The first and last degree of each unbroken arc, from 0 up to 359."""
        changes, at = self.bits ^ self.bits << 1, []
        while changes:
            at.append((changes & -changes).bit_length() - 1)
            changes &= changes - 1
        return [(first, after - 1) for first, after in zip(at[::2], at[1::2], strict=True)]

    def nearest(self, heading: int) -> int:
        """The open heading closest to this one. The fan must not be empty."""
        if heading in self:
            return heading % 360
        ends = (end for arc in self.arcs() for end in arc)
        return min(ends, key=lambda end: abs((end - heading + 180) % 360 - 180))


def open_headings(
    worm: Worm, discs: Sequence[Disc], table: Table, obstacles: Sequence[Obstacle] = ()
) -> Fan:
    """The headings that keep clear of discs and obstacles, the worm itself and the table's edge."""
    head, bits = worm[0], _ALL
    # The tail is in the player's hand by now, so it is not in the way.
    for centre, gap in (*discs, *((segment, CLEAR) for segment in worm[1:-1])):
        if math.dist(head, centre) < 1 + gap:
            bits &= ~_barred(head, centre, gap)
    for obstacle in obstacles:
        if distance_to(obstacle.ends, head) < 1 + obstacle.reach:
            bits &= ~_barred_by(head, obstacle)
    if table.room(head) < 1 + INSIDE:
        bits = Fan.of(h for h in Fan(bits) if table.room(ahead(head, h)) >= INSIDE).bits
    return Fan(bits)


def _barred(head: Point, centre: Point, gap: float) -> int:
    """The arc of headings that would land too near one disc, by the law of cosines."""
    distance = math.dist(head, centre)
    half = math.degrees(math.acos(min(1, (1 + distance**2 - gap**2) / (2 * distance))))
    middle = bearing(head, centre)
    first, last = round(middle - half), round(middle + half)
    # Its ends are settled by measuring, as a step is, so that rounding cannot make them disagree.
    if math.dist(ahead(head, first), centre) >= gap:
        first += 1
    if math.dist(ahead(head, last), centre) >= gap:
        last -= 1
    return _arc(first, last)


def _barred_by(head: Point, obstacle: Obstacle) -> int:
    """The arc that would land on an obstacle. It lies round the way to its nearest point."""

    def barred(heading: int) -> bool:
        return distance_to(obstacle.ends, ahead(head, heading)) < obstacle.reach

    def end(way: int) -> int:
        inside, outside = 0, 91
        while outside - inside > 1:
            turn = (inside + outside) // 2
            inside, outside = (turn, outside) if barred(middle + way * turn) else (inside, turn)
        return middle + way * inside

    middle = round(bearing(head, nearest_on(obstacle.ends, head)))
    return _arc(end(-1), end(1)) if barred(middle) else 0


def _arc(first: int, last: int) -> int:
    if last < first:
        return 0
    arc = ((1 << last - first + 1) - 1) << first % 360
    return arc & _ALL | arc >> 360
