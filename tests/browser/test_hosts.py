"""A board plays and plots in each host that the manual names."""

import pytest
from playwright.sync_api import expect

from tests.browser.board_view import BoardView
from tests.browser.lab import Notebook, Watched, showing, write_notebook
from tests.browser.servers import serving
from tests.waiting import eventually

OTHERS = ["wu.tutorial()", "wu.explain('clash')", "wu.plots.equilibrium(4)"]
CELLS = ["import wormup_widget as wu", "wu.Board(2)", *OTHERS]
ON_LOOPBACK = ["--no-browser", "--ip=127.0.0.1"]


def plays_and_plots(board):
    """A round by a click, typed keys and a click on the table, which the race plot then shows."""
    board.ready()
    with board.changing():
        board.button("Bid 4").click()
    with board.changing():
        board.page.keyboard.press("7")
    with board.changing():
        board.click(6, 1.67)
    with board.changing():
        board.page.keyboard.press("Enter")
    eventually(board.plotted, {"round": [0, 1], "blue": [33, 29], "red": [33, 26]})


def everything_works(page):
    widgets = page.locator(".wormup")
    plays_and_plots(BoardView(page, widgets.first))
    lesson = BoardView(page, widgets.nth(1)).ready()
    lesson.click(32, 0)
    expect(lesson.prompt).to_have_text("That's it!")
    widgets.nth(2).get_by_role("button", name="Step", exact=True).click()
    expect(widgets.nth(2)).to_contain_text("Blue and Red both bid 7")
    expect(widgets.nth(3).locator("canvas").first).to_be_attached()
    assert widgets.first.bounding_box()["width"] > 600


@pytest.fixture
def tall(browser):
    """Some hosts look for news or fonts elsewhere, which is no doing of ours, and finds nothing."""
    watched = Watched(browser, height=2200, reduced_motion="reduce")
    yield watched.page
    watched.context.close()
    assert watched.errors == []


@pytest.mark.needs_all
def test_notebook_7(tall, tmp_path):
    write_notebook(tmp_path / "n.ipynb", *CELLS)
    command = ["jupyter-notebook", *ON_LOOPBACK, "--IdentityProvider.token=t"]
    command += ["--expose-app-in-browser", "--allow-root"]
    with serving(tmp_path, command) as url:
        tall.goto(f"{url}/notebooks/n.ipynb?token=t")
        Notebook(tall).wait_for_kernel()
        Notebook(tall).command("notebook:run-all-cells")
        everything_works(tall)


@pytest.mark.needs_all
def test_voila(tall, tmp_path):
    write_notebook(tmp_path / "n.ipynb", *CELLS)
    command = ["voila", "n.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", "--theme=dark"]
    with serving(tmp_path, command) as url:
        tall.goto(url, timeout=90_000)
        everything_works(tall)
        expect(tall.locator(".wu-top").first).to_have_css("fill", "rgb(38, 46, 54)")


@pytest.mark.needs_all
def test_marimo_whose_widgets_are_in_a_shadow_dom(tall, tmp_path):
    first, *rest = CELLS
    cells = [f"@app.cell\ndef _():\n    {first}\n    return (wu,)\n"]
    cells += [f"@app.cell\ndef _(wu):\n    {cell}\n    return\n" for cell in rest]
    theme = '# /// script\n# [tool.marimo.display]\n# theme = "dark"\n# ///'
    app = [theme, "import marimo", "app = marimo.App()", *cells]
    (tmp_path / "n.py").write_text("\n".join(app), "utf-8")
    command = ["marimo", "run", "n.py", "--headless", "--host=127.0.0.1", "--no-sandbox"]
    with serving(tmp_path, command) as url:
        tall.goto(url)
        everything_works(tall)
        assert tall.locator(".wormup").first.evaluate("root => !!root.getRootNode().host")
        expect(tall.locator(".wu-top").first).to_have_css("fill", "rgb(38, 46, 54)")


BOXES = """
import ipywidgets as w, wormup_widget as wu
beside = w.HBox([wu.Board(2), w.Button(description="Beside")])
others = w.VBox([wu.tutorial().widget, wu.explain("clash"), wu.plots.equilibrium(4)])
w.Tab([beside, others, wu.Board(2)], titles=["Box", "Others", "Hidden at first"])
"""


def test_boxes_and_tabs(lab, still_page):
    page = still_page
    lab.open(page, BOXES)
    shown = page.locator(".wormup:visible")
    plays_and_plots(BoardView(page, shown))
    assert shown.bounding_box()["width"] > 600
    page.get_by_role("tab", name="Others").click()
    expect(shown).to_have_count(3)
    expect(shown.first).to_contain_text("Blue, lay 6 segments.")
    expect(shown.last.locator("canvas").first).to_be_attached()
    page.get_by_role("tab", name="Hidden at first").click()
    expect(shown).to_have_count(1)
    plays_and_plots(BoardView(page, shown))
    assert shown.locator(".bk-Figure").bounding_box()["width"] > 400


THEIRS = """
from bokeh.io import output_notebook, show
from bokeh.plotting import figure
from bokeh.resources import INLINE
output_notebook(INLINE, hide_banner=True)
plot = figure(height=120)
plot.line([1, 2], [3, 4])
show(plot)
"""


@pytest.mark.parametrize("board_first", [True, False])
def test_beside_bokehs_own_output(lab, board_first):
    cells = [showing("Board(2)"), THEIRS][:: 1 if board_first else -1]
    with lab.page(height=1400, reduced_motion="reduce") as page:
        notebook = lab.open(page, cells[0], cells[1], "show(plot)")
        plays_and_plots(notebook.board(0 if board_first else 1))
        expect(page.locator(".jp-RenderedHTML .bk-Figure")).to_have_count(2)
        assert page.evaluate("Bokeh !== Object.values(wormupBokeh)[0].home.Bokeh")


TEX = """
from bokeh.plotting import figure
from wormup_widget import *
plot = figure(title=r"$$\\sqrt{x}$$")
plot.line([1, 2], [3, 4])
board = Board(2, plots=[plot])
board.study.to_html("tex.html", plots=[plot])
board
"""
TYPESET = """() => {
    const bokeh = window.Bokeh ?? Object.values(window.wormupBokeh ?? {})[0]?.home.Bokeh;
    const views = [...bokeh?.index?.all_views() ?? []];
    return views.some(view => view.model.type === "TeX" && view.svg_image?.width > 0) }"""


def test_tex_in_a_users_figure_is_typeset_on_the_board_and_in_a_handout(lab, page):
    lab.open(page, TEX).board()
    page.wait_for_function(TYPESET)
    assert page.evaluate("window.Bokeh") is None
    with page.context.new_page() as handout:
        handout.goto((lab.home / "notebooks" / "tex.html").as_uri())
        handout.wait_for_function(TYPESET)
