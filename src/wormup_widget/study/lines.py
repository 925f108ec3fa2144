"""Reading a line of play: its rounds, and how it differs from another."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import islice

from ..engine.actions import Bids, SetUp
from ..engine.position import Position
from ..engine.words import bids_in_words, names
from ..text import Listing, Message, Paragraph, Player, Text
from .narration import as_sentences, explain
from .node import Node
from .runs import home_before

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


def when(position: Position) -> Message:
    """The round or tick that is being played, as a heading."""
    if position.run:
        return Message("Tick {number}", number=position.round)
    return Message("Round {number}", number=position.round)


def branch_words(branch: Node) -> Message:
    """What to call a branch that has no name: how it departs from the line played first."""
    first = branch.parent.next.action if branch.parent and branch.parent.next else None
    if isinstance(branch.action, Bids) and isinstance(first, Bids):
        changed = dict(bid for bid in branch.action.faces.items() if bid not in first.faces.items())
        return Message("If {event}", event=bids_in_words(changed))
    event = explain(end_of_moment(branch)).heading
    return event if isinstance(branch.action, SetUp) else Message("If {event}", event=event)


def branches_taken(node: Node) -> list[Node]:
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


def departure(node: Node) -> Paragraph:
    """How the way to a node leaves the main line, or nothing if it does not."""
    said = []
    for branch in branches_taken(node)[-3:]:
        before = (branch.parent or branch).position
        facts = {"branch": branch_words(branch), "number": before.round}
        in_a_run = Message("{branch}, in tick {number}.", **facts)
        said.append(in_a_run if before.run else Message("{branch}, in round {number}.", **facts))
    return Paragraph(*said)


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


def difference(line: Line, other: Line) -> Paragraph:
    """Where two lines part, and how each ends."""
    if line[-1] is other[-1]:
        return Paragraph(Message("This is the same branch. Go to another to see what differs."))
    here, there = _ending(line[-1]), _ending(other[-1])
    ends = Message("Here {here}; in the other, {there}.", here=here, there=there)
    if (fork := _fork(line, other)) is not None:
        number, (first, *more) = line[fork - 1].position.round, _departing(line[fork], other[fork])
        parts = Message("In round {number} of this branch, {event}.", number=number, event=first)
        return Paragraph(parts, as_sentences(more), ends)
    if len(line) > len(other):
        parts = Message("This branch goes on after their last shared moment.")
    else:
        parts = Message("The other branch goes on after their last shared moment.")
    return Paragraph(parts, ends)


def _departing(ours: Node, theirs: Node) -> Sequence[Text]:
    """The events in which one of two sibling nodes departs from the other."""
    here, there = ours.action, theirs.action
    if isinstance(here, Bids) and isinstance(there, Bids):
        changes = Listing(
            Message(
                "{player} bid {face} instead of {other}",
                player=Player(player),
                face=face,
                other=there.faces[player],
            )
            for player, face in here.faces.items()
            if face != there.faces[player]
        )
        return [changes]
    said, said_there = explain(end_of_moment(ours)), explain(end_of_moment(theirs))
    if said == said_there and ours.parent and (mover := ours.parent.position.mover):
        return [Message("{player} took another path", player=Player(mover))]
    return said.events


def _ending(end: Node) -> Message:
    position, number = end.position, end.position.round
    if ahead := home_before(end):
        first = Message("{player} got home first", player=Player(ahead[0]))
        if not position.winner:
            return first
        later = {"player": Player(position.winner), "who": names(ahead), "number": number}
        return Message("{player} got home after {who}, in tick {number}", **later)
    if position.phase == "over" and not position.winner:
        return Message("nobody won in tick {number}", number=number)
    if position.winner:
        facts = {"player": Player(position.winner), "number": number}
        if position.run:
            return Message("{player} won in tick {number}", **facts)
        return Message("{player} won in round {number}", **facts)
    least = min(map(position.to_go, position.players))
    leaders = [player for player in position.players if position.to_go(player) == least]
    return Message("{who} got closest so far, with {least} to go", who=names(leaders), least=least)
