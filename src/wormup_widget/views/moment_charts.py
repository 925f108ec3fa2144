"""Plots of one moment: what each bid is worth, the equilibrium, and what a pivot would do."""

from collections.abc import Mapping, Sequence
from typing import Any

from bokeh import models
from bokeh.plotting import figure

from ..analysis.odds import BidWorth, Mix
from ..engine.pivoting import other_post
from ..engine.values import Face
from ..engine.words import name
from ..text import ENGLISH, Player, Translator
from .canvas import (
    add_cursor,
    add_legend,
    add_tooltips,
    create_figure,
    make_data_source,
    use_named_ticks,
    use_percent_axis,
    use_whole_ticks,
)
from .moment_data import bars_data, share_bars, worth_bars
from .palette import LOOKS
from .scope import PlotContext, Sources


def _draw_symbols(plot: figure, x: str, y: str, data: Any, player: str) -> Any:
    """Colour alone would not tell Red from Green for everyone."""
    look = LOOKS[player]
    return plot.scatter(
        x, y, source=data, marker=look.symbol, size=8, color=look.dark, fill_color=look.light
    )


def _bars_figure(
    plot: figure,
    sources: Sources,
    faces: Sequence[Face],
    *,
    labelled: bool,
    say: Translator = ENGLISH,
) -> figure:
    """A series is a colour, or else words for the key."""
    plot.x_range = models.Range1d(start=-0.6, end=len(faces) - 0.4)
    plot.y_range = models.DataRange1d(start=0, range_padding=0.3)
    use_named_ticks(plot.xaxis[0], faces)
    renderers = {}
    for k, label in enumerate(sources):
        series = label.partition(" ")[2]
        fill = LOOKS[series].fill if series in LOOKS else (LOOKS["blue"].fill, "#8b95a5")[k]
        width = 0.74 / len(sources)
        bars = plot.vbar(
            "x", width, "top", source=make_data_source(sources, label), color=fill, line_color=None
        )
        renderers[name(series)] = bars
        if series in LOOKS:
            renderers[name(series)] = _draw_symbols(plot, "x", "top", bars.data_source, series)
        if labelled and len(sources) <= 2:
            figures = plot.text("x", "top", "figure", source=bars.data_source, text_color="#7d8694")
            figures.glyph.update(text_align="center", text_font_size="12px", y_offset=-5)
        who = say(Player(series)) if series in LOOKS else name(series)
        add_tooltips(plot, [bars], [(who, "Bid @face: @said")])
    if len(renderers) > 1:
        add_legend(plot, renderers)
    return plot


def worth_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    plot = create_figure("Bid", "Segments expected", height, "Rivals bid at random; no finish line")
    return _bars_figure(
        plot, sources, context.node.position.rules.faces, labelled=bool(height), say=context.say
    )


def worth_against_rivals_figure(worth: BidWorth, height: int) -> figure:
    faces = list(worth)
    plot = create_figure(
        "Bid", "Segments expected", height, "Against the given rivals; no finish line"
    )
    sources = bars_data("worth", {"you": worth_bars(worth, faces)}, faces)
    return _bars_figure(plot, sources, faces, labelled=True)


def equilibrium_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    return _shares_figure(sources, context.node.position.rules.faces, height, context.say)


def _shares_figure(
    sources: Sources, faces: Sequence[Face], height: int | None, say: Translator = ENGLISH
) -> figure:
    plot = create_figure("Bid", "Share of bids", height, "Equilibrium of one round; no finish line")
    use_percent_axis(plot)
    return _bars_figure(plot, sources, faces, labelled=bool(height), say=say)


def shared_equilibrium_figure(mix: Mapping[Face, float], height: int) -> figure:
    """Where everyone bids alike, one bar a face says it."""
    sources = bars_data("equilibrium", {"everyone": share_bars(mix)}, list(mix))
    return _shares_figure(sources, list(mix), height)


def mixes_figure(mixes: Mapping[str, Mix], faces: Sequence[Face], height: int) -> figure:
    bars = {
        player: {face: (share, f"{share:.0%}") for face, share in mix.items()}
        for player, mix in mixes.items()
    }
    plot = create_figure("Bid", "How often to bid it", height)
    use_percent_axis(plot)
    _bars_figure(plot, bars_data("mixes", bars, faces), faces, labelled=False)
    plot.y_range = models.Range1d(
        start=0, end=1.06 * max(max(mix.values()) for mix in mixes.values())
    )
    return plot


def class_figure(
    counts: Mapping[Face, int], theory: Mapping[Face, float], called: str, height: int | None
) -> figure:
    total = sum(counts.values())
    shares = {face: count / (total or 1) for face, count in counts.items()}
    theirs = {
        f: (share, f"{share:.0%}, from {counts[f]} of {total}") for f, share in shares.items()
    }
    best = {face: (share, f"{share:.0%}") for face, share in theory.items()}
    bars = {"this class": theirs, called: best}
    plot, faces = create_figure("Bid", "Share of bids", height), list(counts)
    use_percent_axis(plot)
    return _bars_figure(plot, bars_data("class", bars, faces), faces, labelled=True)


def pivot_figure(
    context: PlotContext, sources: Sources, height: int | None, hold: str = "A"
) -> figure:
    turning = f"Degrees that post {other_post(hold)} swings, anticlockwise"
    plot = create_figure(turning, "Segments to go", height)
    plot.x_range = models.Range1d(start=-184, end=184)
    plot.xaxis[0].update(name="swung", ticker=models.FixedTicker(ticks=[-180, -90, 0, 90, 180]))
    use_whole_ticks(plot.yaxis[0])
    add_cursor(plot, "swing")
    data = make_data_source({"held": sources[f"hold {hold}"]}, "held")
    players = context.node.position.players
    lines = {
        name(player): plot.line(
            "degrees",
            player,
            source=data,
            color=LOOKS[player].fill,
            # Where lines lie on one another, the later, thinner ones leave the others showing.
            line_width=1.4 + 0.7 * (len(players) - 1 - k),
        )
        for k, player in enumerate(players)
    }
    symbols = {
        name(player): _draw_symbols(plot, "degrees", player, data, player) for player in players
    }
    for k, each in enumerate(symbols.values()):
        staggered = range(2 + 3 * k, len(data.data["degrees"]), 16)
        each.view.filter = models.IndexFilter(indices=list(staggered))
    add_legend(plot, symbols)
    tips = [("Swing", "@degrees°"), *((context.say(Player(p)), f"@{p} to go") for p in players)]
    add_tooltips(plot, list(lines.values())[:1], tips, mode="vline")
    return plot
