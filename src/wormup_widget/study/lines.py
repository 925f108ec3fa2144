"""Reading a line of play: its rounds, and how it differs from another."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import islice

from ..engine.actions import Bids, SetUp
from ..engine.position import Position
from ..engine.words import listing, name, names
from .node import Node

Line = Sequence[Node]

NAME_SEARCH = 500  # nodes; so that a step costs the same however long the game is


def round_of(line: Line, reveals: int) -> Line:
    """The nodes from one reveal up to the next. Round 0 is what comes before any."""
    first = bisect_left(line, reveals, key=lambda node: node.reveals)
    return line[first : bisect_right(line, reveals, key=lambda node: node.reveals)]


def end_of_round(line: Line, reveals: int) -> Node:
    """Past either end of the line, that end."""
    return line[bisect_right(line, max(0, reveals), key=lambda node: node.reveals) - 1]


def end_of_moment(node: Node) -> Node:
    return next(later for later in node.onward() if not (later.mid_move and later.next))


def brief(node: Node) -> str:
    return node.explanation.partition(".")[0]


def branch_words(branch: Node) -> str:
    """What to call a branch that has no name: how it departs from the line played first."""
    first = branch.parent.next.action if branch.parent and branch.parent.next else None
    if isinstance(branch.action, Bids) and isinstance(first, Bids):
        changed = (bid for bid in branch.action.faces.items() if bid not in first.faces.items())
        return f"If {listing(f'{name(player)} bids {face}' for player, face in changed)}"
    words = brief(end_of_moment(branch))
    return words if isinstance(branch.action, SetUp) else f"If {words}"


def turnings(node: Node) -> list[Node]:
    """Where the way to a node takes a branch other than the first."""
    return [each for each in node.line() if each.is_branch]


def named_node(branch: Node) -> Node | None:
    """The node that holds a branch's name, if it has one.

    A board names a branch's first node, and Python usually names its last. A name at a later fork
    belongs to that fork.
    """
    later = islice(branch.onward(), 1, NAME_SEARCH)
    own = (node for node in later if node.name and not (node.parent and node.parent.is_fork))
    return branch if branch.name else next(own, None)


def what_if_name(node: Node) -> str:
    """The name of the what-if that a node is in, or nothing."""
    for each in reversed(node.line()):
        if each.name or each.is_branch:
            named = named_node(each)
            return named.name if named else ""
    return ""


def departure(node: Node) -> str:
    """How the way to a node leaves the main line, or nothing if it does not."""
    said = []
    for branch in turnings(node)[-3:]:
        before = (branch.parent or branch).position
        said.append(f"{branch_words(branch)}, in {before.beat} {before.round}.")
    return " ".join(said)


def counterpart(node: Node, line: Line, other: Line) -> Node:
    """The node of another line that is as far into the same round."""
    theirs = round_of(other, node.reveals)
    if not theirs or node.position.phase in ("bid", "tick", "over"):
        return end_of_round(other, node.reveals)
    moments = node.index - round_of(line, node.reveals)[0].index
    return [each for each in theirs if each.index - theirs[0].index <= moments][-1]


def _fork(line: Line, other: Line) -> int | None:
    """The depth of the first nodes that differ."""
    shared = min(len(line), len(other))
    fork = bisect_left(range(shared), True, key=lambda depth: line[depth] is not other[depth])
    return None if fork == shared else fork


def parting(line: Line, other: Line) -> list[Node]:
    """Each line's node at the end of the first moment in which they differ, if there is one."""
    if (fork := _fork(line, other)) is None:
        return []
    return [next((n for n in each[fork:] if not n.mid_move), each[-1]) for each in (line, other)]


def difference(line: Line, other: Line) -> str:
    """Where two lines part, and how each ends."""
    if line[-1] is other[-1]:
        return "This is the same line. Go to another branch to see what differs."
    ends = f"Here {_ending(line[-1].position)}; in the other, {_ending(other[-1].position)}."
    if (fork := _fork(line, other)) is None:
        longer = "This line goes" if len(line) > len(other) else "The other line goes"
        return f"{longer} on after their last shared moment. {ends}"
    here, there = line[fork].action, other[fork].action
    if isinstance(here, Bids) and isinstance(there, Bids):
        how = listing(
            f"{name(player)} bids {face} instead of {there.faces[player]}"
            for player, face in here.faces.items()
            if face != there.faces[player]
        )
    else:
        ours, theirs = (end_of_moment(each[fork]).explanation for each in (line, other))
        mover = name(line[fork - 1].position.mover or "")
        how = f"{mover} takes another path" if ours == theirs and mover else ours.rstrip(".")
    return f"In round {line[fork - 1].position.round} of this line, {how}. {ends}"


def _ending(position: Position) -> str:
    if position.phase == "over":
        return f"{name(position.winner or 'nobody')} wins in {position.beat} {position.round}"
    least = min(map(position.to_go, position.players))
    leaders = [player for player in position.players if position.to_go(player) == least]
    return f"{names(leaders)} {'leads' if len(leaders) == 1 else 'lead'} with {least} to go so far"
