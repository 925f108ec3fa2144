"""A board as the notebook left it, and the functions that put a teacher's own code together again.

Bytecode from one version of Python kills another, so code travels as its source.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

from ....app.protocol.views import Speed
from ....bots.bot import Bot
from ....reviews.review import Review
from ....study.node import Node
from ....views.table.shapes import EmbeddedPlot


@dataclass
class BoardPart:
    """All that is needed to open a board again.

    `plots` has a name for each of ours, and None where `their_plots` has the teacher's own.
    """

    node: Node
    seed_chosen: bool
    bots: dict[str, Bot]
    open_bids: bool
    mode: str
    names: dict[str, str]
    speed: Speed
    plots: list[str | None]
    their_plots: dict[int, EmbeddedPlot]
    plots_beside: bool
    panel_open: bool
    compared: Node | None
    review: Review | None


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Some code, and every function inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


class FunctionSource(NamedTuple):
    """One function's `text`, where it began, and the variables that it takes from `outer` ones."""

    text: str
    file: str
    line: int
    name: str
    outer: tuple[str, ...]


@cache
def _compiled(source: FunctionSource) -> CodeType:
    """It is compiled inside another function, which is never run, for its outer variables' sake."""
    (statement,) = ast.increment_lineno(ast.parse(source.text), source.line - 1).body
    is_global = source.name.isidentifier() and source.name not in source.outer
    body = f"global {source.name}" if is_global else "pass"  # a function may call itself
    module: Any = ast.parse(f"def outer({', '.join(source.outer)}): {body}")
    module.body[0].body.append(statement)
    code = _last_inside(_last_inside(compile(module, source.file, "exec")))
    return code if code.co_name == source.name else _last_inside(code)  # as in `def f[T]()`


def _last_inside(code: CodeType) -> CodeType:
    """A function's code comes after that of any lambda among its default arguments."""
    return [each for each in code.co_consts if isinstance(each, CodeType)][-1]


def make_function(
    source: FunctionSource, namespace: dict[str, Any], cells: dict[str, CellType]
) -> FunctionType:
    code = _compiled(source)
    return FunctionType(code, namespace, closure=tuple(cells[name] for name in code.co_freevars))


def fill_function(function: FunctionType, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
    """This comes after `make_function`, since a function may refer to itself."""
    names, attributes = state
    function.__globals__.update(names)
    for name, value in attributes.items():
        setattr(function, name, value)


def make_cell() -> CellType:
    return CellType()


def fill_cell(cell: CellType, contents: tuple[object]) -> None:
    (cell.cell_contents,) = contents


def make_class(source: str, file: str, name: str, namespace: dict[str, Any], names: Any) -> Any:
    namespace.update(names)
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def fill_class(_: type, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
    namespace, names = state
    namespace.update(names)
