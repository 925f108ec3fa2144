import shutil

import nbclient
import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync

from tests.browser.lab import CLEAR_KERNEL
from tests.notebook_claims import CLAIMS
from wormup_widget import cli

each_notebook = pytest.mark.parametrize("path", cli.shipped_notebooks(), ids=lambda path: path.stem)


CHECK = """
from statistics import median
printed, copied, stem, shown = {printed!r}, {copied!r}, {stem!r}, {{}}
for value in Out.values():
    shown.setdefault(type(value).__name__, []).append(value)
print([words for words, claim in {claims!r}.items() if not eval(claim, globals())])
"""


def pictured(notebook):
    """The cells that show a widget or a picture. A progress bar is gone once its cell has run."""
    shown = {"image/png", "application/vnd.jupyter.widget-view+json"}
    return [
        k
        for k, cell in enumerate(notebook.cells)
        for data in (output.get("data", {}) for output in cell.get("outputs", ()))
        if shown & set(data) and "%|" not in data.get("text/plain", "")
    ]


def execute(cells, kernel):
    notebook = nbformat.v4.new_notebook(cells=cells)
    client = nbclient.NotebookClient(notebook, kernel, store_widget_state=False)
    client.execute()
    client.kc.stop_channels()
    return notebook.cells


@pytest.fixture(scope="module")
def kernel():
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.needs_all
@each_notebook
def test_a_notebook_runs_is_true_and_is_stored_with_its_pictures(path, kernel, tmp_path):
    stored, ran = nbformat.read(path, 4), nbformat.read(path, 4)
    nbformat.validate(stored)
    afresh = f"{CLEAR_KERNEL}__import__('os').chdir({str(tmp_path)!r})"
    ran.cells = execute([nbformat.v4.new_code_cell(afresh), *ran.cells], kernel)[1:]
    assert pictured(stored) == pictured(ran) != []
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")
    assert path.stat().st_size < 500_000
    outputs = [output for cell in ran.cells for output in cell.get("outputs", ())]
    assert [output for output in outputs if output.get("name") == "stderr"] == []

    claims, said = CLAIMS[path.name[:2]], "".join(cell.source for cell in stored.cells)
    assert [words for words in claims if words not in said] == []
    printed = "".join(output.get("text", "") for output in outputs)
    (copied := tmp_path / "copied").mkdir()
    shutil.copy(path, copied)
    check = CHECK.format(printed=printed, copied=str(copied), stem=path.stem, claims=claims)
    assert execute([nbformat.v4.new_code_cell(check)], kernel)[0].outputs[-1].text == "[]\n"


def test_no_two_shipped_cells_share_an_id():
    """A board is offered the work that was done in the cell with its id."""
    ids = [cell.id for path in cli.shipped_notebooks() for cell in nbformat.read(path, 4).cells]
    assert len(ids) == len({*ids}) > 100
