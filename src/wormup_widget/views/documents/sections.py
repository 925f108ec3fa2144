"""The parts that a handout or a notebook is made of: one for each moment that is told."""

from typing import NamedTuple

from ...engine.actions import Bids
from ...study.lines import Line, branches_taken, departure, round_of, what_if_name, when
from ...study.narration import as_sentences, clashes, explain
from ...study.node import Node
from ...study.tree import Study
from ...text import Listing, Message, Paragraph, Player, Text, Translator


class Section(NamedTuple):
    """One part of a handout or a notebook: a moment, its heading, and what happened there.

    `heading` may hold a user's words, and `narration` holds only ours.
    """

    node: Node
    heading: str
    narration: str


def build_sections(study: Study, say: Translator, shown: Node | None = None) -> list[Section]:
    """A section for each note, the main line's first, and one for the moment on screen.

    A study with no notes is told round by round, on its main line and on the line on screen.
    """
    told: dict[Node, Line] = {node: [node] for node in (*study.noted, *filter(None, [shown]))}
    for start in () if study.noted else (study.root, shown or study.root):
        told |= _rounds([*start.line()[:-1], *start.onward()])
    nodes = (node for node in study.root.walk() if node in told)
    return [Section(node, say(_heading(node)), say(_narrate(told[node]))) for node in nodes]


def _rounds(line: Line) -> dict[Node, Line]:
    """The moments of each round, by the last of them. Arcade ticks with no news are left out."""
    rounds: dict[Node, Line] = {}
    for reveals in range(line[-1].reveals + 1):
        *before, last = round_of(line, reveals)
        quiet = last.parent and last.position.run and _lives(last) == _lives(last.parent)
        if before or last is line[-1] or not quiet:
            rounds[last] = [*(node for node in before if node.parent and not node.mid_move), last]
    return rounds


def _lives(node: Node) -> list[int]:
    return [runner.lives for runner in node.position.run.values()]


def _heading(node: Node) -> Text:
    before = node.parent.position if node.parent else None
    moment = when(before) if before else Message("The start")
    if not branches_taken(node):
        return moment
    if named := what_if_name(node):
        return Message("{moment} of the what-if “{name}”", moment=moment, name=named)
    return Message("{moment} of a what-if", moment=moment)


def _narrate(moments: Line) -> Text:
    """A reader cannot step back, so this also tells what led here."""
    first = moments[0]
    dice = [
        Message("{player} {face}", player=Player(player), face=face)
        for player, face in first.position.bids.items()
    ]
    bids = Message("The bids: {bids}.", bids=Listing(dice, "comma")) if dice else None
    clashed = "" if isinstance(first.action, Bids) else as_sentences(clashes(first.position))
    return Paragraph(departure(moments[-1]), bids, clashed, *(explain(n).text for n in moments))
