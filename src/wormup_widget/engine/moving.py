"""A worm's turn: laying segments, and what it may do when it is blocked."""

from __future__ import annotations

from dataclasses import replace
from math import dist
from typing import TYPE_CHECKING

from ..text import Message, Paragraph, Player
from .bidding import end_move, won
from .errors import IllegalAction
from .fan import Disc, Fan, open_headings
from .geometry import Point, ahead, bearing
from .obstacles import cleared, collected, struck
from .table import APART, CLEAR, INSIDE, Worm, touches
from .values import ByColour
from .wayfinding import can_force
from .words import an_obstacle, direction, segments, worm_of

if TYPE_CHECKING:
    from .position import Position


def crawled(worm: Worm, heading: int) -> Worm:
    """Lift the last segment and lay it against the head. It is the new head."""
    return (ahead(worm[0], heading), *worm[:-1])


def facing(worm: Worm) -> int:
    return round(bearing(worm[1], worm[0])) % 360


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
        hit = an_obstacle(struck(moved, worm[0])[0].kind)
        if can_force(position, player):
            why = Message("That segment would hit {hit}, which has no room to be pushed.", hit=hit)
        else:
            why = Message("That segment would hit {hit}.", hit=hit)
        raise IllegalAction("obstacle", why)
    return collected(replace(moved, obstacles=obstacles), player)


def step(position: Position, heading: int) -> Position:
    mover = position.turn
    try:
        moved = lay(position, mover, heading, 1)
    except IllegalAction as refusal:
        why = Paragraph(refusal.message, _instead(position, heading))
        raise IllegalAction(refusal.rule, why) from None
    if touches(position.finish, moved.worms[mover][0]):
        return won(moved)
    return moved if moved.steps_left else end_move(moved)


def reverse(position: Position) -> Position:
    mover = position.turn
    if may_reverse(position):
        worms = ByColour({**position.worms, mover: position.worms[mover][::-1]})
        return replace(position, worms=worms, just_reversed=True)
    who = Player(mover)
    if position.just_reversed:
        why = Message("{player} reversed just now.", player=who)
    elif fan(position) and position.rules.reverse == "blocked":
        why = Message("Only a blocked worm may reverse, and {player} can still move.", player=who)
    else:
        why = Message("{player} cannot get out by the tail.", player=who)
    onward, stuck = Message("Lay the next segment from the head."), Message("It has to pass.")
    raise IllegalAction("blocked", Paragraph(why, onward if fan(position) else stuck))


def give_up(position: Position) -> Position:
    """A blocked worm passes, and loses the segments that it had left."""
    if fan(position):
        why = Message(
            "Only a blocked worm may stop short. {player} can still move, and must lay {left}.",
            player=Player(position.turn),
            left=segments(position.steps_left),
        )
        raise IllegalAction("move", why)
    return end_move(position)


def _fault(position: Position, player: str, new: Point, body: Worm) -> tuple[str, Message] | None:
    """The rule that a new segment would break, and how."""
    for other, worm in position.worms.items():
        if other != player:
            for segment in worm:
                if dist(new, segment) < APART:
                    why = Message("That segment would touch {worm}.", worm=worm_of(other))
                    return "no-touch", why
    for segment in body:
        if dist(new, segment) < CLEAR:
            return "clear", Message("That segment would land on its own worm.")
    for post in (*position.finish, *position.table.start_posts):
        if dist(new, post) < CLEAR:
            return "clear", Message("That segment would hit a post.")
    if position.table.room(new) < INSIDE:
        return "clear", Message("That segment would hang over the table's edge.")
    return None


def _instead(position: Position, heading: int) -> Message:
    """What the mover can do in place of a step that was refused."""
    mover = Player(position.turn)
    if headings := fan(position):
        return Message(
            "{player} must steer another way: the nearest is {degrees}°, {direction}.",
            player=mover,
            degrees=(nearest := headings.nearest(heading)),
            direction=direction(nearest - facing(position.worms[position.turn])),
        )
    if may_reverse(position):
        return Message("The way is blocked, so {player} may reverse or pass.", player=mover)
    return Message("Both ends are blocked, so {player} must pass.", player=mover)
