"""Plots of the chances to win through a game: by themselves, and as a review marks them."""

from typing import Any

from bokeh import models
from bokeh.plotting import figure

from ...analysis.reports import per_cent
from ...analysis.solver.method import USUAL_SLIPS
from ...text import Message, Player
from ..table.palette import LOOKS, TABLE
from .canvas import (
    ROUND,
    add_legend,
    add_tooltips,
    create_figure,
    draw_ties,
    fix_axis_ranges,
    make_data_source,
    use_percent_axis,
    use_round_axis,
)
from .context import PlotContext, Sources
from .round_data import players_of

_STANDOFF = Message("Standoff")


def chances_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    players = players_of(context.line)
    assumes = Message("Good play, with {rate} slips", rate=per_cent(USUAL_SLIPS))
    plot, lines = _forecast_figure("chances", context, sources, height, players, assumes)
    tips = [(context.say(Player(player)), f"@{player}{{0%}}") for player in players]
    add_tooltips(
        plot,
        lines[-1:],
        [(context.say(ROUND), "@round"), *tips, (context.say(_STANDOFF), "@standoff{0%}")],
        mode="vline",
    )
    return plot


def review_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    players = context.review.players if context.review else players_of(context.line)
    assumes = Message("Rings: mistakes. Grey: a standoff")
    plot, lines = _forecast_figure("review", context, sources, height, players, assumes)
    # There is no room here to say that a standoff is shared out.
    plot.yaxis.axis_label = context.say(Message("Chance"))
    rings = plot.scatter(
        "x", "y", source=make_data_source(sources, "mistakes"), line_color="colour"
    )
    rings.glyph.update(size=16, fill_color=None, line_width=2)
    tips = [(context.say(Player(p)), f"@{p}{{0%}} @{p}_split") for p in players]
    add_tooltips(plot, lines[-1:], [(context.say(ROUND), "@round"), *tips], mode="vline")
    return plot


def _forecast_figure(
    chart: str,
    context: PlotContext,
    sources: Sources,
    height: int | None,
    players: list[str],
    assumes: Message,
) -> tuple[figure, list[Any]]:
    say = context.say
    plot = create_figure(say, "", Message("Chance to win"), height, assumes)
    data = make_data_source(sources, chart)
    fix_axis_ranges(plot, sources, f"{chart} extent")
    plot.y_range = models.Range1d(start=-0.09, end=1.09)
    use_round_axis(plot, say)
    use_percent_axis(plot)
    standoff = plot.varea("round", 0, "standoff", source=data, color=TABLE["pencil"], alpha=0.16)
    lines = [
        plot.line("round", p, source=data, color=LOOKS[p].fill, line_width=1.8) for p in players
    ]
    add_legend(
        plot, draw_ties(plot, sources, chart, players, say, size=6) | {say(_STANDOFF): standoff}
    )
    return plot, lines
