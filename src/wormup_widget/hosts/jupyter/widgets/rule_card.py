"""`explain`: a rule card in a cell of its own."""

from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any, overload

from ....app.cards import card, looks, note_as_html
from ....app.interface import FixedApp
from ....app.protocol import views
from ....engine.layout import read_rules
from ....engine.position import Position
from ....engine.rulebook import read_rule, rulebook
from ....engine.rules import Rules
from ....engine.values import read_text
from ....lessons.content import examples
from ....study.node import Node
from ....study.tree import Study
from ....text import Translator, translator_for
from ....views.charts.context import PlotContext
from ....views.charts.plot_feed import bokeh_feed
from ....views.charts.plots import CHARTS, embed_figure, is_figure, read_plots
from .board import Board
from .widget import BaseWidget


class RuleCard(BaseWidget):
    """A rule's card as a widget. Its example is as it was when the card was made."""

    def __init__(
        self, rule: str, rules: Rules, at: Node, note: str, plot: object, language: str | None
    ) -> None:
        self._id, self._rules, self._at, self._own_note = rule, rules, at, note
        plots = read_plots([] if plot is None else [plot])
        if any(callable(each) or each == "solve" for each in plots):
            raise ValueError("A card cannot have that plot. Show it on a Board, with plots=.")
        theirs = {k: embed_figure(each) for k, each in enumerate(plots) if is_figure(each)}
        self._feed = bokeh_feed(plots, theirs, keyed=True)
        self._rule = rulebook(rules)[rule]
        super().__init__(FixedApp(cache(self._build_view)), language=language)

    def _build_view(
        self, say: Translator, as_html: Callable[[str], str] = note_as_html
    ) -> views.View:
        chart = next((CHARTS[name] for name in self._feed.plots if isinstance(name, str)), None)
        plots, sources = self._feed.draw(PlotContext.through(self._at, say))
        shown = card(
            self._id,
            self._at,
            say,
            rules=self._rules,
            note=self._own_note,
            moment_data=chart.data if chart and not chart.by_round else None,
            as_html=as_html,
        )
        return views.View(views.Settings(looks(say)), card=shown, plots=plots, sources=sources)

    def _pictured(self) -> Node:
        return self._at

    def __repr__(self) -> str:
        title, published, house = map(str, self._rule)
        return "\n".join(filter(None, [title, published, house and f"Our ruling: {house}"]))


class RuleList(dict[str, str]):
    """Each rule's title, by its id."""

    def _repr_html_(self) -> str:
        cell = '<td style="text-align: left">'
        rows = (
            f"<tr>{cell}<code>wu.explain({escape(repr(rule))})</code></td>{cell}{escape(title)}</td></tr>"
            for rule, title in self.items()
        )
        return f"<table>{''.join(rows)}</table>"


@overload
def explain(
    rule: None = None, *, rules: Rules | None = None, language: str | None = None
) -> RuleList: ...
@overload
def explain(
    rule: str,
    *,
    rules: Rules | None = None,
    note: str = "",
    example: Node | Study | Position | Board | None = None,
    plot: object = None,
    language: str | None = None,
) -> RuleCard: ...
def explain(
    rule: str | None = None,
    *,
    rules: Rules | None = None,
    note: str = "",
    example: Node | Study | Position | Board | None = None,
    plot: Any = None,
    language: str | None = None,
) -> RuleCard | RuleList:
    """A card for a rule, with an example to step through. With no rule, the list of them.

    rules: the options that the words and the example follow. An `example` brings its own.
    note: your own words, in Markdown.
    example: a study or a position; or a node or a board, whose line opens as its round begins.
    plot: a plot's name, or a Bokeh figure.

    >>> explain("order")
    Order of turns
    The lowest number moves first, and the highest last.
    Our ruling: X goes in the place of the number that it took.
    >>> explain()["clash"]
    'Equal bids'
    """
    if rule is None:
        if note or example is not None or plot is not None:
            raise ValueError('Say which rule the card is for, as in explain("clash", note=...).')
        say = translator_for(language)
        return RuleList({key: say(each.title) for key, each in rulebook(read_rules(rules)).items()})
    rule = read_rule(rule)
    if isinstance(example, Board):
        example = example.node
    elif isinstance(example, Position):
        example = Study(example)
    elif example is None:
        example = examples.example(rule, read_rules(rules))
    at = example.root if isinstance(example, Study) else example
    if not isinstance(at, Node):
        raise ValueError(f"example must be a node, a Study or a Position, not {example!r}.")
    if rules not in (None, at.position.rules):
        raise ValueError("This example is played under other rules. Leave rules= out.")
    return RuleCard(
        rule, at.position.rules, at, read_text(note, "note", ValueError), plot, language
    )
