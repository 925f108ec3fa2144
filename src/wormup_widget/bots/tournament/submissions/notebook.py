"""Running a student's notebook, without the statements that only try its bot out."""

import ast
import dis
import re
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

# These would take minutes, or need a page to show themselves on.
TRYING_OUT = {"Arcade", "Board", "display", "explain", "get_ipython", "load_bots", "play_game"}
TRYING_OUT |= {"plots", "review", "tournament", "tutorial"}

# What follows these magics is plain Python.
_CELL_MAGIC = re.compile(r"\A\s*%%(time|capture|writefile)\b.*")
_LINE_MAGIC = re.compile(r"(?m)^([ \t]*(?:\w+[ \t]*=[ \t]*)?)%time[ \t]+")

_ONLY_READING = {"copy", "count", "get", "index", "items", "keys", "values"}  # of methods


class NotANotebook(Exception):
    """The error for a file that Jupyter could not open either."""


class NotebookRun:
    """A run of a notebook in a module, which knows what the skipped statements left unset."""

    def __init__(self, module: ModuleType) -> None:
        self._variables = vars(module)
        self._unset: dict[str, str] = {}  # each variable, with the cell that would have set it
        # For each variable, those that the functions in it read, assign or change in place.
        self._reads: dict[str, set[str]] = {}
        self._assigns: dict[str, set[str]] = {}
        self._changes: dict[str, set[str]] = {}

    def run(self, path: Path) -> None:
        try:
            cells = nbformat.reads(path.read_bytes().decode("utf-8-sig"), 4).cells
        except (ValueError, AttributeError, nbformat.ValidationError):
            raise NotANotebook from None
        for number, cell in enumerate(cells, 1):
            if cell.cell_type == "code":
                source = _LINE_MAGIC.sub(r"\1", _CELL_MAGIC.sub("pass", cell.source))
                where = f"{path.name}, cell {number}"
                for statement in ast.parse(TransformerManager().transform_cell(source), where).body:
                    code = compile(ast.Module([statement], []), where, "exec")
                    self._run_or_skip(statement, code, f"Cell {number}")

    def why_incomplete(self, names: Iterable[str]) -> str | None:
        """Why these variables are not what they were for the student, if they are not."""
        for name in sorted(self._reach(names) & self._unset.keys()):
            return (
                f"{self._unset[name]} sets or changes {name} by trying a bot out, or with a magic, "
                f"and load_bots skips that. The bot needs {name}, so write its value in."
            )
        return None

    def _run_or_skip(self, statement: ast.stmt, code: CodeType, cell: str) -> None:
        now, later = _names(code, "LOAD_NAME"), _names(code, "LOAD_GLOBAL")
        written = _names(code, "STORE_NAME", inside=False)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            needs, tries_out = now, False  # its defaults and its decorators, but not its body
        else:
            needs = now | later | self._reach(_called(statement))
            attributes = {getattr(node, "attr", "") for node in ast.walk(statement)}
            ours = (now | later) - self._reads.keys()  # a student may have a `review` of their own
            tries_out = bool((attributes | ours) & TRYING_OUT)
        if tries_out or needs & self._unset.keys():
            self._unset |= dict.fromkeys(written | self._would_change(statement), cell)
            return
        exec(code, self._variables)
        reads = later.union(*(self._reads.get(name, ()) for name in now))
        imports = any(isinstance(node, ast.ImportFrom) for node in ast.walk(statement))
        for name in written:
            self._unset.pop(name, None)
            if not (imports and name in TRYING_OUT):
                self._reads[name], self._assigns[name] = reads, _names(code, "STORE_GLOBAL")
                self._changes[name] = _changed_in_place(statement) & later
        for name in _changed_in_place(statement) & now & self._reads.keys():
            self._reads[name] = self._reads[name] | reads  # it may now hold one of those functions

    def _would_change(self, statement: ast.stmt) -> set[str]:
        """The variables that a statement may change, other than by assigning to them itself."""
        changed = _changed_in_place(statement)
        for call in _calls(statement):
            if isinstance(call.func, ast.Name) and self._is_theirs(call.func.id):
                arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
                changed |= {each.id for each in arguments if isinstance(each, ast.Name)}
        assigned = {
            _variable_of(node)
            for node in ast.walk(statement)
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        }
        for function in self._reach(_called(statement)):
            changed |= self._changes.get(function, set())
            assigned |= self._assigns.get(function, set())
        return assigned | set(filter(self._is_mutable, changed))

    def _is_theirs(self, name: str) -> bool:
        module = getattr(self._variables.get(name), "__module__", None)
        return bool(module == self._variables["__name__"])

    def _is_mutable(self, name: str) -> bool:
        value = self._variables.get(name)
        is_their_object = self._is_theirs(name) and not isinstance(value, FunctionType)
        return is_their_object or not isinstance(value, Hashable)

    def _reach(self, names: Iterable[str]) -> set[str]:
        """These variables, and all that calling them may read."""
        reached, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += self._reads.get(name, ())
        return reached


def _names(code: CodeType, operation: str, *, inside: bool = True) -> set[str]:
    """The variables that one kind of instruction touches. The compiler knows which are local."""
    names = {each.argval for each in dis.get_instructions(code) if each.opname == operation}
    inner = [each for each in code.co_consts if inside and isinstance(each, CodeType)]
    return names.union(*(_names(each, operation) for each in inner))


def _calls(statement: ast.stmt) -> Iterator[ast.Call]:
    return (node for node in ast.walk(statement) if isinstance(node, ast.Call))


def _called(statement: ast.stmt) -> set[str]:
    return {_variable_of(call.func) for call in _calls(statement)}


def _changed_in_place(statement: ast.stmt) -> set[str]:
    """The `a` of each `a[0] = ...`, `a.b = ...` and `a.b(...)`."""
    parts = [
        node for node in ast.walk(statement) if isinstance(node, ast.Attribute | ast.Subscript)
    ]
    changed: list[ast.expr] = [part for part in parts if not isinstance(part.ctx, ast.Load)]
    methods = (call.func for call in _calls(statement) if isinstance(call.func, ast.Attribute))
    changed += (method for method in methods if method.attr not in _ONLY_READING)
    return set(map(_variable_of, changed))


def _variable_of(expression: ast.expr) -> str:
    while isinstance(expression, ast.Attribute | ast.Subscript):
        expression = expression.value
    return expression.id if isinstance(expression, ast.Name) else ""
