"""Which actions belong to which phase, and the rule that judges each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..text import Listing, Message, Player
from . import arcade, bidding, moving, pivoting
from .actions import Action, Bids, Pass, Pivot, Reverse, SetUp, Step, Take, Tick
from .errors import IllegalAction
from .words import names, segments

if TYPE_CHECKING:
    from .position import Position

RULE_OF_PHASE = {
    "bid": "bid",
    "take": "x-number",
    "move": "move",
    "pivot": "pivot",
    "tick": "arcade",
    "over": "win",
}


def apply(position: Position, action: Action) -> Position:
    """The position after one action."""
    match position.phase, action:
        case "move", Step():
            return moving.step(position, action.heading)
        case "move", Reverse():
            return moving.reverse(position)
        case "move", Pass():
            return moving.give_up(position)
        case "bid", Bids():
            return bidding.reveal(position, action.faces)
        case "take", Take():
            return bidding.take(position, action.number)
        case "pivot", Pivot():
            return pivoting.pivot(position, action.hold, action.degrees)
        case "pivot", Pass():
            return bidding.end_turn(position)
        case "tick", Tick():
            return arcade.tick(position, action.headings)
        case _, SetUp():
            return action.position
    raise out_of_phase(position)


def legal_actions(position: Position) -> tuple[Action, ...]:
    actions: list[Action] = []
    if position.phase == "take":
        actions += map(Take, bidding.free_numbers(position.bids, position.rules))
    elif position.phase == "move":
        headings = moving.fan(position)
        actions += map(Step, headings)
        actions += [Reverse()] if moving.may_reverse(position) else []
        actions += [] if headings else [Pass()]
    elif position.phase == "pivot":
        for hold in pivoting.POSTS:
            actions += (Pivot(hold, degrees) for degrees in pivoting.legal_swings(position, hold))
        actions.append(Pass())
    return tuple(actions)


def out_of_phase(position: Position) -> IllegalAction:
    """The refusal of an action at the wrong time. It says what the game is waiting for."""
    return IllegalAction(RULE_OF_PHASE[position.phase], _waiting_for(position))


def _waiting_for(position: Position) -> Message:
    if position.winner:
        return Message(
            "The game is over: {player} won. Go back, or start another.",
            player=Player(position.winner),
        )
    if position.phase == "over":
        return Message("The game is over: every worm is out. Go back, or start another.")
    if position.phase == "tick":
        return Message(
            "An arcade run has no bids or turns. It goes by Tick(), with any new headings."
        )
    if position.phase == "bid":
        who = names(position.players)
        return Message("Round {round} starts with a bid from {who}.", round=position.round, who=who)
    mover = Player(position.turn)
    if position.phase == "take":
        free = Listing(bidding.free_numbers(position.bids, position.rules), "or")
        return Message("{player} bid X, and must first take {free}.", player=mover, free=free)
    if position.phase == "move":
        left = segments(position.steps_left)
        return Message("{player} must first lay {left}.", player=mover, left=left)
    return Message("{player} must first swing the finish line, or pass to leave it.", player=mover)
