"""The row of seats, and the strip that shows a reveal at a glance."""

from collections.abc import Mapping
from typing import Any

from ..engine import bidding
from ..engine.position import Position
from ..engine.values import Face, X
from ..engine.words import listing, name
from . import running
from .controller import Controller
from .desk import Desk

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")


def seats(game: Desk) -> list[dict[str, Any]]:
    position = game.position
    if position.run:
        return running.seats(game)
    if game.mode == "setup" and isinstance(outcome := game.draft.outcome, Position):
        position = outcome
    rows = []
    for player in position.players:
        if position.phase == "bid":
            die, face, note = _bidding(game, position, player)
        else:
            face = position.bids[player]
            die, note = _revealed(position, player)
        rows.append(
            {
                "colour": player,
                "name": name(player),
                "bot": game.bots[player].name if player in game.bots else None,
                "die": die,
                "face": face,
                "note": note,
                "toGo": position.to_go(player),
                "active": player == (game.person or position.mover or position.winner),
            }
        )
    return rows


def face_up(
    rows: list[dict[str, Any]], bids: Mapping[str, Face], *, clashes: bool = False
) -> list[dict[str, Any]]:
    """The seats with these bids showing, and nothing yet said of what they will do."""
    out = bidding.cancelled(bids) if clashes else []
    return [
        row
        | {"face": bids[row["colour"]], "active": False, "die": "shown", "note": "has bid"}
        | ({"die": "cancelled", "note": "cancelled"} if row["colour"] in out else {})
        for row in rows
    ]


def _bidding(game: Controller, position: Position, player: str) -> tuple[str, Face | None, str]:
    if player in game.sealed:
        if game.open_bids:
            return "shown", game.sealed[player], "has bid"
        return "sealed", None, "bid sealed"
    if resting := position.resting.get(player):
        return "blank", None, f"{resting} is resting"
    if player in game.bots:
        return "blank", None, f"{game.bots[player].name} bot"
    return "blank", None, "choosing" if player == game.person else "yet to bid"


def _revealed(position: Position, player: str) -> tuple[str, str]:
    turns = bidding.turns(position)
    if player not in turns:
        clashed = player in bidding.cancelled(position.bids)
        return "cancelled", "cancelled" if clashed else "none free"
    if position.phase == "take":
        free = listing(bidding.free_numbers(position.bids, position.rules), "or")
        return "shown", f"may take {free}" if player == position.mover else "will move"
    if player == position.winner:
        return "shown", "wins!"
    if player == position.mover:
        return "shown", f"{position.steps_left} to lay" if position.steps_left else "may swing"
    order = list(turns)
    if order.index(player) < order.index(position.winner or position.turn):
        return "shown", "has moved"
    return "shown", "too late" if position.winner else f"moves {_ORDINALS[order.index(player)]}"


def reveal(position: Position) -> dict[str, Any] | None:
    """The last bids in the order of their turns, with a slot for each number that X may take."""
    if not position.bids:
        return None
    turns = bidding.turns(position)
    order: list[dict[str, Any]] = [
        {
            "colour": player,
            "face": position.bids[player],
            "number": number,
            "slot": False,
            "now": player == position.mover,
        }
        for player, number in turns.items()
    ]
    if position.phase == "take":
        slots = [
            {"colour": position.mover, "face": n, "number": n, "slot": True, "now": False}
            for n in bidding.free_numbers(position.bids, position.rules)
        ]
        order = [die for die in order if die["face"] != X] + slots
        order.sort(key=lambda die: die["number"])
    return {
        "round": position.round - (position.phase == "bid"),
        "order": order,
        "out": [{"colour": p, "face": face} for p, face in position.bids.items() if p not in turns],
    }
