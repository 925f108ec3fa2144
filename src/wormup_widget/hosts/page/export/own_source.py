"""The source of one function, cut out of its cell, whose other lines may hold names and paths."""

import ast
from functools import lru_cache
from types import CodeType

from ..browser.parts import FunctionSource

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def own_source(code: CodeType, whole: str, file: str) -> FunctionSource | None:
    """`whole` is the text of the code's cell or module. None means that it is not in there."""
    found = [each for each in _functions_in(whole) if _is_source_of(code, each)]
    if not found:
        return None
    node = max(found, key=lambda each: each.col_offset)  # the innermost of nested lambdas
    text = ast.get_source_segment(whole, node) or ""
    statement = f"({text})" if isinstance(node, ast.Lambda) else text
    return FunctionSource(statement, file, node.lineno, code.co_name, code.co_freevars)


@lru_cache(maxsize=16)
def _functions_in(source: str) -> list[_Function]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, _Function)]


def _is_source_of(code: CodeType, node: _Function) -> bool:
    if not isinstance(node, ast.Lambda):
        first_line = min(each.lineno for each in (node, *node.decorator_list))
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)
    if (code.co_name, code.co_firstlineno) != ("<lambda>", node.lineno):
        return False
    # Several lambdas may share a line, so some step of the code has to lie in this one's body.
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    steps = [[each or 0 for each in place] for place in code.co_positions()]
    return any(
        start <= (line, column) < (last_line, last_column) <= end
        for line, last_line, column, last_column in steps
    )
