"""Train the solver's networks, and write their weights: python -m scripts.train_solver

The method is fitted value iteration. Many games are played at once in the quick model. Each round
is solved with the network as it stands, and the network is then moved towards those solutions.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a core for each network

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wormup_widget import Rules
from wormup_widget.analysis.solver import mixing
from wormup_widget.analysis.solver.arrays import NOBODY, Floats, Ints, likelihoods, payoffs_of
from wormup_widget.analysis.solver.features import Inputs, describe
from wormup_widget.analysis.solver.games import Games
from wormup_widget.analysis.solver.haste import hasty_habits
from wormup_widget.analysis.solver.method import HASTE, USUAL_SLIPS
from wormup_widget.analysis.solver.model.quick_model import TableBatch, finish_round
from wormup_widget.analysis.solver.model.turn_lists import turn_lists
from wormup_widget.analysis.solver.network import WEIGHTS, Layers, evaluate, forward

# For each network, the games that are played at once under the standard rules and under others,
# by the number of players.
GAMES = {
    "crowd": {3: (220, 60), 4: (46, 12), 5: (5, 1)},
    "slips": {2: (500, 162)},
    "duel": {2: (300, 120)},
    "hasty": {2: (400, 0)},
}
GENERATIONS = {"crowd": 330, "slips": 200, "duel": 140, "hasty": 130}
WIDTHS = (80, 64, 48, 40)
STEPS, BATCH = 200, 256  # of gradient descent, in each generation
RULES_AT_ONCE = {2: 6, 3: 4, 4: 2, 5: 1}  # sets of other rules, in each generation
EXPLORING = 0.25  # how often a game goes on by a random bid
# Segments by which a need may differ on the real table, where there are more routes and swings.
# Without this, a network trusts a standoff that holds by a hair.
MODEL_ERROR = {"crowd": 0.05, "slips": 0.05, "duel": 0.25, "hasty": 0.25}
ROWS_AT_ONCE = 1500  # more would not fit the processor's cache


def new_tables(rng: np.random.Generator, count: int, players: int) -> TableBatch:
    """Straight worms in lanes, level or not. On some tables they come from all sides."""

    def sometimes(share: float) -> Floats:
        return rng.random((count, 1)) < share

    shape = count, players
    lanes = (np.arange(players) - (players - 1) / 2) * np.where(
        sometimes(0.5), 10 / (players + 1), rng.uniform(1.15, 3.5, (count, 1))
    )
    distance = np.where(
        sometimes(0.5), rng.uniform(1, 16, (count, 1)), rng.uniform(16, 42, (count, 1))
    )
    gaps = rng.exponential(1, shape) * rng.choice([0, 1, 2, 4, 9], (count, 1))
    facing = np.exp(1j * rng.normal(0, 1.3, shape) * sometimes(0.2))
    heads = (1j * lanes - distance - gaps) * facing
    worms = heads[..., None] - facing[..., None] * np.arange(7)
    length = np.where(sometimes(0.88), 6, rng.uniform(2, 12, (count, 1)))
    tilt = np.exp(1j * rng.uniform(-1.5, 1.5, (count, 1)) * sometimes(0.25) * (distance > 6))
    posts = length * tilt * [0.5j, -0.5j]
    return TableBatch(
        worms.astype(np.complex64),
        posts.astype(np.complex64),
        np.zeros(shape, np.float32),
        np.full(count, NOBODY),
    )


def draw_slips(rng: np.random.Generator, count: int, players: int, name: str) -> Floats:
    if name == "hasty":
        return np.tile([0, HASTE], (count, 1))
    any_rate = np.where(rng.random(count) < 0.8, USUAL_SLIPS, rng.uniform(0.1, 1, count) ** 2)
    rates = any_rate * (rng.random(count) < {"duel": 0, "slips": 1, "crowd": 0.8}[name])
    return np.tile(rates[:, None], players)


def draw_rules(rng: np.random.Generator, players: int) -> Rules:
    """Often one of the variants that people ask for, and otherwise any."""
    usual = [Rules.wurmeln(), Rules(resting=()), Rules(swing_wins=True)]
    if (kind := rng.integers(6)) < len(usual):
        return usual[kind]
    count = rng.integers(2, min(7, 10 - players))  # a large die is slow in a crowd
    if rng.random() < 0.6:
        numbers = np.arange(count) + rng.integers(1, 11 - count)
    else:
        numbers = rng.choice(np.arange(1, 10), count, replace=False)
    faces = [*numbers.tolist(), "X"]
    resting = None if rng.random() < 0.5 else [face for face in faces if rng.random() < 0.5]
    idle, wins = (rng.random(2) < (0.3, 0.2)).tolist()
    return Rules(numbers.tolist(), resting, idle_x_pivots=idle, swing_wins=wins)


class Solved(NamedTuple):
    """Tables as a network is shown them, with the values that solving them gave."""

    features: Floats
    attention: Floats
    values: Floats


class SelfPlay:
    """Games with one number of players, which begin again as they end."""

    def __init__(self, name: str, players: int, count: int, rng: np.random.Generator) -> None:
        self.name, self.players, self.count, self.rng = name, players, count, rng
        self.tables = new_tables(rng, count, players)
        self.slips = draw_slips(rng, count, players, name)
        self.resting = np.full((count, players), NOBODY)

    def play_round(self, layers: Layers, other_rules: Rules | None = None) -> list[Solved]:
        """Solve every table, and play on.

        With no other rules, the last solution is for the faces that really rest.
        """
        rules = other_rules or Rules()
        lists, every = turn_lists(rules, self.players), np.arange(self.count)
        faces, ways = len(rules.faces), len(lists.examples)
        table, turn_list = np.divmod(np.arange(self.count * ways), ways)

        def play(rows: Ints) -> tuple[TableBatch, Floats]:
            def judge(tables: TableBatch, resting: Ints, source: Ints) -> Floats:
                slips = self.slips[table[rows[source]]]
                errors = self.rng.normal(0, MODEL_ERROR[self.name], tables.error.shape)
                roughly = tables._replace(error=tables.error + errors.astype(np.float32))
                return evaluate(layers, describe(roughly, rules, resting, slips))

            start, turns = self.tables.rows(table[rows]), lists.turns.rows(turn_list[rows])
            return finish_round(start, rules, turns, judge)

        parts = np.array_split(np.arange(len(table)), len(table) // ROWS_AT_ONCE + 1)
        ends, worths = zip(*map(play, parts), strict=True)
        after = TableBatch(*map(np.concatenate, zip(*ends, strict=True)))
        values = np.concatenate(worths)
        chosen = lists.choose(values.reshape(self.count, -1, self.players + 1))
        chosen += every[:, None] * ways
        legal = np.ones((self.count, self.players, faces), bool)
        habits = hasty_habits(self.tables, rules) if self.name == "hasty" else None
        games = Games(values[chosen], legal, self.slips, habits)
        rate = mixing.giving_up_rate(self.players)
        games, mixes = mixing.settle_clashes(games, lists.all_cancel, rate)

        def solved(resting: Ints) -> Solved:
            inputs = describe(self.tables, rules, resting, self.slips)
            return Solved(*inputs, mixing.average(games.values, mixes).astype(np.float32))

        # The same table of values serves for any resting faces, so it teaches several lessons.
        lessons = [solved(np.full_like(self.resting, NOBODY))]
        imagined = [lists.turns.resting[k] for k in self.rng.integers(ways, size=(2, self.count))]
        for resting in imagined if other_rules else (*imagined, self.resting):
            games = games._replace(legal=resting[..., None] != np.arange(faces))
            mixes = mixing.find_mixes(games)
            lessons.append(solved(resting))

        exploring = games._replace(slips=np.full_like(self.slips, EXPLORING), habits=None)
        likely = likelihoods(exploring.slipped(mixes)).cumsum(1)
        played = chosen[every, (likely > self.rng.random((self.count, 1)) * 0.999999).argmax(1)]
        self._go_on(after.rows(played), lists.turns.resting[turn_list[played]])
        return lessons

    def _go_on(self, tables: TableBatch, resting: Ints) -> None:
        rng = self.rng
        # Real players steer less tidily than the model, so some worms are nudged.
        nudges = (
            rng.normal(0, 0.6, (*resting.shape, 2)) @ [1, 1j] * (rng.random(resting.shape) < 0.2)
        )
        tables.worms[:] += nudges[..., None]
        over = (tables.winner != NOBODY) | (rng.random(self.count) < 0.06)
        for column, fresh in zip(tables, new_tables(rng, over.sum(), self.players), strict=True):
            column[over] = fresh
        resting[over] = NOBODY
        self.slips[over] = draw_slips(rng, over.sum(), self.players, self.name)
        self.tables, self.resting = tables, resting


class Experience:
    """The games with one number of players, and all that has been learnt from the later ones."""

    def __init__(self, name: str, players: int, rng: np.random.Generator) -> None:
        (standard, other), sets = GAMES[name][players], RULES_AT_ONCE[players]
        self._rng, self._players = rng, players
        self._standard = SelfPlay(name, players, standard, rng)
        self._others = [SelfPlay(name, players, other // sets, rng) for _ in range(sets) if other]
        self._generations: list[Solved] = []

    def gather(self, layers: Layers) -> float:
        """Play a round of every game. Returns how far the network was from the standard ones."""
        lessons = self._standard.play_round(layers)
        *inputs, values = lessons[-1]
        for each in self._others:
            lessons += each.play_round(layers, draw_rules(self._rng, self._players))
        self._generations.append(Solved(*map(np.concatenate, zip(*lessons, strict=True))))
        return float(abs(payoffs_of(evaluate(layers, Inputs(*inputs)) - values)).max(1).mean())

    def sample(self) -> Solved:
        """The earlier solutions came from a worse network, so the first third are left out."""
        count = len(self._generations)
        drawn = [self._generations[k] for k in self._rng.integers(count // 3, count, size=16)]
        rows = self._rng.integers(len(drawn[0].values), size=BATCH // len(drawn))
        return Solved(*(np.concatenate([each[k][rows] for each in drawn]) for k in range(3)))


def gradients(layers: Layers, inputs: Inputs, solutions: Floats) -> Layers:
    """Of the cross-entropy, by backpropagation."""
    values, seen = forward(layers, inputs)
    rows, players = inputs.attention.shape[:2]
    wrong = ((values - solutions) / rows).astype(np.float32)
    slope = np.stack([wrong[:, :-1], np.tile(wrong[:, -1:] / players, players)], -1)
    found: Layers = []
    for depth in reversed(range(len(seen))):
        flat = slope.reshape(rows * players, -1)
        weights = seen[depth].T @ flat
        if depth:
            heard = (inputs.attention.transpose(0, 2, 1) @ slope).reshape(flat.shape)
            own, theirs = np.split(layers[2 * depth], 2)
            weights = np.concatenate([weights, seen[depth].T @ heard])
            back = (flat @ own.T + heard @ theirs.T) * (seen[depth] > 0)
            slope = back.reshape(rows, players, -1)
        found[:0] = weights, flat.sum(0)
    return found


def train(name: str, generations: int, seed: int) -> Layers:
    rng, began = np.random.default_rng([seed, *name.encode()]), time.monotonic()
    experiences = [Experience(name, players, rng) for players in GAMES[name]]
    blank = describe(new_tables(rng, 1, 2), Rules(), np.full((1, 2), NOBODY), np.zeros((1, 2)))
    features = blank.features.shape[2]
    layers: Layers = []
    for depth, (narrow, width) in enumerate(pairwise((features, *WIDTHS, 2))):
        size = narrow * (2 if depth else 1)
        layers += [rng.normal(0, size**-0.5, (size, width)), np.zeros(width)]
    layers[-1][1] = -4  # standoffs have to be found, and are not assumed
    layers = [layer.astype(np.float32) for layer in layers]

    speeds, sizes = [0 * layer for layer in layers], [0 * layer + 1e-4 for layer in layers]  # Adam
    for generation in range(generations):
        errors = [each.gather(layers) for each in experiences]
        rate = 3e-3 * min(1, 2.02 - 2 * generation / generations)
        for step in range(STEPS):
            # There are the most games with the fewest players, so those are drawn most often.
            *inputs, solutions = experiences[(0, 1, 0, 1, 2)[step % 5] % len(experiences)].sample()
            slopes = gradients(layers, Inputs(*inputs), solutions)
            for layer, slope, speed, size in zip(layers, slopes, speeds, sizes, strict=True):
                speed += 0.1 * (slope - speed)
                size += 0.005 * (slope**2 - size)
                layer -= rate * (speed / (np.sqrt(size) + 1e-7) + 0.03 * layer)
        if generation % 10 == 9:
            figures = ", ".join(f"{error:.3f}" for error in errors)
            seconds = time.monotonic() - began
            print(f"{name} {generation + 1}: off by {figures}, after {seconds:.0f} s", flush=True)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the solver's networks.")
    parser.add_argument("--generations", type=int, help="fewer, for a trial")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=Path(str(WEIGHTS)))
    options = parser.parse_args()
    with ProcessPoolExecutor(2) as cores:
        jobs = {
            name: cores.submit(train, name, options.generations or GENERATIONS[name], options.seed)
            for name in GAMES
        }
        arrays = {
            f"{name} {k}": layer.astype(np.float16)
            for name, job in jobs.items()
            for k, layer in enumerate(job.result())
        }
    np.savez_compressed(options.output, **arrays)


if __name__ == "__main__":
    main()
