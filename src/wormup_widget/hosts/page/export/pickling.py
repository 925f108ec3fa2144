"""A board or a lesson as bytes for the page's Python, with what it needs from that Python."""

import ast
import dis
import io
import linecache
import pickle
import sys
from collections.abc import Iterable
from functools import _lru_cache_wrapper, cache
from importlib import import_module
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ipywidgets import Widget

from ....bots.bot import Bot
from ....engine.actions import Round
from ....lessons.progress.progress import Progress
from ..browser import parts
from .errors import Unshippable
from .needs import Needs
from .own_source import own_source

_CARRIED = "__defaults__", "__kwdefaults__", "__dict__", "__name__", "__qualname__", "__module__"


class SourcePickler(pickle.Pickler):
    """A pickler that sends the source of any function or class that the page could not import.

    Bytecode from one version of Python would kill another.
    """

    def __init__(self, file: io.BytesIO, needs: Needs) -> None:
        super().__init__(file, protocol=5)
        self._needs = needs
        self._notebook = {"__name__": "__main__"}  # the page's copy of the cells' globals

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Widget):
            raise Unshippable("has a goal or a bot that uses a widget, which needs Jupyter.")
        if isinstance(value, ModuleType):
            self._needs.add_module(value.__name__)
            return import_module, (value.__name__,)
        if isinstance(value, _Globals):
            return vars, (value.module,)
        if isinstance(value, CellType):
            filled = None if value == CellType() else (value.cell_contents,)
            return parts.make_cell, (), filled, None, None, parts.fill_cell
        if isinstance(value, Progress):  # the teacher's own name, file and scores stay behind
            return value.for_another(None).__reduce_ex__(5)
        if isinstance(value, Round):
            self._needs.numpy |= value.pivot == "best"
        if isinstance(value, Bot):
            self._needs.add_bot(value)
        if not isinstance(value, FunctionType | type | _lru_cache_wrapper):
            return NotImplemented
        if _can_be_imported(value):
            self._needs.add_definition(value)
            return NotImplemented
        if isinstance(value, _lru_cache_wrapper):
            return cache, (value.__wrapped__,)
        return self._class(value) if isinstance(value, type) else self._function(value)

    def _function(self, function: FunctionType) -> Any:
        code, module = function.__code__, function.__globals__.get("__name__", "__main__")
        source = own_source(code, _source(code.co_filename), _label(module))
        if not source:
            raise Unshippable(f"uses {function.__name__}, whose source cannot be found.")
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        if module != "__main__":
            namespace, names = _Globals(sys.modules[module]), {}
        else:
            namespace, names = self._notebook, _values_of(_globals_in(code))  # type: ignore[assignment]
            outer = {name: cell.cell_contents for name, cell in cells.items() if cell != CellType()}
            self._needs.add_code(code, names | outer)
        state = names, {name: getattr(function, name) for name in _CARRIED}
        made = parts.make_function, (source, namespace, cells)
        return *made, state, None, None, parts.fill_function

    def _class(self, made: type) -> Any:
        """Its statement is run again, since decorators write methods that have no source."""
        cells = map(_source, filter(_is_a_cell, list(linecache.cache)))
        statements = [
            node
            for cell in cells
            for node in ast.parse(cell).body
            if isinstance(node, ast.ClassDef) and node.name == made.__qualname__
        ]
        if not statements:
            raise Unshippable(
                f"uses the class {made.__name__}. Define it with `class`, at the top of a cell."
            )
        source = ast.unparse(statements[-1])
        code = compile(source, "", "exec")
        self._needs.add_code(code, _values_of(_globals_in(code)))
        at_once = {s.argval for c in parts.codes_in(code) for s in _steps(c, {"LOAD_NAME"})}
        first, later = (
            _values_of(names - {made.__name__}) for names in (at_once, _globals_in(code))
        )
        arguments = source, _label("__main__"), made.__name__, self._notebook, first
        return parts.make_class, arguments, (self._notebook, later), None, None, parts.fill_class


class _Globals:
    """Stands for the globals of a module that the page imports."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module


def pickled(value: object, needs: Needs) -> bytes:
    file = io.BytesIO()
    try:
        SourcePickler(file, needs).dump(value)
    except (TypeError, pickle.PicklingError) as error:
        raise Unshippable(f"has a goal or a bot that cannot be copied: {error}.") from None
    return file.getvalue()


def _can_be_imported(value: Any) -> bool:
    found: Any = sys.modules.get(value.__module__)
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return value.__module__ == "builtins" or (value.__module__ != "__main__" and found is value)


def _is_a_cell(file: str) -> bool:
    return file.startswith("<ipython-input")


def _label(module: str) -> str:
    """What an error in the page calls the code's file. Its path is the teacher's own affair."""
    return "notebook" if module == "__main__" else module


def _source(file: str) -> str:
    return "".join(linecache.getlines(file))


def _steps(code: CodeType, kinds: set[str]) -> list[dis.Instruction]:
    return [step for step in dis.get_instructions(code) if step.opname in kinds]


def _globals_in(code: CodeType) -> set[str]:
    loads = {"LOAD_GLOBAL", "LOAD_NAME"}
    return {step.argval for each in parts.codes_in(code) for step in _steps(each, loads)}


def _values_of(names: Iterable[str]) -> dict[str, object]:
    known = vars(sys.modules["__main__"])
    return {name: known[name] for name in sorted(names) if name in known and name[:2] != "__"}
