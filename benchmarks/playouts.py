"""The playouts' speed, memory and likeness to real games: python -m benchmarks.playouts"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import statistics
import subprocess
import sys
import time
from collections import Counter

import wormup_widget as wu
from benchmarks.targets import verdict

START = wu.Position.start(4)

FIRST_CALL = """
import psutil, sys, time, wormup_widget as wu
start = time.perf_counter()
wu.win_chances(wu.Position.start(4), {0}, seed=1, cores={1})
print({0} / (time.perf_counter() - start))
if sys.platform == "win32":
    print(psutil.Process().memory_info().peak_wset / 1e6)
else:
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (1e6 if sys.platform == "darwin" else 1000))"""


def first_call(games, cores):
    """Games a second in a new interpreter, with NumPy still to import, and its peak in MB."""
    printed = subprocess.check_output([sys.executable, "-c", FIRST_CALL.format(games, cores)])
    return [*map(float, printed.split())]


def engine_rate(games=40):
    start = time.perf_counter()
    for seed in range(games):
        wu.play_game(["equilibrium"] * 4, seed)
    return games / (time.perf_counter() - start)


def speed():
    engine_rate(2)
    runs = [(engine_rate(), first_call(10_000, 1)[0], first_call(10_000, 2)[0]) for _ in range(3)]
    engine, one, two = map(statistics.median, zip(*runs, strict=True))
    print(
        f"One core {one:,.0f} games/s, and two {two:,.0f}; play_game {engine:.0f}; "
        f"ratio {one / engine:.0f}; at least 40: {verdict(one >= 40 * engine)}"
    )
    few, many = (first_call(games, 1)[1] for games in (10_000, 100_000))
    print(f"{few:.0f} MB for 10,000 and {many:.0f} for 100,000; under 300: {verdict(many < 300)}")


def likeness(games=200):
    """Against "steady" bots in the engine, from the start and from crowded endings."""
    endings = [wu.play_game(["steady"] * 4, seed).main_line()[-25].position for seed in range(5)]
    gaps = []
    for position in (START, *endings):
        played = (wu.play_game(["steady"] * 4, seed, position) for seed in range(games))
        wins = Counter(game.winner for game in played)
        quick = wu.win_chances(position, 5000, 1)
        gaps += [abs(wins[player] / games - each.chance) for player, each in quick.items()]
    print(f"Engine and playouts: {statistics.mean(gaps):.1%} apart, and {max(gaps):.1%} at most")


if __name__ == "__main__":
    for part in (speed, likeness):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
