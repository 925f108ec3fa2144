"""The bidding of one round, solved."""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from ...engine.position import Position
from ...engine.values import ByColour, Face
from ..odds.bids import Mix
from . import mixing
from .arrays import Floats, payoffs_of
from .forecast import Forecast
from .games import Games
from .haste import slips_by_seat
from .method import Method
from .model.turn_lists import resting_faces, turn_lists


class SolvedRound:
    """A round's table of payoffs, and the mixes that solve it."""

    def __init__(self, position: Position, method: Method) -> None:
        if method.before_each:
            method.before_each()
        self.players, self.faces = position.players, position.rules.faces
        values, self._taken, giving_up, habits = method.valuer(position).table(position)
        resting = np.array(resting_faces(self.players, position.rules, position.resting))
        legal = resting[None, :, None] != np.arange(len(self.faces))
        slips = slips_by_seat(len(self.players), method.slips, method.hasty)
        repeats = turn_lists(position.rules, len(self.players)).all_cancel
        games = Games(values[None], legal, slips, habits)
        self._games, mixes = mixing.settle_clashes(games, repeats, giving_up)
        self._mixes = mixing.find_mixes(self._games) if position.resting else mixes

    @property
    def mixes(self) -> ByColour[Mix]:
        shares = (dict(zip(self.faces, mix, strict=True)) for mix in self._mixes[0].tolist())
        return ByColour(zip(self.players, shares, strict=True))

    @property
    def regret(self) -> float:
        """The most that any player could gain by meaning to bid otherwise."""
        games = self._games
        worth = mixing.payoffs_by_face(games.values, self._mixes)
        best = games.slipped(np.eye(len(self.faces))[np.where(games.legal, worth, -1).argmax(2)])
        return max(0.0, float(((best - self._mixes) * worth).sum(2).max()))

    @property
    def matrices(self) -> ByColour[Floats]:
        """Each player's payoffs, with an axis for each player's legal faces. They are copies."""
        seats, games = len(self.players), self._games
        grid = payoffs_of(games.values[0].astype(float)).reshape(*[len(self.faces)] * seats, seats)
        legal = np.ix_(*games.legal[0])
        return ByColour({me: grid[..., seat][legal] for seat, me in enumerate(self.players)})

    def after(self, bids: Mapping[str, Face]) -> Forecast:
        """What follows these bids, when anyone who is left out bids by their mix."""
        mixes = self._mixes.copy()
        for player, face in bids.items():
            mixes[0, self.players.index(player)] = np.eye(len(self.faces))[self.faces.index(face)]
        return Forecast.of(self.players, mixing.average(self._games.values, mixes)[0])

    def number_taken(self, bids: Mapping[str, Face]) -> int | None:
        digits = [self.faces.index(bids[player]) for player in self.players]
        return self._taken[np.ravel_multi_index(digits, [len(self.faces)] * len(digits))]

    def loss_if_known(self, player: str, mix: Mix) -> float:
        """How much worse this mix does than the player's own, once the rivals know which it is."""
        seat = self.players.index(player)
        least = partial(mixing.least_payoff, self._games, self._mixes, seat)
        return max(0.0, least(self._mixes[0, seat]) - least(np.array(list(mix.values()))))


solve_round = lru_cache(maxsize=64)(SolvedRound)
