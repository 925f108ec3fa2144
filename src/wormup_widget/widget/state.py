"""Everything that a view paints, derived from the controller. `js/src/state.ts` is its twin."""

from typing import Any

from ..engine.actions import Pivot, Reverse, Step
from ..study.narration import explain
from ..study.tree import Node
from ..views.scene import drawn, scene
from .controller import Controller
from .intents import stamp
from .offers import offer
from .seats import reveal, seats

LONGEST_TRAIL = 60  # actions; a longer jump is shown at once


def state(game: Controller, shown: Node) -> dict[str, Any]:
    """`shown` is the node that the views were last given, which they animate from."""
    node, position = game.node, game.position
    # A move in progress keeps the sentence that it began with.
    began = game.cursor.moment_before() if node.mid_move else node
    return {
        "at": stamp(game),
        "node": node.id,
        "turn": f"{position.round} {position.phase} {position.mover}",
        "round": position.round,
        "scene": scene(position, close_up=game.person is not None),
        "trail": _trail(shown, node),
        "seats": seats(game),
        "reveal": reveal(position),
        "said": explain(began)._asdict(),
        "offer": offer(game),
        "undo": bool(game.sealed or game.undo_to()),
    }


def _trail(shown: Node, node: Node) -> dict[str, Any]:
    """Each lift of a piece between two nodes, if one follows from the other."""
    beats: list[dict[str, Any]] = []
    while node.parent and 0 < node.depth - shown.depth <= LONGEST_TRAIL:
        mover, after = node.parent.position.mover, node.position
        if mover and isinstance(node.action, Step | Reverse):
            kind = "step" if isinstance(node.action, Step) else "reverse"
            beats.append({"kind": kind, "colour": mover, "worm": drawn(after.worms[mover])})
        elif isinstance(node.action, Pivot):
            beats.append(
                {"kind": "swing", "hold": node.action.hold, "degrees": node.action.degrees}
            )
        node = node.parent
    return (
        {"from": shown.id, "beats": beats[::-1]} if node is shown else {"from": None, "beats": []}
    )
