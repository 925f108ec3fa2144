"""The solver's speed, consistency and predictions: python -m benchmarks.solver [PART ...]"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from random import Random

import numpy as np

import wormup_widget as wu
from benchmarks.targets import verdict
from wormup_widget.analysis.solver.method import Method
from wormup_widget.analysis.solver.rounds import wariest_turn

REVIEW = """
import sys, time, wormup_widget as wu
study = wu.play_game(["equilibrium"] * 4, int(sys.argv[1]))
start = time.perf_counter()
wu.review(study, progress=False)
print(time.perf_counter() - start)"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def round_starts(study):
    return [node.position for node in study.main_line() if node.position.phase == "bid"]


def varied_start(players, game):
    return wu.Position.start(players, length=28 + 8 * (game * 0.618034 % 1))


def solver_bot(slips):
    """It plays just as the solver assumes that everyone does."""

    def bid(position, me, rng):
        mix = wu.solve(position, slips=slips).mixes[me]
        return rng.choices(list(mix), list(mix.values()))[0]

    def turn(position, me, rng):
        return wariest_turn(position, Method(slips))

    return wu.Bot(bid, take=turn, move=lambda *asked: [turn(*asked), wu.Move()], pivot=turn)


def speed():
    """Every position is new to the solver, and the two take turns."""
    for players in range(2, 6):
        games = [wu.play_game(["sharp"] * players, g, varied_start(players, g)) for g in range(5)]
        first, *positions = {repr(p.worms): p for g in games for p in round_starts(g)}.values()
        wu.solve(first), wu.win_chances(first, 1)
        solves, playouts = zip(
            *(
                (
                    seconds(partial(wu.solve, p)),
                    seconds(partial(wu.win_chances, p, 4000, 1, cores=1)),
                )
                for p in positions
            ),
            strict=True,
        )
        solve, played = statistics.median(solves), statistics.median(playouts)
        slower = sum(s > p for s, p in zip(solves, playouts, strict=True))
        print(
            f"{players} players: a solve {1000 * solve:.0f} ms, 4,000 playouts {1000 * played:.0f} "
            f"ms; ratio {solve / played:.2f}; target 1: {verdict(solve <= played)}; "
            f"slower in {slower} of {len(positions)} positions",
            flush=True,
        )


def review():
    """Ten-round games of four, each in a new interpreter, so that nothing is remembered."""
    seeds = (s for s in count() if len(round_starts(wu.play_game(["equilibrium"] * 4, s))) == 10)
    times = [
        float(subprocess.check_output([sys.executable, "-c", REVIEW, str(next(seeds))]))
        for _ in range(5)
    ]
    print(
        f"a review {statistics.median(times):.1f} s, and {max(times):.1f} s at worst; "
        f"target 10: {verdict(max(times) < 10)}"
    )


def payoffs(position, slips=0):
    solution = wu.solve(position, slips=slips)
    return np.array([*solution.chances.values()]) + solution.standoff / len(position.players)


def value_moves(players, game):
    """For each round, how far the payoffs moved once bids from the mixes were really played.

    The positions come from "sharp" bots, since the solver's own two-player games never start.
    """
    moves, bot, rng = [], solver_bot(0), Random(game)
    study = wu.play_game(["sharp"] * players, game, varied_start(players, game))
    for position in {repr(p.worms): p for p in round_starts(study)}.values():
        bids = {player: bot.bid(position, player, rng) for player in position.players}
        after = position.play(wu.Bids(bids))
        clashed = after.phase == "bid"
        while after.mover:
            after = bot.act(after, rng).position
        promised = np.array([*wu.solve(position).payoffs(bids).values()])
        moves.append((abs(payoffs(after) - promised).max(), clashed))
    return moves


def consistency(games=80):
    for players in range(2, 6):
        with ProcessPoolExecutor() as cores:
            rounds = cores.map(partial(value_moves, players), range(games))
            moves, clashed = np.concatenate([*rounds]).T
        print(
            f"{players} players, {len(moves)} rounds: the payoff that moved most moved by "
            f"{moves.mean():.3f} on average ({moves[clashed == 0].mean():.3f} where not all bids "
            f"cancelled), by over 0.05 in {(moves > 0.05).mean():.0%}, and by {moves.max():.2f} at "
            f"most; target 0.05: {verdict(moves.mean() <= 0.05)}",
            flush=True,
        )


def forecasts(players, slips, game):
    """For each round of a new game, the solver's payoffs, the playouts', and the result."""
    study = wu.play_game([solver_bot(slips)] * players, game, varied_start(players, game))
    rows = []
    for position in {repr(p.worms): p for p in round_starts(study)}.values():
        played = wu.win_chances(position, 300, game, cores=1)
        rows.append(
            [
                payoffs(position, slips),
                [each.chance + played.unfinished / players for each in played.values()],
                [1 / players] * players,
                [p == study.winner if study.winner else 1 / players for p in position.players],
            ]
        )
    return np.array(rows, float)


def prediction(games=150):
    for players, slips in ((2, 0.1), (3, 0), (4, 0), (5, 0)):
        with ProcessPoolExecutor() as cores:
            rows = np.concatenate([*cores.map(partial(forecasts, players, slips), range(games))])
        solver, playouts, even = ((rows[:, :3] - rows[:, 3:]) ** 2).sum(2).mean(0)
        said, happened = rows[:, 0].ravel(), rows[:, 3].ravel()
        bands = [np.minimum(said * 5, 4).astype(int) == band for band in range(5)]
        print(
            f"{players} players, {len(rows)} rounds: Brier score {solver:.3f}, playouts "
            f"{playouts:.3f}, even chances {even:.3f}; said and happened: "
            + ", ".join(f"{said[b].mean():.0%} {happened[b].mean():.0%}" for b in bands),
            flush=True,
        )


if __name__ == "__main__":
    for part in (speed, review, consistency, prediction):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
