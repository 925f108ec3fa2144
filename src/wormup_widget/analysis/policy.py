"""What the playouts' players and the `"steady"` bot have in common."""

from functools import lru_cache

from ..engine.rules import Rules
from ..engine.values import COLOURS
from .odds import Mix, equilibrium_mixes

ROUND_LIMIT = 100
"""Bots alone could cancel each other for ever, so their game stops after this many rounds."""

SWING_STEP = 15  # degrees between the swings that are tried


@lru_cache(maxsize=16)
def usual_mix(rules: Rules, players: int) -> Mix:
    """The equilibrium with nothing resting. No share is quite 0, so some face is always left."""
    mix = equilibrium_mixes(rules, dict.fromkeys(COLOURS[:players]))[COLOURS[0]]
    return {face: max(share, 1e-6) for face, share in mix.items()}
