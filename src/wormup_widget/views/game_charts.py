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


def _players(line: Line) -> list[str]:
    return list(
        dict.fromkeys(p for position in round_ends(line).values() for p in position.players)
    )


def _usual_length(plot: figure, scope: Scope, low: float, high: float) -> None:
    """Holds the axes still for a game of the usual length, where they would rescale every round."""
    start, position = first_round(scope.line), scope.line[0].position
    rounds = max(2, max(map(position.to_go, position.players)) // 5)
    plot.line([start, start + rounds], [low, high], line_color=None)


def race_data(scope: Scope) -> Sources:
    def race(line: Line) -> dict[str, list[Any]]:
        rows = round_ends(line)
        to_go = {
            p: [row.to_go(p) if p in row.players else None for row in rows.values()]
            for p in _players(line)
        }
        return {"round": list(rows), **to_go}

    return {"race": race(scope.line), **({"other": race(scope.other)} if scope.other else {})}


def race_figure(scope: Scope, sources: Sources, height: int | None) -> figure:
    plot, start = canvas(None, "Segments to go", height), scope.line[0].position
    _usual_length(plot, scope, 0, max(map(start.to_go, start.players)))
    by_round(plot, start.beat)
    whole_ticks(plot.yaxis[0])
    dots = {}
    for label in [label for label in ("other", "race") if label in sources]:
        data = source(sources, label)
        for player in list(sources[label])[1:]:
            look = LOOKS[player]
            line = plot.line("round", player, source=data, color=look.fill, line_width=2.2)
            if label == "other":
                line.glyph.update(line_dash=[4, 4], line_width=2, line_alpha=0.9)
            else:
                dots[name(player)] = plot.scatter(
                    "round", player, source=data, color=look.fill, marker=look.symbol, size=7
                )
    if height:  # on a board, the seats are the key
        key(plot, dots)
    tips = [(name(player), f"@{player} to go") for player in list(sources["race"])[1:]]
    hover(plot, [line], [(start.beat.title(), "@round"), *tips], mode="vline")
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
    return sources


def bids_figure(scope: Scope, sources: Sources, height: int | None) -> figure:
    plot, faces = canvas(None, "Bid", height, "Hollow bids in a box clashed"), _faces(scope.line)
    _usual_length(plot, scope, 0, len(faces) - 1)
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
    if height:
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
    return {"chances": columns}


def chances_figure(scope: Scope, sources: Sources, height: int | None) -> figure:
    assumes = (
        f"{usual_playouts(scope.node.position, PLAYOUTS):,} playouts by steady bots; 95% bands"
    )
    plot, data = canvas(None, "Chance to win", height, assumes), source(sources, "chances")
    _usual_length(plot, scope, 0, 1)
    plot.y_range = models.Range1d(start=-0.04, end=1.04)
    by_round(plot)
    per_cent(plot)
    dots, tips = {}, [("Round", "@round")]
    for player in _players(scope.line):
        look, low, high = LOOKS[player], f"{player}_low", f"{player}_high"
        plot.varea("round", low, high, source=data, fill_color=look.fill, fill_alpha=0.25)
        line = plot.line("round", player, source=data, color=look.fill, line_width=1.6)
        dots[name(player)] = plot.scatter(
            "round", player, source=data, color=look.fill, marker=look.symbol, size=6
        )
        tips.append((name(player), f"@{player}{{0.0%}} (@{low}{{0.0%}} to @{high}{{0.0%}})"))
    if height:
        key(plot, dots)
    hover(plot, [line], tips, mode="vline")
    return plot
