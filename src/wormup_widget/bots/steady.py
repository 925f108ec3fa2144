"""The `"steady"` bot: the player that `win_chances` plays out. `analysis/loop.py` is its twin."""

import math
from collections.abc import Mapping
from random import Random

from ..analysis import slow_playouts
from ..analysis.choices import candidate_swings
from ..analysis.policy import SWING_STEP, on_a_course, playout_bid, playout_take
from ..engine.actions import Pass, Pivot, Reverse, Step
from ..engine.bidding import turns_to_come
from ..engine.pivoting import to_go_after
from ..engine.position import Position
from ..engine.values import Face


def _segments_to_win(position: Position, player: str) -> float:
    if on_a_course(position):
        return slow_playouts.segments_to_win(position, player)
    from ..analysis.playouts import segments_to_win  # Numba is slow to import

    return segments_to_win(position, player)


def steady_bid(position: Position, me: str, rng: Random) -> Face:
    return playout_bid(
        position, me, rng, min(_segments_to_win(position, p) for p in position.players)
    )


def steady_take(position: Position, me: str, rng: Random) -> int:
    return playout_take(position, _segments_to_win(position, me))


def steady_move(position: Position, me: str, rng: Random) -> list[Step | Reverse | Pass]:
    if on_a_course(position):
        return [slow_playouts.choose_step(position)]
    from ..analysis.playouts import plan_move

    return plan_move(position)


def steady_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    """Whatever most improves its lead over the nearest rival, once the others have moved."""
    if on_a_course(position):
        return Pass()
    coming = turns_to_come(position)

    def lead(to_go: Mapping[str, int]) -> float:
        theirs = (left - coming.get(p, 0) for p, left in to_go.items() if p != me)
        nearest = min(theirs, default=1)
        return math.inf if not to_go[me] else nearest - to_go[me] if nearest > 0 else -math.inf

    leads: dict[Pivot | Pass, float] = {
        Pass(): lead({p: position.to_go(p) for p in position.players})
    }
    for swing in candidate_swings(position, SWING_STEP):
        leads[swing] = lead(to_go_after(position, swing.hold, swing.degrees))
    return max(leads, key=leads.__getitem__)
