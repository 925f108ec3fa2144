"""The side panel's list: the board's line as dice and moves, with the branches that leave it."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ..engine import bidding
from ..engine.words import name
from ..study.lines import Line, branch_words, brief, end_of_round, named_node, round_of
from ..study.node import Node
from .desk import Desk

# The list is a window on the line, so that a step costs the same however long the game is.
ROUNDS_AROUND = 8


def outline(game: Desk) -> dict[str, Any]:
    line, now = game.cursor.line, game.node.reveals
    first, last = max(0, now - ROUNDS_AROUND), min(line[-1].reveals, now + ROUNDS_AROUND)
    leaves_main = _leaves_main(line[-1], game.study.revision)
    return {
        "earlier": end_of_round(line, first - 1).id if first else None,
        "later": end_of_round(line, last + 1).id if last < line[-1].reveals else None,
        "rounds": [
            _round(round_of(line, k), line[-1], leaves_main, opened=k == now)
            for k in range(first, last + 1)
        ],
    }


@lru_cache(maxsize=4)  # by revision, since promoting a line changes the answer
def _leaves_main(end: Node, revision: int) -> int:
    """The depth of the last node that a line shares with the main line."""
    return next((a.depth for a, b in pairwise(end.line()) if b.is_branch), end.depth)


def _round(nodes: Line, end: Node, leaves_main: int, *, opened: bool) -> dict[str, Any]:
    head, position = nodes[0], nodes[0].position
    out = bidding.cancelled(position.bids)
    # A move is listed where it ends, and also wherever in it something has been written.
    moments = [n for n in nodes[1:] if not n.mid_move or n is nodes[-1] or n in n.study.noted]
    before = head.parent.position if head.parent else None
    forks = [
        (node.parent, node)
        for node in nodes
        if node.parent and (node.parent.is_fork or (node is head and node.name))
    ]
    if nodes[-1] is end and end.is_fork:
        forks.append((end, end))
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
        "forks": [_fork(fork, taken, on_main=fork.depth <= leaves_main) for fork, taken in forks],
    }


def _fork(fork: Node, taken: Node, *, on_main: bool) -> dict[str, Any]:
    """A line that ends at the fork has a row too, which stands for the fork's own node."""
    before, rows, seen = fork.position, [], Counter[str]()
    for branch in fork.children if fork.next else (fork, *fork.children):
        first, ends = branch is (fork.next or fork), branch is fork
        usual = "Main line" if on_main else "As first played"
        named = None if ends else named_node(branch)
        label = named.name[:80] if named else usual if first else branch_words(branch)
        seen[label] += 1
        label += f" ({seen[label]})" if seen[label] > 1 else ""
        row = {"id": branch.id, "label": label, "main": on_main and first, "on": branch is taken}
        rows.append(row | {"ends": ends})
    at = f"{name(before.mover)}'s turn" if before.mover else f"round {before.round}'s bids"
    at = f"tick {before.round}" if before.run else at
    return {"at": "the end" if before.winner else at, "branches": rows}
