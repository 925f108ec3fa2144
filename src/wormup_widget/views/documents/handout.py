"""A study as one printable page that needs no network."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from os import PathLike

from ...analysis.solver.method import GOOD_PLAY
from ...analysis.solver.solution import Solution
from ...bots.bot import describe_error
from ...study.lines import branches_taken, round_of
from ...study.node import Node
from ...study.tree import Study
from ...text import Message, Translator, translator_for
from ..charts.context import PlotContext
from ..charts.plots import CHARTS, Chart, bokeh_js, embed_figure, figure_at, read_plots
from ..table.picture import render_svg
from ..table.shapes import EmbeddedPlot
from .exports import export, sealed_markup
from .markdown import note_html
from .maths import MATHS_STYLE
from .sections import build_sections

# JupyterLab shows a page with its scripts off.
_NO_SCRIPTS = Message("For the plots, choose Trust HTML, or open this in a browser.")
_STYLE = """
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; color: #1f2530;
       font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
section { display: grid; grid-template-columns: 3fr 2fr; gap: 0 1.5rem; margin: 2rem 0;
          break-inside: avoid }
h2 { grid-column: 1 / -1; margin: 0 0 .5rem; font-size: 1.2rem }
section > svg { width: 100%; height: auto; border: 1px solid #e3e5ea; border-radius: 8px }
.said { margin-top: 0; color: #5f6672 }
.plot td { padding: .3rem .6rem; border: 1px solid #e3e5ea; text-align: center }
.plot table { border-collapse: collapse }
.plot small { display: block; color: #5f6672 }
.plot { max-width: 660px; margin: 1rem 0; break-inside: avoid }
@media (max-width: 600px) { section { display: block } }
@media print { body { margin: 0; font-size: 11pt } }
"""


def write_handout(
    study: Study, path: str | PathLike[str], plots: Iterable[object], language: str | None
) -> None:
    export(path, build_handout(study, plots, translator_for(language)).encode())


def build_handout(
    study: Study, plots: Iterable[object], say: Translator, shown: Node | None = None
) -> str:
    """With `shown`, that moment is in it, and the plots are of that moment and its line."""
    plots = read_plots(plots)
    with study.lock:
        context = PlotContext.through(shown or study.root, say)
        body = [
            f"<section><h2>{escape(heading)}</h2>{render_svg(node, say)}"
            f'<div class="wu-prose"><p class="said">{escape(narration)}</p>'
            f"{note_html(node.note)}</div></section>"
            for node, heading, narration in build_sections(study, say, shown)
        ]
    body += _plots_html(plots, context)
    title = escape(study.title or say(Message("A Worm Up! study")))
    return sealed_markup(
        f'<!doctype html>\n<html lang="{say.language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}{MATHS_STYLE}</style><h1>{title}</h1>\n"
        + "\n".join(body)
        + "\n</html>\n"
    )


def _plots_html(plots: Iterable[object], context: PlotContext) -> Iterator[str]:
    """The parts of BokehJS that the plots need, and then each plot. Ours have headings."""
    drawn = [_drawn(plot, context) for plot in plots]
    figures = [embedded for _, embedded in drawn if embedded]
    for bundle in dict.fromkeys(bundle for embedded in figures for bundle in embedded.bundles):
        yield f"<script>{bokeh_js(bundle).decode()}</script>"
    if figures:
        yield f"<noscript>{escape(context.say(_NO_SCRIPTS))}</noscript>"
    for k, (html, embedded) in enumerate(drawn):
        yield f'<div class="plot">{html}<div id="plot-{k}"></div></div>'
        if embedded:
            # With no "<" in it, no text in a figure can close the script.
            item = json.dumps(embedded.item).replace("<", "\\u003c")
            yield f'<script>Bokeh.embed.embed_item({item}, "plot-{k}")</script>'


def _drawn(plot: object, context: PlotContext) -> tuple[str, EmbeddedPlot | None]:
    """A plot's words, and its figure if it has one."""
    if plot == "solve":
        return _payoffs_html(context), None
    if isinstance(plot, str):
        chart = CHARTS[plot]
        at = _before_the_bids(context) if chart.of_bidding else context
        heading = f"<h2>{escape(context.say(_plot_heading(chart, at.node)))}</h2>"
        return heading, embed_figure(chart.build_figure(at, 240))
    try:
        return "", embed_figure(figure_at(plot, context.node))
    except Exception as error:
        failed = Message("This plot failed. {reason}", reason=describe_error(error))
        return f"<p>{escape(context.say(failed))}</p>", None


def _payoffs_html(context: PlotContext) -> str:
    position, say = _before_the_bids(context).node.position, context.say
    if position.phase != "bid":
        return ""
    solution = Solution(position, GOOD_PLAY)
    rows = (
        "".join(f"<td>{escape(say(a))} <small>{escape(say(b))}</small></td>" for a, b, _ in row)
        for row in solution.payoff_table()
    )
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    heading = Message("{plot}, in round {number}", plot=Message("Payoffs"), number=position.round)
    return (
        f"<h2>{escape(say(heading))}</h2><table>{table}</table>"
        f'<p class="said">{escape(say(solution.assumptions))}</p>'
    )


def _before_the_bids(context: PlotContext) -> PlotContext:
    """Once a round's bids are revealed, its table has the next round's bids resting."""
    reveal = round_of(context.line, context.node.reveals)[0]
    if _has_been_bid(context.node) and reveal.parent:
        return context._replace(node=reveal.parent)
    return context


def _has_been_bid(node: Node) -> bool:
    return node.position.phase != "bid" and not node.position.run


def _plot_heading(chart: Chart, at: Node) -> Message:
    facts = {"plot": chart.title, "number": at.position.round}
    if chart.by_round and branches_taken(at):
        return Message("{plot}, on the what-if", **facts)
    if chart.by_round:
        return Message("{plot}, on the main line", **facts)
    if chart.of_bidding and _has_been_bid(at):  # the study starts too late to have this round's
        return Message("{plot}, in round {number}", plot=chart.title, number=at.position.round + 1)
    if not at.parent:
        return Message("{plot}, at the start", **facts)
    if at.position.run:
        return Message("{plot}, in tick {number}", **facts)
    return Message("{plot}, in round {number}", **facts)
