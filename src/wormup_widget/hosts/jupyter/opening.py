"""Reads what a board is asked to open: players, a position, a study or a node, and a file."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any

from ...app.board.model import BoardModel
from ...engine.position import Position
from ...engine.values import COLOURS, HasPosition
from ...study.node import Node
from ...study.tree import Study
from .study_files import open_with_autosave

Start = int | Iterable[str] | Position | Study | Node | HasPosition | None


def opened(
    start: Start,
    new_game: dict[str, Any],
    seed: int | None,
    path: str | PathLike[str] | None,
    model_at: Callable[[Node], BoardModel],
) -> BoardModel:
    """`new_game` has the arguments of `Position.start`, each of which may be None."""
    new_game = {option: value for option, value in new_game.items() if value is not None}
    if "players" in new_game and start is not None:
        raise ValueError("The start already says who plays. Leave players= out.")
    start = getattr(start, "node", start)  # a board stands for the moment that it shows
    node = _node(start, new_game, seed)
    if path is None:
        return model_at(node)
    any_start, adopt = start is None and not new_game, isinstance(start, Study | Node)
    # A bad argument must be refused before any file is made, or taken over.
    model_at(_node(COLOURS, {}, None) if any_start else node)
    study = open_with_autosave(path, node.study, adopt=adopt, any_start=any_start)
    if seed not in (None, study.seed):
        with study.changing():
            study.seed = node.study.seed
    model = model_at(node if adopt else study.root)
    model.resumer.start()
    model.resumer.offer_saved_place()
    return model


def _node(start: Start, new_game: dict[str, Any], seed: int | None) -> Node:
    if isinstance(start, PathLike) or (isinstance(start, str) and start.endswith(".json")):
        raise ValueError(f"To open a file, write Board(path={str(start)!r}).")
    if not isinstance(start, Position | Study | Node):
        options = {"players": 4 if start is None else start, **new_game}
        return Study(Position.start(**options), seed=seed).root
    if "rules" in new_game:
        raise ValueError("A position has its own rules. Change them with position.replace(rules=).")
    for option in new_game:
        raise ValueError(
            f"{option}= is for a new game. Give it to Position.start, or leave it out."
        )
    if isinstance(start, Position):
        return Study(start, seed=seed).root
    node = start.root if isinstance(start, Study) else start
    node.check_alive()
    if seed not in (None, node.study.seed):
        raise ValueError(f"This study keeps its own seed, {node.study.seed}. Leave seed= out.")
    return node
