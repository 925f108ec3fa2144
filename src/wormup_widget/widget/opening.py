"""Reads what a board is asked to open: players, a position, a study or a node, and a file."""

from collections.abc import Iterable
from os import PathLike

from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.values import read_whole
from ..study.keeper import kept
from ..study.node import Node
from ..study.tree import Study

Start = int | Iterable[str] | Position | Study | Node | None


def opening_node(
    start: Start, rules: Rules | None, seed: int | None, path: str | PathLike[str] | None
) -> Node:
    if rules is not None and isinstance(start, Position | Study | Node):
        raise ValueError("A position has its own rules. Change them with position.replace(rules=).")
    if isinstance(start, Study | Node):
        node = start.root if isinstance(start, Study) else start
        if node.deleted:
            raise ValueError("This node has been deleted. study.undelete() brings it back.")
        if seed not in (None, node.study.seed):
            raise ValueError(f"This study keeps its own seed, {node.study.seed}. Leave seed= out.")
        if path is not None:
            kept(path, node.study, adopt=True, any_start=False)
        return node

    any_start = start is None and rules is None
    if not isinstance(start, Position):
        start = Position.start(4 if start is None else start, rules)
    study = Study(start, seed=seed)
    if path is not None:
        study = kept(path, study, adopt=False, any_start=any_start)
    if seed not in (None, study.seed):
        with study.changing():
            study.seed = read_whole(seed, "seed", ValueError)
    return study.root
