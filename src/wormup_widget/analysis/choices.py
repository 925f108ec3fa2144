"""The routes and swings that are worth weighing, out of the thousands that are legal."""

import math

from ..engine.actions import Move, Pass, Pivot, Reverse, Step
from ..engine.geometry import Point, ahead, between
from ..engine.moving import may_reverse
from ..engine.pivoting import POSTS, legal_swings, to_go_after
from ..engine.position import Position
from ..engine.routing import Goal
from ..engine.shorthand import Record
from ..text import Message, Player


def blocking_spots(position: Position, rival: str) -> list[Point]:
    """Places just beyond a rival's way to the line, so that a worm going there lies across it."""
    head, mine = position.worms[rival][0], position.worms[position.turn][0]
    heading = Goal.line(position.finish).heading(head)
    (x, y), (dx, dy) = head, ahead((0, 0), heading)
    across = heading + (-90 if (mine[1] - y) * dx > (mine[0] - x) * dy else 90)
    spots = []
    for along in (1.4, 3, 5):
        if along < position.to_go(rival):
            on_its_way = between(head, ahead(head, heading), along)
            spots.append(between(on_its_way, ahead(on_its_way, across), 1.5))
    return [(round(x, 2), round(y, 2)) for x, y in spots]


def complete_move(position: Position, first: Move | Reverse | Pass) -> Record:
    """A choice, and then the best route with any segments that it leaves."""
    record = Record(position).play([first])
    return record.play([Move()]) if record.moving(position.turn) else record


def candidate_routes(position: Position) -> dict[Move | Reverse | Pass, Message]:
    """How a move might begin, each with its words. None ends just as another does."""
    me, (a, b) = position.turn, position.finish
    ways: dict[Move | Reverse | Pass, Message] = {Move(): Message("The shortest way")}
    for post, share in (("A", 0.2), ("B", 0.8)):
        x, y = between(a, b, share)
        words = Message("Head for post {post}'s end", post=post)
        ways[Move(towards=(round(x, 2), round(y, 2)))] = words
    for rival in position.players:
        for spot in blocking_spots(position, rival) if rival != me else ():
            head = position.worms[me][0]
            if math.dist(spot, head) <= position.steps_left + 1:
                ways[Move(towards=spot)] = Message("Cut across {player}", player=Player(rival))
    if may_reverse(position):
        ways[Reverse()] = Message("Reverse")
    if not any(isinstance(action, Step) for action in position.legal_actions()):
        ways[Pass()] = Message("Pass")
    distinct: dict[object, Move | Reverse | Pass] = {}
    for way in ways:
        x, y = complete_move(position, way).position.worms[me][0]
        distinct.setdefault((round(x), round(y)), way)
    return {way: ways[way] for way in distinct.values()}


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
