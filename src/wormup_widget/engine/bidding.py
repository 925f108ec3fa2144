"""A round: the bids, who cancels, what X may take, and the order of turns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from ..text import Listing, Message, Paragraph, Player
from .errors import IllegalAction
from .obstacles import patrolled
from .rules import Rules
from .values import ByColour, Face, X
from .words import name, names

if TYPE_CHECKING:
    from .position import Position

Faces = Mapping[str, Face]


def cancelled(bids: Faces) -> list[str]:
    """Equal bids cancel, X included."""
    faces = list(bids.values())
    return [player for player, face in bids.items() if faces.count(face) > 1]


def free_numbers(bids: Faces, rules: Rules) -> list[int]:
    """A lone X takes a number that nobody bid. A cancelled number was bid, so it is not free."""
    return [number for number in rules.numbers if number not in bids.values()]


def lone_x(bids: Faces) -> str | None:
    """The player who bid X, if only one did."""
    players = [player for player, face in bids.items() if face == X]
    return players[0] if len(players) == 1 else None


def successful(bids: Faces, rules: Rules) -> list[str]:
    """The players whose bids earn a turn."""
    x_plays = bool(free_numbers(bids, rules)) or rules.idle_x_pivots
    out = cancelled(bids)
    return [player for player, face in bids.items() if player not in out and (face != X or x_plays)]


def turns(position: Position) -> dict[str, int]:
    """Each turn's player and segments, lowest number first. X goes as the number that it took.

    An X with no number comes last, with no segments.
    """
    numbers = {}
    for player in successful(position.bids, position.rules):
        face = position.bids[player]
        numbers[player] = (position.taken or 0) if face == X else face
    return dict(sorted(numbers.items(), key=lambda turn: (turn[1] == 0, turn[1])))


def turns_to_come(position: Position) -> dict[str, int]:
    """This round's turns that have not ended, the one under way first."""
    if position.phase in ("bid", "over"):
        return {}
    every = list(turns(position).items())
    now = 0 if position.phase == "take" else [player for player, _ in every].index(position.turn)
    return dict(every[now:])


def legal_bids(position: Position, player: str) -> tuple[Face, ...]:
    return tuple(face for face in position.rules.faces if face != position.resting.get(player))


def check_bid(position: Position, player: str, face: Face) -> None:
    """Refuse a face that is not on the die, or is resting."""
    legal = legal_bids(position, player)
    if face in legal:
        return
    who = Player(player)
    instead = Message("{player} may bid {faces}.", player=who, faces=Listing(legal, "or"))
    if face in position.rules.faces:
        why = Message(
            "{player}'s {face} is resting after last round's move.", player=who, face=face
        )
        why.for_teams("{player} must rest the {face} after last round's move.")
        raise IllegalAction("rest", Paragraph(why, instead))
    raise IllegalAction("bid", Paragraph(_not_on_the_die(face), instead))


def reveal(position: Position, faces: Faces) -> Position:
    """Show every bid at once. A bid that earns a turn rests for the next round."""
    players, rules = position.players, position.rules
    for player, face in faces.items():
        if player not in players:
            why = f"{name(player)} is not in this game. Give bids for {names(players)}."
            raise IllegalAction("bid", why)
        check_bid(position, player, face)
    if missing := [player for player in players if player not in faces]:
        why = f"All bids are revealed at once. Give a bid for {names(missing)} too."
        raise IllegalAction("bid", why)

    bids = ByColour({player: faces[player] for player in players})
    resting = {p: bids[p] for p in successful(bids, rules) if bids[p] in rules.resting}
    revealed = replace(position, bids=bids, resting=ByColour(resting), taken=None)
    if lone_x(bids) and free_numbers(bids, rules):
        return replace(revealed, phase="take", mover=lone_x(bids))
    return _next_turn(revealed, after=None)


def take(position: Position, number: int) -> Position:
    """X declares its number, before anyone moves."""
    free = free_numbers(position.bids, position.rules)
    if number in free:
        return _next_turn(replace(position, taken=number), after=None)
    bidders = [player for player, face in position.bids.items() if face == number]
    facts = {"who": names(bidders), "number": number}
    if len(bidders) > 1:
        why = Message("{who} bid {number}, so it is not free, even though they cancelled.", **facts)
    elif bidders:
        why = Message("{who} bid {number}, so it is not free.", **facts)
    else:
        why = _not_on_the_die(number)
    instead = Message(
        "{player} may take {free}.", player=Player(position.turn), free=Listing(free, "or")
    )
    raise IllegalAction("x-number", Paragraph(why, instead))


def end_move(position: Position) -> Position:
    """After its own move, even one cut short, X may pivot."""
    if position.bids[position.turn] == X:
        return replace(position, phase="pivot", steps_left=0)
    return end_turn(position)


def end_turn(position: Position) -> Position:
    return _next_turn(position, after=position.mover)


def won(position: Position) -> Position:
    """The mover has touched the line. Later turns are not played."""
    return replace(position, phase="over", winner=position.mover, mover=None, steps_left=0)


def _not_on_the_die(face: Face) -> Message:
    return Message("There is no {face} on the die.", face=face)


def _next_turn(position: Position, after: str | None) -> Position:
    segments = turns(position)
    order = list(segments)
    waiting = order[order.index(after) + 1 :] if after else order
    if not waiting:
        position = patrolled(position)[0] if position.obstacles else position
        return replace(position, phase="bid", round=position.round + 1, mover=None, steps_left=0)
    mover = waiting[0]
    steps = segments[mover]
    return replace(position, phase="move" if steps else "pivot", mover=mover, steps_left=steps)
