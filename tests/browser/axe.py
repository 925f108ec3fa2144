"""Asks axe-core for a page's serious faults of accessibility."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => {
    // Every rule is run. Describing each element that passed one would only take time.
    const {violations, passes} = await axe.run(".wormup", {resultTypes: ["violations"]});
    if (passes.length < 3) return ["axe looked at almost nothing"];
    return violations.filter(each => ["serious", "critical"].includes(each.impact)).flatMap(each =>
        each.nodes.map(node => `${node.html.slice(0, 150)} ${node.failureSummary}`)) }"""


def axe_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(FAULTS)
