"""The data of the plots of one moment. It needs no Bokeh, so any host can make it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...analysis.odds.bids import BidWorth, bid_worth, equilibrium
from ...analysis.reports import per_cent
from ...engine.pivoting import POSTS, legal_swings, to_go_after
from ...engine.position import Position
from ...engine.values import Face
from ...engine.words import signed
from ...text import Message, Text, Translator, decimal
from .context import PlotContext, Sources

SWING_STEP = 3  # degrees between points


class Bar(NamedTuple):
    """One face's bar: its height, the label over it, and the words of its tooltip."""

    top: float
    label: Text
    tooltip: Text


Series = dict[Face, Bar]


def bars_data(
    chart: str, every: Mapping[str, Series], faces: Sequence[Face], say: Translator
) -> Sources:
    width = 0.8 / max(1, len(every))
    return {
        f"{chart} {series}": {
            "x": [faces.index(face) + width * (k - (len(every) - 1) / 2) for face in bars],
            "face": [str(face) for face in bars],
            "top": [bar.top for bar in bars.values()],
            "said": [say(bar.tooltip) for bar in bars.values()],
            "figure": [say(bar.label) for bar in bars.values()],
        }
        for k, (series, bars) in enumerate(every.items())
    }


def worth_bars(worth: BidWorth, legal: Sequence[Face]) -> Series:
    def bar(segments: float, moves: float) -> Bar:
        facts = {"segments": decimal(segments, 2), "share": per_cent(moves)}
        said = Message("{segments} segments; moves {share} of the time", **facts)
        return Bar(segments, decimal(segments, 2), said)

    return {face: bar(w.segments, w.moves) for face, w in worth.items() if face in legal}


def worth_data(context: PlotContext) -> Sources:
    position = context.node.position
    evenly = {p: dict.fromkeys(position.legal_bids(p), 1.0) for p in position.players}
    bars = {}
    for player in position.players:
        worth = bid_worth([mix for p, mix in evenly.items() if p != player], position.rules)
        bars[player] = worth_bars(worth, position.legal_bids(player))
    return bars_data("worth", bars, position.rules.faces, context.say)


def share_bar(share: float, places: int = 0) -> Bar:
    label = Message("{number}%", number=decimal(100 * share, places))
    return Bar(share, label, label)


def share_bars(mix: Mapping[Face, float], places: int = 0) -> Series:
    return {face: share_bar(share, places) for face, share in mix.items()}


def equilibrium_data(context: PlotContext) -> Sources:
    position = context.node.position
    mixes = equilibrium(position).mixes if position.players else {}
    bars = {player: share_bars(mix, 1) for player, mix in mixes.items()}
    return bars_data("equilibrium", bars, position.rules.faces, context.say)


def _to_go_by_swing(position: Position, hold: str) -> dict[str, list[Any]]:
    """A gap is where the line cannot land."""
    angles, legal = range(-180, 181, SWING_STEP), legal_swings(position, hold)
    rows = [to_go_after(position, hold, d % 360) if d in legal or not d else {} for d in angles]
    return {"degrees": list(angles), **{p: [row.get(p) for row in rows] for p in position.players}}


def pivot_data(context: PlotContext) -> Sources:
    """The page shows whichever post is in hand."""
    return {f"hold {hold}": _to_go_by_swing(context.node.position, hold) for hold in POSTS}


def swing_data(context: PlotContext) -> Sources:
    """For each held post, the chances, and the best swing for whoever is to move."""
    position, sources = context.node.position, {}
    angles = range(-180, 181)
    players, mover, known = position.players, position.mover, context.landings(position)
    for hold in POSTS:
        chances = known.chances[hold] if known else {}
        rows = [chances.get(degrees % 360) for degrees in angles]
        columns: dict[str, list[Any]] = {"degrees": list(angles)}
        for seat, player in enumerate(players):
            columns[player] = [row and round(row[seat], 3) for row in rows]
        sources[f"landings {hold}"] = columns
        sources[f"best landing {hold}"] = {"degrees": [], "chance": []}
        if known and chances and mover:
            best = known.best(hold, mover)
            chance = round(chances[best][players.index(mover)], 3)
            sources[f"best landing {hold}"] = {"degrees": [signed(best)], "chance": [chance]}
    return sources
