"""The mixes of three or more players: a logit equilibrium, as sharp as it can safely be.

Each player bids a face more often the more it pays them against the others' mixes. An exact
equilibrium would have equal players share out the faces, in any of several ways, so that a hair's
change in the table could swap their chances. So the mixes start even, and are sharpened only while
a small change in the payoffs still makes a small change in them.
"""

from itertools import combinations

import numpy as np

from .arrays import Floats, Mask, likelihoods, payoffs_of, softmax
from .games import Games
from .method import USUAL_SLIPS

STEPS, LAST_STEPS = 16, 2  # of Newton's method, as the mixes are sharpened and then at the end
SOFTEST, SHARPEST = 1.0, 14.0  # per standard deviation of a player's payoffs
LEAST_SPREAD = 0.03  # added to that deviation, or noise would steer a player who has no chance
# How much the players' reactions to each other may enlarge a change, with no slips and with the
# usual share. The lower figure costs about a point of regret, and halves the network's error.
MOST_AMPLIFIED = 5.5, 3.0


def mix_crowd(games: Games, repeats: Mask, giving_up: float) -> Floats:
    """`repeats` marks any cells whose value is that of the game itself, less `giving_up`."""
    count, players, faces = games.legal.shape
    payoffs = payoffs_of(games.values) * ~repeats[:, None]
    spread = payoffs[:, ~repeats].std(1) + LEAST_SPREAD
    pairs = _Pairs(payoffs, repeats, faces)
    barred, meant = np.where(games.legal, 0, -np.inf), 1 - games.slips[..., None]
    logits, sharpness = np.zeros(games.legal.shape), np.full(count, SOFTEST)
    most_amplified = np.interp(games.slips.mean(1), (0, USUAL_SLIPS), MOST_AMPLIFIED)
    size, seats = players * faces, np.arange(players)
    for step in range(STEPS + LAST_STEPS):
        chosen = softmax(logits + barred)
        mixes = games.slipped(chosen)
        slopes = (
            pairs.slopes(mixes, giving_up) * (sharpness[:, None] / spread)[..., None, None, None]
        )
        slopes = slopes.reshape(count, size, size)
        wanted = slopes @ mixes.reshape(count, size, 1) / (players - 1)
        # `roots` times its transpose is how the mixes change with the logits.
        roots = np.zeros((count, players, faces, players, faces))
        blocks = (np.eye(faces) - chosen[..., None]) * np.sqrt(meant * chosen)[..., None, :]
        roots[:, seats, :, seats] = blocks.transpose(1, 0, 2, 3)
        flat = roots.reshape(count, size, size)
        back, onward = flat.transpose(0, 2, 1), slopes @ flat
        gain = np.linalg.inv(np.eye(size) - back @ onward)
        miss = wanted - logits.reshape(count, size, 1)
        change = (miss + onward @ (gain @ (back @ miss))).reshape(logits.shape)
        change -= (change * chosen).sum(2, keepdims=True)
        reach = abs(change * np.sqrt(chosen)).max((1, 2), keepdims=True)
        logits += change / np.maximum(1, reach)
        if step < STEPS - 1:
            room = 1 / _largest_stretch(gain) - 1 / most_amplified
            sharpness = np.minimum(sharpness * np.exp(0.8 * room), SHARPEST)
    return games.slipped(softmax(logits + barred))


class _Pairs:
    """Some games' payoffs, laid out so that everyone but two players can be averaged out."""

    def __init__(self, payoffs: Floats, repeats: Mask, faces: int) -> None:
        count, _, players = payoffs.shape
        grid = np.concatenate([payoffs, np.tile(repeats[:, None], (count, 1, 1))], 2)
        grid = grid.reshape(count, *[faces] * players, players + 1).astype(np.float32)
        pairs = list(combinations(range(players), 2))
        self._first, self._second = np.transpose(pairs)
        self._others = np.array([[k for k in range(players) if k not in pair] for pair in pairs])
        tables = [
            np.moveaxis(grid[..., [i, j, -1]], (-1, 1 + i, 1 + j), (1, 2, 3)) for i, j in pairs
        ]
        self._tables = np.stack(tables, 1).reshape(count, len(pairs), 3 * faces**2, -1)

    def slopes(self, mixes: Floats, giving_up: float) -> Floats:
        """By row, seat, face, rival and face: what the seat is paid when the two bid those."""
        count, players, faces = mixes.shape
        first, second = self._first, self._second
        likely = likelihoods(mixes[:, self._others].astype(np.float32))
        averaged = (self._tables @ likely[..., None]).reshape(count, -1, 3, faces, faces)
        decided, repeated = np.zeros((2, count, players, players, faces, faces))
        decided[:, first, second], repeated[:, first, second] = averaged[:, :, 0], averaged[:, :, 2]
        decided[:, second, first] = averaged[:, :, 1].swapaxes(2, 3)
        repeated[:, second, first] = averaged[:, :, 2].swapaxes(2, 3)
        both = mixes[:, :, None, :, None] * mixes[:, None, :, None, :]
        again = (1 - giving_up) * (decided * both).sum((2, 3, 4)) / (
            players - 1
        ) + giving_up / players
        again /= again.sum(1, keepdims=True)
        whole: Floats = decided + repeated * again[..., None, None, None]
        return whole.transpose(0, 1, 3, 2, 4)


def _largest_stretch(matrices: Floats) -> Floats:
    """A little over each one's largest singular value. Unlike that, it is quick and smooth."""
    squares = matrices.transpose(0, 2, 1) @ matrices
    stretch: Floats = ((squares @ squares) ** 2).sum((1, 2)) ** (1 / 8)
    return stretch
