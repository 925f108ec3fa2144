"""A position as plain data, and back. docs/file-formats.md describes it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from .arcade import Runner
from .errors import InvalidPosition
from .layout import read_finish, read_players, read_resting, read_table, read_worms
from .pieces import Effects, Obstacle, PowerUp, read_pieces
from .rules import Rules
from .values import COLOURS, ByColour, read_by_colour, read_face, read_whole
from .words import listing, name

if TYPE_CHECKING:
    from .position import Position

# Where a round has got to, each with its value at the start of a game, which is left out.
TURN: dict[str, Any] = {
    "round": 1,
    "phase": "bid",
    "mover": None,
    "steps_left": 0,
    "taken": None,
    "just_reversed": False,
    "winner": None,
}
_EXTRAS = {"bids", "obstacles", "power_ups", "effects", "run"}


def written(position: Position) -> dict[str, Any]:
    data = {
        "worms": dict(position.worms),
        "finish": position.finish,
        "start_posts": position.table.start_posts,
        "length": position.table.length,
        "rules": asdict(position.rules),
        "resting": dict(position.resting),
        "players": position.players,
    }
    turn = {key: getattr(position, key) for key in TURN if getattr(position, key) != TURN[key]}
    extras = {
        "bids": dict(position.bids),
        "obstacles": [each.to_dict() for each in position.obstacles],
        "power_ups": [[each.kind, each.at] for each in position.power_ups],
        "effects": {player: each._asdict() for player, each in position.effects.items()},
        "run": {player: each._asdict() for player, each in position.run.items()},
    }
    return data | turn | {key: value for key, value in extras.items() if value}


def read_fields(data: object) -> dict[str, Any]:
    """A position's fields from its plain data."""
    needed = {"players", "worms", "finish", "start_posts", "length", "rules", "resting"}
    if not isinstance(data, Mapping):
        raise InvalidPosition(f"A position must be a dict, not {data!r}.")
    if missing := needed - set(data):
        raise InvalidPosition(f"The position has no {listing(sorted(missing), 'or')}.")
    if unknown := set(data) - needed - set(TURN) - _EXTRAS:
        raise InvalidPosition(f"A position cannot have {listing(sorted(map(repr, unknown)))}.")
    try:
        rules = Rules(**data["rules"])
    except (TypeError, ValueError) as error:
        raise InvalidPosition(f"The rules cannot be read: {error}") from None
    all_out = data.get("run") and data["players"] in ([], ()) and data["worms"] == {}
    players = () if all_out else read_players(data["players"])
    worms = {} if all_out else read_worms(data["worms"])
    if set(players) != set(worms):
        raise InvalidPosition("Each player must have a worm, and each worm a player.")
    fields: dict[str, Any] = {key: data.get(key, default) for key, default in TURN.items()}
    kinds = {"taken": int, "mover": str, "winner": str}
    for key, value in fields.items():
        if type(value) not in (type(TURN[key]), kinds.get(key)):
            raise InvalidPosition(f"A position's {key} cannot be {value!r}.")
    bids = read_by_colour(data.get("bids", {}), "bids", InvalidPosition, players)
    faces = {p: read_face(bids[p], "A bid", InvalidPosition) for p in players if p in bids}
    return fields | {
        "players": players,
        "worms": ByColour({player: worms[player] for player in players}),
        "finish": read_finish(data["finish"]),
        "table": read_table(data["length"], data["start_posts"]),
        "rules": rules,
        "resting": read_resting(data["resting"], players, rules),
        "bids": ByColour(faces),
        "obstacles": read_pieces(data.get("obstacles", ()), Obstacle, "obstacles"),
        "power_ups": read_pieces(data.get("power_ups", ()), PowerUp, "power_ups"),
        "effects": _read_counts(data.get("effects", {}), Effects, "effects", players),
        "run": _read_counts(data.get("run", {}), Runner, "run", COLOURS),
    }


def _read_counts(value: object, kind: Any, what: str, players: Iterable[str]) -> ByColour[Any]:
    counts = {}
    for player, given in read_by_colour(value, what, InvalidPosition, players).items():
        if not isinstance(given, Mapping) or set(given) != set(kind._fields):
            raise InvalidPosition(f"{name(player)}'s {what} must have {listing(kind._fields)}.")
        counts[player] = kind(*(read_whole(given[k], k, InvalidPosition) for k in kind._fields))
    return ByColour(counts)
