"""What a course's pieces do: bar a segment, get pushed or knocked off, patrol, and be collected."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from ..text import Message
from .geometry import TOLERANCE, Line, Point, ahead, distance_to, gap_between, shifted, side_of
from .pieces import LASTS, MARGIN, NO_EFFECTS, Effects, Obstacle
from .values import ByColour
from .words import an_obstacle, worm_of

if TYPE_CHECKING:
    from .position import Position

SPEED_BONUS = 2  # segments, in the bidding game


class Solid(NamedTuple):
    """Something that an obstacle's edge has to keep `clear` of. `owner` is a worm's colour."""

    line: Line
    clear: float
    words: Message
    owner: str | None = None


def solids(position: Position, but: Obstacle) -> Iterator[Solid]:
    for player, worm in position.worms.items():
        words = worm_of(player)
        yield from (Solid((s, s), 0.5 + MARGIN, words, player) for s in worm)
    for post in (*position.finish, *position.table.start_posts):
        yield Solid((post, post), 0.5 + MARGIN, Message("a post"))
    yield Solid(position.finish, MARGIN, Message("the finish line"))
    for other in position.obstacles:
        if other is not but:
            yield Solid(other.ends, other.radius - TOLERANCE, an_obstacle(other.kind))


def on_table(position: Position, obstacle: Obstacle) -> bool:
    return min(map(position.table.room, obstacle.ends)) >= obstacle.radius - TOLERANCE


def in_its_way(position: Position, was: Obstacle, to: Obstacle) -> list[Solid]:
    """What lies in the sweep of an obstacle from one place to another."""
    (a, b), (c, d) = was.ends, to.ends
    sides = ((a, b), (b, d), (d, c), (c, a)) if a != b else ((a, c),)
    middle, span = was.middle, dist(a, b) / 2 + dist(a, c) + was.radius

    def swept(solid: Solid) -> bool:
        if distance_to(solid.line, middle) > span + solid.clear:
            return False
        turns = [side_of(side, solid.line[0]) for side in sides]
        inside = len(sides) > 1 and (min(turns) > 0 or max(turns) < 0)
        return inside or any(gap_between(s, solid.line) < was.radius + solid.clear for s in sides)

    return [solid for solid in solids(position, but=was) if swept(solid)]


def struck(position: Position, segment: Point) -> list[Obstacle]:
    return [each for each in position.obstacles if distance_to(each.ends, segment) < each.reach]


def cleared(position: Position, player: str, heading: int) -> tuple[Obstacle, ...] | None:
    """The obstacles once this worm's new head has made room, or None if it cannot."""
    head = position.worms[player][0]
    hit, effects = struck(position, head), position.effects.get(player, NO_EFFECTS)
    if not hit or effects.invincible:
        return tuple(each for each in position.obstacles if each not in hit)
    if not effects.push or len(hit) > 1:
        return None
    (was,), (dx, dy) = hit, ahead((0.0, 0.0), heading)
    # The last head was clear, so a slide of 1 is always enough.
    short, enough = 0.0, 1.0
    for _ in range(32):
        slide = (short + enough) / 2
        clear = (
            distance_to(shifted(was.ends, (dx * slide, dy * slide)), head) >= was.reach + TOLERANCE
        )
        short, enough = (short, slide) if clear else (slide, enough)
    pushed = Obstacle(shifted(was.ends, (dx * enough, dy * enough)), was.radius)
    there = tuple(pushed if each is was else each for each in position.obstacles)
    if on_table(position, pushed) and not in_its_way(
        replace(position, obstacles=there), pushed, pushed
    ):
        return there
    return None


def collected(position: Position, player: str) -> Position:
    """A segment uses up one of each effect, and then starts those that it touches."""
    head, steps_left = position.worms[player][0], position.steps_left
    effects = Effects(*(max(0, left - 1) for left in position.effects.get(player, NO_EFFECTS)))
    lying = []
    for power_up in position.power_ups:
        if dist(head, power_up.at) > 1 + TOLERANCE:
            lying.append(power_up)
        elif power_up.kind == "speed" and not position.run:
            steps_left += SPEED_BONUS
            effects = effects._replace(speed=steps_left)
        else:
            effects = effects._replace(**{power_up.kind: LASTS[power_up.kind]})
    every = {p: each for p, each in {**position.effects, player: effects}.items() if any(each)}
    return replace(position, power_ups=tuple(lying), effects=ByColour(every), steps_left=steps_left)


def patrolled(position: Position) -> tuple[Position, set[str]]:
    """Each patrol advances in turn, unless it has to wait. Also returns the worms waited for."""
    waited_for = set()
    for k, was in enumerate(position.obstacles):
        if was.patrol:
            to = was.advanced()
            in_the_way = in_its_way(position, was, to)
            waited_for |= {solid.owner for solid in in_the_way if solid.owner}
            if not in_the_way and on_table(position, to):
                every = (*position.obstacles[:k], to, *position.obstacles[k + 1 :])
                position = replace(position, obstacles=every)
    return position, waited_for
