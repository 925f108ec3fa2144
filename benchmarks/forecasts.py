"""The solver's forecasts against results: python -m benchmarks.forecasts [standard | variants]"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a core for each game

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np

import wormup_widget as wu
from benchmarks.good_play import GOOD_PLAYER, round_starts, solved, varied_start
from benchmarks.targets import verdict

GAMES = {2: 300, 3: 150, 4: 100, 5: 50}
VARIANTS = {
    "wurmeln": {"rules": wu.Rules.wurmeln()},
    "no resting": {"rules": wu.Rules(resting=())},
    "swing_wins": {"rules": wu.Rules(swing_wins=True)},
    **{course: {"course": course} for course in wu.COURSES},
}
ENOUGH = 40  # games that have a forecast in a band, to tell how good it is


def one_game(players, options, game):
    """By round: the solver's chances, the playouts' and the result. Then how far each moved."""
    study = wu.play_game([GOOD_PLAYER] * players, game, varied_start(players, game, **options))
    colours, rows = study.root.position.players, []
    result = [p == study.winner if study.winner else 1 / players for p in colours]
    for position in round_starts(study):
        played = wu.win_chances(position, 200, game, cores=1)
        playouts = [each.chance + played.unfinished / players for each in played.values()]
        rows.append([[*solved(position).chances.values()], playouts, result])
    ends = [node for node in study.main_line() if node.position.phase in ("bid", "over")]
    moves = {}
    for start, end in pairwise(ends):
        promised, now = solved(start).payoffs(start.next.action.faces), solved(end).chances
        moved = max(abs(promised[player] - now[player]) for player in colours)
        moves[repr(start.position.worms), repr(end.position.worms)] = moved
    return np.array(rows, float), list(moves.values())


def play(players, options, games):
    with ProcessPoolExecutor() as cores:
        rows, moves = zip(
            *cores.map(partial(one_game, players, options), range(games)), strict=True
        )
    of_game = np.concatenate([np.full(len(each), k) for k, each in enumerate(rows)])
    return np.concatenate(rows), of_game, np.concatenate(moves)


def brier(said, rows):
    return ((said - rows[:, 2]) ** 2).sum(1).mean()


def standard():
    for players, games in GAMES.items():
        rows, of_game, moves = play(players, {}, games)
        solver, playouts, even = (brier(x, rows) for x in (rows[:, 0], rows[:, 1], 1 / players))
        print(
            f"{players} players, {games} games, {len(rows)} rounds: Brier score {solver:.3f}; "
            f"win_chances {playouts:.3f}; even chances {even:.3f}: {verdict(playouts < even)}"
        )
        said, happened, bands, gaps = rows[:, 0], rows[:, 2], [], []
        for band in range(5):
            inside = np.minimum(said * 5, 4).astype(int) == band
            if (count := len(set(of_game[inside.any(1)]))) >= ENOUGH:
                gaps.append(abs(said[inside].mean() - happened[inside].mean()))
            if count:
                bands.append(f"{said[inside].mean():.0%} {happened[inside].mean():.0%} ({count})")
        print(f"  said, won (games): {', '.join(bands)}; within 6: {verdict(max(gaps) <= 0.06)}")
        share, worst = (moves > 0.05).mean(), moves.max()
        print(
            f"  of {len(moves)} rounds, {share:.1%} moved over 5 points: {verdict(share < 0.05)}; "
            f"the average {100 * moves.mean():.1f}, the worst {100 * worst:.0f}: "
            f"{verdict(worst < 0.25)}",
            flush=True,
        )


def variants():
    for name, options in VARIANTS.items():
        scores = []
        for players, games in ((2, 30), (3, 16)) if "course" in options else ((2, 60), (3, 30)):
            rows, _, _ = play(players, options, games)
            solver, even = brier(rows[:, 0], rows), brier(1 / players, rows)
            scores.append(f"{players}: {solver:.3f} against {even:.3f}, {verdict(solver < even)}")
        print(f"{name:11} {'; '.join(scores)}", flush=True)


if __name__ == "__main__":
    for part in (standard, variants):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
