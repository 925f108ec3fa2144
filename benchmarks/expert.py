"""The "expert" bot's matches: python -m benchmarks.expert [GAMES [MATCH ...]]

Seats rotate, the course runs from 28 to 36, and an unfinished game scores an equal share.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a core for each game

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import wormup_widget as wu
from benchmarks.rivals import SHORT, exploiter
from benchmarks.targets import verdict
from wormup_widget.analysis.solver.method import HASTE

# The rival, the seats, and the least score.
MATCHES = {
    "sharp": ("sharp", 2, 0.75),
    "short": (SHORT, 2, 0.70),
    "exploiter": (exploiter(0), 2, 0.45),
    "hopeful-exploiter": (exploiter(0.1), 2, 0.45),
    "wild-exploiter": (exploiter(0.25), 2, 0.45),
    "mirror-exploiter": (exploiter(HASTE, hasty=True), 2, 0.45),
    "three-sharp": ("sharp", 4, 0.38),
    "three-equilibrium": ("equilibrium", 4, 0.30),
}
MOST_LOST_TO_SHARP = 0.08


def play(match, game):
    """True for a win, False for a loss, and None for an unfinished game."""
    rival, seats, _ = MATCHES[match]
    start = wu.Position.start(seats, length=28 + 8 * (game // seats * 0.618034 % 1))
    seat = game % seats
    winner = wu.play_game(
        [rival] * seat + ["expert"] + [rival] * (seats - seat - 1), game, start
    ).winner
    return winner and winner == start.players[seat]


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 400
    with ProcessPoolExecutor() as cores:
        for match in sys.argv[2:] or MATCHES:
            _, seats, target = MATCHES[match]
            results = list(cores.map(partial(play, match), range(games), chunksize=4))
            scores = [1 / seats if result is None else float(result) for result in results]
            score, margin = statistics.mean(scores), 1.96 * statistics.stdev(scores) / games**0.5
            won, lost, unfinished = map(results.count, (True, False, None))
            met = score >= target and (match != "sharp" or lost <= MOST_LOST_TO_SHARP * games)
            print(
                f"{match:18} won {won}, lost {lost}, unfinished {unfinished}: "
                f"{score:.3f} ± {margin:.3f}; of {target}: {verdict(met)}",
                flush=True,
            )
