"""The modules and names that some code uses, each with the package that it comes from."""

import builtins
import dis
from collections.abc import Iterator, Mapping
from types import CodeType, ModuleType
from typing import NamedTuple

from ..browser.parts import codes_in


class Reference(NamedTuple):
    """A `name` in a `module`, which is empty where only running the code would tell.

    With no name, it is the import of that module.
    """

    module: str
    name: str = ""


def references(code: CodeType, known: Mapping[str, object]) -> Iterator[Reference]:
    """`known` has the values of the variables that the code takes from outside itself."""
    homes = {name: _home(value) for name, value in known.items()}
    for each in codes_in(code):
        held = imported = fallback = ""  # `held` is the home of the value that was loaded last
        for step in dis.get_instructions(each):
            kind = step.opname
            name = step.argval[-1] if step.argval and type(step.argval) is tuple else step.argval
            if kind == "IMPORT_NAME":
                held = imported = name
                yield Reference(name)
            elif kind == "IMPORT_FROM":
                held = imported
                yield Reference(imported, name)
            elif kind in ("LOAD_ATTR", "LOAD_METHOD"):
                yield Reference(held or fallback, name)
            elif kind in ("LOAD_GLOBAL", "LOAD_NAME") and hasattr(builtins, name):
                held = homes.get(name, "builtins")  # unless the teacher has one of that name
                yield Reference(held, name)
            elif kind.startswith(("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FAST", "LOAD_DEREF")):
                held = homes.get(name, "")
            elif kind.startswith(("STORE_GLOBAL", "STORE_NAME", "STORE_FAST", "STORE_DEREF")):
                homes[step.argval[0] if type(step.argval) is tuple else name], held = held, ""
            elif kind != "EXTENDED_ARG":
                held = ""
            if held.startswith("pathlib"):
                fallback = held  # for what is made of a path, as in `(folder / name).read_text()`


def _home(value: object) -> str:
    if isinstance(value, ModuleType):
        return value.__name__
    return str(getattr(value, "__module__", ""))
