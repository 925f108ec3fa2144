"""A worm's turn: laying segments, and what it may do when it is blocked."""

from __future__ import annotations

from dataclasses import replace
from math import dist
from typing import TYPE_CHECKING

from .bidding import end_move, won
from .errors import IllegalAction
from .fan import Disc, Fan, open_headings
from .geometry import Point, ahead
from .obstacles import cleared, collected, struck
from .table import APART, CLEAR, INSIDE, Worm, touches
from .values import ByColour
from .wayfinding import can_force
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


def fan(position: Position, player: str | None = None, *, from_tail: bool = False) -> Fan:
    """A worm's legal headings, the mover's unless another is named. With none, it is blocked."""
    player = player or position.turn
    worm = position.worms[player][:: -1 if from_tail else 1]
    discs = in_the_way(position, player)
    plain = open_headings(worm, discs, position.table, position.obstacles)
    if not (position.effects and can_force(position, player)):
        return plain

    def gives_way(heading: int) -> bool:
        worms = ByColour({**position.worms, player: crawled(worm, heading)})
        return cleared(replace(position, worms=worms), player, heading) is not None

    return Fan.of(
        h for h in open_headings(worm, discs, position.table) if h in plain or gives_way(h)
    )


def may_reverse(position: Position) -> bool:
    allowed = position.rules.reverse == "any" or not fan(position)
    return allowed and not position.just_reversed and bool(fan(position, from_tail=True))


def lay(position: Position, player: str, heading: int, spent: int = 0) -> Position:
    """One segment, with all that it does to a course. It is the same in a turn and in a tick."""
    worm = crawled(position.worms[player], heading)
    if fault := _fault(position, player, worm[0], worm[2:]):
        raise IllegalAction(*fault)
    # As replace() would, in a fifth of the time: nearly every action is a step.
    moved, fields = object.__new__(type(position)), vars(position).copy()
    fields["worms"] = ByColour({**position.worms, player: worm})
    fields["steps_left"], fields["just_reversed"] = position.steps_left - spent, False
    object.__setattr__(moved, "__dict__", fields)
    if not (position.obstacles or position.power_ups or position.effects):
        return moved
    if (obstacles := cleared(moved, player, heading)) is None:
        stuck = ", which has no room to be pushed" if can_force(position, player) else ""
        kind = struck(moved, worm[0])[0].kind
        raise IllegalAction("obstacle", f"That segment would hit a {kind}{stuck}.")
    return collected(replace(moved, obstacles=obstacles), player)


def step(position: Position, heading: int) -> Position:
    mover = position.turn
    try:
        moved = lay(position, mover, heading, 1)
    except IllegalAction as refusal:
        raise IllegalAction(refusal.rule, f"{refusal} {_instead(position, heading)}") from None
    if touches(position.finish, moved.worms[mover][0]):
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


def _fault(position: Position, player: str, new: Point, body: Worm) -> tuple[str, str] | None:
    """The rule that a new segment would break, and how."""
    for other, worm in position.worms.items():
        if other != player:
            for segment in worm:
                if dist(new, segment) < APART:
                    return "no-touch", f"That segment would touch {name(other)}'s worm."
    for segment in body:
        if dist(new, segment) < CLEAR:
            return "clear", f"That segment would land on {name(player)}'s own worm."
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
