"""What every combination of bids comes to, asked of the engine once and kept as arrays."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.bidding import free_numbers, successful
from ...engine.rules import Rules
from ...engine.values import COLOURS, X

Floats = NDArray[np.float64]


class Outcomes(NamedTuple):
    """The result of every combination of bids, as arrays.

    Each array has an axis for each seat's face. `segments` is the first seat's, and X takes the
    highest free number.
    """

    turns: NDArray[np.int64]  # a bit for each seat that earns a turn
    free: NDArray[np.int64]  # a bit for each number that X may take
    segments: Floats


@lru_cache(maxsize=16)
def outcomes(rules: Rules, players: int) -> Outcomes:
    turns, free, segments = [], [], []
    for faces in product(rules.faces, repeat=players):
        bids = dict(zip(COLOURS, faces, strict=False))
        earners, numbers = successful(bids, rules), free_numbers(bids, rules)
        turns.append(sum(1 << COLOURS.index(player) for player in earners))
        free.append(sum(1 << number for number in numbers))
        mine = max(numbers, default=0) if faces[0] == X else faces[0]
        segments.append(mine if COLOURS[0] in earners else 0)
    shape = (len(rules.faces),) * players
    return Outcomes(
        np.array(turns, np.int64).reshape(shape),
        np.array(free, np.int64).reshape(shape),
        np.array(segments, np.float64).reshape(shape),
    )


def expected_payoffs(payoffs: Floats, mixes: list[Floats]) -> Floats:
    """The first seat's payoffs, averaged over these rivals. Rivals' order makes no difference."""
    for mix in mixes:
        payoffs = payoffs @ mix
    return payoffs
