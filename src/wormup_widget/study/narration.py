"""The plain sentence that explains each moment, and the rule behind it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..engine import bidding
from ..engine.actions import Action, Bids, Pass, Pivot, Reverse, SetUp, Step, Take
from ..engine.pivoting import other_post
from ..engine.position import Position
from ..engine.words import listing, name, names, segments, signed

if TYPE_CHECKING:
    from .node import Node


class Sentence(NamedTuple):
    text: str
    rule: str


def explain(node: Node) -> Sentence:
    if node.parent is None:
        return Sentence("The first worm to touch the finish line wins.", "win")
    before, after = node.parent.position, node.position
    match node.action:
        case Bids():
            return _reveal(after)
        case SetUp():
            return Sentence(_set_up(before, after), "setup")
        case Take(number):
            return Sentence(f"{name(before.turn)}'s X takes {number}.{_order(after)}", "x-number")
        case Pivot(hold, degrees):
            swing = f"holds {hold} and swings {other_post(hold)} by {signed(degrees)}°"
            if after.winner:
                return Sentence(f"{name(before.turn)} {swing}, onto its own worm, and wins.", "win")
            return Sentence(f"{name(before.turn)} {swing}.", "pivot")
        case Pass() if before.phase == "pivot":
            return Sentence(f"{name(before.turn)} leaves the finish line where it is.", "pivot")
    return _move(before, _this_move(node), after)


def _set_up(before: Position, after: Position) -> str:
    stayed = [player for player in after.players if player in before.players]
    changes = {
        "the players": before.players != after.players,
        **{f"{name(p)}'s worm": before.worms[p] != after.worms[p] for p in stayed},
        "the finish line": before.finish != after.finish,
        "the start posts": before.table != after.table,
        "the resting bids": before.resting != after.resting,
        "the rules": before.rules != after.rules,
    }
    changed = [what for what, differs in changes.items() if differs]
    return f"Set up by hand: {listing(changed)}." if changed else "Set up by hand."


def _this_move(node: Node) -> list[Action | None]:
    actions = [node.action]
    while node.parent and node.parent.mid_move:
        node = node.parent
        actions.append(node.action)
    return actions


def _move(before: Position, actions: list[Action | None], after: Position) -> Sentence:
    laid = sum(isinstance(action, Step) for action in actions)
    deeds = ["reverses"] if Reverse() in actions else []
    rule = "blocked" if deeds else "move"
    if laid:
        deeds.append(f"crawls {segments(laid)}")
    if after.winner:
        deeds, rule = [*deeds, "touches the line to win"], "win"
    elif Pass() in actions:
        deeds, rule = [*deeds, "is blocked", f"gives up {segments(before.steps_left)}"], "blocked"
    return Sentence(f"{name(before.turn)} {listing(deeds)}.", rule)


def _reveal(position: Position) -> Sentence:
    clashed, x = clashes(position), x_outcome(position)
    if not (clashed or x):
        return Sentence(f"No bids cancel.{_order(position)}", "order")
    return Sentence(f"{clashed} {x}".strip(), "clash" if clashed else "x-number")


def clashes(position: Position) -> str:
    said = []
    for face in position.rules.faces:
        bidders = [player for player, bid in position.bids.items() if bid == face]
        if len(bidders) > 1:
            each, none = ("both", "neither") if len(bidders) == 2 else ("all", "none of them")
            said.append(f"{names(bidders)} {each} bid {face}, so {none} moves.")
    return " ".join(said)


def x_outcome(position: Position) -> str:
    if not (x := bidding.lone_x(position.bids)):
        return ""
    if free := bidding.free_numbers(position.bids, position.rules):
        return f"{name(x)}'s X may take {listing(free, 'or')}."
    so = "may only pivot" if position.rules.idle_x_pivots else "gets no turn"
    return f"{name(x)}'s X finds no free number, so it {so}."


def _order(position: Position) -> str:
    first, *rest = bidding.turns(position)
    return f" {name(first)} has the lowest number, and moves first." if rest else ""
