"""Rule cards, and the parts of a view that depend only on the rules and the language."""

from collections.abc import Callable
from functools import lru_cache

from ..engine.actions import SetUp
from ..engine.rulebook import rulebook
from ..engine.rules import Rules
from ..lessons.content.examples import example
from ..study.narration import explain
from ..study.node import Node
from ..text import Message, Player, Translator
from ..views.charts.context import PlotContext, Sources, plot_x_of
from ..views.table.palette import LOOKS, SYMBOLS
from ..views.table.scene import build_scene, build_trail, translate_marks, view_box_for
from .game.seat_views import reveal
from .interface import refusal
from .protocol import views

MOST_FRAMES = 80

PREPARED_NOTES = {"": ""}
"""Markdown that is HTML already. An exported page adds its teacher's."""


@lru_cache(maxsize=16)
def looks(say: Translator) -> dict[str, views.LookView]:
    return {
        colour: views.LookView(say(Player(colour)), fill, light, dark, ink, SYMBOLS[symbol])
        for colour, (fill, light, dark, ink, symbol) in LOOKS.items()
    }


@lru_cache(maxsize=16)
def rule_words(rules: Rules, say: Translator) -> dict[str, views.RuleView]:
    return {key: views.RuleView(*map(say, rule)) for key, rule in rulebook(rules).items()}


def note_as_html(note: str) -> str:
    if note in PREPARED_NOTES:
        return PREPARED_NOTES[note]
    from ..views.documents.markdown import note_html  # slow to import, and most games have no note

    return note_html(note)


def asked_card(rule: str, rules: Rules, say: Translator) -> views.Card:
    """The card that a board opens, with our own example. Its worms are nobody's team."""
    if rule not in rule_words(rules, say):
        raise refusal(Message("There is no rule “{rule}”.", rule=ascii(rule)[1:-1]))
    return card(rule, example(rule, rules).root, Translator(say.language), rules=rules)


def card(
    rule: str,
    at: Node,
    say: Translator,
    *,
    rules: Rules,
    note: str = "",
    moment_data: Callable[[PlotContext], Sources] | None = None,
    as_html: Callable[[str], str] = note_as_html,
) -> views.Card:
    """A card whose example is the line through a node, opened as that node's round begins."""
    with at.study.lock:
        line = PlotContext.through(at).line
        stops = [n for n in line if not n.mid_move or n in n.study.noted or n in (at, line[-1])]
        before = [k for k, node in enumerate(stops) if node.reveals < at.reveals]
        opens = before[-1] if before else 0
        first = max(0, opens - MOST_FRAMES // 2)
        stops = stops[first : first + MOST_FRAMES]
        # One view for every frame, so that what moves is the worms.
        rooms = (view_box_for(node.position, node.marks) for node in stops)
        lefts, bottoms, rights, tops = zip(*rooms, strict=True)
        room = min(lefts), min(bottoms), max(rights), max(tops)
        frames = [
            views.CardFrame(
                node=node.id,
                round=node.position.round,
                scene=build_scene(node.position, translate_marks(node.marks, say), room=room),
                trail=build_trail(shown, node),
                reveal=reveal(node.position),
                plotted=plot_x_of(line, node),
                said="" if _sets_the_scene(node) else say(explain(node).text),
                note=as_html(say(node.note)),
                sources=moment_data(PlotContext(line, node, say=say)) if moment_data else {},
            )
            for shown, node in zip([stops[0], *stops], stops, strict=False)
        ]
    title, published, house = map(say, rulebook(rules)[rule])
    return views.Card(title, published, house, as_html(note), opens - first, frames)


def _sets_the_scene(node: Node) -> bool:
    """The start, or a new table that its note introduces."""
    return not node.parent or bool(isinstance(node.action, SetUp) and node.note)
