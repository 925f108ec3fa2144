"""What the playouts' players and the `"steady"` bot have in common."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random

from ...engine.actions import Pass, Pivot
from ...engine.bidding import free_numbers, turns_to_come
from ...engine.pivoting import to_go_after
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.values import COLOURS, Face, X
from ...text import Message
from ..odds.bids import Mix, equilibrium_mixes
from ..solver.choices import candidate_swings

ROUND_LIMIT = 100
"""Bots alone could cancel each other for ever, so their game stops after this many rounds."""

SWING_STEP = 15  # degrees between the swings that are tried

MOSTLY_UNFINISHED = Message(
    "Most of these games did not finish in {count} rounds, so the figures say little about "
    "who would win.",
    count=ROUND_LIMIT,
)


def out_of_rounds(start: Position, position: Position) -> bool:
    """Whether a game among bots, which began at `start`, has gone on for long enough."""
    return position.round - start.round >= ROUND_LIMIT


def on_a_course(position: Position) -> bool:
    return bool(position.obstacles or position.power_ups)


def playout_bid(position: Position, me: str, rng: Random, least: float) -> Face:
    """By the equilibrium, until the `least` that any worm needs is on the die."""
    legal = position.legal_bids(me)
    if least <= max(position.rules.numbers):
        return rng.choice([face for face in legal if face == X or face >= least])
    mix = playout_mix(position.rules, len(position.players))
    return rng.choices(legal, [mix[face] for face in legal])[0]


def playout_take(position: Position, needs: Callable[[str], float]) -> int:
    """The lowest number that wins, or else the highest, of those that go before a rival's win."""
    me, free = position.turn, free_numbers(position.bids, position.rules)
    winning = [n for p, n in turns_to_come(position).items() if p != me and n >= needs(p)]
    in_time = [number for number in free if number < min(winning, default=math.inf)] or free
    mine = needs(me)
    return next((number for number in in_time if number >= mine), in_time[-1])


def playout_swing(position: Position) -> Pivot | Pass:
    """Whatever most improves X's lead over the nearest rival, once the others have moved.

    On a course each swing needs a new map, so there it swings only to save the game.
    """
    me, coming = position.turn, turns_to_come(position)

    def lead(to_go: Mapping[str, int]) -> float:
        theirs = (left - coming.get(p, 0) for p, left in to_go.items() if p != me)
        nearest = min(theirs, default=1)
        return math.inf if not to_go[me] else nearest - to_go[me] if nearest > 0 else -math.inf

    as_it_is = lead({player: position.to_go(player) for player in position.players})
    leads: dict[Pivot | Pass, float] = {Pass(): as_it_is}
    if as_it_is == -math.inf or not on_a_course(position):
        for swing in candidate_swings(position, SWING_STEP):
            leads[swing] = lead(to_go_after(position, swing.hold, swing.degrees))
    return max(leads, key=leads.__getitem__)


@lru_cache(maxsize=16)
def playout_mix(rules: Rules, players: int) -> Mix:
    """The equilibrium with nothing resting. No share is quite 0, so some face is always left."""
    mix = equilibrium_mixes(rules, COLOURS[:players], {})[COLOURS[0]]
    return {face: max(share, 1e-6) for face, share in mix.items()}
