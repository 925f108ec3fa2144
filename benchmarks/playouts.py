"""The compiled playouts: speed, cores, memory and likeness: python -m benchmarks.playouts"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial

import wormup_widget as wu
from benchmarks.targets import verdict
from wormup_widget.analysis.simulation.playouts import Playouts, plan_move
from wormup_widget.engine.bidding import turns

START = wu.Position.start(4)

PEAK = """
import psutil, sys, wormup_widget as wu
wu.win_chances(wu.Position.start(4), {}, seed=1)
if sys.platform == "win32":
    print(psutil.Process().memory_info().peak_wset / 1e6)
else:
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (1e6 if sys.platform == "darwin" else 1000))"""

FIRST_USE = """
import time, wormup_widget as wu
start = time.perf_counter()
wu.win_chances(wu.Position.start(4), 100, seed=1)
print(time.perf_counter() - start)"""


def rate(games, play):
    start = time.perf_counter()
    play()
    return games / (time.perf_counter() - start)


def speed():
    def engine(bot):
        return lambda: [wu.play_game([bot] * 4, seed) for seed in range(20)]

    ways = {
        "steady": (20, engine("steady")),
        "equilibrium": (20, engine("equilibrium")),
        1: (20_000, lambda: wu.win_chances(START, 20_000, 1, cores=1)),
        2: (20_000, lambda: wu.win_chances(START, 20_000, 1, cores=2)),
    }
    runs = [{way: rate(*how) for way, how in ways.items()} for _ in range(4)][1:]
    rates = {way: statistics.median(run[way] for run in runs) for way in ways}
    for bot in ("steady", "equilibrium"):
        ratio = rates[1] / rates[bot]
        print(
            f"one core {rates[1]:,.0f} games/s; play_game of {bot} bots {rates[bot]:.1f};", end=" "
        )
        print(f"ratio {ratio:,.0f}; target 50: {verdict(ratio >= 50)}")
    ratio = rates[2] / rates[1]
    print(f"two cores {rates[2]:,.0f}; ratio {ratio:.2f}; target 1.6: {verdict(ratio >= 1.6)}")


def memory():
    few, many = (
        float(subprocess.check_output([sys.executable, "-c", PEAK.format(games)]))
        for games in (10_000, 1_000_000)
    )
    print(
        f"peak memory {few:.0f} MB for 10,000, {many:.0f} MB for a million; ratio {many / few:.3f}"
    )


def compiling():
    with tempfile.TemporaryDirectory() as cache:
        command, env = [sys.executable, "-c", FIRST_USE], os.environ | {"NUMBA_CACHE_DIR": cache}
        first, later = (float(subprocess.check_output(command, env=env)) for _ in range(2))
    print(f"the first use {first:.1f} s, and {later:.1f} s once it is cached")


def courses(games=50):
    """With obstacles, playouts run in plain Python."""
    for name in wu.COURSES:
        start = wu.Position.start(4, course=name)
        print(f"{name}: {rate(games, partial(wu.win_chances, start, games, 1)):.0f} games/s")


def likeness(games=400):
    """The loop against "steady" bots in the engine, from the start and from crowded endings."""
    endings = [wu.play_game(["steady"] * 4, seed).main_line()[-25].position for seed in range(7)]
    gaps, scores = [], []
    for position in (START, *endings):
        played = wu.tournament(["steady"], None, games, 1, start=position, progress=False)
        wins = Counter(game.winning_colour for game in played.games)
        pairs = [
            (wins[p] / games, c.chance) for p, c in wu.win_chances(position, 40_000, 1).items()
        ]
        gaps += [abs(engine - loop) for engine, loop in pairs]
        scores += [abs(e - p) / math.sqrt(max(p * (1 - p), 0.0025) / games) for e, p in pairs]
        print("  ".join(f"{engine:6.1%} {loop:6.1%}" for engine, loop in pairs), flush=True)
    print(
        f"engine and loop: {statistics.mean(gaps):.1%} apart on average, {max(gaps):.1%} at most;"
    )
    print(f"{sum(score > 1.96 for score in scores)} of {len(scores)} outside the 95% interval")


def missed_wins(games=1000):
    """Of the moves in which the router reaches the line, those in which the loop does not."""
    chances = missed = 0
    for game in range(games):
        position = START
        for action in Playouts(START, {}, 1).record(game)[0]:
            mover, left = position.mover, position.steps_left
            starting = left and left == turns(position)[mover] and position.to_go(mover) <= left
            if starting and position.play(wu.Move()).winner:
                chances += 1
                missed += not position.play(*plan_move(position)).winner
            position = position.play(action)
    print(f"missed {missed} of {chances} wins that the router finds")


if __name__ == "__main__":
    for part in (speed, memory, compiling, courses, likeness, missed_wins):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
