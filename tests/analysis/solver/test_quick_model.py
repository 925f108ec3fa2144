"""The solver's quick model, held against the engine."""

import math

import numpy as np
import pytest

import wormup_widget as wu
from scripts import train_solver
from wormup_widget.analysis.solver.features import describe
from wormup_widget.analysis.solver.model.quick_model import TableBatch
from wormup_widget.analysis.solver.model.swings import every_swing, promising_swings
from wormup_widget.analysis.solver.model.turn_lists import turns_left
from wormup_widget.analysis.solver.network import forward, trained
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
    rows, posts = promising_swings(
        every_swing(tables.worms, tables.posts, turns_left(pivoting), swing_wins=False)
    )
    assert len(rows) > 30
    for row, landed in zip(rows, posts, strict=True):
        position = pivoting[row]
        swings = [each for each in position.legal_actions() if isinstance(each, wu.Pivot)]
        lines = [position.finish, *(swung(position.finish, s.hold, s.degrees) for s in swings)]
        lines = np.array(lines) @ [1, 1j]
        assert abs(lines - position.finish[0][0] - landed).max(1).min() < 1e-3


def test_a_swing_wins_in_the_model_where_one_does_in_the_engine():
    rules = wu.Rules(swing_wins=True)
    starts = [wu.Position.custom(to_go={"blue": n, "red": 12}, rules=rules) for n in range(5, 20)]
    turn = wu.Bids(blue="X", red=7), wu.Take(4), wu.Move()
    pivoting = [each.play(*turn) for each in starts]
    tables = TableBatch.of(pivoting)
    swings = every_swing(tables.worms, tables.posts, turns_left(pivoting), swing_wins=True)
    wins = swings.wins.any(1)
    really = np.array([any(p.play(a).winner for a in p.legal_actions()) for p in pivoting])
    assert not (wins & ~really).any()
    assert wins.sum() >= 0.8 * really.sum() > 3


def test_the_trainers_gradients_are_the_slopes_of_its_loss():
    rng = np.random.default_rng(1)
    inputs = describe(
        train_solver.new_tables(rng, 8, 3), wu.Rules(), np.full((8, 3), -1), np.zeros((8, 3))
    )
    layers = [layer.astype(float) for layer in trained("crowd")]
    solutions = rng.dirichlet(np.ones(4), 8)

    def loss(k, change):
        moved = [layer + change if at == k else layer for at, layer in enumerate(layers)]
        return -(solutions * np.log(forward(moved, inputs)[0])).sum() / 8

    for k, slope in enumerate(train_solver.gradients(layers, inputs, solutions)):
        change = rng.normal(0, 1e-7, slope.shape)
        assert loss(k, change) - loss(k, -change) == pytest.approx(2 * (slope * change).sum(), 1e-3)
