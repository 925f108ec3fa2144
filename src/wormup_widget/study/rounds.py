"""A game's bids as rows, for pandas and for bots."""

from collections.abc import Sequence
from typing import Any

from ..engine.actions import Action, Bids, Step, Take
from ..engine.bidding import cancelled
from ..engine.position import Position

Played = Sequence[tuple[Action, Position]]
"""Each action of a game, with the position that it led to."""


def round_rows(played: Played) -> list[dict[str, Any]]:
    """A row for each bid that has been revealed, and what has come of it so far."""
    rows: list[dict[str, Any]] = []
    this_round: dict[str, dict[str, Any]] = {}
    before: Position | None = None
    for action, position in played:
        if isinstance(action, Bids):
            # Where all bids cancel, the next round has begun already.
            number, out = position.round - (position.phase == "bid"), cancelled(position.bids)
            this_round = {
                player: {"round": number, "player": player, "bid": face, "clashed": player in out}
                | {"taken": None, "moved": 0}
                for player, face in position.bids.items()
            }
            rows += this_round.values()
        elif before and (row := this_round.get(before.mover or "")):
            row["taken"] = action.number if isinstance(action, Take) else row["taken"]
            row["moved"] += isinstance(action, Step)
        for player in this_round.keys() & position.worms.keys():
            this_round[player]["to_go"] = position.to_go(player)
        before = position
    return rows
