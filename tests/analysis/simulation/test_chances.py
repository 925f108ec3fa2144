import math
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numba
import pytest

import wormup_widget as wu
from wormup_widget import Bids, Move, Pass, Pivot, Position, Reverse, Rules, Take
from wormup_widget.analysis.reports import Chance
from wormup_widget.analysis.simulation import loop
from wormup_widget.analysis.simulation.playouts import Playouts, plan_move
from wormup_widget.bots.roster import BOTS
from wormup_widget.lessons.content.layouts import dead_end, straight_worm, with_segments_to_lay

OPTIONS = [
    Rules(),
    Rules.wurmeln(),
    Rules(numbers=(1, 2), resting=(), idle_x_pivots=True),
    Rules(numbers=(1, 3, 5, 7, 8, 9), reverse="any", swing_wins=True),
    Rules(numbers=(8, 9), reverse="any", idle_x_pivots=True, swing_wins=True),
]


def moments(rules, players, seed):
    """Every position of a game in which worms wander, so that it has all phases, and tangles."""
    rng, position = random.Random(seed), Position.start(players, rules, length=12)
    while not position.winner and position.round < 7:
        yield position
        bids = Bids({p: rng.choice(position.legal_bids(p)) for p in position.players})
        position = position.play(rng.choice(position.legal_actions() or [bids]))


@pytest.mark.parametrize("rules", OPTIONS, ids=range(len(OPTIONS)))
@pytest.mark.parametrize("players", [1, 2, 4, 5])
def test_the_engine_accepts_the_loops_games_from_any_moment_and_names_the_same_winner(
    rules, players
):
    for k, position in enumerate(moments(rules, players, seed=players)):
        if position.phase != "move" or k % 4 == 0 or position.just_reversed:
            actions, winner = Playouts(position, {}, seed=k).record(k)
            assert position.play(*actions).winner == winner


def test_the_loops_games_reverse_pass_and_pivot():
    blocked = with_segments_to_lay(5, dead_end((26, 0)))
    both_ends = blocked.replace(worms={"yellow": [(46 - x, y) for x, y in blocked.worms["red"]]})
    trapped = both_ends.play(Bids(blue=4, red=7, yellow=7))
    for position, first in ((blocked, Reverse()), (trapped, Pass())):
        games = [Playouts(position, {}, 1).record(k) for k in range(40)]
        assert all(position.play(*actions).winner == winner for actions, winner in games)
        assert {actions[0] for actions, _ in games} == {first}
    assert any(isinstance(action, Pivot) for actions, _ in games for action in actions)


@pytest.mark.parametrize("rules", [OPTIONS[0], OPTIONS[3]], ids=["usual", "swing wins"])
def test_the_loop_takes_moves_and_pivots_just_as_the_steady_bot_does(rules):
    pivots = 0
    for game in range(12):
        position = Position.start(3, rules)
        actions, _ = Playouts(position, {}, 1).record(game)
        while actions:
            pivots += position.phase == "pivot"
            bots = BOTS["steady"].act(position, None).actions if position.mover else actions[:1]
            assert actions[: len(bots)] == bots
            position, actions = position.play(*bots), actions[len(bots) :]
    assert pivots > 20


def test_its_win_rates_are_those_of_steady_bots_in_the_engine():
    position = Position.custom(to_go={"blue": 6, "red": 9, "yellow": 5}, resting={"yellow": 5})
    games = (wu.play_game(["steady"] * 3, seed, position) for seed in range(400))
    wins = Counter(game.main_line()[-1].position.winner for game in games)
    for player, (chance, _, _) in wu.win_chances(position, 20_000, seed=1).items():
        assert abs(wins[player] / 400 - chance) < 3 * math.sqrt(chance * (1 - chance) / 400)


def test_a_win_that_is_there_is_taken():
    dash = Position.custom(to_go={"blue": 5, "red": 4}, resting={"red": 4})
    assert wu.win_chances(dash, 500, given={"blue": 5, "red": "X"})["red"].chance == 1
    across = Position.custom(
        {"blue": straight_worm((27, 0)), "red": straight_worm((29, 1), facing=90)}
    )
    assert wu.win_chances(with_segments_to_lay(7, across), 500)["blue"].chance == 1


