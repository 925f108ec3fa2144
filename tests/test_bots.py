import random
from collections import Counter

import pytest

import wormup_widget as wu
from tests.tables import COLOURS, laid
from wormup_widget.bots.roster import BOTS
from wormup_widget.widget.controller import Controller

GREEDY = BOTS["greedy"]


def played(bots, seed, start=None):
    study = wu.Study(start or wu.Position.start(len(bots)), seed=seed)
    game = Controller(study.root, dict(zip(COLOURS, bots, strict=False)), "secret")
    while game.bot_to_act:
        game.let_bot_act()
    return game


def test_greedy_beats_random():
    wins = Counter()
    for seed in range(60):
        bots = ["greedy", "random"][:: 1 if seed % 2 else -1]
        wins[bots[COLOURS.index(played(bots, seed).position.winner)]] += 1
    assert wins["greedy"] > 1.5 * wins["random"]


@pytest.mark.parametrize("seed", range(5))
def test_a_table_of_greedy_bots_finishes(seed):
    assert played(["greedy"] * 5, seed).position.winner


def test_two_bots_that_both_need_a_7_do_not_cancel_for_ever():
    start = wu.Position.custom(to_go={"blue": 7, "red": 7})
    assert played(["greedy"] * 2, 1, start).position.winner


def test_a_seed_fixes_the_game_and_no_global_generator_is_touched():
    before = random.getstate()
    ends = [played(["random", "greedy"], seed).position for seed in (1, 1, 2)]
    assert ends[0] == ends[1] != ends[2]
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("to_go", "resting", "bids"), [(6, None, {6, 7}), (6, 7, {6}), (7, 7, {"X"})]
)
def test_greedy_bids_to_win(to_go, resting, bids):
    position = wu.Position.custom(to_go={"blue": to_go, "red": 9}, resting={"blue": resting})
    assert {GREEDY.bid(position, "blue", random.Random(seed)) for seed in range(30)} == bids


def test_greedy_takes_the_number_that_wins_first():
    position = wu.Position.custom(to_go={"blue": 5, "red": 4}).play(wu.Bids(blue=5, red="X"))
    assert GREEDY.act(position, random.Random(0)) == wu.Take(4)


def test_greedy_swings_the_line_onto_itself_where_that_wins():
    start = wu.Position.custom({"blue": laid((25, 1), 180)}, rules=wu.Rules(swing_wins=True))
    position = start.play(wu.Bids(blue="X"), wu.Take(4), wu.Move())
    assert position.play(GREEDY.act(position, random.Random(0))).winner == "blue"


def test_bots_alone_stop_after_100_rounds():
    game = played(["greedy"], 1, wu.Position.start(1, length=1000))
    assert (game.position.round, game.position.winner) == (101, None)
