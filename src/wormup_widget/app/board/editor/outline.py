"""The side panel's list: the game's line as dice and moves, with the branches that leave it."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise

from ....engine import bidding
from ....engine.arcade import lives_lost
from ....engine.position import Position
from ....study.lines import branch_words, branches_taken, end_of_round, named_node, round_of, when
from ....study.narration import explain
from ....study.node import Node
from ....study.places import ClassGame
from ....text import Message, Player, Translator
from ...game.cursor import Cursor
from ...protocol import views

# The list is a window on the line, so that a step costs the same however long the game is.
ROUNDS_AROUND = 8
LONGEST_LABEL = 80  # characters


def outline(cursor: Cursor, say: Translator) -> views.Outline:
    line, now = cursor.line, cursor.node.reveals
    first, last = max(0, now - ROUNDS_AROUND), min(line[-1].reveals, now + ROUNDS_AROUND)
    return views.Outline(
        earlier=end_of_round(line, first - 1).id if first else None,
        later=end_of_round(line, last + 1).id if last < line[-1].reveals else None,
        rounds=[
            _round(tuple(round_of(line, k)), line[-1], line[-1].study.revision, say, k == now)
            for k in range(first, last + 1)
        ],
    )


@lru_cache(maxsize=4)  # by revision, since promoting a line changes the answer
def _leaves_main(end: Node, revision: int) -> int:
    """The depth of the last node that a line shares with the main line."""
    return next((a.depth for a, b in pairwise(end.line()) if b.is_branch), end.depth)


@lru_cache(maxsize=64)  # each step lists the same rounds again, until the study changes
def _round(
    nodes: tuple[Node, ...], end: Node, revision: int, say: Translator, opened: bool
) -> views.OutlineRound:
    """One round of the line that stops at `end`."""
    head, noted = nodes[0], end.study.noted
    # A move is listed where it ends, and also wherever in it something has been written.
    moments = [n for n in nodes[1:] if not n.mid_move or n is nodes[-1] or n in noted]
    openings = {game.opening for game in head.study.class_games if not game.deleted}
    forks = [
        (node.parent, node)
        for node in nodes
        if node.parent and (node.parent.is_fork or node in openings or (node is head and node.name))
    ]
    if nodes[-1] is end and end.is_fork:
        forks.append((end, end))
    before = head.parent.position if head.parent else None
    return views.OutlineRound(
        id=head.id,
        heading=say(when(before) if before else Message("The start")),
        noted=any(node in noted for node in (nodes[:1] if opened else nodes)),
        dice=_dice(before, head.position, say) if before else [],
        hit=lives_lost(before, head.position) if before else [],
        moments=[
            views.OutlineMoment(node.id, say(explain(node).heading), node in noted)
            for node in (moments if opened else ())
        ],
        forks=[_fork(fork, taken, end, say) for fork, taken in forks],
    )


def _dice(before: Position, after: Position, say: Translator) -> list[views.OutlineDie]:
    out, dice = bidding.cancelled(after.bids), []
    for player, face in after.bids.items():
        facts = {"player": Player(player), "face": face, "round": before.round}
        label = Message("Change the {face} that {player} bid in round {round}", **facts)
        question, legal = Message("What if {player} bid", **facts), before.legal_bids(player)
        dice.append(views.OutlineDie(player, face, player in out, legal, say(label), say(question)))
    return dice


def _fork(fork: Node, taken: Node, end: Node, say: Translator) -> views.Fork:
    """A line that ends at the fork has a row too, which stands for the fork's own node."""
    on_main = fork.depth <= _leaves_main(end, fork.study.revision)
    usual = Message("Main line") if on_main else Message("As first played")
    rows, seen = [], Counter[str]()
    for branch in fork.children if fork.next else (fork, *fork.children):
        first, ends = branch is (fork.next or fork), branch is fork
        # Classes that opened alike share this branch, and each is still a game of its own.
        opening = (game for game in fork.study.class_games if game.opening is branch and not ends)
        sharing = [game for game in opening if game.own is not branch and not game.deleted]
        named = None if ends or (sharing and not branch.name) else named_node(branch)
        label = (
            named.name[:LONGEST_LABEL] if named else say(usual if first else branch_words(branch))
        )
        seen[label] += 1
        label += f" ({seen[label]})" if seen[label] > 1 else ""
        main = on_main and first
        rows.append(views.Branch(branch.id, label, bool(named), ends, main, branch is taken))
        rows += [_class_row(game, end) for game in sharing]
    return views.Fork(say(_fork_heading(fork.position)), rows)


def _class_row(game: ClassGame, end: Node) -> views.Branch:
    node = game.own or game.end
    label = (game.own and game.own.name) or game.name
    main, on = not branches_taken(node), node in end.line()
    return views.Branch(node.id, label[:LONGEST_LABEL], True, game.own is None, main, on)


def _fork_heading(position: Position) -> Message:
    if position.winner:
        return Message("Branches at the end")
    if position.run:
        return Message("Branches at tick {number}", number=position.round)
    if position.mover:
        return Message("Branches where {player} had to choose", player=Player(position.mover))
    return Message("Branches at round {number}'s bids", number=position.round)
