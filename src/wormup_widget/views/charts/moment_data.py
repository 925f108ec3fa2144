"""The data of the plots of one moment. It needs no Bokeh, so any host can make it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...analysis.odds.bids import BidWorth, bid_worth, equilibrium
from ...analysis.reports import per_cent
from ...engine.pivoting import POSTS, legal_swings, to_go_after
from ...engine.position import Position
from ...engine.values import Face
from ...text import Message, Text, Translator, decimal
from .scope import PlotContext, Sources

Bars = Mapping[str, Mapping[Face, tuple[float, Text, Text]]]
"""For each series, each face's height, the figure over its bar, and the words of its tooltip."""

SWING_STEP = 3  # degrees between points


def bars_data(label: str, bars: Bars, faces: Sequence[Face], say: Translator) -> Sources:
    width = 0.8 / max(1, len(bars))
    return {
        f"{label} {series}": {
            "x": [faces.index(face) + width * (k - (len(bars) - 1) / 2) for face in tops],
            "face": [str(face) for face in tops],
            "top": [top for top, _, _ in tops.values()],
            "said": [say(said) for _, _, said in tops.values()],
            "figure": [say(figure) for _, figure, _ in tops.values()],
        }
        for k, (series, tops) in enumerate(bars.items())
    }


def worth_bars(worth: BidWorth, legal: Sequence[Face]) -> dict[Face, tuple[float, Text, Text]]:
    def bar(segments: float, moves: float) -> tuple[float, Text, Text]:
        facts = {"segments": decimal(segments, 2), "share": per_cent(moves)}
        said = Message("{segments} segments; moves {share} of the time", **facts)
        return segments, decimal(segments, 2), said

    return {face: bar(w.segments, w.moves) for face, w in worth.items() if face in legal}


def worth_data(context: PlotContext) -> Sources:
    position = context.node.position
    evenly = {p: dict.fromkeys(position.legal_bids(p), 1.0) for p in position.players}
    bars = {}
    for player in position.players:
        worth = bid_worth([mix for p, mix in evenly.items() if p != player], position.rules)
        bars[player] = worth_bars(worth, position.legal_bids(player))
    return bars_data("worth", bars, position.rules.faces, context.say)


def share_bars(mix: Mapping[Face, float], places: int = 0) -> dict[Face, tuple[float, Text, Text]]:
    figures = {
        face: Message("{number}%", number=decimal(100 * s, places)) for face, s in mix.items()
    }
    return {face: (share, figures[face], figures[face]) for face, share in mix.items()}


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
