"""X's privilege: holding one finish post, and swinging the other."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from ..text import Message, Paragraph
from .bidding import end_turn, won
from .errors import IllegalAction
from .fan import Fan
from .geometry import Line, Point, distance_to, gap_between, rotated
from .pieces import MARGIN
from .table import CLEAR, INSIDE, LINE_CLEAR, Worm, segments_to_go, touches
from .words import an_obstacle, signed, worm_of

if TYPE_CHECKING:
    from .position import Position

POSTS = ("A", "B")


def other_post(post: str) -> str:
    return "B" if post == "A" else "A"


def swung(finish: Line, hold: str, degrees: int) -> Line:
    a, b = finish
    return (a, rotated(b, a, degrees)) if hold == "A" else (rotated(a, b, degrees), b)


@lru_cache(maxsize=16)  # a view, a plot and a bot all ask about the same moment
def legal_swings(position: Position, hold: str) -> Fan:
    pieces = list(_within_reach(position, hold))
    return Fan.of(d for d in range(360) if not _fault(position, hold, d, pieces))


def to_go_after(position: Position, hold: str, degrees: int) -> dict[str, int]:
    """Each player's segments to go, were the line to land there. A win is 0."""
    finish = swung(position.finish, hold, degrees)
    to_go = {player: segments_to_go(finish, worm[0]) for player, worm in position.worms.items()}
    return {**to_go, position.turn: 0} if _wins(position, finish) else to_go


def check_swing(position: Position, hold: str, degrees: int) -> None:
    if why := _fault(position, hold, degrees, list(_within_reach(position, hold))):
        if swings := legal_swings(position, hold):
            nearest = signed(swings.nearest(degrees))
            instead = Message("The nearest swing that fits is {degrees}°.", degrees=nearest)
        else:
            instead = Message(
                "No swing fits while {post} is held. Hold the other post, or leave the line.",
                post=hold,
            )
        raise IllegalAction("pivot", Paragraph(why, instead))


def why_not_by_hand(position: Position, hold: str, degrees: int) -> Paragraph | None:
    """What a swing would land on. Nobody wins by a swing that is made by hand."""
    pieces = [piece._replace(stops_line=True) for piece in _within_reach(position, hold)]
    why = _fault(position, hold, degrees, pieces) if degrees else None
    cannot = Message(
        "Post {post} cannot swing by {degrees}°.", post=other_post(hold), degrees=signed(degrees)
    )
    return Paragraph(cannot, why) if why else None


def pivot(position: Position, hold: str, degrees: int) -> Position:
    check_swing(position, hold, degrees)
    after = replace(position, finish=swung(position.finish, hold, degrees))
    return won(after) if _wins(position, after.finish) else end_turn(after)


def _wins(position: Position, finish: Line) -> bool:
    return any(touches(finish, segment) for segment in _may_land_on(position))


def _may_land_on(position: Position) -> Worm:
    winning = position.rules.swing_wins and position.phase == "pivot"
    return position.worms[position.turn] if winning else ()


class _Piece(NamedTuple):
    """A segment or a start post that a swing might land on."""

    centre: Point
    words: Message
    stops_line: bool


def _within_reach(position: Position, hold: str) -> Iterator[_Piece]:
    pieces = [_Piece(post, Message("a start post"), True) for post in position.table.start_posts]
    for player, worm in position.worms.items():
        words, stops_line = worm_of(player), worm != _may_land_on(position)
        pieces += [_Piece(segment, words, stops_line) for segment in worm]
    held, reach = position.finish[POSTS.index(hold)], dist(*position.finish) + 1
    return (piece for piece in pieces if dist(held, piece.centre) <= reach)


def _fault(position: Position, hold: str, degrees: int, pieces: list[_Piece]) -> Message | None:
    """Why the line may not land there. It is lifted as it swings, so the way there is free."""
    if degrees == 0:
        return Message("A swing of 0° moves nothing; pass to leave the line.")
    finish, moved = swung(position.finish, hold, degrees), other_post(hold)
    post = finish[POSTS.index(moved)]
    if position.table.room(post) < INSIDE:
        return Message("Post {post} would land off the table.", post=moved)
    for piece in pieces:
        if dist(post, piece.centre) < CLEAR:
            return Message("Post {post} would land on {piece}.", post=moved, piece=piece.words)
        if piece.stops_line and distance_to(finish, piece.centre) < LINE_CLEAR:
            return Message("The line would land on {piece}.", piece=piece.words)
    for obstacle in position.obstacles:
        if distance_to(obstacle.ends, post) < obstacle.reach:
            kind = an_obstacle(obstacle.kind)
            return Message("Post {post} would land on {piece}.", post=moved, piece=kind)
        if gap_between(obstacle.ends, finish) < obstacle.radius + MARGIN:
            return Message("The line would land on {piece}.", piece=an_obstacle(obstacle.kind))
    return None
