"""When a game among bots is given up."""

from ...engine.position import Position

ROUND_LIMIT = 100
"""Bots alone could cancel each other for ever, so their game stops after this many rounds."""


def out_of_rounds(start: Position, position: Position) -> bool:
    """Whether a game among bots, which began at `start`, has gone on for long enough."""
    return position.round - start.round >= ROUND_LIMIT