def test_it_finds_the_wins_that_the_router_finds():
    start = Position.start(4)
    for game in range(150):
        position = start
        for action in Playouts(start, {}, 1).record(game)[0]:
            near = (
                position.phase == "move" and position.to_go(position.mover) <= position.steps_left
            )
            if near and position.play(Move()).winner:
                assert position.play(*plan_move(position)).winner
            position = position.play(action)


def test_a_seed_gives_one_answer_on_any_cores_and_from_two_threads_at_once():
    start = Position.start(3)
    with ThreadPoolExecutor(3) as pool:
        one, two, five = pool.map(lambda n: wu.win_chances(start, 1234, 7, cores=n), (1, 2, 5))
    assert one == two == five != wu.win_chances(start, 1234, 8)
    assert sum(each.chance for each in one.values()) == pytest.approx(1)
    assert all(each.low < each.chance < each.high for each in one.values())
    assert repr(pickle.loads(pickle.dumps(one))) == repr(one)


def test_a_game_that_is_over_or_cannot_end():
    won = Position.custom(to_go={"blue": 4, "red": 9}).play(wu.Round(blue=4, red=5))
    assert dict(wu.win_chances(won)) == {"blue": (1, 1, 1), "red": (0, 0, 0)}
    endless = wu.win_chances(Position.start(1, length=1000), 10)
    assert (endless.unfinished, "Nobody won 100.0%" in repr(endless)) == (1, True)


def test_intervals_are_wilsons():
    assert Chance.of(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert Chance.of(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_the_loop_is_cached_and_compiles_with_nowhere_to_cache():
    wu.win_chances(Position.start(2), 1)
    assert loop.play_games.stats.cache_path
    assert len(loop.play_games.signatures) == 1
    nowhere = {}
    exec("def double(n): return 2 * n", nowhere)
    with pytest.raises(RuntimeError):
        numba.njit(cache=True)(nowhere["double"])
    assert loop.compiled(nowhere["double"])(4) == 8


def test_advice_in_each_phase():
    dash = Position.custom(to_go={"blue": 5, "red": 6}, resting={"blue": 4})
    bids = wu.advice(dash, "Blue", given={"red": 6}, playouts=400, seed=1)
    assert set(bids) == {5, 6, 7, "X"}
    assert (bids[5].chance, bids["X"].chance, bids[7].chance) == (1, 1, 0)
    assert "after Red bids 6" in repr(bids)

    taking = dash.play(Bids(blue="X", red=6))
    assert wu.advice(taking, playouts=400, seed=1).best == Take(5)

    block = Position.custom({"blue": straight_worm((26.5, 2.6)), "red": straight_worm((24.7, 0))})
    routes = wu.advice(block.play(Bids(blue=4, red=7)), playouts=400, seed=1)
    assert routes.words[routes.best] == "Cut across just ahead of Red"

    chased = Position.custom(to_go={"blue": 9, "red": 7}).play(
        Bids(blue="X", red=7), Take(4), Move()
    )
    swings = wu.advice(chased, playouts=400, seed=1)
    assert swings[Pass()].chance == 0 < swings[swings.best].chance
    assert chased.play(swings.best, Move()).winner is None


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda p: wu.win_chances(p, 0), "playouts must be at least 1"),
        (lambda p: wu.win_chances(p, given={"red": 7}), "Red's 7 is resting"),
        (lambda p: wu.win_chances(p.play(Bids(blue=4, red=5)), given={"red": 4}), "been revealed"),
        (lambda p: wu.advice(p), "Say who is to be advised"),
        (lambda p: wu.advice(p, "blue", given={"blue": 4}), "for rivals' bids"),
        (lambda p: wu.advice(p.play(Bids(blue=4, red=5)), "red"), "Red has nothing to choose"),
    ],
)
def test_bad_input_is_named(call, why):
    with pytest.raises(ValueError, match=why):
        call(Position.start(2).replace(resting={"red": 7}))
