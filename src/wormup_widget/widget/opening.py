"""Reads what a board is asked to open: players, a position, a study or a node, and a file."""

from collections.abc import Callable, Iterable
from os import PathLike

from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.values import COLOURS
from ..study.keeper import kept
from ..study.node import Node
from ..study.tree import Study
from .classroom import Classroom

Start = int | Iterable[str] | Position | Study | Node | None


def opened(
    start: Start,
    rules: Rules | None,
    seed: int | None,
    path: str | PathLike[str] | None,
    desk_at: Callable[[Node], Classroom],
) -> Classroom:
    node = _node(start, rules, seed)
    if path is None:
        return desk_at(node)
    any_start, adopt = start is None and rules is None, isinstance(start, Study | Node)
    # A bad argument must be refused before any file is made, or taken over.
    desk_at(_node(COLOURS, None, None) if any_start else node)
    study = kept(path, node.study, adopt=adopt, any_start=any_start)
    if seed not in (None, study.seed):
        with study.changing():
            study.seed = node.study.seed
    return desk_at(node if adopt else study.root)


def _node(start: Start, rules: Rules | None, seed: int | None) -> Node:
    if isinstance(start, PathLike) or (isinstance(start, str) and start.endswith(".json")):
        raise ValueError(f"To open a file, write Board(path={str(start)!r}).")
    if not isinstance(start, Position | Study | Node):
        return Study(Position.start(4 if start is None else start, rules), seed=seed).root
    if rules is not None:
        raise ValueError("A position has its own rules. Change them with position.replace(rules=).")
    if isinstance(start, Position):
        return Study(start, seed=seed).root
    node = start.root if isinstance(start, Study) else start
    node.check_alive()
    if seed not in (None, node.study.seed):
        raise ValueError(f"This study keeps its own seed, {node.study.seed}. Leave seed= out.")
    return node
