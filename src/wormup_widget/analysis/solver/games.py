"""Rounds of bidding as tables of values, ready to be solved."""

from typing import NamedTuple

from .arrays import Floats, Mask


class Games(NamedTuple):
    """Rounds of bidding, one to a row."""

    values: Floats  # by row and set of bids
    legal: Mask  # by row, seat and face
    slips: Floats  # by row and seat, how often a bid is made at random
    habits: Floats | None = None  # like `legal`, the weight of each such bid, if they are not even

    def rows(self, which: Mask) -> "Games":
        return Games._make(column if column is None else column[which] for column in self)

    def slipped(self, mixes: Floats) -> Floats:
        """The mixes that come out, when the players mean to bid by these."""
        slips = self.slips[..., None]
        weights = self.legal * (1 if self.habits is None else self.habits)
        slipped: Floats = (1 - slips) * mixes + slips * weights / weights.sum(2, keepdims=True)
        return slipped
