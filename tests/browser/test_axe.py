"""axe-core finds nothing serious, in any mode or theme."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.board_view import BoardView

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => {
    const {violations, passes} = await axe.run(".wormup");
    if (passes.length < 3) return ["axe looked at almost nothing"];
    return violations.filter(each => ["serious", "critical"].includes(each.impact)).flatMap(each =>
        each.nodes.map(node => `${node.html.slice(0, 150)} ${node.failureSummary}`)) }"""
# What JupyterLab's themes do to a board.
THEME = """light => {
    document.body.dataset.jpThemeLight = light;
    const paper = light === "true" ? "white" : "#212121";
    document.body.style.setProperty("--jp-layout-color0", light === "true" ? paper : "#111");
    document.body.style.setProperty("--jp-layout-color1", paper) }"""
BOARDS = """
from wormup_widget import *
from bokeh.plotting import figure
from tests.page import aimed, shown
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

def told(board, *intents):
    for intent in intents:
        sent = aimed(shown(board, "state"), intent.pop("type"), **intent)
        board._handle_custom_msg({"intent": sent}, [])
    return board

def panel(board, *intents):
    return told(board, {"type": "panel", "open": True}, *intents)

def task(number, *intents):
    return told(tutorial().widget, {"type": "task", "number": number}, *intents)

def advised(node):
    return panel(Board(node), {"type": "mode", "mode": "play", "advice": True})
"""
# Each is what to show, and the buttons to press.
MODES = {
    "bidding": ("Board(first)", ["Bid 5"]),
    "taking": ("Board(taking, plots=['bids', mine])", ["Rule: X takes a number"]),
    "pivoting": ("panel(Board(pivoting))", ["Options for Main line", "Change Red's 6 in round 1"]),
    "comparing": ("panel(Board(first), dict(type='what-if', node=2, player='red', face=4))", []),
    "sharing": ("panel(Board(close))", ["Share"]),
    "advice on a bid": ("advised(Position.custom(to_go={'blue': 4, 'red': 9}))", []),
    "advice at the end": ("advised(close)", []),
    "a review": ("review(play_game(['random'] * 2, 4, Position.start(2, length=9))).widget", []),
    "a solution": ("solve(Position.custom(to_go={'blue': 5, 'red': 6})).widget", []),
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


# What has to be on screen before a mode is checked, where that comes late.
LATE = {"advice on a bid": "button.wu-odds", "advice at the end": "p.wu-odds"}


@pytest.mark.parametrize("mode", MODES)
def test_a_mode(site, tab, mode):
    widget, buttons = MODES[mode]
    site.open(tab, f"{BOARDS}\n{widget}")
    tab.evaluate(AXE.read_text("utf-8"))
    board = BoardView(tab, tab.locator(".wormup"))
    expect(board.root.locator(LATE.get(mode, "*")).first).to_be_attached(timeout=300_000)
    expect(board.root.get_by_text("Loading the plot")).to_have_count(0)
    for button in buttons:
        board.button(button).click()
    site.python()  # after Python's answer
    for light, paper in (("false", "rgb(33, 33, 33)"), ("true", "rgb(255, 255, 255)")):
        tab.evaluate(THEME, light)
        expect(board.root).to_have_css("background-color", paper)
        assert tab.evaluate(FAULTS) == [], light
