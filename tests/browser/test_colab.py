"""Beside the packages that Colab has, installing upgrades nothing, and everything works."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.environments import install, installed_versions, new_environment, programs_in
from tests.browser.lab import NOTEBOOK, running_lab
from tests.browser.test_hosts import CELLS, everything_works

# From pip-freeze.txt in github.com/googlecolab/backend-info, at commit 003ff57.
COLAB = {
    "anywidget": "0.9.21",
    "bokeh": "3.8.2",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "jupyter-client": "7.4.9",
    "jupyter-server": "2.20.0",
    "notebook": "6.5.7",
    "numpy": "2.1.3",
    "psutil": "5.9.5",
    "tornado": "6.6",
    "traitlets": "5.7.1",
}


@pytest.mark.needs_all
@pytest.mark.skipif(sys.version_info >= (3, 14), reason="NumPy 2.1 needs Python 3.13 or earlier")
def test_colabs_packages_stay_and_a_board_plays(tmp_path, browser, wheel):
    new_environment(tmp_path, *(f"{name}=={version}" for name, version in COLAB.items()))
    install(tmp_path, wheel)
    assert COLAB.items() <= installed_versions(tmp_path).items()

    with (
        running_lab(tmp_path, browser, programs_in(tmp_path)) as lab,
        lab.page(height=2400, reduced_motion="reduce") as page,
    ):
        first, board, *others = CELLS
        notebook = lab.open(page, f"{first}; kept = []", f"kept += [{board}]; kept[-1]", *others)
        everything_works(page)
        output = page.evaluate(f"{NOTEBOOK}.content.widgets[1].model.outputs.toJSON()[0]")
        assert "image/png" in output["data"]

        page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 1")
        for _ in range(3):
            notebook.command("notebook:run-cell")
            expect(notebook.board(1).button("Bid 4")).to_be_visible()
        assert notebook.python("[board.comm is None for board in kept[:2]]") == [True, True]
        notebook.python(run="kept[1].close(); display(kept[1])")
        notebook.begin_cell("kept[0]")
        expect(page.locator(".wu-round").first).to_have_text("After round 1")
        with (woken := notebook.board(1)).changing():
            woken.button("Bid 5").click()
