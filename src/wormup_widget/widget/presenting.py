"""What a classroom changes in a board's state: the stages of a reveal, and the teams' names."""

import re
from collections.abc import Mapping
from typing import Any

from ..engine import bidding
from ..engine.words import name
from ..study.lines import departure
from ..study.narration import clashes, x_outcome
from .classroom import Classroom
from .seats import face_up

State = dict[str, Any]


def presented(game: Classroom, state: State) -> State:
    if game.mode == "present":
        state = _staged(game, state) if game.stage else _entering(game, state)
        if game.node in game.study.noted and (how := departure(game.node)):
            state["title"] = f"{state['title']} · {how}" if state["title"] else how
        for seat in state["seats"]:
            seat["sealed"] = seat["colour"] in game.sealed
    if not game.names:
        return state
    for seat in state["seats"]:
        seat["name"] = game.names.get(seat["colour"], seat["name"])
    spoken = {key: _called(state[key], game.names) for key in ("offer", "said", "reply", "differs")}
    return state | spoken


def _entering(game: Classroom, state: State) -> State:
    if state["offer"]["kind"] != "bid":
        return state
    how = "Type it, so that nobody sees." if not game.open_bids else "Type it, or click it."
    mend = " To correct a bid, click its die." if game.sealed else ""
    text = f"What does {name(state['offer']['colour'])} bid?"
    return state | {"offer": state["offer"] | {"text": text, "hint": how + mend}}


def _staged(game: Classroom, state: State) -> State:
    position, stage = game.position, game.stage
    if stage in ("predict", "bids", "clashes"):
        position = position.play(game.bids)
    x = bidding.lone_x(position.bids)
    order = [name(player) for player in bidding.turns(position)]
    after_clashes = ("What may X take?", "Show X") if x else ("Who moves first?", "Show the order")
    # What is said, its rule, what to ask the class, and what the key will show.
    text, rule, ask, button = {
        "predict": ("All the bids are in.", "bid", "Who will move furthest?", "Reveal the bids"),
        "bids": ("Here are the bids.", "bid", "Which of them cancel?", "Show the clashes"),
        "clashes": (clashes(position) or "No bids cancel.", "clash", *after_clashes),
        "x": (x_outcome(position), "x-number", "Who moves first?", "Show the order"),
        "order": (
            f"Lowest first: {', then '.join(order)}." if order else "Nobody moves this round.",
            "order",
            "",
            "Play on",
        ),
    }[stage or "order"]
    offer = {"kind": "stage", "text": text, "rule": rule, "colour": None, "button": button}
    offer["hint"] = ask and f"Ask the class: {ask}"
    if stage == "predict":
        offer["hint"] = f"{offer['hint']} To correct a bid, click its die."
    if game.person and len(state["offer"]["faces"]) > 1:
        offer = state["offer"] | {"hint": "Type the number that the team chooses."}
    state = state | {"offer": offer, "undo": stage != "order", "said": {"text": "", "rule": rule}}
    if stage == "order":
        return state
    if stage != "predict":
        state["seats"] = face_up(state["seats"], position.bids, clashes=stage != "bids")
    return state | {"reveal": None}


def _called(value: Any, names: Mapping[str, str]) -> Any:
    """The board's own sentences, with teams for colours. No user's text passes through here."""
    if isinstance(value, dict):
        spoken = ("text", "hint", "why", "faces", "refusal")
        return value | {key: _called(value[key], names) for key in spoken if key in value}
    if isinstance(value, list):
        return [_called(item, names) for item in value]
    if not isinstance(value, str):
        return value
    return re.sub(rf"\b({'|'.join(map(name, names))})\b", lambda m: names[m[0].lower()], value)
