"""What the kernel is running, and which execution of which cell each widget belongs to."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from ...storage.fingerprint import fingerprint


class CellRun(NamedTuple):
    """One execution of a cell, with the id of the request for it. Some hosts give cells no `id`."""

    source: str
    id: str
    request: str


_owners: dict[Any, CellRun] = {}
_latest: dict[str, CellRun] = {}
_made = Counter[tuple[CellRun, str]]()


def claim(widget: object) -> None:
    """Give a widget to the running cell."""
    if (cell := running_cell()) and cell.id:
        _owners[widget] = _latest[cell.id] = cell


def superseded() -> list[Any]:
    """The widgets whose cells have since run again."""
    return [each for each, owner in list(_owners.items()) if owner != _latest[owner.id]]


def forget(widget: object) -> None:
    _owners.pop(widget, None)


def running_cell() -> CellRun | None:
    """The cell that is running. None outside Jupyter, and while a widget is answered."""
    request = _request()
    source = request.get("content", {}).get("code", "").strip()
    id = request.get("metadata", {}).get("cellId") or ""
    return CellRun(source, str(id), request["header"]["msg_id"]) if source else None


def call_before_each_cell(callback: Callable[..., None]) -> None:
    """Asking twice for the same callback is asking once."""
    events = getattr(_shell(), "events", None)
    if events and callback not in events.callbacks["pre_run_cell"]:
        events.register("pre_run_cell", callback)


def origin(what: object) -> str:
    """A fingerprint of something that the running cell is making, which is the same at each run.

    It is empty if the host gives cells no ids, or if nobody is there to be offered anything.
    """
    if not ((cell := running_cell()) and cell.id) or run_without_a_page():
        return ""
    _made[key := (cell, fingerprint(what))] += 1
    return fingerprint(cell.id, what, _made[key])


def answering_a_widget() -> bool:
    """Whether this code was set off by a widget, such as a slider that is linked to a board."""
    return bool(_request().get("header", {}).get("msg_type") == "comm_msg")


def run_in_jupyter() -> bool:
    """Whether JupyterLab or Notebook sent this cell. Only they and VS Code give cells an id."""
    cell = running_cell()
    return bool(cell and cell.id and not cell.id.startswith("vscode"))


def run_without_a_page() -> bool:
    """Whether a program such as nbconvert is running the cells, so that no page can ask for things.

    Such a program allows no `input()`. Nor does Voilà, but its page does get a kernel.
    """
    no_input = _request().get("content", {}).get("allow_stdin") is False
    return no_input and not os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def _request() -> dict[str, Any]:
    shell = _shell()
    return (shell.get_parent() if hasattr(shell, "get_parent") else None) or {}


def _shell() -> Any:
    return None if sys.is_finalizing() else get_ipython()  # widgets are closed at exit
