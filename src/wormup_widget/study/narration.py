"""The plain sentence that explains each moment, and the rule behind it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..engine import bidding
from ..engine.actions import Action, Bids, Pass, Pivot, Reverse, SetUp, Step, Take, Tick
from ..engine.pieces import Effects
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
        case Tick():
            return _tick(before, after)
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
    actions, first = _this_move(node)
    move = _move(before, actions, after)
    return _with_course(move, first, after) if first.obstacles or first.power_ups else move


def _with_course(said: Sentence, before: Position, after: Position) -> Sentence:
    """Adds what happened to the pieces, whose rule is then the one to offer."""
    taken = {each.kind for each in before.power_ups if each not in after.power_ups}
    # In a tick, whoever has just collected one has more of it left than before.
    collectors = [
        (player, kind)
        for player in ([before.mover] if before.mover else after.effects)
        for k, kind in enumerate(Effects._fields)
        if kind in taken
        and (before.mover or after.effects[player][k] > before.effects.get(player, Effects())[k])
    ]
    gone = len(before.obstacles) - len(after.obstacles)
    pairs = () if gone else zip(before.obstacles, after.obstacles, strict=True)
    pushed = [now.kind for was, now in pairs if was != now and not now.patrol]
    events = [
        *(Sentence(f"{name(player)} collects “{kind}”.", kind) for player, kind in collectors),
        *[Sentence("An obstacle is knocked off the table.", "invincible")] * bool(gone),
        *(Sentence(f"A {kind} is pushed along.", "push") for kind in pushed[:1]),
    ]
    text = " ".join([said.text, *(event.text for event in events)]).strip()
    return Sentence(text, events[-1].rule if events else said.rule)


def _tick(before: Position, after: Position) -> Sentence:
    if after.winner:
        return Sentence(f"{name(after.winner)} touches the line to win.", "win")
    hits = [
        f"{name(player)} takes a hit, and {f'has {now.lives} left' if now.lives else 'is out'}."
        for player, now in after.run.items()
        if now.lives < before.run[player].lives
    ]
    said = _with_course(Sentence(" ".join(hits), "arcade"), before, after)
    return said if said.text else Sentence("The worms crawl on.", "arcade")


def _set_up(before: Position, after: Position) -> str:
    stayed = [player for player in after.players if player in before.players]
    changes = {
        "the players": before.players != after.players,
        **{f"{name(p)}'s worm": before.worms[p] != after.worms[p] for p in stayed},
        "the finish line": before.finish != after.finish,
        "the start posts": before.table != after.table,
        "the course": (before.obstacles, before.power_ups) != (after.obstacles, after.power_ups),
        "the resting bids": before.resting != after.resting,
        "the rules": before.rules != after.rules,
    }
    changed = [what for what, differs in changes.items() if differs]
    return f"Set up by hand: {listing(changed)}." if changed else "Set up by hand."


def _this_move(node: Node) -> tuple[list[Action | None], Position]:
    """Its actions so far, and the position that it began from."""
    actions = [node.action]
    while node.parent and node.parent.mid_move:
        node = node.parent
        actions.append(node.action)
    return actions, (node.parent or node).position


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
