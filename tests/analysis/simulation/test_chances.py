import math
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import wormup_widget as wu
from wormup_widget import Bids, Move, Pass, Position, Rules, Take
from wormup_widget.analysis.reports import Chance
from wormup_widget.bots.roster import BOTS
from wormup_widget.lessons.content.layouts import straight_worm, with_segments_to_lay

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
@pytest.mark.parametrize("players", [1, 2, 4])
def test_any_moment_can_be_played_out_and_the_steady_bot_always_has_a_legal_choice(rules, players):
    for k, position in enumerate(moments(rules, players, seed=players)):
        if position.phase != "move" or k % 4 == 0:
            result = wu.win_chances(position, 20, k, cores=1)
            assert sum(c.chance for c in result.values()) + result.unfinished == pytest.approx(1)
            if position.mover:
                assert position.play(*BOTS["steady"].act(position, None).actions) != position


@pytest.mark.parametrize("rules", [Rules(), Rules(swing_wins=True)], ids=["usual", "swing wins"])
def test_its_win_rates_are_those_of_steady_bots_in_the_engine(rules):
    to_go = {"blue": 6, "red": 9, "yellow": 5}
    position = Position.custom(to_go=to_go, resting={"yellow": 5}, rules=rules)
    wins = Counter(wu.play_game(["steady"] * 3, seed, position).winner for seed in range(300))
    for player, (chance, _, _) in wu.win_chances(position, 10_000, seed=1).items():
        assert abs(wins[player] / 300 - chance) < 3 * math.sqrt(chance * (1 - chance) / 300)


def test_a_worm_with_a_wall_before_it_is_not_the_favourite():
    level = Position.custom(to_go={"blue": 10, "red": 10})
    (x, y), wall = level.worms["blue"][0], wu.Obstacle.wall
    walled = level.replace(obstacles=[wall((x + 1.2, y - 1.5), (x + 1.2, y + 6))])
    assert (
        wu.win_chances(walled, 2000, 1)["blue"].chance < wu.win_chances(level, 2000, 1)["blue"].low
    )


def test_a_win_that_is_there_is_taken():
    dash = Position.custom(to_go={"blue": 5, "red": 4}, resting={"red": 4})
    assert wu.win_chances(dash, 500, given={"blue": 5, "red": "X"})["red"].chance == 1
    across = Position.custom(
        {"blue": straight_worm((27, 0)), "red": straight_worm((29, 1), facing=90)}
    )
    assert wu.win_chances(with_segments_to_lay(7, across), 500)["blue"].chance == 1


def test_a_seed_gives_one_answer_on_any_cores_and_from_two_threads_at_once():
    start = Position.start(3)
    with ThreadPoolExecutor(3) as pool:
        one, two, five = pool.map(lambda n: wu.win_chances(start, 5234, 7, cores=n), (1, 2, 5))
    assert one == two == five != wu.win_chances(start, 5234, 8)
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


def test_advice_in_each_phase():
    dash = Position.custom(to_go={"blue": 5, "red": 6}, resting={"blue": 4})
    bids = wu.advice(dash, "Blue", given={"red": 6})
    assert set(bids) == {5, 6, 7, "X"}
    assert (bids[5].chance, bids["X"].chance, bids[7].chance) == (1, 1, 0)
    assert "after Red bids 6" in repr(bids)

    taking = dash.play(Bids(blue="X", red=6))
    assert wu.advice(taking).best == Take(5)

    block = Position.custom({"blue": straight_worm((26.5, 2.6)), "red": straight_worm((24.7, 0))})
    routes = wu.advice(moving := block.play(Bids(blue=4, red=7)))
    assert routes.words[routes.best] == "Cut across further ahead of Red"
    assert moving.play(Move(), Move()).winner == "red"
    assert not moving.play(*map(wu.Step, routes.headings[routes.best]), Move()).winner

    chased = Position.custom(to_go={"blue": 9, "red": 7}).play(
        Bids(blue="X", red=7), Take(4), Move()
    )
    swings = wu.advice(chased)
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
