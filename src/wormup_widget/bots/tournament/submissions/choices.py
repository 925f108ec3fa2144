"""What a bot returned or raised, as plain data that is safe to read in another process."""

import builtins
import dataclasses
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

from ....engine.actions import Move, Pass, Pivot, Reverse, Step, Take
from ...bot import RemoteError, describe_error

_ACTIONS = {kind.__name__: kind for kind in (Take, Move, Step, Reverse, Pivot, Pass)}


@dataclasses.dataclass(frozen=True)
class _NotAChoice:
    """A stand-in for something else that a bot returned, for the referee to name and refuse."""

    shown: str

    def __repr__(self) -> str:
        return self.shown


def write_choice(choice: object) -> object:
    if choice is None or isinstance(choice, bool | str):
        return choice
    if isinstance(choice, Real):  # NumPy's numbers too
        return int(choice) if isinstance(choice, Integral) else float(choice)
    if isinstance(choice, list | tuple):
        return [write_choice(each) for each in choice]
    for name, kind in _ACTIONS.items():
        if isinstance(choice, kind):
            fields = [getattr(choice, field.name) for field in dataclasses.fields(kind)]
            return {"action": name, "fields": write_choice(fields)}
    return {"other": repr(choice)[:300]}


def read_choice(data: Any) -> object:
    if isinstance(data, list):
        return [read_choice(each) for each in data]
    if not isinstance(data, dict):
        return data
    if "other" in data:
        return _NotAChoice(data["other"])
    return _ACTIONS[data["action"]](*data["fields"])


def write_error(error: BaseException) -> dict[str, str]:
    kind = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return {"kind": kind.__name__, "message": str(error), "described": describe_error(error)}


def read_error(data: dict[str, str]) -> Exception:
    """The nearest of Python's own exceptions. `SystemExit` and its like would stop the reader."""
    error: Exception = RuntimeError(data["described"])
    kind = getattr(builtins, data["kind"], None)
    if isinstance(kind, type) and issubclass(kind, Exception):
        with suppress(TypeError):  # a few need more than a message
            error = kind(data["message"])
    error.__cause__ = RemoteError(data["described"])
    return error
