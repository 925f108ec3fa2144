"""The parts that a handout or a notebook is made of: one for each annotated moment."""

from typing import NamedTuple

from ..engine.actions import Bids
from ..engine.words import name
from ..study.lines import departure, turnings
from ..study.narration import clashes
from ..study.node import Node
from ..study.tree import Study


class Section(NamedTuple):
    """`heading` may hold a user's words, and `said` holds only ours."""

    node: Node
    heading: str
    said: str


def sections(study: Study) -> list[Section]:
    """The main line's first, then each branch's. A study with no notes shows how it ends."""
    nodes = [node for node in study.root.walk() if node in study.noted] or study.main_line()[-1:]
    return [Section(node, _heading(node), _said(node)) for node in nodes]


def _heading(node: Node) -> str:
    before = node.parent.position if node.parent else None
    when = f"{before.beat.title()} {before.round}" if before else "The start"
    if not turnings(node):
        return when
    named = next((each.name for each in (*reversed(node.line()), *node.onward()) if each.name), "")
    return f"{when} of the what-if “{named}”" if named else f"{when} of a what-if"


def _said(node: Node) -> str:
    """A reader cannot step back, so this also tells what led here."""
    position = node.position
    bids = ", ".join(f"{name(player)} {face}" for player, face in position.bids.items())
    clashed = "" if isinstance(node.action, Bids) else clashes(position)
    parts = departure(node), bids and f"The bids: {bids}.", clashed, node.explanation
    return " ".join(filter(None, parts))
