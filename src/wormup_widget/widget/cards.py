"""A rule card as data: the rule's words, and an example that the page steps through by itself."""

from typing import Any

from ..engine.rulebook import read_rule, rulebook
from ..engine.rules import Rules
from ..lessons.examples import example
from ..study.node import Node
from ..views.plots import Chart
from ..views.scene import scene, trail
from ..views.scope import Scope, plotted_at
from .seats import reveal

MOST_FRAMES = 80


def card(
    rule: object, rules: Rules, at: Node | None = None, note: str = "", chart: Chart | None = None
) -> dict[str, Any]:
    """With `at`, the example is the line through that node, opened as its round begins."""
    from ..views.markdown import note_html  # slow to import

    rule_id = read_rule(rule)
    at = at or example(rule_id, rules).root
    with at.study.lock:
        line = Scope.through(at).line
        stops = [n for n in line if not n.mid_move or n in n.study.noted or n in (at, line[-1])]
        before = [k for k, node in enumerate(stops) if node.reveals < at.reveals]
        opens = before[-1] if before else 0
        first = max(0, opens - MOST_FRAMES // 2)
        stops = stops[first : first + MOST_FRAMES]
        frames: list[dict[str, Any]] = [
            _frame(Scope(line, node), shown, chart) | {"note": note_html(node.note)}
            for shown, node in zip([stops[0], *stops], stops, strict=False)
        ]
    _hold_still([frame["scene"] for frame in frames])
    words = rulebook(rules)[rule_id]._asdict()
    return words | {"note": note_html(note), "frames": frames, "opens": opens - first}


def _frame(scope: Scope, shown: Node, chart: Chart | None) -> dict[str, Any]:
    line, node = scope.line, scope.node
    return {
        "sources": chart.data(scope) if chart and not chart.by_round else {},
        "node": node.id,
        "round": node.position.round,
        "scene": scene(node.position, node.marks),
        "trail": trail(shown, node),
        "reveal": reveal(node.position),
        "said": node.explanation if node.parent else "",
        "plotted": plotted_at(line, node),
    }


def _hold_still(scenes: list[dict[str, Any]]) -> None:
    """One view for every frame, so that what moves is the worms."""
    lefts, bottoms, rights, tops = zip(*(each["everything"] for each in scenes), strict=True)
    for each in scenes:
        each["everything"] = each["action"] = min(lefts), min(bottoms), max(rights), max(tops)
