"""Train the solver's networks, and write their weights: python -m scripts.train_solver

The method is fitted value iteration. Many games are played at once in the quick model. Each round
is solved with the network as it stands, and the network is then moved towards those solutions.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a core for each network

import argparse
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from wormup_widget import Rules
from wormup_widget.analysis.solver import mixing
from wormup_widget.analysis.solver.arrays import NOBODY, Floats, Ints
from wormup_widget.analysis.solver.haste import hasty_habits
from wormup_widget.analysis.solver.method import HASTE
from wormup_widget.analysis.solver.model.quick_model import TableBatch, finish_round
from wormup_widget.analysis.solver.model.turn_lists import turn_lists
from wormup_widget.analysis.solver.network import WEIGHTS, Inputs, Layers, describe, forward

# For each network, the games that are played at once, by the number of players.
GAMES = {"crowd": {3: 120, 4: 70, 5: 12}, "duel": {2: 800}, "slips": {2: 700}, "hasty": {2: 800}}
GENERATIONS = 150
WIDTHS = (64, 48, 32)
REMEMBERED = 12  # generations; older solutions came from a worse network
STEPS, BATCH = 240, 256  # of gradient descent, in each generation
EXPLORING = 0.25  # how often a game goes on by a random bid
# Segments by which a need may differ on the real table, where there are more routes and swings.
# Without this, a network trusts a standoff that holds by a hair.
MODEL_ERROR = 0.25
FACES = 5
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
    any_rate = np.where(rng.random(count) < 0.6, 0.1, rng.uniform(0.1, 1, count) ** 2)
    rates = any_rate * (rng.random(count) < {"duel": 0, "slips": 1, "crowd": 0.2}[name])
    return np.tile(rates[:, None], players)


class SelfPlay:
    """Games with one number of players, which begin again as they end."""

    def __init__(self, name: str, players: int, count: int, rng: np.random.Generator) -> None:
        self.name, self.players, self.count, self.rng = name, players, count, rng
        self.lists = turn_lists(Rules(), players)
        self.tables = new_tables(rng, count, players)
        self.slips = draw_slips(rng, count, players, name)
        self.resting = np.full((count, players), NOBODY)
        self.solved: deque[tuple[Floats, Floats, Floats]] = deque(maxlen=3 * REMEMBERED)

    def play_round(self, layers: Layers) -> float:
        """Solve every table, and play on. Returns how far the network was from the solutions."""
        lists, every = self.lists, np.arange(self.count)
        table, turn_list = np.divmod(
            np.arange(self.count * len(lists.examples)), len(lists.examples)
        )

        def play(rows: Ints) -> tuple[TableBatch, Floats]:
            def evaluate(tables: TableBatch, resting: Ints, source: Ints) -> Floats:
                slips = self.slips[table[rows[source]]]
                errors = self.rng.normal(0, MODEL_ERROR, tables.error.shape).astype(np.float32)
                roughly = tables._replace(error=tables.error + errors)
                return forward(layers, describe(roughly, resting, slips))[0]

            start, turns = self.tables.rows(table[rows]), lists.turns.rows(turn_list[rows])
            return finish_round(start, turns, evaluate)

        parts = np.array_split(np.arange(len(table)), len(table) // ROWS_AT_ONCE + 1)
        ends, worths = zip(*map(play, parts), strict=True)
        after = TableBatch(*map(np.concatenate, zip(*ends, strict=True)))
        values = np.concatenate(worths)
        chosen = lists.choose(values.reshape(self.count, -1, self.players + 1))
        chosen += every[:, None] * len(lists.examples)
        legal = np.ones((self.count, self.players, FACES), bool)
        habits = hasty_habits(self.tables) if self.name == "hasty" else None
        games = mixing.Games(values[chosen], legal, self.slips, habits)
        rate = mixing.giving_up_rate(self.players)
        games, mixes = mixing.settle_clashes(games, lists.all_cancel, rate)

        # The same table of values serves for any resting faces, so one table teaches three lessons.
        self._remember(np.full_like(self.resting, NOBODY), mixing.average(games.values, mixes))
        imagined = lists.turns.resting[self.rng.integers(len(lists.examples), size=self.count)]
        for resting in (imagined, self.resting):
            games = games._replace(legal=resting[..., None] != np.arange(FACES))
            mixes = mixing.find_mixes(games)
            self._remember(resting, mixing.average(games.values, mixes))
        *inputs, solutions = self.solved[-1]
        error = abs(forward(layers, Inputs(*inputs))[0] - solutions).mean()

        exploring = games._replace(slips=np.full_like(self.slips, EXPLORING), habits=None).slipped(
            mixes
        )
        likely = mixing.likelihoods(exploring).cumsum(1)
        played = chosen[every, (likely > self.rng.random((self.count, 1)) * 0.999999).argmax(1)]
        self._go_on(after.rows(played), lists.turns.resting[turn_list[played]])
        return float(error)

    def _remember(self, resting: Ints, values: Floats) -> None:
        self.solved.append((*describe(self.tables, resting, self.slips), values))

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


def gradients(layers: Layers, inputs: Inputs, solutions: Floats) -> Layers:
    """Of the cross-entropy, by backpropagation."""
    values, seen = forward(layers, inputs)
    rows, players = inputs.attention.shape[:2]
    wrong = ((values - solutions) / rows).astype(np.float32)
    slope = np.stack([wrong[:, :-1], np.tile(wrong[:, -1:] / players, players)], -1)
    found: Layers = []
    for depth in reversed(range(len(seen))):
        flat = slope.reshape(rows * players, -1)
        found[:0] = seen[depth].T @ flat, flat.sum(0)
        if depth:
            own, pooled = np.split((flat @ layers[2 * depth].T).reshape(rows, players, -1), 2, -1)
            active = seen[depth][:, : own.shape[2]].reshape(own.shape) > 0
            slope = (own + inputs.attention.transpose(0, 2, 1) @ pooled) * active
    return found


def train(name: str, generations: int, seed: int) -> Layers:
    rng, began = np.random.default_rng([seed, *name.encode()]), time.monotonic()
    plays = [SelfPlay(name, players, count, rng) for players, count in GAMES[name].items()]
    features = describe(plays[0].tables, plays[0].resting, plays[0].slips).features.shape[2]
    layers: Layers = []
    for depth, (narrow, width) in enumerate(pairwise((features, *WIDTHS, 2))):
        size = narrow * (2 if depth else 1)
        layers += [rng.normal(0, size**-0.5, (size, width)), np.zeros(width)]
    layers[-1][1] = -4  # standoffs have to be found, and are not assumed
    layers = [layer.astype(np.float32) for layer in layers]

    speeds, sizes = [0 * layer for layer in layers], [0 * layer + 1e-4 for layer in layers]  # Adam
    for generation in range(generations):
        errors = [play.play_round(layers) for play in plays]
        memories = [[*map(np.concatenate, zip(*play.solved, strict=True))] for play in plays]
        rate = 3e-3 * min(1, 2.02 - 2 * generation / generations)
        for step in range(STEPS):
            *inputs, solutions = memories[step % len(plays)]
            batch = rng.integers(len(solutions), size=BATCH)
            slopes = gradients(layers, Inputs(*(part[batch] for part in inputs)), solutions[batch])
            for layer, slope, speed, size in zip(layers, slopes, speeds, sizes, strict=True):
                speed += 0.1 * (slope - speed)
                size += 0.005 * (slope**2 - size)
                layer -= rate * (speed / (np.sqrt(size) + 1e-7) + 0.01 * layer)
        if generation % 10 == 9:
            figures = ", ".join(f"{error:.3f}" for error in errors)
            seconds = time.monotonic() - began
            print(f"{name} {generation + 1}: off by {figures}, after {seconds:.0f} s", flush=True)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the solver's networks.")
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=Path(str(WEIGHTS)))
    options = parser.parse_args()
    with ProcessPoolExecutor(2) as cores:
        jobs = {
            name: cores.submit(train, name, options.generations, options.seed) for name in GAMES
        }
        arrays = {
            f"{name} {k}": layer.astype(np.float16)
            for name, job in jobs.items()
            for k, layer in enumerate(job.result())
        }
    np.savez_compressed(options.output, **arrays)


if __name__ == "__main__":
    main()
