"""How an intent reaches the part of an app that carries it out."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args

from .interface import not_here
from .protocol.intents import Intent

Method = TypeVar("Method", bound=Callable[..., Any])


def handles(kind: Any) -> Callable[[Method], Method]:
    """Declare that a method carries out an intent, or any in a union of them.

    Its parameters are filled by name: with the intent's fields, the `intent` or the `sender`.
    """

    def declare(method: Method) -> Method:
        _, *names = inspect.signature(method).parameters
        for each in get_args(kind) or [kind]:
            if unknown := {*names} - {*each.__struct_fields__, "intent", "sender"}:
                raise TypeError(f"{each.__name__} has no {unknown} for {method.__qualname__}.")
            vars(method).setdefault("handles", {})[each] = names
        return method

    return declare


def is_handled(intent: Intent, *parts: object) -> bool:
    return any(type(intent) in _handlers_in(kind) for kind in map(type, parts))


def dispatch(intent: Intent, sender: object, *parts: object) -> Any:
    """Have the first of these parts that handles an intent carry it out. Returns what that does.

    The sender is a `Viewer`, or for a board in a room's activity, a `Student`.
    """
    for part in parts:
        kind: type = type(part)
        if handler := _handlers_in(kind).get(type(intent)):
            method, names = handler
            given = {"intent": intent, "sender": sender}
            arguments = {n: given[n] if n in given else getattr(intent, n) for n in names}
            return getattr(part, method)(**arguments)
    raise not_here()


@cache
def _handlers_in(kind: type) -> dict[type, tuple[str, list[str]]]:
    """For each intent that a class handles, the names of its method and of its parameters."""
    return {
        intent: (name, parameters)
        for base in reversed(kind.__mro__)
        for name, member in vars(base).items()
        for intent, parameters in getattr(member, "handles", {}).items()
    }
