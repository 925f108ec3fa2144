"""Plots of one moment: what each bid is worth, the equilibrium, and how a class bid."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from bokeh import models
from bokeh.plotting import figure

from ...analysis.odds.bids import BidWorth, Mix
from ...engine.values import Face
from ...text import Message, Player, Translator
from ..table.palette import LOOKS
from .canvas import (
    BID,
    add_legend,
    add_tooltips,
    create_figure,
    make_data_source,
    use_named_ticks,
    use_percent_axis,
)
from .context import PlotContext, Sources
from .moment_data import bars_data, share_bar, share_bars, worth_bars

SHARE_OF_BIDS, _EXPECTED = Message("Share of bids"), Message("Segments expected")
_SERIES = {
    "you": Message("You"),
    "everyone": Message("Everyone"),
    "this class": Message("This class"),
    "the equilibrium": Message("The equilibrium"),
    "the solved mix": Message("The solved mix"),
}


def draw_symbols(plot: figure, x: str, y: str, data: Any, player: str) -> Any:
    """Colour alone would not tell Red from Green for everyone."""
    look = LOOKS[player]
    return plot.scatter(
        x, y, source=data, marker=look.symbol, size=8, color=look.dark, fill_color=look.light
    )


def _bars_figure(
    plot: figure, sources: Sources, faces: Sequence[Face], say: Translator, *, labelled: bool
) -> figure:
    """A series is a colour, or else one of `_SERIES`."""
    plot.x_range = models.Range1d(start=-0.6, end=len(faces) - 0.4)
    plot.y_range = models.DataRange1d(start=0, range_padding=0.3)
    use_named_ticks(plot.xaxis[0], faces)
    renderers = {}
    for k, label in enumerate(sources):
        series = label.partition(" ")[2]
        who = say(_SERIES.get(series) or Player(series))
        fill = LOOKS[series].fill if series in LOOKS else (LOOKS["blue"].fill, "#8b95a5")[k]
        width, data = 0.74 / len(sources), make_data_source(sources, label)
        bars = plot.vbar("x", width, "top", source=data, color=fill, line_color=None)
        renderers[who] = draw_symbols(plot, "x", "top", data, series) if series in LOOKS else bars
        if labelled and len(sources) <= 2:
            figures = plot.text("x", "top", "figure", source=data, text_color="#7d8694")
            figures.glyph.update(text_align="center", text_font_size="12px", y_offset=-5)
        tip = Message("Bid {face}: {figures}", face="@face", figures="@said")
        add_tooltips(plot, [bars], [(who, say(tip))])
    if len(renderers) > 1:
        add_legend(plot, renderers)
    return plot


def worth_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    say, assumes = context.say, Message("Rivals bid at random; no finish line")
    plot = create_figure(say, BID, _EXPECTED, height, assumes)
    return _bars_figure(
        plot, sources, context.node.position.rules.faces, say, labelled=bool(height)
    )


def worth_against_rivals_figure(worth: BidWorth, height: int, say: Translator) -> figure:
    faces, assumes = list(worth), Message("Against the given rivals; no finish line")
    plot = create_figure(say, BID, _EXPECTED, height, assumes)
    sources = bars_data("worth", {"you": worth_bars(worth, faces)}, faces, say)
    return _bars_figure(plot, sources, faces, say, labelled=True)


def equilibrium_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    return _shares_figure(sources, context.node.position.rules.faces, height, context.say)


def _shares_figure(
    sources: Sources, faces: Sequence[Face], height: int | None, say: Translator
) -> figure:
    assumes = Message("Equilibrium of one round; no finish line")
    plot = create_figure(say, BID, SHARE_OF_BIDS, height, assumes)
    use_percent_axis(plot)
    return _bars_figure(plot, sources, faces, say, labelled=bool(height))


def shared_equilibrium_figure(mix: Mapping[Face, float], height: int, say: Translator) -> figure:
    """Where everyone bids alike, one bar a face says it."""
    sources = bars_data("equilibrium", {"everyone": share_bars(mix, 1)}, list(mix), say)
    return _shares_figure(sources, list(mix), height, say)


def mixes_figure(
    mixes: Mapping[str, Mix], faces: Sequence[Face], height: int, say: Translator
) -> figure:
    bars = {player: share_bars(mix) for player, mix in mixes.items()}
    plot = create_figure(say, BID, Message("How often to bid it"), height)
    use_percent_axis(plot)
    _bars_figure(plot, bars_data("mixes", bars, faces, say), faces, say, labelled=False)
    plot.y_range = models.Range1d(
        start=0, end=1.06 * max(max(mix.values()) for mix in mixes.values())
    )
    return plot


def class_figure(
    counts: Mapping[Face, int],
    theory: Mapping[Face, float],
    called: Literal["the equilibrium", "the solved mix"],
    height: int | None,
    say: Translator,
) -> figure:
    total, theirs = sum(counts.values()), {}
    for face, count in counts.items():
        bar = share_bar(count / (total or 1))
        said = Message(
            "{share}, from {count} of {total}", share=bar.label, count=count, total=total
        )
        theirs[face] = bar._replace(tooltip=said)
    bars = {"this class": theirs, called: share_bars(theory)}
    plot, faces = create_figure(say, BID, SHARE_OF_BIDS, height), list(counts)
    use_percent_axis(plot)
    return _bars_figure(plot, bars_data("class", bars, faces, say), faces, say, labelled=True)
