"""axe-core finds nothing serious, in any mode or theme."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.modes import MODES, THEME, open_mode

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => {
    const {violations, passes} = await axe.run(".wormup");
    if (passes.length < 3) return ["axe looked at almost nothing"];
    return violations.filter(each => ["serious", "critical"].includes(each.impact)).flatMap(each =>
        each.nodes.map(node => `${node.html.slice(0, 150)} ${node.failureSummary}`)) }"""


def load_axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))


@pytest.mark.parametrize("mode", MODES)
def test_a_mode(site, tab, mode):
    board = open_mode(site, tab, mode)
    load_axe(tab)
    for light, paper in (("false", "rgb(33, 33, 33)"), ("true", "rgb(255, 255, 255)")):
        tab.evaluate(THEME, light)
        expect(board.root).to_have_css("background-color", paper)
        assert tab.evaluate(FAULTS) == [], light
