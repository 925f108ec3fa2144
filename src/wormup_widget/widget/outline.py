"""The side panel's list: the board's line as dice and moves, with the branches that leave it."""

from collections import Counter
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any

from ..engine import bidding
from ..engine.words import name
from ..study.lines import Line, branch_words, brief, end_of_round, round_of
from ..study.node import Node
from .desk import Desk

# The list is a window on the line, so that a step costs the same however long the game is.
ROUNDS_AROUND = 8
NAME_SEARCH = 500  # nodes


def outline(game: Desk) -> dict[str, Any]:
    line, now = game.cursor.line, game.node.reveals
    first, last = max(0, now - ROUNDS_AROUND), min(line[-1].reveals, now + ROUNDS_AROUND)
    leaves_main = _leaves_main(line[-1], game.study.revision)
    return {
        "earlier": end_of_round(line, first - 1).id if first else None,
        "later": end_of_round(line, last + 1).id if last < line[-1].reveals else None,
        "rounds": [
            _round(round_of(line, k), leaves_main, opened=k == now) for k in range(first, last + 1)
        ],
    }


def named_node(branch: Node) -> Node:
    """The node that holds a branch's name. Python names the end, and a board the beginning."""
    return next((node for node in islice(branch.onward(), NAME_SEARCH) if node.name), branch)


@lru_cache(maxsize=4)  # by revision, since promoting a line changes the answer
def _leaves_main(end: Node, revision: int) -> int:
    """The depth of the last node that a line shares with the main line."""
    return next((a.depth for a, b in pairwise(end.line()) if a.children[0] is not b), end.depth)


def _round(nodes: Line, leaves_main: int, *, opened: bool) -> dict[str, Any]:
    head, position = nodes[0], nodes[0].position
    out = bidding.cancelled(position.bids)
    # A move is listed where it ends, and also wherever in it something has been written.
    moments = [n for n in nodes[1:] if not n.mid_move or n is nodes[-1] or n in n.study.noted]
    before = head.parent.position if head.parent else None
    return {
        "id": head.id,
        "round": before and f"{before.beat.title()} {before.round}",
        "dice": [
            {
                "colour": player,
                "face": face,
                "out": player in out,
                "legal": before.legal_bids(player) if before else (),
            }
            for player, face in (position.bids.items() if before else ())
        ],
        "noted": any(node in head.study.noted for node in (nodes[:1] if opened else nodes)),
        "moments": [
            {"id": node.id, "text": brief(node), "noted": node in node.study.noted}
            for node in (moments if opened else ())
        ],
        "forks": [
            _fork(node, node.parent, on_main=node.parent.depth <= leaves_main)
            for node in nodes
            if node.parent and (len(node.parent.children) > 1 or (node is head and node.name))
        ],
    }


def _fork(taken: Node, fork: Node, *, on_main: bool) -> dict[str, Any]:
    before, rows, seen = fork.position, [], Counter[str]()
    for branch in fork.children:
        first = branch is fork.children[0]
        usual = "Main line" if on_main else "As first played"
        label = named_node(branch).name[:80] or (usual if first else branch_words(branch))
        seen[label] += 1
        label += f" ({seen[label]})" if seen[label] > 1 else ""
        rows.append(
            {"id": branch.id, "label": label, "main": on_main and first, "on": branch is taken}
        )
    at = f"{name(before.mover)}'s turn" if before.mover else f"round {before.round}'s bids"
    at = f"tick {before.round}" if before.run else at
    return {"at": "the end" if before.winner else at, "branches": rows}
