"""The calls that play a bot, inside its own process."""

import gc
import pickle
from collections.abc import Callable
from typing import Any

from .choices import write_choice, write_error
from .luck import PackedRandom

_functions: dict[str, Callable[..., object]] = {}


def start_afresh(pickled: bytes) -> dict[str, object]:
    """Replace the bot with a copy as it was loaded, so that no game depends on an earlier one."""
    _functions.clear()
    gc.collect()  # cloudpickle would reuse a class that lived on, with whatever was kept on it
    gc.freeze()  # so that the next collection has only one game's objects to look at
    try:
        _functions.update(pickle.loads(pickled))
    except BaseException as error:
        return {"error": write_error(error)}
    return {}


def choose(part: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> dict[str, object]:
    arguments = tuple(a.unpack() if isinstance(a, PackedRandom) else a for a in arguments)
    try:
        return {"choice": write_choice(_functions[part](*arguments, **named))}
    except BaseException as error:  # such as sys.exit()
        return {"error": write_error(error)}
