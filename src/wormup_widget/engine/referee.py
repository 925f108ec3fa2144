"""Which actions belong to which phase, and the rule that judges each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import arcade, bidding, moving, pivoting
from .actions import Action, Bids, Pass, Pivot, Reverse, SetUp, Step, Take, Tick
from .errors import IllegalAction
from .words import listing, name, names, segments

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
    if position.winner:
        why = f"The game is over: {name(position.winner)} has won. Go back, or start another."
    elif position.phase == "over":
        why = "The game is over: every worm is out. Go back, or start another."
    elif position.phase == "tick":
        why = "An arcade run has no bids or turns. It goes by Tick(), with any new headings."
    elif position.phase == "bid":
        why = f"Round {position.round} starts with a bid from {names(position.players)}."
    elif position.phase == "take":
        free = listing(bidding.free_numbers(position.bids, position.rules), "or")
        why = f"{name(position.turn)} bid X, and must first take {free}."
    elif position.phase == "move":
        why = f"It is {name(position.turn)}'s move, with {segments(position.steps_left)} to lay."
    else:
        why = f"{name(position.turn)} must first swing the finish line, or pass to leave it."
    return IllegalAction(RULE_OF_PHASE[position.phase], why)
