"""Plots that go round by round: the race, the bids, and the chances to win."""

from typing import Any

from bokeh import models
from bokeh.plotting import figure

from ..analysis.chances import usual_playouts
from ..engine.actions import Bids
from ..engine.bidding import cancelled
from ..engine.values import Face
from ..engine.words import name, names
from ..study.lines import Line, round_of
from .canvas import by_round, canvas, hover, key, named_ticks, per_cent, source, whole_ticks
from .palette import LOOKS, TABLE
from .scope import PLAYOUTS, Scope, Sources, first_round, round_ends
from .ties import draw_ties, side_by_side, stripes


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


def _hold_axes(plot: figure, sources: Sources, name: str) -> None:
    plot.line("x", "y", source=source(sources, name), line_color=None)


def race_data(scope: Scope) -> Sources:
    def race(line: Line) -> dict[str, list[Any]]:
        rows = round_ends(line)
        to_go = {
            p: [row.to_go(p) if p in row.players else None for row in rows.values()]
            for p in _players(line)
        }
        return {"round": list(rows), **to_go}

    ours = race(scope.line)
    return {
        "race": ours,
        **({"other": race(scope.other)} if scope.other else {}),
        "race dots": side_by_side(ours),
        "race stripes": stripes(ours),
        "race extent": _extent(scope.line, 0),
    }


def race_figure(scope: Scope, sources: Sources, height: int | None) -> figure:
    plot, beat = canvas(None, "Segments to go", height), scope.line[0].position.beat
    _hold_axes(plot, sources, "race extent")
    by_round(plot, beat)
    whole_ticks(plot.yaxis[0])
    lines = []
    for label in [label for label in ("other", "race") if label in sources]:
        data = source(sources, label)
        for player in list(sources[label])[1:]:
            line = plot.line("round", player, source=data, color=LOOKS[player].fill, line_width=2.2)
            if label == "other":
                line.glyph.update(line_dash=[4, 4], line_width=2, line_alpha=0.9)
            lines.append(line)
    players = list(sources["race"])[1:]
    key(plot, draw_ties(plot, sources, "race", players, size=7))
    tips = [(name(player), f"@{player} to go") for player in players]
    hover(plot, lines[-1:], [(beat.title(), "@round"), *tips], mode="vline")
    return plot


def _faces(line: Line) -> list[Face]:
    numbers = {n for position in round_ends(line).values() for n in position.rules.numbers}
    return [*sorted(numbers), "X"]


def bids_data(scope: Scope) -> Sources:
    line = scope.line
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
            said = f"{names(alike)} {'clash on' if player in out else 'bids'} {face}"
            row = round + aside, faces.index(face), round, said, float(player not in out)
            for column, value in zip(blank, row, strict=True):
                sources[f"bids {player}"][column].append(value)
        for face in dict.fromkeys(bids[player] for player in out):
            sources["clashes"]["round"].append(round)
            sources["clashes"]["y"].append(faces.index(face))
    sources["bids extent"] = _extent(line, 0, len(faces) - 1)
    return sources


def bids_figure(scope: Scope, sources: Sources, height: int | None) -> figure:
    plot, faces = canvas(None, "Bid", height, "Hollow bids in a box clashed"), _faces(scope.line)
    _hold_axes(plot, sources, "bids extent")
    plot.y_range = models.Range1d(start=-0.6, end=len(faces) - 0.4)
    by_round(plot)
    named_ticks(plot.yaxis[0], faces)
    boxes = plot.rect("round", "y", 0.92, 0.86, source=source(sources, "clashes"))
    boxes.glyph.update(fill_color=TABLE["pencil"], fill_alpha=0.2, line_color=None, border_radius=5)
    dots = {
        name(player): plot.scatter(
            "x",
            "y",
            source=source(sources, f"bids {player}"),
            marker=LOOKS[player].symbol,
            color=LOOKS[player].fill,
            fill_alpha="solid",
            line_width=1.6,
            size=11 if height else 9,
        )
        for player in _players(scope.line)
    }
    key(plot, dots)
    hover(plot, list(dots.values()), [("Round", "@round: @said")])
    return plot


def chances_data(scope: Scope) -> Sources:
    known = {round: scope.chances(position) for round, position in round_ends(scope.line).items()}
    rows = {round: chances for round, chances in known.items() if chances}
    columns: dict[str, list[Any]] = {"round": list(rows)}
    for player in _players(scope.line):
        for k, column in enumerate((player, f"{player}_low", f"{player}_high")):
            columns[column] = [row[player][k] if player in row else 0 for row in rows.values()]
    middles = {column: columns[column] for column in ("round", *_players(scope.line))}
    return {
        "chances": columns,
        "chances dots": side_by_side(middles),
        "chances stripes": stripes(middles),
        "chances extent": _extent(scope.line, 0, 1),
    }


def chances_figure(scope: Scope, sources: Sources, height: int | None) -> figure:
    assumes = (
        f"{usual_playouts(scope.node.position, PLAYOUTS):,} playouts by steady bots; 95% bands"
    )
    plot, data = canvas(None, "Chance to win", height, assumes), source(sources, "chances")
    _hold_axes(plot, sources, "chances extent")
    plot.y_range = models.Range1d(start=-0.04, end=1.04)
    by_round(plot)
    per_cent(plot)
    lines, tips = [], [("Round", "@round")]
    for player in _players(scope.line):
        look, low, high = LOOKS[player], f"{player}_low", f"{player}_high"
        plot.varea("round", low, high, source=data, fill_color=look.fill, fill_alpha=0.25)
        lines.append(plot.line("round", player, source=data, color=look.fill, line_width=1.6))
        tips.append((name(player), f"@{player}{{0.0%}} (@{low}{{0.0%}} to @{high}{{0.0%}})"))
    key(plot, draw_ties(plot, sources, "chances", _players(scope.line), size=6))
    hover(plot, lines[-1:], tips, mode="vline")
    return plot
