"""What the playouts' players and the `"steady"` bot have in common."""

from functools import lru_cache
from random import Random

from ..engine.bidding import free_numbers
from ..engine.position import Position
from ..engine.rules import Rules
from ..engine.values import COLOURS, Face, X
from .odds import Mix, equilibrium_mixes

ROUND_LIMIT = 100
"""Bots alone could cancel each other for ever, so their game stops after this many rounds."""

SWING_STEP = 15  # degrees between the swings that are tried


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


def playout_take(position: Position, needs: float) -> int:
    """The lowest free number that is enough, or else the highest."""
    free = free_numbers(position.bids, position.rules)
    return next((number for number in free if number >= needs), free[-1])


@lru_cache(maxsize=16)
def playout_mix(rules: Rules, players: int) -> Mix:
    """The equilibrium with nothing resting. No share is quite 0, so some face is always left."""
    mix = equilibrium_mixes(rules, dict.fromkeys(COLOURS[:players]))[COLOURS[0]]
    return {face: max(share, 1e-6) for face, share in mix.items()}
