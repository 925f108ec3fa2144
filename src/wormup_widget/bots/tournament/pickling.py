"""A bot as bytes for another process, with any code that the other could not import."""

import io
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ..bot import Bot

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_Cached = type(lru_cache(len))


class BotPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """A pickler that can also send a function under `functools.cache` whole."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _Cached) and _travels_whole(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _travels_whole(module: str) -> bool:
    return module == "__main__" or module in cloudpickle.list_registry_pickle_by_value()


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Callable[..., Any]:
    size: int | None = parameters["maxsize"]
    return lru_cache(size, bool(parameters["typed"]))(function)


def pickle_bot(bot: Bot) -> bytes:
    file = io.BytesIO()
    with sending_code_whole():
        BotPickler(file).dump(bot)
    return file.getvalue()


@contextmanager
def sending_code_whole() -> Iterator[None]:
    """A module that was loaded from a path, as `importlib` lets one, travels whole."""
    registered = cloudpickle.list_registry_pickle_by_value()
    with ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name not in registered and _is_out_of_reach(name, module):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def _is_out_of_reach(name: str, module: object) -> bool:
    """Whether importing this name afresh would miss this module's file."""
    facts = vars(module) if type(module) is ModuleType else {}
    file = facts.get("__file__")
    if facts.get("__name__") != name or not isinstance(file, str) or file.startswith(_LIBRARIES):
        return False
    return _origin_afresh(name, file, Path.cwd(), tuple(sys.path)) != file


@lru_cache(maxsize=4096)
def _origin_afresh(name: str, *_circumstances: object) -> str | None:
    """Remembered, since each of a class's bots asks about every module."""
    return getattr(_find_afresh(name), "origin", None)


def _find_afresh(name: str) -> ModuleSpec | None:
    """`importlib.util.find_spec` would answer from the modules that are loaded already."""
    package, _, _ = name.rpartition(".")
    parent = _find_afresh(package) if package else None
    folders = parent.submodule_search_locations if parent else None
    if package and not (folders and package in sys.modules):
        return None
    return next(filter(None, (finder.find_spec(name, folders) for finder in sys.meta_path)), None)
