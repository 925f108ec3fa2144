"""The numbers, routes and swings that are worth weighing, out of the thousands that are legal."""

import math
from collections.abc import Iterable
from functools import lru_cache

from ...engine.actions import Action, Move, Pass, Pivot, Reverse, Step, Take
from ...engine.bidding import free_numbers
from ...engine.geometry import Point, ahead, between
from ...engine.moving import may_reverse
from ...engine.pivoting import POSTS, legal_swings, other_post, to_go_after
from ...engine.position import Position
from ...engine.routing import Goal
from ...engine.shorthand import Record
from ...engine.values import Face
from ...engine.words import angle
from ...text import Message, Player

Turn = Take | Move | Reverse | Pivot | Pass
"""A choice by the mover."""

LISTED_SWING_STEP = 30  # degrees
BLOCK_AT = (1.4, 3, 5)  # how far ahead of a rival's head to cross its way
BLOCK_PAST = 1.5  # and how far to go on beyond it


@lru_cache(maxsize=64)
def candidate_turns(position: Position) -> dict[Turn, Message]:
    """The mover's choices, each with words that tell it from the others."""
    if position.phase == "take":
        free = free_numbers(position.bids, position.rules)
        return {Take(number): Message("Take {number}", number=number) for number in free}
    if position.phase == "move":
        return _candidate_routes(position)
    swings = candidate_swings(position, LISTED_SWING_STEP)
    return {Pass(): Message("Leave the line"), **{swing: swing_in_words(swing) for swing in swings}}


def label_of(position: Position, choice: Face | Turn) -> Message:
    if isinstance(choice, int | str):
        return Message("Bid {face}", face=choice)
    return candidate_turns(position).get(choice) or swing_in_words(choice)


def swing_in_words(swing: Turn) -> Message:
    assert isinstance(swing, Pivot)
    post = other_post(swing.hold)
    return Message("Swing {post} by {angle}", post=post, angle=angle(swing.degrees))


@lru_cache(maxsize=512)
def play_one(position: Position, turn: Turn) -> Record:
    """A choice played. Routing is slow, so this is remembered, and must not be played on."""
    return Record(position).play([turn])


def play_out(position: Position, turn: Turn) -> Position:
    """Where a choice leads, if any segments that it leaves go by the best route."""
    record = play_one(position, turn)
    going_on = position.phase == "move" and record.moving(position.turn)
    return play_one(record.position, Move()).position if going_on else record.position


def segments_laid(played: Iterable[tuple[Action, Position]], player: str) -> list[Point]:
    return [after.worms[player][0] for action, after in played if isinstance(action, Step)]


def blocking_spots(position: Position, rival: str) -> list[Point]:
    """Places just beyond a rival's way to the line, so that a worm going there lies across it."""
    head, mine = position.worms[rival][0], position.worms[position.turn][0]
    heading = Goal.line(position.finish).heading(head)
    (x, y), (dx, dy) = head, ahead((0, 0), heading)
    across = heading + (-90 if (mine[1] - y) * dx > (mine[0] - x) * dy else 90)
    spots = []
    for along in BLOCK_AT:
        if along < position.to_go(rival):
            on_its_way = between(head, ahead(head, heading), along)
            spots.append(between(on_its_way, ahead(on_its_way, across), BLOCK_PAST))
    return [(round(x, 2), round(y, 2)) for x, y in spots]


def _candidate_routes(position: Position) -> dict[Turn, Message]:
    """How a move might begin. None ends just as another does."""
    me, (a, b) = position.turn, position.finish
    ends: set[tuple[int, int]] = set()

    def is_new(way: Turn) -> bool:
        if play_one(position, way).position == position:  # it is there already
            return False
        x, y = play_out(position, way).worms[me][0]
        known = len(ends)
        ends.add((round(x), round(y)))
        return len(ends) > known

    ways: dict[Turn, Message] = {Move(): Message("The shortest way")}
    for post, share in (("A", 0.2), ("B", 0.8)):
        x, y = between(a, b, share)
        words = Message("Head for post {post}'s end", post=post)
        ways[Move(towards=(round(x, 2), round(y, 2)))] = words
    if may_reverse(position):
        ways[Reverse()] = Message("Reverse")
    if not any(isinstance(action, Step) for action in position.legal_actions()):
        ways[Pass()] = Message("Pass")
    ways = {way: words for way, words in ways.items() if is_new(way)}

    for rival in position.players:
        spots = blocking_spots(position, rival) if rival != me else []
        reach = position.steps_left + 1
        near = [Move(towards=s) for s in spots if math.dist(s, position.worms[me][0]) <= reach]
        blocks = list(filter(is_new, near))
        ways |= zip(blocks, _blocks_in_words(Player(rival), len(blocks)), strict=True)
    return ways


def _blocks_in_words(rival: Player, count: int) -> list[Message]:
    if count == 1:
        return [Message("Cut across {player}", player=rival)]
    return [
        Message("Cut across just ahead of {player}", player=rival),
        Message("Cut across further ahead of {player}", player=rival),
        Message("Cut across far ahead of {player}", player=rival),
    ][:count]


def candidate_swings(position: Position, step: int) -> list[Pivot]:
    """Legal swings `step` degrees apart, and one that wins, if any does."""
    legal = [Pivot(hold, degrees) for hold in POSTS for degrees in legal_swings(position, hold)]
    winning = (
        swing
        for swing in (legal if position.rules.swing_wins else ())
        if to_go_after(position, swing.hold, swing.degrees)[position.turn] == 0
    )
    first = next(winning, None)
    return [swing for swing in legal if swing.degrees % step == 0 or swing == first]
