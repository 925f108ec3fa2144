"""The race plot: each player's segments to go, round by round."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..engine.words import name
from ..study.tree import Node
from .palette import LOOKS

if TYPE_CHECKING:
    from bokeh.plotting import figure


def race_data(line: Sequence[Node]) -> dict[str, list[int]]:
    """A row for the start, for the end of each round, and for the round in progress."""
    first, last = line[0].position, line[-1].position
    rows = {first.round - 1: first}
    rows |= {
        node.position.round - 1: node.position for node in line if node.position.phase == "bid"
    }
    if last.phase != "bid":
        rows[last.round] = last
    to_go = {player: [row.to_go(player) for row in rows.values()] for player in last.players}
    return {"round": list(rows), **to_go}


def race_figure(data: dict[str, list[int]]) -> figure:
    """A figure that draws from one source, named "race", so that a page can update it."""
    # Bokeh takes a second to import, and the engine's users never need it.
    from bokeh.models import (
        BasicTicker,
        ColumnDataSource,
        DataRange1d,
        HoverTool,
        NoOverlap,
        PrintfTickFormatter,
    )
    from bokeh.plotting import figure

    source = ColumnDataSource(dict(data), name="race")
    plot = figure(
        y_axis_label="Segments to go",
        x_range=DataRange1d(range_padding=0.08, min_interval=1),
        y_range=DataRange1d(range_padding=0.14),
        sizing_mode="stretch_both",
        toolbar_location=None,
        tools="",
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        min_border_top=8,
        min_border_right=14,
    )
    # Holds the axes still for a game of the usual length, where they would rescale every round.
    start = data["round"][0]
    players = [column for column in data if column != "round"]
    furthest = max(data[player][0] for player in players)
    plot.line([start, start + max(2, furthest // 4)], [0, furthest], line_color=None)

    for player in players:
        look = LOOKS[player]
        line = plot.line("round", player, source=source, color=look.fill, line_width=2.2)
        plot.scatter("round", player, source=source, color=look.fill, marker=look.symbol, size=7)
    tips = [("Round", "@round"), *((name(player), f"@{player} to go") for player in players)]
    plot.add_tools(HoverTool(tooltips=tips, renderers=[line], mode="vline"))

    # The ticks name themselves, which saves a line in a plot that has few to spare.
    plot.xaxis.formatter = PrintfTickFormatter(format="Round %d")
    plot.xaxis.major_label_overrides = {start: "Start"}
    plot.xaxis.major_label_policy = NoOverlap(min_distance=14)
    plot.xgrid.visible = False
    for axis, ticks in ((plot.xaxis[0], 8), (plot.yaxis[0], 4)):
        axis.update(
            ticker=BasicTicker(min_interval=1, num_minor_ticks=0, desired_num_ticks=ticks),
            axis_line_color=None,
            major_tick_line_color=None,
            major_tick_out=0,
            axis_label_text_font_style="normal",
            axis_label_text_font_size="11px",
            axis_label_standoff=2,
            major_label_text_font_size="11px",
        )
    return plot
