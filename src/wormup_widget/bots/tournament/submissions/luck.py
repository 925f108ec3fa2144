"""The generators that a whole process shares, `random` and `numpy.random`, under our seed."""

import importlib
import random
import sys
import zlib
from array import array
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from .first_use import around_import

MODULES = ("random", "numpy.random")

_seed = 0


class PackedRandom:
    """A `random.Random` on its way to a bot. Pickling it whole takes longer than most choices."""

    def __init__(self, rng: random.Random) -> None:
        self._version, words, self._gauss = rng.getstate()
        self._words = array("I", words).tobytes()

    def unpack(self) -> random.Random:
        """The generator. The shared ones are seeded from it too, without drawing from it."""
        seed_everything(zlib.crc32(self._words))
        rng = random.Random(0)
        rng.setstate((self._version, tuple(array("I", self._words)), self._gauss))
        return rng


def seed_everything(seed: int) -> None:
    global _seed
    _seed = seed
    random.seed(_seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(_seed)


def seeding_numpy() -> AbstractContextManager[None]:
    """Seed NumPy when a bot imports it. Importing it for every bot would double the memory."""

    @contextmanager
    def then_seed() -> Iterator[None]:
        yield
        sys.modules["numpy.random"].seed(_seed)

    return around_import("numpy.random", then_seed)


def shared_generator(module: str) -> object:
    """The object whose methods are that module's functions."""
    return importlib.import_module(module).random.__self__
