"""Python and the page agree, and the page says so when they cannot."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import KERNEL, NOTEBOOK, showing
from tests.browser.piles import Reruns
from tests.browser.timers import Timers
from tests.waiting import eventually

SUBSHELLS = "@jupyterlab/apputils-extension/kernels-settings"


@pytest.mark.parametrize("subshells", [False, True])
def test_both_ways_in_two_views_and_after_a_reload(lab, subshells):
    without = {SUBSHELLS: {"commsOverSubshells": "disabled"}}
    with lab.shared_page() if subshells else lab.page(settings=without) as page:
        page.set_viewport_size({"width": 1280, "height": 1500})
        page.emulate_media(reduced_motion="reduce")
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
        saved = lab.home / "notebooks" / page.evaluate(f"{NOTEBOOK}.context.path")
        assert saved.stat().st_size < 200_000  # no BokehJS
        first = notebook.reload(0)
        expect(first.prompt).to_have_text("Red, lay 4 more segments.")
        eventually(first.plotted, {"round": [0, 1], "blue": [33, 29], "red": [33, 31]})
        with first.changing():
            first.button("Move for me").click()
        assert notebook.python("board.position.round") == 2
        assert page.evaluate("window.Bokeh") is None


@pytest.mark.usefixtures("still_page")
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


def test_a_board_that_opens_while_python_is_busy_stays_live(lab, still_page):
    notebook = lab.open(still_page, "import time; from wormup_widget import *")
    timers = Timers(still_page)
    notebook.begin_cell("display(Board(2)); time.sleep(60)")
    root = still_page.locator(".wormup")
    expect(root).to_be_attached()
    timers.run_out()  # among them, the view's wait for Python's first word
    expect(still_page.locator(".wu-not-live")).to_have_count(0)
    root.focus()
    still_page.keyboard.type("46")
    expect(root.locator(".wu-kernel")).to_contain_text("Python is busy")
    notebook.command("notebook:interrupt-kernel")
    expect(notebook.board().prompt).to_have_text("Blue, lay 4 segments.")


# Holds up the module that anywidget imports for a widget, for longer than anywidget waits.
SLOW_LOAD = """() => {
    const real = Blob, wait = "await new Promise(done => setTimeout(done, 2200));";
    window.Blob = function (parts, options) {
        if (!String(parts?.[0]).includes("wormupBundles")) return new real(parts, options);
        window.Blob = real;
        return new real([wait, ...parts], options) };
    Blob.prototype = real.prototype }"""


def test_a_board_that_was_slow_to_load_catches_up_and_plays(lab, still_page):
    notebook = lab.open(still_page, "from wormup_widget import *")
    still_page.evaluate(SLOW_LOAD)
    notebook.begin_cell("board = Board(2); display(board); board.play(Bids(blue=4, red=6))")
    board = notebook.board()
    expect(board.prompt).to_have_text("Blue, lay 4 segments.")
    with board.changing():
        board.button("Move for me").click()
    expect(board.prompt).to_have_text("Red, lay 6 segments.")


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
    if "_exit" in script:
        page.locator(".jp-Dialog .jp-mod-accept").click()
    board.root.press("4")
    expect(board.root.locator(".wu-kernel")).to_contain_text(advice)


def test_a_restart_that_was_asked_for_elsewhere_is_reported(lab, page):
    board = lab.open(page, showing("Board(2)")).board()
    # This is what another tab's Restart Kernel does.
    lab.api(f"kernels/{page.evaluate(f'{KERNEL}.id')}/restart", "POST")
    expect(board.root.locator(".wu-kernel")).to_contain_text("The kernel was restarted.")


@pytest.mark.usefixtures("still_page")
def test_an_error_in_python_is_shown(lab, page):
    notebook = lab.open(page, showing("Board(1)"), "board.observe(lambda c: 1 / 0, 'position')")
    board = notebook.board()
    board.button("Bid 4").click()
    expect(board.refusal).to_contain_text("ZeroDivisionError")


def test_running_a_cell_again_piles_nothing_up(lab, own_page):
    """benchmarks/many_boards.py does it 200 times, and weighs the memory."""
    reruns = Reruns(lab, own_page)
    reruns.run(3)
    before = reruns.counts()
    reruns.run(6)
    after = reruns.counts()
    assert (before["plots"], before["listeners"] > 0) == (1, True)
    assert [what for what in after if "kB" not in what and after[what] > before[what]] == [], after


def test_a_board_from_an_earlier_run_leaves_the_page_and_can_be_shown_again(lab, still_page):
    first = "import ipywidgets, wormup_widget as wu; kept = []; box = ipywidgets.Box(); box"
    notebook = lab.open(still_page, first, "kept.append(wu.Board(2)); kept[-1]")
    notebook.python(run="box.children = kept[:1]")
    for _ in range(3):
        notebook.board(1)
        notebook.command("notebook:run-cell")
    notebook.board(1)
    # The first is still on show in the box, and the last in its cell.
    assert notebook.python("[board.comm is not None for board in kept]")[:2] == [True, False]
    notebook.python(run="kept[1].play(wu.Bids(blue=4, red=5)); box.children = kept[1:2]")
    expect(still_page.locator(".wu-prompt strong").first).to_have_text("Blue, lay 4 segments.")
    board = notebook.board(0)
    with board.changing():
        board.button("Move for me").click()
    notebook.python(run="kept[1].node.annotate('It listens again')")
    expect(board.root).to_contain_text("It listens again")


def test_the_board_says_when_jupyter_cannot_be_reached_and_carries_on_after(lab, own_page):
    sockets, refusing = [], []

    def connect(socket):
        sockets.append(socket)
        socket.close() if refusing else socket.connect_to_server()

    own_page.route_web_socket(re.compile("/api/kernels/"), connect)
    notebook = lab.open(own_page, showing("Board(2, path='cut.wormup.json', mode='annotate')"))
    board = notebook.board()
    refusing.append(True)
    for socket in list(sockets):
        socket.close(code=4000)
    expect(board.root.locator(".wu-kernel")).to_contain_text("Jupyter cannot be reached")
    board.root.get_by_label("The note at this moment").press_sequentially("Typed offline")
    expect(board.root.locator(".wu-unsent")).to_contain_text("cannot be saved just now")
    expect(board.root.locator(".wu-saving")).to_have_text("Not saving")
    refusing.clear()
    expect(board.root.locator(".wu-kernel")).to_have_count(0)
    eventually(lambda: notebook.python("board.node.note"), "Typed offline")
    expect(board.root.locator(".wu-saving")).to_have_text("✓ cut.wormup.json")
    board.button("Play").click()
    with board.changing():
        board.button("Bid 4").click()


def test_words_typed_after_a_restart_can_be_copied_and_are_offered_again(lab, still_page):
    page = still_page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    notebook = lab.open(page, showing("Board(2, path='restart.wormup.json', mode='annotate')"))
    board = notebook.board()
    box = board.root.get_by_label("The note at this moment")
    page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    expect(board.root.locator(".wu-saving")).to_have_text("Not saving")
    box.press_sequentially("Too late")
    expect(board.root.locator(".wu-unsent")).to_contain_text("This note cannot be saved.")
    board.button("Copy the words").click()
    expect(board.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "Too late"

    board.button("Share").click()  # which closes the box
    expect(board.root.locator(".wu-unsent q")).to_have_text("Too late")
    board.button("Share").click()
    expect(box).to_have_value("Too late")

    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    board.button("Add to the note at this moment").click()
    eventually(lambda: notebook.python("board.node.note"), "Too late")
    expect(box).to_have_value("Too late")
    expect(board.root.locator(".wu-unsent")).to_have_count(0)
