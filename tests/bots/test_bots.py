import random
from collections import Counter

import pytest

import wormup_widget as wu
from tests.page import Page
from tests.tables import COLOURS, laid
from wormup_widget.app.board.model import BoardModel
from wormup_widget.bots.roster import BOTS

GREEDY = BOTS["greedy"]


def played(bots, seed, start=None):
    study = wu.Study(start or wu.Position.start(len(bots)), seed=seed)
    model = BoardModel(study.root, bots=dict(zip(COLOURS, bots, strict=False)))
    while model.bot_to_act:
        model.run(model.game.let_bot_act)
    return model.game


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
    assert GREEDY.act(position, random.Random(0)).actions == [wu.Take(4)]


def test_greedy_swings_the_line_onto_itself_where_that_wins():
    start = wu.Position.custom({"blue": laid((25, 1), 180)}, rules=wu.Rules(swing_wins=True))
    position = start.play(wu.Bids(blue="X"), wu.Take(4), wu.Move())
    assert GREEDY.act(position, random.Random(0)).position.winner == "blue"


def test_bots_alone_stop_after_15_clashes_running():
    game = played([highest, highest], 1)
    assert (game.position.round, game.position.winner) == (16, None)


def highest(position, me, rng):
    return position.legal_bids(me)[-2]


def test_a_function_is_a_bot_and_plays_the_same_game_on_a_board():
    study = wu.play_game([highest, "sharp", "steady", "equilibrium"], seed=4)
    on_a_board = played([highest, "sharp", "steady", "equilibrium"], 4)
    assert study.main_line()[-1].position == on_a_board.position
    assert study.title.startswith("Blue (highest), Red (sharp)")


def test_moving_and_pivoting_can_be_replaced():
    bot = wu.Bot(
        lambda p, me, rng: p.legal_bids(me)[-1],
        take=lambda p, me, rng: 4,
        move=lambda p, me, rng: wu.Step(10),
        pivot=lambda p, me, rng: wu.Pivot("A", 5),
    )
    line = wu.play_game({"green": bot}, 1, wu.Position.start(["green"], length=8)).main_line()
    assert [node.action for node in line[2:8]] == [wu.Take(4), *[wu.Step(10)] * 4, wu.Pivot("A", 5)]


def test_a_bots_own_error_is_raised_with_where_it_was():
    with pytest.raises(ZeroDivisionError) as raised:
        wu.play_game(["greedy", lambda p, me, rng: 1 / 0])
    assert "was playing Red" in raised.value.__notes__[0]
    with pytest.raises(ValueError, match="one bot each for Blue and Red"):
        wu.play_game(["greedy"], start=wu.Position.start(2))


def test_a_board_names_the_bot_that_failed_and_keeps_the_persons_turn():
    page = Page(2, bots={"red": wu.Bot(lambda p, me, rng: 3, name="odd")})
    assert "The bot odd failed as Red" in page.send("bid", face=4)["error"]
    assert page.prompt["text"] == "Blue, choose your bid."


def test_the_equilibrium_bot_bids_its_mix():
    position = wu.Position.start(3).replace(resting={"blue": 7, "red": "X"})
    rng = random.Random(0)
    bids = Counter(BOTS["equilibrium"].bid(position, "blue", rng) for _ in range(3000))
    for face, share in wu.equilibrium(position).mixes["blue"].items():
        assert bids[face] / 3000 == pytest.approx(share, abs=0.03)


def test_sharp_bids_for_the_finish_blocks_and_pivots():
    sharp, rng = BOTS["sharp"], random.Random(0)
    dash = wu.Position.custom(to_go={"blue": 4, "red": 5})
    assert Counter(sharp.bid(dash, "blue", rng) for _ in range(40))[4] > 25

    beside = wu.Position.custom({"blue": laid((26.5, 2.6), 180), "red": laid((24.7, 0), 180)})
    chased = wu.Position.custom(to_go={"blue": 14, "red": 7})
    for position in (beside.play(wu.Bids(blue=4, red=7)), chased.play(wu.Bids(blue="X", red=7))):
        while position.mover == "blue":
            position = sharp.act(position, rng).position
        assert position.play(wu.Move()).winner is None
