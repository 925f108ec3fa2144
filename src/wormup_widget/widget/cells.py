"""Which run of which cell each widget belongs to, so that those of earlier runs can be found."""

from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython


class Run(NamedTuple):
    cell: str
    request: str


_owners: dict[Any, Run] = {}
_latest: dict[str, Run] = {}


def claim(widget: object) -> None:
    """Give a widget to the running cell."""
    if run := _running():
        _owners[widget] = _latest[run.cell] = run


def superseded() -> list[Any]:
    """The widgets whose cells have since run again."""
    return [each for each, owner in list(_owners.items()) if owner != _latest[owner.cell]]


def forget(widget: object) -> None:
    _owners.pop(widget, None)


def _running() -> Run | None:
    """None outside Jupyter, and in a host that does not say which cell it is running."""
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    cell = request.get("metadata", {}).get("cellId")
    return Run(cell, request["header"]["msg_id"]) if cell else None
