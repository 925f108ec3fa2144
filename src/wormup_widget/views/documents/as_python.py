"""A study as Python that rebuilds it. Users' text only ever appears through `repr`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pprint import pformat
from textwrap import indent

from ...engine.actions import SetUp, Step
from ...engine.position import Position
from ...engine.rules import Rules
from ...study.node import Node
from ...study.tree import Study


def opening(study: Study) -> str:
    return (
        "import wormup_widget as wu\n\n"
        f"start = {_position(study.root.position)}\n"
        f"study = wu.Study(start, title={study.title!r}, seed={study.seed})"
    )


def playing(result: str, origin: str, nodes: Sequence[Node], *, aside: bool = False) -> str:
    """A statement that plays these nodes' actions, a moment to a line."""
    lines = "".join(indent(f"{code},\n", "    ") for code in _actions(nodes))
    method = "branch" if aside else "play"
    return f"{result} = {origin}.{method}(\n{lines})" if nodes else f"{result} = {origin}"


def annotating(variable: str, node: Node) -> str:
    marks = "".join(f"        wu.{mark!r},\n" for mark in node.marks)
    drawn = f"    marks=[\n{marks}    ],\n" if marks else ""
    return f"{variable}.annotate(\n    {node.note!r},\n{drawn})"


def moment_as_python(node: Node) -> str:
    parts = [opening(node.study), playing("node", "study.root", node.line()[1:])]
    parts += [annotating("node", node)] if node.note or node.marks else []
    return "\n".join([*parts, "wu.Board(node)\n"])


def _actions(nodes: Sequence[Node]) -> Iterator[str]:
    for (_, steps), group in groupby(nodes, lambda n: (n.index, isinstance(n.action, Step))):
        actions = [node.action for node in group]
        if steps:
            yield f"*map(wu.Step, {[a.heading for a in actions if isinstance(a, Step)]})"
            continue
        for action in actions:
            set_up = isinstance(action, SetUp) and f"wu.SetUp({_position(action.position)})"
            yield set_up or f"wu.{action!r}"


def _position(position: Position) -> str:
    if position.players and position == Position.start(position.players, position.rules):
        rules = "" if position.rules == Rules() else f", wu.{position.rules!r}"
        return f"wu.Position.start({list(position.players)}{rules})"
    data = pformat(position.to_dict(), width=96, compact=True, sort_dicts=False)
    return f"wu.Position.from_dict(\n{indent(data, '    ')}\n)"
