"""The bids that a hasty player makes. The `"expert"` bot lays traps for them.

Random slips would not do for that. They make a deadlock look as promising as a trap, though in a
deadlock the right bid is also the obvious one, and so nobody ever slips.
"""

import numpy as np

from ...engine.rules import Rules
from .arrays import Floats
from .model.quick_model import TableBatch

NEXT_MOST_TEMPTING = 1e-3  # so a bid is made only when those before it are resting


def hasty_habits(tables: TableBatch, rules: Rules) -> Floats:
    """A weight by row, seat and face: the lowest number that wins first, and then the biggest."""
    numbers = np.array(rules.numbers)
    wins = tables.ways().need[..., None] <= numbers
    ranks = np.where(wins, wins.cumsum(2) - 1, wins.sum(2, keepdims=True) + numbers[-1] - numbers)
    rank_of_x = wins.sum(2, keepdims=True)
    habits: Floats = NEXT_MOST_TEMPTING ** np.concatenate([ranks, rank_of_x], 2)
    return habits


def slips_by_seat(players: int, slips: float, hasty: int | None) -> Floats:
    """As one row. Where one seat is `hasty`, the others never slip."""
    return np.array([[slips * (hasty in (None, seat)) for seat in range(players)]], float)
