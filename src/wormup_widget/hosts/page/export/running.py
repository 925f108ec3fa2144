"""Running a notebook's cells, as Jupyter would, to see what each of them shows."""

import io
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

from bokeh.io import notebook as bokeh_notebook
from bokeh.io.state import curstate
from bokeh.layouts import column
from bokeh.model import Model
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import publish_display_data
from IPython.utils.capture import capture_output
from traitlets.config import Config

import wormup_widget

from ....storage import disk
from ....text.languages import read_language, set_language
from .cells import NotebookCell
from .errors import ExportError, Unshippable

FIGURE = "application/x-wormup-figure"

Output = dict[str, Any]
"""One thing that a cell shows, in each of its forms, by media type."""


@contextmanager
def running(
    path: Path, cells: Sequence[NotebookCell], language: str | None = None
) -> Iterator[list[list[Output]]]:
    """Gives each cell's outputs. Until the block ends, our own code writes only to copies."""
    folder, usual_language = path.resolve().parent, read_language(None)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        disk.working_on_copies(Path(scratch)),
        chdir(folder),
        patch.object(sys, "dont_write_bytecode", True),
        patch.object(sys, "path", [str(folder), *sys.path]),
        patch.object(sys, "argv", [path.name]),
        patch.object(sys, "stdin", io.StringIO()),
        patch.dict(vars(wormup_widget), Room=_refuse_room),
    ):
        config = Config(HistoryManager={"enabled": False})
        shell = InteractiveShell.instance(config=config, ipython_dir=scratch)
        shell.user_ns["__file__"] = str(folder / path.name)
        _catch_bokeh_figures(shell)
        try:
            set_language(read_language(language))
            yield [_run(shell, cell) if cell.is_code else [] for cell in cells]
        finally:
            set_language(usual_language)
            shell.restore_sys_module_state()
            InteractiveShell.clear_instance()
            curstate().reset()


def _run(shell: InteractiveShell, cell: NotebookCell) -> list[Output]:
    printed = io.StringIO()
    with (
        redirect_stdout(printed),
        redirect_stderr(printed),
        shell.display_trap,  # or `run_cell` would put its own hook in place of the capturing one
        capture_output(stdout=False, stderr=False) as captured,
    ):
        result = shell.run_cell(cell.source, store_history=True)
    error = result.error_before_exec or result.error_in_exec
    if isinstance(error, KeyboardInterrupt):
        raise error
    if isinstance(error, Unshippable):
        raise ExportError(f"{cell} {error}")
    if error:
        raise ExportError(f"{cell} failed. {type(error).__name__}: {error}")
    outputs = [output.data for output in captured.outputs]
    return outputs + [{"text/plain": printed.getvalue()}] * bool(printed.getvalue())


def _refuse_room(*_: object, **__: object) -> NoReturn:
    raise Unshippable("opens a room, which needs a server. Take that cell out.")


def _catch_bokeh_figures(shell: Any) -> None:
    """Bokeh's `show` would write a file and open a browser, or load itself from the internet."""

    def show(figure: Any, *_: object) -> None:
        publish_display_data({FIGURE: column(*figure) if isinstance(figure, list) else figure})

    def refuse_server(*_: object, **__: object) -> NoReturn:
        raise Unshippable("shows a Bokeh application, which needs a server.")

    hooks: Any = lambda *_: None, show, refuse_server
    bokeh_notebook.install_notebook_hook("jupyter", *hooks, overwrite=True)  # type: ignore[misc]
    curstate().output_notebook()
    # A cell that ends with `plot.line(...)` shows a description of that line, which nobody wants.
    shell.display_formatter.formatters["text/html"].for_type(Model, lambda _: None)
