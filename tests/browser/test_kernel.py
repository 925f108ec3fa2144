"""Python and the page agree, and the page says so when they cannot."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import KERNEL, NOTEBOOK, eventually, showing

SUBSHELLS = "@jupyterlab/apputils-extension/kernels-settings"


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_both_ways_in_two_views_and_after_a_reload(lab, subshells):
    with lab.page(settings={SUBSHELLS: {"commsOverSubshells": subshells}}, height=1500) as page:
        notebook = lab.open(page, showing("Board(2)"), "board")
        second, first = notebook.board(1), notebook.board(0)
        notebook.python(run="seen = []; board.observe(lambda c: seen.append(c.new), 'index')")

        notebook.python(run="board.play(Bids(blue=4, red=6), *[Step(0)] * 4)")
        for view in (first, second):
            eventually(lambda view=view: view.worm("blue")[0][0], 3.25)
        with first.changing():
            second.click(1.25, -1.67)
        assert notebook.python("[board.position.steps_left, seen]") == [4, [2, 3]]

        notebook.command("docmanager:save")
        saved = lab.home / "notebooks" / page.url.rpartition("/")[2]
        assert saved.stat().st_size < 200_000  # no BokehJS
        page.reload()
        notebook.wait_for_kernel()
        first = notebook.board(0)
        expect(first.prompt).to_have_text("Red, lay 4 more segments.")
        eventually(first.plotted, {"round": [0, 1], "blue": [33, 29], "red": [33, 31]})
        with first.changing():
            first.button("Move for me").click()
        assert notebook.python("board.position.round") == 2
        assert page.evaluate("window.Bokeh") is None


def test_a_busy_kernel_is_reported_and_no_key_is_lost(lab, page):
    notebook = lab.open(page, showing("Board(2)"))
    board = notebook.board()
    notice = board.root.locator(".wu-kernel")
    notebook.start("import time; time.sleep(60)")
    board.root.focus()
    page.keyboard.type("46")
    expect(notice).to_contain_text("Python is busy")
    notebook.command("notebook:interrupt-kernel")
    expect(board.prompt).to_have_text("Blue, lay 4 segments.")
    expect(notice).to_have_count(0)


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        (f"{KERNEL}.restart()", "restarted. Run the cells again"),
        (f"{KERNEL}.requestExecute({{code: 'import os; os._exit(1)'}})", "restarted. Run the"),
        (f"{NOTEBOOK}.sessionContext.shutdown()", "has stopped. Use Kernel"),
    ],
    ids=["restart", "crash", "shutdown"],
)
def test_a_lost_kernel_is_reported(lab, page, script, advice):
    board = lab.open(page, showing("Board(2)")).board()
    page.evaluate(f"async () => {{ await {script} }}")
    expect(board.root.locator(".wu-kernel")).to_contain_text(advice)
    board.root.press("4")
    expect(board.root.locator(".wu-kernel")).to_contain_text(advice)


def test_an_error_in_python_is_shown(lab, page):
    notebook = lab.open(page, showing("Board(1)"), "board.observe(lambda c: 1 / 0, 'position')")
    board = notebook.board()
    board.button("Bid 4").click()
    expect(board.refusal).to_contain_text("ZeroDivisionError")


def test_running_the_cell_again_leaves_one_plot(lab, page):
    notebook = lab.open(page, showing("Board(2)"))
    for _ in range(3):
        notebook.board()
        notebook.command("notebook:run-all-cells")
    notebook.board()
    count = "() => Object.values(wormupBokeh)[0].home.Bokeh.documents.length"
    eventually(lambda: page.evaluate(count), 1)
