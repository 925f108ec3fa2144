import re

import nbclient
import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync

from tests.browser.lab import CLEAR_KERNEL
from wormup_widget import cli

each_notebook = pytest.mark.parametrize("path", cli.shipped_notebooks(), ids=lambda path: path.stem)


def pictured(notebook):
    """The cells that show a widget or a picture. A progress bar is gone once its cell has run."""
    shown = {"image/png", "application/vnd.jupyter.widget-view+json"}
    return [
        k
        for k, cell in enumerate(notebook.cells)
        for data in (output.get("data", {}) for output in cell.get("outputs", ()))
        if shown & set(data) and "%|" not in data.get("text/plain", "")
    ]


@pytest.fixture(scope="module")
def kernel():
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@each_notebook
def test_a_notebook_runs_and_is_stored_with_a_picture_for_each_widget(path, kernel, tmp_path):
    stored, ran = nbformat.read(path, 4), nbformat.read(path, 4)
    nbformat.validate(stored)
    for cell in ran.cells:  # a tournament shows itself the same way after a few games
        cell.source = re.sub(r"\bgames=\d+", "games=8", cell.source)
    afresh = f"{CLEAR_KERNEL}__import__('os').chdir({str(tmp_path)!r})"
    ran.cells.insert(0, nbformat.v4.new_code_cell(afresh))
    client = nbclient.NotebookClient(ran, kernel, store_widget_state=False)
    client.execute()
    client.kc.stop_channels()
    del ran.cells[0]
    assert pictured(stored) == pictured(ran) != []
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")
    assert path.stat().st_size < 500_000
    outputs = [output for cell in ran.cells for output in cell.get("outputs", ())]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
