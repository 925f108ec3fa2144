"""Plots against the angle of a swing: the segments to go, and the chances.

A page pours in the figures for whichever post is in hand, and moves the cursor with it.
"""

from typing import Any

from bokeh import models
from bokeh.plotting import figure

from ...engine.pivoting import other_post
from ...text import Message, Player, Text
from ..table.palette import LOOKS
from .canvas import (
    add_cursor,
    add_legend,
    add_tooltips,
    create_figure,
    make_data_source,
    to_go_tips,
    use_percent_axis,
    use_whole_ticks,
)
from .context import PlotContext, Sources
from .moment_charts import draw_symbols
from .moment_data import SWING_STEP

_SWING = Message("Swing")
SYMBOLS_APART = 48  # degrees


def pivot_figure(
    context: PlotContext, sources: Sources, height: int | None, hold: str = "A"
) -> figure:
    plot = _angle_figure(context, Message("Segments to go"), height, hold)
    use_whole_ticks(plot.yaxis[0])
    data = make_data_source({"held": sources[f"hold {hold}"]}, "held")
    tips = to_go_tips(context.node.position.players, context.say)
    _draw_players(plot, context, data, tips, SWING_STEP)
    return plot


def swing_figure(
    context: PlotContext, sources: Sources, height: int | None, hold: str = "A"
) -> figure:
    say, assumes = context.say, Message("Estimates, for good play. Star: the mover's best")
    plot = _angle_figure(context, Message("Chance to win"), height, hold, assumes)
    plot.y_range = models.Range1d(start=-0.06, end=1.09)
    use_percent_axis(plot)
    held = {name: sources[f"{name} {hold}"] for name in ("landings", "best landing")}
    tips = [(say(Player(p)), f"@{p}{{0%}}") for p in context.node.position.players]
    _draw_players(plot, context, make_data_source(held, "landings"), tips, 1)
    best = make_data_source(held, "best landing")
    plot.scatter("degrees", "chance", source=best, marker="star", size=15, color="#e89a0c")
    return plot


def _angle_figure(
    context: PlotContext, label: Text, height: int | None, hold: str, assumes: Text = ""
) -> figure:
    turning = Message("Degrees that post {post} swings, anticlockwise", post=other_post(hold))
    plot = create_figure(context.say, turning, label, height, assumes)
    plot.x_range = models.Range1d(start=-184, end=184)
    ticks = models.FixedTicker(ticks=[-180, -90, 0, 90, 180])
    plot.xaxis[0].update(name="swung", ticker=ticks, tags=[hold])
    add_cursor(plot, "swing")
    return plot


def _draw_players(
    plot: figure, context: PlotContext, data: Any, tips: list[tuple[str, str]], step: int
) -> None:
    """`step` is the degrees between rows."""
    say, players = context.say, context.node.position.players
    lines = [
        plot.line(
            "degrees",
            player,
            source=data,
            color=LOOKS[player].fill,
            # Where lines lie on one another, the later, thinner ones leave the others showing.
            line_width=1.4 + 0.7 * (len(players) - 1 - k),
        )
        for k, player in enumerate(players)
    ]
    symbols = {say(Player(p)): draw_symbols(plot, "degrees", p, data, p) for p in players}
    for k, each in enumerate(symbols.values()):
        staggered = range((6 + 9 * k) // step, 360 // step, SYMBOLS_APART // step)
        each.view.filter = models.IndexFilter(indices=list(staggered))
    add_legend(plot, symbols)
    add_tooltips(plot, lines[:1], [(say(_SWING), "@degrees°"), *tips], mode="vline")
