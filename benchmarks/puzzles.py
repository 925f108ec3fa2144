"""How quickly puzzles are found, and how true they are: python -m benchmarks.puzzles [COUNT]

Each puzzle's best and obvious choices are played on to the end of the game by "expert" bots.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice

import wormup_widget as wu
from wormup_widget.analysis.solver.method import GOOD_PLAY
from wormup_widget.analysis.solver.rounds import SolvedRound
from wormup_widget.lessons.puzzles.puzzle_set import find_puzzles
from wormup_widget.lessons.tasks.best_line import best_line
from wormup_widget.lessons.tasks.solving import play_solution

SEED = 2026


def one_solve():
    laps = []
    for k in range(20):
        began = time.process_time()
        SolvedRound(wu.Position.start(2, length=12 + k / 3), GOOD_PLAY)
        laps.append(time.process_time() - began)
    return statistics.median(laps)


def obvious_end(puzzle, task):
    face, start = puzzle.obvious.face, task.start
    choices = {"take": wu.Take(face or 4), "move": wu.Move(), "pivot": wu.Pass()}
    first = choices.get(start.phase) or wu.Bids({**puzzle.rivals, puzzle.you: face})
    return best_line(start, puzzle.you, first, GOOD_PLAY)[1]


def score(end, me, seed):
    seats = len(end.players)
    winner = end.winner or wu.play_game(["expert"] * seats, seed, end).winner
    return 1 / seats if winner is None else float(winner == me)


def report(count, level):
    solve, began = one_solve(), time.process_time()
    found = list(islice(find_puzzles(level, SEED), count))
    each = (time.process_time() - began) / count
    best, obvious = [], []
    for seed, puzzle in enumerate(found):
        task = puzzle.task(1)
        best.append(score(play_solution(task).position, puzzle.you, seed))
        obvious.append(score(obvious_end(puzzle, task), puzzle.you, seed))
    worse = sum(a < b for a, b in zip(best, obvious, strict=True))
    return (
        f"level {level}: {each:.1f} s a puzzle, or {each / solve:.0f} solves; "
        f"{dict(Counter(puzzle.theme for puzzle in found))}; played on, the best choice scores "
        f"{statistics.mean(best):.0%} and the obvious {statistics.mean(obvious):.0%}, "
        f"and did worse in {worse} of {count}"
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as cores:
        for line in cores.map(partial(report, int(sys.argv[1]) if sys.argv[1:] else 20), (3, 2, 1)):
            print(line, flush=True)
