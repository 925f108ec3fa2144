"""The solver's quick model, held against the engine."""

import math

import numpy as np
import pytest

import wormup_widget as wu
from scripts import train_solver
from wormup_widget.analysis.solver.model.quick_model import TableBatch
from wormup_widget.analysis.solver.model.swings import promising_swings
from wormup_widget.analysis.solver.model.turn_lists import turns_left
from wormup_widget.analysis.solver.network import describe, forward, trained
from wormup_widget.engine.pivoting import swung
from wormup_widget.engine.routing import route


@pytest.fixture(scope="module")
def positions():
    games = (wu.play_game(["greedy", "random", "greedy"], seed) for seed in range(8))
    return [node.position for game in games for node in game.main_line() if not node.mid_move]


def test_its_ways_are_nearly_always_the_routers(positions):
    bidding = [position for position in positions if position.phase == "bid"]
    misses = [
        math.ceil(need) - route(bidding[row], player).segments
        for (row, seat), need in np.ndenumerate(TableBatch.of(bidding).ways().need)
        if bidding[row].to_go(player := bidding[row].players[seat]) <= 12
    ]
    assert len(misses) > 40
    assert misses.count(0) >= 0.9 * len(misses)


def test_every_swing_that_it_tries_is_legal(positions):
    pivoting = [position for position in positions if position.phase == "pivot"]
    tables = TableBatch.of(pivoting)
    rows, posts = promising_swings(tables.worms, tables.posts, turns_left(pivoting))
    assert len(rows) > 30
    for row, landed in zip(rows, posts, strict=True):
        position = pivoting[row]
        swings = [each for each in position.legal_actions() if isinstance(each, wu.Pivot)]
        lines = np.array([swung(position.finish, s.hold, s.degrees) for s in swings]) @ [1, 1j]
        assert abs(lines - position.finish[0][0] - landed).max(1).min() < 1e-3


def test_the_trainers_gradients_are_the_slopes_of_its_loss():
    rng = np.random.default_rng(1)
    inputs = describe(train_solver.new_tables(rng, 8, 3), np.full((8, 3), -1), np.zeros((8, 3)))
    layers = [layer.astype(float) for layer in trained("crowd")]
    solutions = rng.dirichlet(np.ones(4), 8)

    def loss(k, change):
        moved = [layer + change if at == k else layer for at, layer in enumerate(layers)]
        return -(solutions * np.log(forward(moved, inputs)[0])).sum() / 8

    for k, slope in enumerate(train_solver.gradients(layers, inputs, solutions)):
        change = rng.normal(0, 1e-7, slope.shape)
        assert loss(k, change) - loss(k, -change) == pytest.approx(2 * (slope * change).sum(), 1e-3)
