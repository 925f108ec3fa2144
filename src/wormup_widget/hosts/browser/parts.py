"""A board as the notebook left it, and the functions that put a teacher's own code together again.

Bytecode from one version of Python kills another, so code travels as its source.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CellType, CodeType, FunctionType
from typing import Any

from ...analysis.review import Review
from ...app.protocol.views import Speed
from ...bots.bot import Bot
from ...study.node import Node
from ...views.shapes import EmbeddedPlot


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


@cache
def codes_at(source: str, file: str, name: str, line: int) -> list[CodeType]:
    """The functions of this name that begin on this line. Only lambdas can be several."""
    codes = codes_in(_compiled(source, file))
    return [code for code in codes if (code.co_name, code.co_firstlineno) == (name, line)]


@cache
def _compiled(source: str, file: str) -> CodeType:
    return compile(source, file, "exec")


def make_function(
    place: tuple[str, str, str, int],
    which: int,
    namespace: dict[str, Any],
    cells: dict[str, CellType],
) -> FunctionType:
    code = codes_at(*place)[which]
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
    exec(_compiled(source, file), namespace)
    return namespace[name]


def fill_class(_: type, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
    namespace, names = state
    namespace.update(names)
