"""axe-core finds nothing serious, in any mode or theme."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.board_view import BoardView
from tests.browser.lab import DARK

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => {
    const {violations, passes} = await axe.run(".wormup");
    if (passes.length < 3) return ["axe looked at almost nothing"];
    return violations.filter(each => ["serious", "critical"].includes(each.impact)).flatMap(each =>
        each.nodes.map(node => `${node.html.slice(0, 150)} ${node.failureSummary}`)) }"""
# What a change of theme does to a board, without the seconds that JupyterLab takes over it.
THEME = """light => {
    document.body.dataset.jpThemeLight = light;
    const paper = light === "true" ? "white" : "";
    document.querySelector(".wormup").style.setProperty("--jp-layout-color0", paper) }"""
BOARDS = """
from wormup_widget import *
from bokeh.plotting import figure
import ipywidgets
long = "Some **words**, a [link](https://example.org) and $x^2$.\\n\\n" * 30
game = Study(Position.start(5), title="A game")
first = game.root.play(Round(blue=4, red=6, yellow=7, green=7, purple=5))
bids = Bids(blue="X", red=7, yellow=6, green=6, purple=4)
taking = first.annotate(long, [Ring("A"), Label("red", "Here")]).play(bids)
pivoting = taking.play(Take(5), Move(), Move())
game.root.play(Round(blue=5, red=6, yellow=7, green=7, purple=4))
close = Position.custom(to_go={"blue": 2, "red": 9}).play(Round(blue=4, red=5))
mine = figure()
mine.line([1], [1])
box = ipywidgets.Box()

def told(board, *intents):
    for intent in intents:
        board._handle_custom_msg({"at": board._state["at"], **intent}, [])
    return board

def panel(board, *intents):
    return told(board, {"type": "panel", "open": True}, *intents)

def task(number, *intents):
    return told(tutorial().widget, {"type": "task", "number": number}, *intents)

box
"""
# Each is what to show, and the buttons to press.
MODES = {
    "bidding": ("Board(first)", ["Bid 5"]),
    "taking": ("Board(taking, plots=['bids', mine])", ["Rule: X takes a number"]),
    "pivoting": ("panel(Board(pivoting))", ["Options for Main line", "Change Red's 6 in round 1"]),
    "comparing": ("panel(Board(first), dict(type='what-if', node=2, player='red', face=4))", []),
    "sharing": ("panel(Board(close))", ["Share"]),
    "advice": ("panel(Board(close), dict(type='mode', mode='play', advice=True))", []),
    "annotating": ("Board(first, mode='annotate')", []),
    "setting up": ("Board(Position.start(2, course='quarry'), mode='setup')", []),
    "presenting": ("told(Board(first, mode='present'), dict(type='bid', face=5))", []),
    "a task": ("task(0, dict(type='hint'))", []),
    "a question": ("task(6)", ["Red"]),
    "a verdict": ("task(5, dict(type='bid', face=7), dict(type='bot'))", []),
    "chapters": ("task(0, dict(type='crawl', path=[[32, 0]]))", ["Chapters"]),
    "a card": ("explain('clash', note=long, plot='race')", ["Step"]),
    "the arcade": ("Arcade('fortress')", []),
    "a plot": ("class_bids([4, 5, 7]).widget", []),
}


def test_every_mode(lab):
    found = {}
    with lab.page(settings=DARK, reduced_motion="reduce") as page:
        notebook = lab.open(page, BOARDS)
        page.evaluate(AXE.read_text("utf-8"))
        board = BoardView(page, page.locator(".wormup"))
        for mode, (widget, buttons) in MODES.items():
            notebook.python(run="box.children = []")
            expect(board.root).to_have_count(0)
            notebook.python(run=f"box.children = [{widget}]")
            expect(board.root).to_be_visible()
            expect(board.root.get_by_text("Loading the plot")).to_have_count(0)
            for button in buttons:
                board.button(button).click()
            notebook.python()  # after Python's answer
            for light, paper in (("false", "rgb(33, 33, 33)"), ("true", "rgb(255, 255, 255)")):
                page.evaluate(THEME, light)
                expect(board.root).to_have_css("background-color", paper)
                found[mode, light] = page.evaluate(FAULTS)
    assert {mode: faults for mode, faults in found.items() if faults} == {}
