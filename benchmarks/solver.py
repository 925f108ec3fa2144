"""The solver's speed, and its agreement with itself: python -m benchmarks.solver [PART ...]"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import gc
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import _lru_cache_wrapper, partial
from itertools import count, islice
from random import Random
from statistics import median

import wormup_widget as wu
from benchmarks.good_play import round_starts, solved, varied_start
from benchmarks.targets import verdict
from wormup_widget.engine.pivoting import legal_swings
from wormup_widget.engine.reach import winning_numbers
from wormup_widget.lessons.tasks.solving import play_solution

ABOUT_POSITIONS = ("forecast_of", "best_turn", "SolvedRound", "play_one", "segments_to_win")
ABOUT_POSITIONS += ("candidate_turns", "legal_swings", "_flooded")


def afresh(work, caches=[]):  # noqa: B006
    """Processor seconds, with nothing remembered of any position."""
    if not caches:
        every = (each for each in gc.get_objects() if isinstance(each, _lru_cache_wrapper))
        caches += [each for each in every if each.__name__ in ABOUT_POSITIONS]
    for cache in caches:
        cache.cache_clear()
    start = time.process_time()
    work()
    return time.process_time() - start


def sharp_game(players, game, **options):
    return wu.play_game(["sharp"] * players, game, varied_start(players, game, **options))


def a_solve(players, games=3, **options):
    positions = [p for g in range(games) for p in round_starts(sharp_game(players, g, **options))]
    solved(positions[0])
    return median(afresh(partial(solved, each)) for each in positions[:: 1 + players // 4])


def choosing(study, *phases):
    nodes = study.main_line()
    return [each.position for each in nodes if each.position.phase in phases and not each.mid_move]


def speed():
    rules = {"wurmeln": wu.Rules.wurmeln(), "swing_wins": wu.Rules(swing_wins=True)}
    for players in range(2, 6):
        usual = a_solve(players)
        others = {name: a_solve(players, rules=each) for name, each in rules.items()}
        others |= {name: a_solve(players, 1, course=name) for name in ("hedges", "quarry")}
        moves = choosing(sharp_game(players, 4), "move")[:: players - 1]
        advice = [afresh(partial(wu.advice, each)) / usual for each in moves]
        ratios = ", ".join(f"{name} {each / usual:.1f}" for name, each in others.items())
        print(
            f"{players} players: a solve {1000 * usual:.0f} ms; {ratios}; at most 3: "
            f"{verdict(max(others.values()) <= 3 * usual)}. Advice on a route {median(advice):.0f} "
            f"solves, and {max(advice):.0f} at most; at most 25: {verdict(median(advice) <= 25)}",
            flush=True,
        )
    games = (wu.play_game(["equilibrium"] * 4, seed) for seed in count())
    tens = islice((each for each in games if each.main_line()[-1].position.round == 10), 3)
    usual = a_solve(4)
    costs = [afresh(partial(wu.review, each, progress=False)) / usual for each in tens]
    print(
        f"A review of ten rounds among four: {median(costs):.0f} solves, and {max(costs):.0f} at "
        f"most; at most 125: {verdict(max(costs) <= 125)}"
    )


def choice_gaps(game):
    """Each listed choice against its figure once played, and the best against the figure before."""
    gaps, rises = [], []
    moments = choosing(sharp_game(2 + game % 2, game), "take", "move", "pivot")
    for position in moments[-4:]:
        listed, me = wu.advice(position), position.mover
        rises.append(listed[listed.best].chance - solved(position).chances[me])
        for choice, figure in Random(game).sample(list(listed.items()), min(3, len(listed))):
            afresh(lambda: None)
            gaps.append(abs(solved(position.play(choice)).chances[me] - figure.chance))
    return gaps, rises


def choices(games=24):
    gaps, rises = gathered(choice_gaps, games)
    print(
        f"{len(gaps)} choices: {100 * max(gaps):.2f} points from their figure once played, at "
        f"most; within 1: {verdict(max(gaps) <= 0.01)}. In {len(rises)} lists, the best was "
        f"{100 * median(rises):.1f} above the figure before it, and {100 * max(rises):.0f} at most"
    )


def false_mistakes(game):
    """For each mistake, whether its better choice is no better, and whether Show me loses."""
    review = wu.review(wu.play_game(["steady", "sharp"], 200 + game), progress=False)
    no_better, thrown = [], []
    for player in {mistake.player for mistake in review.mistakes}:
        tasks = review.lesson(player).tasks
        for mistake, task in zip(review.mistakes_by(player), tasks, strict=True):
            position, end = mistake.node.position, play_solution(task).position
            if position.phase != "bid":
                better = solved(position.play(mistake.better)).chances[player]
                no_better.append(better < solved(mistake.end).chances[player] + 0.095)
            thrown.append(end.winner not in (None, player))
    return no_better, thrown


def mistakes(games=60):
    no_better, thrown = gathered(false_mistakes, games)
    print(
        f"{sum(no_better)} of {len(no_better)} numbers, routes and swings were no better: "
        f"{verdict(not any(no_better))}. {sum(thrown)} of {len(thrown)} shown solutions lost: "
        f"{verdict(not any(thrown))}"
    )


def swing_moves(game):
    """How far 1° moves the chances, and the same where it changes nobody's winning numbers."""
    rng, moves, smooth = Random(game), [], []
    for position in round_starts(sharp_game(2 + game % 3, game)):
        hold, degrees = rng.choice("AB"), rng.randrange(-120, 120)
        if not all(d % 360 in legal_swings(position, hold) for d in (degrees, degrees + 1)):
            continue
        one, other = (position.swung(hold, d) for d in (degrees, degrees + 1))
        if all(one.to_go(p) == other.to_go(p) for p in position.players):
            before, after = solved(one).chances, solved(other).chances
            moves.append(max(abs(before[p] - after[p]) for p in position.players))
            if all(winning_numbers(one, p) == winning_numbers(other, p) for p in position.players):
                smooth.append(moves[-1])
    return moves, smooth


def swings(games=150):
    kinds = "with the same segments to go", "and the same winning numbers"
    for kind, moves in zip(kinds, gathered(swing_moves, games), strict=True):
        share = sum(each > 0.05 for each in moves) / len(moves)
        print(
            f"{len(moves)} swings of 1° {kind}: {share:.1%} moved over 5 points: "
            f"{verdict(share < 0.01)}; the worst {100 * max(moves):.0f}: "
            f"{verdict(max(moves) < 0.15)}"
        )


def gathered(measure, games):
    with ProcessPoolExecutor() as cores:
        columns = zip(*cores.map(measure, range(games)), strict=True)
    return [[value for game in column for value in game] for column in columns]


if __name__ == "__main__":
    for part in (speed, choices, mistakes, swings):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
