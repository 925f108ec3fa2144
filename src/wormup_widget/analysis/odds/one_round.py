"""The equilibrium of one round, found by Newton's method along a path of easier games.

Each face's share, times how far it falls short of the best face, is held equal to a slack. With a
large slack everyone bids evenly, and as it shrinks to nothing the mixes become an equilibrium.
"""

from functools import lru_cache

import numpy as np

from ...engine.rules import Rules
from ...engine.values import Face
from .outcomes import Floats, expected_payoffs, outcomes

MAX_REGRET = 1e-8


@lru_cache(maxsize=2048)
def solve(rules: Rules, resting: tuple[Face | None, ...]) -> dict[Face | None, Floats]:
    """A mix for each kind of player. Those with the same face resting bid alike."""
    game = _BiddingGame(rules, resting)
    # The path can double back. Another, with uneven slacks, then leads to an equilibrium.
    for attempt in range(500):
        uneven = np.random.default_rng(attempt).exponential(size=game.legal.shape) ** 2
        mixes = game.follow_path(uneven if attempt else np.ones(game.legal.shape))
        tidy = np.where(mixes < 1e-5, 0, mixes)
        for found in (tidy / tidy.sum(1, keepdims=True), mixes):
            if game.regret(found) < MAX_REGRET:
                return dict(zip(game.kinds, found, strict=True))
    raise ArithmeticError(f"No equilibrium was found for {rules} with {resting} resting.")


class _BiddingGame:
    """One round of bidding as a matrix game. Players with the same face resting are one kind."""

    def __init__(self, rules: Rules, resting: tuple[Face | None, ...]) -> None:
        self.payoffs = outcomes(rules, len(resting)).segments
        self.kinds = list(dict.fromkeys(resting))
        self.legal = np.array([[face != kind for face in rules.faces] for kind in self.kinds])
        seats = [self.kinds.index(kind) for kind in resting]
        self.rivals = [_without(seats, kind) for kind in range(len(self.kinds))]

    def worth(self, mixes: Floats) -> Floats:
        return np.array(
            [expected_payoffs(self.payoffs, [mixes[k] for k in each]) for each in self.rivals]
        )

    def regret(self, mixes: Floats) -> float:
        worth = self.worth(mixes)
        return float((np.where(self.legal, worth, 0).max(1) - (worth * mixes).sum(1)).max())

    def follow_path(self, weights: Floats) -> Floats:
        legal = self.legal.ravel()
        kinds, size = len(self.kinds), int(legal.sum())
        member = np.repeat(np.eye(kinds), self.legal.shape[1], axis=0)[legal]
        weights = weights.ravel()[legal]
        mixes: Floats = self.legal / self.legal.sum(1, keepdims=True)
        best = self.worth(mixes).max(1) + 3
        short = (best[:, None] - self.worth(mixes)).ravel()[legal]
        for _ in range(60):
            shares = mixes.ravel()[legal]
            slack = float(shares @ short) / size
            error = member @ best - self.worth(mixes).ravel()[legal] - short
            if slack < 1e-13 and abs(error).max() < 1e-11:
                break
            slopes = self._slopes(mixes)[legal][:, legal]
            matrix = np.block(
                [[np.diag(short / shares) - slopes, member], [member.T, np.zeros((kinds, kinds))]]
            )
            aim = 0.2 * slack * weights / weights.mean() / shares - short
            try:
                step = np.linalg.solve(matrix, np.concatenate([aim - error, np.zeros(kinds)]))
            except np.linalg.LinAlgError:
                break
            more = step[:size]
            shorter = aim - short / shares * more
            # Nearly as far as shares and shortfalls stay above zero.
            length = 1 / max(1, 1.05 * max((-more / shares).max(), (-shorter / short).max()))
            if not length > 1e-4:
                break
            mixes[self.legal] += length * more
            best, short = best + length * step[size:], short + length * shorter
        return mixes

    def _slopes(self, mixes: Floats) -> Floats:
        """How each kind's worth for each face changes with each share of each mix."""
        kinds, faces = self.legal.shape
        slopes = np.zeros((kinds, faces, kinds, faces))
        for kind, rivals in enumerate(self.rivals):
            for other in set(rivals):
                rest = [mixes[k] for k in _without(rivals, other)]
                slopes[kind, :, other] = rivals.count(other) * expected_payoffs(self.payoffs, rest)
        return slopes.reshape(kinds * faces, -1)


def _without(kinds: list[int], one: int) -> list[int]:
    at = kinds.index(one)
    return kinds[:at] + kinds[at + 1 :]
