"""What the board offers at this moment: the line that says what to do, and what is legal."""

from itertools import groupby
from typing import Any

from ..analysis.policy import ROUND_LIMIT
from ..engine import bidding, moving, pivoting
from ..engine.actions import Bids
from ..engine.errors import IllegalAction
from ..engine.position import Position
from ..engine.referee import RULE_OF_PHASE
from ..engine.values import Face
from ..engine.words import listing, name, segments
from . import running
from .controller import Controller
from .desk import Desk

Offer = dict[str, Any]

# Milliseconds before a bot acts. A reveal takes longer to read than a move.
PAUSE, PAUSE_AFTER_REVEAL = 650, 1700

TOOL_HINTS = {
    "arrow": "Drag for an arrow, or click for a ring. The arrow keys and Space do the same.",
    "ring": "Click where the ring goes, or use the arrow keys and Space.",
    "label": "Click where the label goes, or use the arrow keys and Space. Then type its words.",
    "erase": "Click a mark to rub it out, or use the arrow keys and Space.",
}


def offer(game: Desk) -> Offer:
    position, person = game.position, game.person
    if game.mode == "annotate":
        about = {"kind": "annotate", "text": "Mark the table.", "rule": "", "colour": None}
        return {**about, "hint": TOOL_HINTS["arrow"], "hints": TOOL_HINTS}
    if game.mode == "setup":
        hint = "Drag any piece, or use the arrow keys and Space. A worm bends if held by an end."
        about = {"kind": "setup", "text": "Set the table up.", "hint": hint, "rule": "setup"}
        draft = game.draft
        fault = draft.fault and str(draft.fault)
        return {**about, "colour": None, "form": draft.form(), "fault": fault or draft.warning}
    if position.run:
        return running.offer(game)
    if game.bot_to_act:
        made = _bot(game)
    elif person is None:
        made = _over(position)
    elif position.phase == "bid":
        made = _bid(game, person)
    else:
        made = {"take": _take, "move": _move, "pivot": _pivot}[position.phase](position)
    colour = person or position.mover or position.winner
    return {"rule": RULE_OF_PHASE[position.phase], "colour": colour, **made}


def _bid(game: Controller, player: str) -> Offer:
    position = game.position
    faces = [{"face": f, "why": _why_not(position, player, f)} for f in position.rules.faces]
    secret = not game.open_bids and len(set(position.players) - set(game.bots)) > 1
    if resting := position.resting.get(player):
        hint = f"Your {resting} is resting after last round's move. Choose another."
    elif secret:
        hint = "Click a face. Or click the table, and type it while the others look away."
    else:
        hint = "You crawl as far as you bid, but equal bids cancel. X takes a spare number."
    text = f"{name(player)}, choose your {'secret ' if secret else ''}bid."
    rule = "rest" if resting else "bid"
    return {"kind": "bid", "text": text, "hint": hint, "rule": rule, "faces": faces}


def _why_not(position: Position, player: str, face: Face) -> str | None:
    try:
        bidding.check_bid(position, player, face)
    except IllegalAction as refusal:
        return str(refusal)
    return None


def _take(position: Position) -> Offer:
    free = bidding.free_numbers(position.bids, position.rules)
    return {
        "kind": "take",
        "text": f"{name(position.turn)}, take {listing(free, 'or')} for your X.",
        "hint": "X takes a number that nobody bid. Low numbers move first.",
        "faces": [{"face": number, "why": None} for number in free],
    }


def _move(position: Position) -> Offer:
    mover, left, fan = name(position.turn), position.steps_left, moving.fan(position)
    laid = max(0, bidding.turns(position)[position.turn] - left)
    may_reverse = moving.may_reverse(position)
    made = {
        "kind": "move",
        "text": f"{mover}, lay {segments(left, 'more ' if laid else '')}.",
        "hint": "Click where you want to go, drag a path, or use the arrow keys.",
        "runs": fan.runs(),
        "laid": laid,
        "reverse": may_reverse,
        "pass": not fan,
    }
    if fan:
        return made
    text = f"{mover}, you are blocked. {'Reverse, or pass' if may_reverse else 'Pass'}."
    hint = "Reversing swaps your head and tail." if may_reverse else "Neither end has room to move."
    return {**made, "text": text, "hint": hint, "rule": "blocked"}


def swings(position: Position) -> dict[str, Any]:
    return {
        hold: {
            "runs": pivoting.legal_swings(position, hold).runs(),
            "toGo": _to_go_by_angle(position, hold),
        }
        for hold in pivoting.POSTS
    }


def _to_go_by_angle(position: Position, hold: str) -> list[tuple[int, list[int]]]:
    """Each degree at which the figures change, so that the seats follow a drag with no kernel."""

    def figures(degrees: int) -> list[int]:
        return list(pivoting.to_go_after(position, hold, degrees).values())

    return [(next(run), to_go) for to_go, run in groupby(range(360), figures)]


def _pivot(position: Position) -> Offer:
    return {
        "kind": "pivot",
        "text": f"{name(position.turn)}, you may swing the finish line.",
        "hint": "Drag post A or B. Or press its letter, then the arrow keys and Enter.",
        "swings": swings(position),
    }


def pause(game: Controller) -> int:
    return PAUSE_AFTER_REVEAL if isinstance(game.node.action, Bids) else PAUSE


def _bot(game: Controller) -> Offer:
    position = game.position
    if position.phase == "bid":
        text = "The bots are about to bid."
    else:
        doing = {
            "take": "take a number",
            "move": f"lay {segments(position.steps_left)}",
            "pivot": "swing the line or leave it",
        }[position.phase]
        text = f"It is {name(position.turn)}'s turn to {doing}."
    if not game.playing:
        return {
            "kind": "paused",
            "text": text,
            "hint": "Bots wait while you look back through the game."
            if game.cursor.next
            else "Bots wait until you let them play.",
        }
    return {
        "kind": "bot",
        "text": text,
        "hint": "Watch the bots play.",
        "pause": pause(game),
        "alone": game.bots_alone,
    }


def _over(position: Position) -> Offer:
    if position.winner:
        text = f"{name(position.winner)} wins in round {position.round}!"
    else:
        text = f"Nobody has won after {ROUND_LIMIT} rounds, so the bots stop."
    return {"kind": "over", "text": text, "hint": "Play again, or undo and try another ending."}
