"""Plots that go round by round: the race, the bids, and the chances to win."""

from typing import Any

from bokeh import models
from bokeh.plotting import figure

from ..analysis.chances import default_playouts
from ..engine.actions import Bids
from ..engine.bidding import cancelled
from ..engine.values import Face
from ..engine.words import bids_in_words, name, names
from ..study.lines import Line, round_of
from ..text import Message, Player
from .canvas import (
    add_legend,
    add_tooltips,
    create_figure,
    make_data_source,
    use_named_ticks,
    use_percent_axis,
    use_round_axis,
    use_whole_ticks,
)
from .palette import LOOKS, TABLE
from .scope import PLAYOUTS, PlotContext, Sources, first_round, round_ends
from .ties import draw_ties, spread_tied_dots, stripe_tied_lines


def _players(line: Line) -> list[str]:
    return list(
        dict.fromkeys(p for position in round_ends(line).values() for p in position.players)
    )


def _extent(line: Line, low: float, high: float | None = None) -> dict[str, list[Any]]:
    """Two corners that hold the axes still for a game of the usual length, from its start.

    The start is the table as it was last set up before any bid.
    """
    first, start = next(iter(round_ends(line).items()))
    furthest = max(map(start.to_go, start.players), default=0)
    return {"x": [first, first + max(2, furthest // 5)], "y": [low, high or furthest]}


def _fix_axis_ranges(plot: figure, sources: Sources, name: str) -> None:
    plot.line("x", "y", source=make_data_source(sources, name), line_color=None)


def race_data(context: PlotContext) -> Sources:
    def race(line: Line) -> dict[str, list[Any]]:
        rows = round_ends(line)
        to_go = {
            p: [row.to_go(p) if p in row.players else None for row in rows.values()]
            for p in _players(line)
        }
        return {"round": list(rows), **to_go}

    ours = race(context.line)
    return {
        "race": ours,
        **({"other": race(context.other)} if context.other else {}),
        "race dots": spread_tied_dots(ours),
        "race stripes": stripe_tied_lines(ours),
        "race extent": _extent(context.line, 0),
    }


def race_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    plot, beat = create_figure(None, "Segments to go", height), context.line[0].position.beat
    _fix_axis_ranges(plot, sources, "race extent")
    use_round_axis(plot, beat)
    use_whole_ticks(plot.yaxis[0])
    lines = []
    for label in [label for label in ("other", "race") if label in sources]:
        data = make_data_source(sources, label)
        for player in list(sources[label])[1:]:
            line = plot.line("round", player, source=data, color=LOOKS[player].fill, line_width=2.2)
            if label == "other":
                line.glyph.update(line_dash=[4, 4], line_width=2, line_alpha=0.9)
            lines.append(line)
    players = list(sources["race"])[1:]
    add_legend(plot, draw_ties(plot, sources, "race", players, size=7))
    tips = [(context.say(Player(player)), f"@{player} to go") for player in players]
    add_tooltips(plot, lines[-1:], [(beat.title(), "@round"), *tips], mode="vline")
    return plot


def _faces(line: Line) -> list[Face]:
    numbers = {n for position in round_ends(line).values() for n in position.rules.numbers}
    return [*sorted(numbers), "X"]


def bids_data(context: PlotContext) -> Sources:
    line = context.line
    players, faces = _players(line), _faces(line)
    blank = ("x", "y", "round", "said", "solid")
    sources: Sources = {f"bids {player}": {column: [] for column in blank} for player in players}
    sources["clashes"] = {"round": [], "y": []}
    for reveals in range(1, line[-1].reveals + 1):
        round, action = first_round(line) + reveals, round_of(line, reveals)[0].action
        bids = action.faces if isinstance(action, Bids) else {}
        out = cancelled(bids)
        for player, face in bids.items():
            alike = [p for p in players if bids.get(p) == face]
            aside = 0.8 / len(players) * (alike.index(player) - (len(alike) - 1) / 2)
            clash = Message("{who} clash on {face}", who=names(alike), face=face)
            said = context.say(clash if player in out else bids_in_words({player: face}))
            row = round + aside, faces.index(face), round, said, float(player not in out)
            for column, value in zip(blank, row, strict=True):
                sources[f"bids {player}"][column].append(value)
        for face in dict.fromkeys(bids[player] for player in out):
            sources["clashes"]["round"].append(round)
            sources["clashes"]["y"].append(faces.index(face))
    sources["bids extent"] = _extent(line, 0, len(faces) - 1)
    return sources


def bids_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    plot, faces = (
        create_figure(None, "Bid", height, "Hollow bids in a box clashed"),
        _faces(context.line),
    )
    _fix_axis_ranges(plot, sources, "bids extent")
    plot.y_range = models.Range1d(start=-0.6, end=len(faces) - 0.4)
    use_round_axis(plot)
    use_named_ticks(plot.yaxis[0], faces)
    boxes = plot.rect("round", "y", 0.92, 0.86, source=make_data_source(sources, "clashes"))
    boxes.glyph.update(fill_color=TABLE["pencil"], fill_alpha=0.2, line_color=None, border_radius=5)
    dots = {
        name(player): plot.scatter(
            "x",
            "y",
            source=make_data_source(sources, f"bids {player}"),
            marker=LOOKS[player].symbol,
            color=LOOKS[player].fill,
            fill_alpha="solid",
            line_width=1.6,
            size=11 if height else 9,
        )
        for player in _players(context.line)
    }
    add_legend(plot, dots)
    add_tooltips(plot, list(dots.values()), [("Round", "@round: @said")])
    return plot


def chances_data(context: PlotContext) -> Sources:
    known = {
        round: context.chances(position) for round, position in round_ends(context.line).items()
    }
    rows = {round: chances for round, chances in known.items() if chances}
    columns: dict[str, list[Any]] = {"round": list(rows)}
    for player in _players(context.line):
        for k, column in enumerate((player, f"{player}_low", f"{player}_high")):
            columns[column] = [row[player][k] if player in row else 0 for row in rows.values()]
    middles = {column: columns[column] for column in ("round", *_players(context.line))}
    return {
        "chances": columns,
        "chances dots": spread_tied_dots(middles),
        "chances stripes": stripe_tied_lines(middles),
        "chances extent": _extent(context.line, 0, 1),
    }


def chances_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    assumes = (
        f"{default_playouts(context.node.position, PLAYOUTS):,} playouts by steady bots; 95% bands"
    )
    plot, data = (
        create_figure(None, "Chance to win", height, assumes),
        make_data_source(sources, "chances"),
    )
    _fix_axis_ranges(plot, sources, "chances extent")
    plot.y_range = models.Range1d(start=-0.04, end=1.04)
    use_round_axis(plot)
    use_percent_axis(plot)
    lines, tips = [], [("Round", "@round")]
    for player in _players(context.line):
        look, low, high = LOOKS[player], f"{player}_low", f"{player}_high"
        plot.varea("round", low, high, source=data, fill_color=look.fill, fill_alpha=0.25)
        lines.append(plot.line("round", player, source=data, color=look.fill, line_width=1.6))
        who = context.say(Player(player))
        tips.append((who, f"@{player}{{0.0%}} (@{low}{{0.0%}} to @{high}{{0.0%}})"))
    add_legend(plot, draw_ties(plot, sources, "chances", _players(context.line), size=6))
    add_tooltips(plot, lines[-1:], tips, mode="vline")
    return plot
