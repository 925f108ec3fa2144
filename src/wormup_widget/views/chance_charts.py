"""Plots of the chances to win through a game: by themselves, and as a review marks them."""

from collections.abc import Mapping
from typing import Any

from bokeh import models
from bokeh.plotting import figure

from ..analysis.forecast import Forecast
from ..analysis.method import USUAL_SLIPS, network_applies
from ..analysis.reports import per_cent
from ..analysis.review import in_points
from ..text import Message, Player
from .canvas import (
    add_legend,
    add_tooltips,
    create_figure,
    make_data_source,
    use_percent_axis,
    use_round_axis,
)
from .game_charts import fix_axis_ranges, players_of, plot_extent
from .palette import LOOKS, TABLE
from .scope import PlotContext, Sources, first_round, round_ends
from .ties import draw_ties, spread_tied_dots, stripe_tied_lines


def chances_data(context: PlotContext) -> Sources:
    known = {at: context.chances(position) for at, position in round_ends(context.line).items()}
    rows, players = {at: each for at, each in known.items() if each}, players_of(context.line)
    sources = _data("chances", context, players, {at: each.forecast for at, each in rows.items()})
    for player in players if len(players) == 2 else ():
        sources["chances"][f"{player}_slipping"] = [
            (each.slipping or each.forecast).payoffs.get(player, 0) for each in rows.values()
        ]
    return sources


def chances_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    players, solved = players_of(context.line), network_applies(context.node.position)
    if not solved:
        assumes = Message("Solved with playouts by steady bots; a standoff is shared out")
    elif len(players) == 2:
        assumes = Message(
            "A standoff counts half. Dotted: with {rate} slips", rate=per_cent(USUAL_SLIPS)
        )
    else:
        assumes = Message("By the solver; a standoff is shared out")
    plot, data, lines = _figure("chances", context, sources, height, players, assumes)
    tips = [(context.say(Player(player)), f"@{player}{{0%}}") for player in players]
    for player in players if solved and len(players) == 2 else ():
        slipping = plot.line("round", f"{player}_slipping", source=data, color=LOOKS[player].fill)
        slipping.glyph.update(line_dash=[2, 3], line_width=2)
    add_tooltips(
        plot, lines[-1:], [("Round", "@round"), *tips, ("Standoff", "@standoff{0%}")], mode="vline"
    )
    return plot


def review_data(context: PlotContext) -> Sources:
    review = context.review
    assert review
    start = first_round([review.decisions[0].node])
    ends = {start + each.end.reveals: each for each in review.rounds}
    forecasts = {start: review.verdicts[0].forecast} | {at: each.after for at, each in ends.items()}
    sources = _data("review", context, review.players, forecasts)
    for player in review.players:
        sources["review"][f"{player}_split"] = [
            context.say(
                Message(
                    "(choice {choice}, luck {luck})",
                    choice=in_points(ends[at].choice[player]),
                    luck=in_points(ends[at].swing(player) - ends[at].choice[player]),
                )
            )
            if at in ends and player in ends[at].choice
            else ""
            for at in forecasts
        ]
    erred = [
        (at, each.after.payoff(mistake.player), LOOKS[mistake.player].fill)
        for mistake in review.mistakes
        for at, each in ends.items()
        if each.number == mistake.round and mistake.player in each.choice
    ]
    sources["mistakes"] = {
        key: [row[k] for row in erred] for k, key in enumerate(("x", "y", "colour"))
    }
    return sources


def review_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    players = context.review.players if context.review else []
    assumes = Message("Rings: mistakes. Grey: a standoff")
    plot, _, lines = _figure("review", context, sources, height, players, assumes)
    plot.yaxis.axis_label = "Chance"  # there is no room here to say that a standoff is shared out
    rings = plot.scatter(
        "x", "y", source=make_data_source(sources, "mistakes"), line_color="colour"
    )
    rings.glyph.update(size=16, fill_color=None, line_width=2)
    tips = [(context.say(Player(p)), f"@{p}{{0%}} @{p}_split") for p in players]
    add_tooltips(plot, lines[-1:], [("Round", "@round"), *tips], mode="vline")
    return plot


def _data(
    chart: str, context: PlotContext, players: list[str], forecasts: Mapping[int, Forecast]
) -> Sources:
    columns: dict[str, list[Any]] = {"round": list(forecasts)}
    for player in players:
        for k, column in enumerate((player, f"{player}_low", f"{player}_high")):
            columns[column] = [
                each.chance(player)[k] if player in each.chances else 0
                for each in forecasts.values()
            ]
    middles = {column: columns[column] for column in ("round", *players)}
    return {
        chart: columns | {"standoff": [round(each.standoff, 5) for each in forecasts.values()]},
        f"{chart} dots": spread_tied_dots(middles),
        f"{chart} stripes": stripe_tied_lines(middles),
        f"{chart} extent": plot_extent(context.line, 0, 1),
    }


def _figure(
    chart: str,
    context: PlotContext,
    sources: Sources,
    height: int | None,
    players: list[str],
    assumes: Message,
) -> tuple[figure, models.ColumnDataSource, list[Any]]:
    plot = create_figure(None, "Chance to win", height, context.say(assumes))
    data = make_data_source(sources, chart)
    fix_axis_ranges(plot, sources, f"{chart} extent")
    plot.y_range = models.Range1d(start=-0.09, end=1.09)
    use_round_axis(plot)
    use_percent_axis(plot)
    standoff = plot.varea("round", 0, "standoff", source=data, color=TABLE["pencil"], alpha=0.16)
    lines = [
        plot.line("round", p, source=data, color=LOOKS[p].fill, line_width=1.8) for p in players
    ]
    add_legend(plot, draw_ties(plot, sources, chart, players, size=6) | {"Standoff": standoff})
    return plot, data, lines
