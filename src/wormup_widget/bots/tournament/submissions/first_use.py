"""Acting when a bot first uses a module that is too heavy to import in case it does."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType

Surrounding = Callable[[], AbstractContextManager[object]]


class _ImportWatcher:
    """A finder that leaves the finding to the others, and surrounds one module's import."""

    def __init__(self, name: str, surrounding: Surrounding) -> None:
        self._name, self._surrounding = name, surrounding

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        finders = list(sys.meta_path)
        if name != self._name or self not in finders:
            return None
        later = finders[finders.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path) for finder in later)), None)
        if spec and spec.loader:
            surrounded = self._surrounded(spec.loader.exec_module)
            spec.loader.exec_module = surrounded  # type: ignore[method-assign, assignment]
        return spec

    def _surrounded(self, execute: Callable[[ModuleType], None]) -> Callable[[ModuleType], None]:
        def surrounded(module: ModuleType) -> None:
            with self._surrounding():
                execute(module)

        return surrounded


@contextmanager
def around_import(name: str, surrounding: Surrounding) -> Iterator[None]:
    """If this module is imported for the first time, that happens inside `surrounding()`."""
    watcher = _ImportWatcher(name, surrounding)
    sys.meta_path.insert(0, watcher)
    try:
        yield
    finally:
        sys.meta_path.remove(watcher)
