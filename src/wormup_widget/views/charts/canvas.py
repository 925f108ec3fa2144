"""What our Bokeh figures share: their look, their axes, and data that a page can replace by name.

Bokeh takes a second to import, so only `plots.py` imports this and the charts, when one is needed.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bokeh import models
from bokeh.core.properties import value
from bokeh.models.annotations.geometry import Span
from bokeh.models.annotations.legends import Legend, LegendItem
from bokeh.plotting import figure

from ...text import Message, Player, Text, Translator
from ..table.palette import LOOKS, TABLE
from .context import Sources

ROUND = Message("Round")
# Translators: a noun, as a plot's axis.
BID = Message("Bid")


def create_figure(
    say: Translator, x_label: Text, y_label: Text, height: int | None, assumes: Text = ""
) -> figure:
    """With no `height`, it fills whatever it is put in."""
    plot = figure(
        title=say(assumes) or None,
        x_axis_label=say(x_label) or None,
        y_axis_label=say(y_label),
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
    if title := plot.title if assumes else None:
        title.update(text_font_size="11px", text_font_style="normal", standoff=2)  # type: ignore[union-attr]
    plot.xgrid.visible = False
    for axis, ticks in ((plot.xaxis[0], 8), (plot.yaxis[0], 4)):
        axis.update(
            ticker=models.BasicTicker(num_minor_ticks=0, desired_num_ticks=ticks),
            axis_line_color=None,
            major_tick_line_color=None,
            major_tick_out=0,
            axis_label_text_font_style="normal",
            axis_label_text_font_size="11px",
            axis_label_standoff=2,
            major_label_text_font_size="11px",
        )
    return plot


def make_data_source(sources: Sources, name: str) -> models.ColumnDataSource:
    columns = {key: [math.nan if n is None else n for n in ns] for key, ns in sources[name].items()}
    return models.ColumnDataSource(columns, name=name)


def add_cursor(plot: figure, name: str) -> None:
    """A dotted line that the page moves."""
    line = Span(dimension="height", name=name, visible=False)
    line.update(line_color=TABLE["pencil"], line_dash="dotted", line_width=1.5)
    plot.add_layout(line)


def use_round_axis(plot: figure, say: Translator, beat: str = "round") -> None:
    # The ticks name themselves, which saves a line in a plot that has few to spare.
    if beat == "tick":
        tick = Message("Tick {number}", number="%d")
    else:
        tick = Message("Round {number}", number="%d")
    plot.xaxis.formatter = models.PrintfTickFormatter(format=say(tick))
    plot.xaxis.major_label_overrides = {0: say(Message("The start"))}
    plot.xaxis.major_label_policy = models.NoOverlap(min_distance=14)
    use_whole_ticks(plot.xaxis[0])
    add_cursor(plot, "now")


def use_whole_ticks(axis: Any) -> None:
    axis.ticker.min_interval = 1


def use_named_ticks(axis: Any, names: Sequence[object]) -> None:
    axis.ticker = models.FixedTicker(ticks=list(range(len(names))))
    axis.major_label_overrides = dict(enumerate(map(str, names)))


def use_percent_axis(plot: figure) -> None:
    plot.yaxis.formatter = models.NumeralTickFormatter(format="0%")


def add_legend(plot: figure, entries: Mapping[str, Any]) -> None:
    items = [LegendItem(label=value(label), renderers=[drawn]) for label, drawn in entries.items()]
    legend = Legend(items=items, orientation="horizontal", location="center")
    legend.update(border_line_color=None, background_fill_color=None, spacing=10, padding=0)
    legend.update(glyph_width=12, label_standoff=3, margin=6)
    plot.add_layout(legend, "above")


def add_tooltips(
    plot: figure, renderers: list[Any], tips: list[tuple[str, str]], **how: Any
) -> None:
    plot.add_tools(models.HoverTool(tooltips=tips, renderers=renderers, **how))


def to_go_tips(players: Iterable[str], say: Translator) -> list[tuple[str, str]]:
    return [(say(Player(p)), say(Message("{count} to go", count=f"@{p}"))) for p in players]


def fix_axis_ranges(plot: figure, sources: Sources, name: str) -> None:
    plot.line("x", "y", source=make_data_source(sources, name), line_color=None)


def draw_ties(
    plot: figure, sources: Sources, chart: str, players: list[str], say: Translator, *, size: int
) -> dict[str, Any]:
    """Draw a chart's stripes, and then its dots. Returns each player's dots, by name."""
    striped, dots = (
        make_data_source(sources, f"{chart} stripes"),
        make_data_source(sources, f"{chart} dots"),
    )
    plot.segment("x0", "y0", "x1", "y1", color="colour", line_width=3, source=striped)
    return {
        say(Player(p)): plot.scatter(
            f"{p} x", p, source=dots, color=LOOKS[p].fill, marker=LOOKS[p].symbol, size=size
        )
        for p in players
    }
