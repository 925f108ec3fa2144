"""The data of the plots that go round by round. It needs no Bokeh, so any host can make it."""

from collections.abc import Mapping
from typing import Any

from ...analysis.solver.forecast import Forecast
from ...engine.actions import Bids
from ...engine.bidding import cancelled
from ...engine.position import Position
from ...engine.values import Face
from ...engine.words import bids_in_words, names
from ...reviews.review import in_points
from ...study.lines import Line, round_of
from ...text import Message
from ..table.palette import LOOKS
from .context import PlotContext, Sources, first_round, round_ends
from .ties import spread_tied_dots, stripe_tied_lines


def players_of(line: Line) -> list[str]:
    return list(
        dict.fromkeys(p for position in round_ends(line).values() for p in position.players)
    )


def plot_extent(line: Line, low: float, high: float | None = None) -> dict[str, list[Any]]:
    """Two corners that hold the axes still for a game of the usual length, from its start.

    The start is the table as it was last set up before any bid.
    """
    return _extent(*next(iter(round_ends(line).items())), low, high)


def _extent(first: int, start: Position, low: float, high: float | None) -> dict[str, list[Any]]:
    furthest = max(map(start.to_go, start.players), default=0)
    return {"x": [first, first + max(2, furthest // 5)], "y": [low, high or furthest]}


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


def faces_of(line: Line) -> list[Face]:
    numbers = {n for position in round_ends(line).values() for n in position.rules.numbers}
    return [*sorted(numbers), "X"]


def bids_data(context: PlotContext) -> Sources:
    line = context.line
    players, faces = players_of(line), faces_of(line)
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


def chances_data(context: PlotContext) -> Sources:
    known = {at: context.chances(position) for at, position in round_ends(context.line).items()}
    rows = {at: each for at, each in known.items() if each}
    return _forecast_data("chances", context, players_of(context.line), rows)


def review_data(context: PlotContext) -> Sources:
    """With no review, every column is empty."""
    review, players, ends, forecasts = context.review, players_of(context.line), {}, {}
    if review:
        players, first = review.players, first_round(context.line)
        ends = {first + each.end.reveals: each for each in review.rounds}
        forecasts = {first + review.decisions[0].node.reveals: review.moments[0].forecast}
        forecasts |= {at: each.after for at, each in ends.items()}
    sources = _forecast_data("review", context, players, forecasts)
    if review:
        sources["review extent"] = _extent(min(forecasts), review.decisions[0].node.position, 0, 1)
    for player in players:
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
        (at, each.after.chance(mistake.player), LOOKS[mistake.player].fill)
        for mistake in (review.mistakes if review else ())
        for at, each in ends.items()
        if each.number == mistake.round and mistake.player in each.choice
    ]
    sources["mistakes"] = {
        key: [row[k] for row in erred] for k, key in enumerate(("x", "y", "colour"))
    }
    return sources


def _forecast_data(
    chart: str, context: PlotContext, players: list[str], forecasts: Mapping[int, Forecast]
) -> Sources:
    columns: dict[str, list[Any]] = {"round": list(forecasts)}
    for player in players:
        columns[player] = [round(each.chances.get(player, 0), 5) for each in forecasts.values()]
    return {
        chart: columns | {"standoff": [round(each.standoff, 5) for each in forecasts.values()]},
        f"{chart} dots": spread_tied_dots(columns),
        f"{chart} stripes": stripe_tied_lines(columns),
        f"{chart} extent": plot_extent(context.line, 0, 1),
    }
