"""The `"steady"` bot: the player that `win_chances` plays out. `analysis/loop.py` is its twin."""

import math
from collections.abc import Mapping
from random import Random

from ..analysis.choices import swings
from ..analysis.policy import SWING_STEP, usual_mix
from ..engine.actions import Pass, Pivot, Reverse, Step
from ..engine.bidding import free_numbers, turns_to_come
from ..engine.pivoting import to_go_after
from ..engine.position import Position
from ..engine.values import Face, X


def steady_bid(position: Position, me: str, rng: Random) -> Face:
    """By the equilibrium, until some worm could win. Then it bids to win, or to spoil."""
    from ..analysis.playouts import needs  # Numba is slow to import

    legal, least = position.legal_bids(me), min(needs(position, p) for p in position.players)
    if least <= max(position.rules.numbers):
        return rng.choice([face for face in legal if face == X or face >= least])
    mix = usual_mix(position.rules, len(position.players))
    return rng.choices(legal, [mix[face] for face in legal])[0]


def steady_take(position: Position, me: str, rng: Random) -> int:
    from ..analysis.playouts import needs

    free, least = free_numbers(position.bids, position.rules), needs(position, me)
    return next((number for number in free if number >= least), free[-1])


def steady_move(position: Position, me: str, rng: Random) -> list[Step | Reverse | Pass]:
    from ..analysis.playouts import steered

    return steered(position)


def steady_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    """Whatever most improves its lead over the nearest rival, once the others have moved."""
    coming = turns_to_come(position)

    def lead(to_go: Mapping[str, int]) -> float:
        theirs = (left - coming.get(p, 0) for p, left in to_go.items() if p != me)
        nearest = min(theirs, default=1)
        return math.inf if not to_go[me] else nearest - to_go[me] if nearest > 0 else -math.inf

    leads: dict[Pivot | Pass, float] = {
        Pass(): lead({p: position.to_go(p) for p in position.players})
    }
    for swing in swings(position, SWING_STEP):
        leads[swing] = lead(to_go_after(position, swing.hold, swing.degrees))
    return max(leads, key=leads.__getitem__)
