"""The parts that a handout or a notebook is made of: one for each annotated moment."""

from typing import NamedTuple

from ..study.lines import branch_words
from ..study.node import Node
from ..study.tree import Study


class Section(NamedTuple):
    node: Node
    heading: str


def sections(study: Study) -> list[Section]:
    """The main line's first, then each branch's. A study with no notes shows how it ends."""
    main = set(study.root.onward())
    nodes = [node for node in study.root.walk() if node in study.noted] or study.main_line()[-1:]
    return [Section(node, _heading(node, node in main)) for node in nodes]


def _heading(node: Node, on_main_line: bool) -> str:
    before = node.parent.position if node.parent else None
    when = f"{before.beat.title()} {before.round}" if before else "The start"
    if on_main_line:
        return when
    named = (each.name for each in (*reversed(node.line()), *node.onward()) if each.name)
    turnings = [n for n in node.line() if n.parent and n.parent.children[0] is not n]
    return f"{when}: {next(named, branch_words(turnings[-1]))}"
