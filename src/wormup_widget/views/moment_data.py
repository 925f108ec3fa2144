"""The data of the plots of one moment. It needs no Bokeh, so any host can make it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..analysis.odds import BidWorth, bid_worth, equilibrium
from ..engine.pivoting import POSTS, legal_swings, to_go_after
from ..engine.position import Position
from ..engine.values import Face
from .scope import PlotContext, Sources

Bars = Mapping[str, Mapping[Face, tuple[float, str]]]
"""For each series, each face's height and its words."""


SWING_STEP = 3  # degrees between points


def bars_data(label: str, bars: Bars, faces: Sequence[Face]) -> Sources:
    width = 0.8 / max(1, len(bars))
    return {
        f"{label} {series}": {
            "x": [faces.index(face) + width * (k - (len(bars) - 1) / 2) for face in tops],
            "face": [str(face) for face in tops],
            "top": [top for top, _ in tops.values()],
            "said": [said for _, said in tops.values()],
            "figure": [said.split()[0].rstrip(",") for _, said in tops.values()],
        }
        for k, (series, tops) in enumerate(bars.items())
    }


def worth_bars(worth: BidWorth, legal: Sequence[Face]) -> dict[Face, tuple[float, str]]:
    return {
        face: (w.segments, f"{w.segments:.2f} segments; moves {w.moves:.0%} of the time")
        for face, w in worth.items()
        if face in legal
    }


def worth_data(context: PlotContext) -> Sources:
    position = context.node.position
    evenly = {p: dict.fromkeys(position.legal_bids(p), 1.0) for p in position.players}
    bars = {}
    for player in position.players:
        worth = bid_worth([mix for p, mix in evenly.items() if p != player], position.rules)
        bars[player] = worth_bars(worth, position.legal_bids(player))
    return bars_data("worth", bars, position.rules.faces)


def share_bars(mix: Mapping[Face, float]) -> dict[Face, tuple[float, str]]:
    return {face: (share, f"{share:.1%}") for face, share in mix.items()}


def equilibrium_data(context: PlotContext) -> Sources:
    position = context.node.position
    mixes = equilibrium(position).mixes if position.players else {}
    bars = {player: share_bars(mix) for player, mix in mixes.items()}
    return bars_data("equilibrium", bars, position.rules.faces)


def _to_go_by_swing(position: Position, hold: str) -> dict[str, list[Any]]:
    """A gap is where the line cannot land."""
    angles, legal = range(-180, 181, SWING_STEP), legal_swings(position, hold)
    rows = [to_go_after(position, hold, d % 360) if d in legal or not d else {} for d in angles]
    return {"degrees": list(angles), **{p: [row.get(p) for row in rows] for p in position.players}}


def pivot_data(context: PlotContext) -> Sources:
    """The page shows whichever post is in hand."""
    return {f"hold {hold}": _to_go_by_swing(context.node.position, hold) for hold in POSTS}
