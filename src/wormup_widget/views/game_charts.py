"""Plots that go round by round: the race and the bids."""

from typing import Any

from bokeh import models
from bokeh.plotting import figure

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
    use_round_axis,
    use_whole_ticks,
)
from .palette import LOOKS, TABLE
from .scope import PlotContext, Sources, first_round, round_ends
from .ties import draw_ties, spread_tied_dots, stripe_tied_lines


def players_of(line: Line) -> list[str]:
    return list(
        dict.fromkeys(p for position in round_ends(line).values() for p in position.players)
    )


def plot_extent(line: Line, low: float, high: float | None = None) -> dict[str, list[Any]]:
    """Two corners that hold the axes still for a game of the usual length, from its start.

    The start is the table as it was last set up before any bid.
    """
    first, start = next(iter(round_ends(line).items()))
    furthest = max(map(start.to_go, start.players), default=0)
    return {"x": [first, first + max(2, furthest // 5)], "y": [low, high or furthest]}


def fix_axis_ranges(plot: figure, sources: Sources, name: str) -> None:
    plot.line("x", "y", source=make_data_source(sources, name), line_color=None)


def race_data(context: PlotContext) -> Sources:
    def race(line: Line) -> dict[str, list[Any]]:
        rows = round_ends(line)
        to_go = {
            p: [row.to_go(p) if p in row.players else None for row in rows.values()]
            for p in players_of(line)
        }
        return {"round": list(rows), **to_go}

    ours = race(context.line)
    return {
        "race": ours,
        **({"other": race(context.other)} if context.other else {}),
        "race dots": spread_tied_dots(ours),
        "race stripes": stripe_tied_lines(ours),
        "race extent": plot_extent(context.line, 0),
    }


def race_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    plot, beat = create_figure(None, "Segments to go", height), context.line[0].position.beat
    fix_axis_ranges(plot, sources, "race extent")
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
    players, faces = players_of(line), _faces(line)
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
    sources["bids extent"] = plot_extent(line, 0, len(faces) - 1)
    return sources


def bids_figure(context: PlotContext, sources: Sources, height: int | None) -> figure:
    plot = create_figure(None, "Bid", height, "Hollow bids in a box clashed")
    faces = _faces(context.line)
    fix_axis_ranges(plot, sources, "bids extent")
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
        for player in players_of(context.line)
    }
    add_legend(plot, dots)
    add_tooltips(plot, list(dots.values()), [("Round", "@round: @said")])
    return plot
