"""A worm's turn: laying segments, and what it may do when it is blocked."""

from __future__ import annotations

from dataclasses import replace
from math import dist
from typing import TYPE_CHECKING

from .bidding import end_move, won
from .errors import IllegalAction
from .fan import Disc, Fan, open_headings
from .geometry import Point, ahead
from .table import APART, CLEAR, INSIDE, Worm, touches
from .values import ByColour
from .words import name, segments, way

if TYPE_CHECKING:
    from .position import Position


def crawled(worm: Worm, heading: int) -> Worm:
    """Lift the last segment and lay it against the head. It is the new head."""
    return (ahead(worm[0], heading), *worm[:-1])


def in_the_way(position: Position, player: str) -> list[Disc]:
    """The pieces that stay put while a player moves: the other worms, and the posts."""
    rivals = (worm for other, worm in position.worms.items() if other != player)
    posts = (*position.finish, *position.table.start_posts)
    return [(s, APART) for worm in rivals for s in worm] + [(post, CLEAR) for post in posts]


def fan(position: Position, *, from_tail: bool = False) -> Fan:
    """The mover's legal headings. With none, it is blocked."""
    worm = position.worms[position.turn]
    discs = in_the_way(position, position.turn)
    return open_headings(worm[::-1] if from_tail else worm, discs, position.table)


def may_reverse(position: Position) -> bool:
    allowed = position.rules.reverse == "any" or not fan(position)
    return allowed and not position.just_reversed and bool(fan(position, from_tail=True))


def step(position: Position, heading: int) -> Position:
    mover = position.turn
    worm = crawled(position.worms[mover], heading)
    if fault := _fault(position, worm[0], worm[2:]):
        rule, why = fault
        raise IllegalAction(rule, f"{why} {_instead(position, heading)}")
    # As replace() would, in a fifth of the time: nearly every action is a step.
    moved = object.__new__(type(position))
    vars(moved).update(
        vars(position),
        worms=ByColour({**position.worms, mover: worm}),
        steps_left=position.steps_left - 1,
        just_reversed=False,
    )
    if touches(position.finish, worm[0]):
        return won(moved)
    return moved if moved.steps_left else end_move(moved)


def reverse(position: Position) -> Position:
    mover = position.turn
    if may_reverse(position):
        worms = ByColour({**position.worms, mover: position.worms[mover][::-1]})
        return replace(position, worms=worms, just_reversed=True)
    if position.just_reversed:
        why = f"{name(mover)} has just reversed."
    elif fan(position) and position.rules.reverse == "blocked":
        why = f"Only a blocked worm may reverse, and {name(mover)} is not blocked."
    else:
        why = f"{name(mover)}'s tail has no way out."
    instead = "Lay the next segment from the head." if fan(position) else "It has to pass."
    raise IllegalAction("blocked", f"{why} {instead}")


def give_up(position: Position) -> Position:
    """A blocked worm passes, and loses the segments that it had left."""
    if fan(position):
        left = f"{name(position.turn)} can still move, and must lay {segments(position.steps_left)}"
        raise IllegalAction("move", f"Only a blocked worm may stop short. {left}.")
    return end_move(position)


def _fault(position: Position, new: Point, body: Worm) -> tuple[str, str] | None:
    """The rule that a new segment would break, and how."""
    for other, worm in position.worms.items():
        if other != position.mover:
            for segment in worm:
                if dist(new, segment) < APART:
                    return "no-touch", f"That segment would touch {name(other)}'s worm."
    for segment in body:
        if dist(new, segment) < CLEAR:
            return "clear", f"That segment would land on {name(position.turn)}'s own worm."
    for post in (*position.finish, *position.table.start_posts):
        if dist(new, post) < CLEAR:
            return "clear", "That segment would hit a post."
    if position.table.room(new) < INSIDE:
        return "clear", "That segment would hang over the table's edge."
    return None


def _instead(position: Position, heading: int) -> str:
    mover = name(position.turn)
    if headings := fan(position):
        nearest = headings.nearest(heading)
        return f"{mover} must steer another way: the nearest is {nearest}°, {way(nearest)}."
    if may_reverse(position):
        return f"{mover} is blocked, and may reverse or pass."
    return f"{mover} is blocked at both ends, and has to pass."
