"""Each rival against the one below it: python -m benchmarks.levels [GAMES [LEVEL ...]]

Seats alternate, and the course runs from 28 to 36. A child is played as one who tries any face.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a core for each game

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

import wormup_widget as wu
from benchmarks.targets import verdict
from wormup_widget.bots.roster import LEVELS

LEAST = 0.6
CHILD = wu.Bot("random", name="child")
BELOW = {CHILD.name: (CHILD, LEVELS[0])} | {high: (high, low) for low, high in pairwise(LEVELS)}


def play(pair, game):
    """Whether the first of the pair won, or None if neither did."""
    start = wu.Position.start(2, length=28 + 8 * (game // 2 * 0.618034 % 1))
    seat = game % 2
    winner = wu.play_game(pair[::-1] if seat else pair, game, start).winner
    return winner and winner == start.players[seat]


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 400
    with ProcessPoolExecutor() as cores:
        for name in sys.argv[2:] or BELOW:
            results = list(cores.map(partial(play, BELOW[name]), range(games), chunksize=4))
            won, lost, unfinished = map(results.count, (True, False, None))
            share = won / (won + lost)
            margin = 1.96 * (share * (1 - share) / (won + lost)) ** 0.5
            print(
                f"{name:7} against {BELOW[name][1]:7} won {won}, lost {lost}, "
                f"unfinished {unfinished}: {share:.0%} ± {margin:.0%}; "
                f"of {LEAST:.0%}: {verdict(share >= LEAST)}",
                flush=True,
            )
