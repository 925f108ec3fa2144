"""The race plot: each player's segments to go, round by round."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ..engine.words import name
from ..study.lines import Line, end_of_round
from ..study.node import Node
from .palette import LOOKS, TABLE

if TYPE_CHECKING:
    from bokeh.plotting import figure

Race = dict[str, list[int | None]]
"""Columns for "round" and each colour. None stands where a player is not at the table."""


def first_round(line: Line) -> int:
    """Where the start lies on the plot: the number of rounds that had been bid before it."""
    start = line[0].position
    return start.round - (start.phase == "bid")


def plotted_at(line: Line, node: Node) -> float:
    """Where a node of the line lies on the plot."""
    mid_round = node.reveals and node.position.phase not in ("bid", "over")
    return first_round(line) + node.reveals - (0.5 if mid_round else 0)


def race_data(line: Line) -> Race:
    """A row for the start, and one for the end of each round, or as far as it has got."""
    rows = [end_of_round(line, reveals).position for reveals in range(line[-1].reveals + 1)]
    players = dict.fromkeys(player for row in rows for player in row.players)
    return {
        "round": [first_round(line) + k for k in range(len(rows))],
        **{p: [row.to_go(p) if p in row.players else None for row in rows] for p in players},
    }


def race_figure(data: Race, other: Race | None = None, height: int | None = None) -> figure:
    """A page updates it through the models named "race", "other" (dashed) and "now".

    With no `height`, it fills whatever it is put in.
    """
    # Bokeh takes a second to import, and the engine's users never need it.
    from bokeh import models
    from bokeh.models.annotations.geometry import Span
    from bokeh.models.annotations.legends import Legend, LegendItem
    from bokeh.plotting import figure

    plot = figure(
        y_axis_label="Segments to go",
        x_range=models.DataRange1d(range_padding=0.08, min_interval=1),
        y_range=models.DataRange1d(range_padding=0.14),
        sizing_mode="stretch_width" if height else "stretch_both",
        height=height,
        toolbar_location=None,
        tools="",
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        min_border_top=8,
        min_border_right=14,
    )
    start, players = data["round"][0] or 0, [column for column in data if column != "round"]
    # Holds the axes still for a game of the usual length, where they would rescale every round.
    furthest = max(data[player][0] or 0 for player in players)
    plot.line([start, start + max(2, furthest // 5)], [0, furthest], line_color=None)
    now = Span(dimension="height", name="now", visible=False)
    now.update(line_color=TABLE["pencil"], line_dash="dotted", line_width=1.5)
    plot.add_layout(now)

    key: list[LegendItem] = []
    for label, race in (("other", other), ("race", data)):
        if race is None:
            continue
        columns = {key: [math.nan if n is None else n for n in race[key]] for key in race}
        source = models.ColumnDataSource(columns, name=label)
        for player in (column for column in race if column != "round"):
            look = LOOKS[player]
            line = plot.line("round", player, source=source, color=look.fill, line_width=2.2)
            if race is other:
                line.glyph.update(line_dash=[4, 4], line_width=1.6, line_alpha=0.75)
            else:
                dots: Any = plot.scatter(
                    "round", player, source=source, color=look.fill, marker=look.symbol, size=7
                )
                key.append(LegendItem(label=name(player), renderers=[dots]))
    if height:  # on a board, the seats are the key
        legend = Legend(items=key, orientation="horizontal", location="center")
        legend.update(border_line_color=None, background_fill_color=None, spacing=12, padding=0)
        plot.add_layout(legend, "above")
    tips = [("Round", "@round"), *((name(player), f"@{player} to go") for player in players)]
    plot.add_tools(models.HoverTool(tooltips=tips, renderers=[line], mode="vline"))

    # The ticks name themselves, which saves a line in a plot that has few to spare.
    plot.xaxis.formatter = models.PrintfTickFormatter(format="Round %d")
    plot.xaxis.major_label_overrides = {0: "Start"}
    plot.xaxis.major_label_policy = models.NoOverlap(min_distance=14)
    plot.xgrid.visible = False
    for axis, ticks in ((plot.xaxis[0], 8), (plot.yaxis[0], 4)):
        axis.update(
            ticker=models.BasicTicker(min_interval=1, num_minor_ticks=0, desired_num_ticks=ticks),
            axis_line_color=None,
            major_tick_line_color=None,
            major_tick_out=0,
            axis_label_text_font_style="normal",
            axis_label_text_font_size="11px",
            axis_label_standoff=2,
            major_label_text_font_size="11px",
        )
    return plot
