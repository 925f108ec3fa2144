"""What people naturally type either works, or says what to write."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import wormup_widget as wu
from tests.page import Page
from wormup_widget import Bids, Position, Round, Take

DASH = Position.custom(to_go={"blue": 5, "red": 6})


def mine(position, me, rng):
    return rng.choice(position.legal_bids(me))


def test_a_board_takes_the_arguments_of_a_new_game(tmp_path):
    assert wu.Board(players=3).position == Position.start(3)
    assert wu.Board(2, length=18, gate=8, line=4).position == Position.start(
        2, length=18, gate=8, line=4
    )
    assert wu.Board(course="garden").position == Position.start(course="garden")
    wu.Board(2, path=tmp_path / "s.json").close()
    assert wu.Board(players=3, path=tmp_path / "s.json").position == Position.start(3)
    with pytest.raises(ValueError, match="Leave players= out"):
        wu.Board(2, players=3)
    with pytest.raises(ValueError, match="length= is for a new game"):
        wu.Board(DASH, length=18)


def test_one_bot_takes_every_seat_but_the_first():
    assert wu.Board(3, bots="sharp").bots == {"red": "sharp", "yellow": "sharp"}
    assert list(wu.Board(2, bots=mine).bots) == ["red"]


def test_a_game_among_bots_may_be_given_by_colour():
    study = wu.play_game({"green": "greedy", "Red": mine}, seed=1)
    assert study.root.position.players == ("green", "red")
    assert study.winner == study.main_line()[-1].position.winner is not None
    assert wu.Study(DASH).winner is None


def test_a_bot_may_borrow_a_part_by_name():
    borrowed = wu.Bot("greedy", take="greedy", move="greedy", pivot="greedy", name="greedy")
    assert wu.play_game([borrowed] * 3, seed=3) == wu.play_game(["greedy"] * 3, seed=3)
    assert wu.Bot(mine, pivot="sharp").name == "mine"
    with pytest.raises(ValueError, match="no bot called 'clever'"):
        wu.Bot(mine, pivot="clever")


@pytest.mark.parametrize(
    "call",
    [
        lambda at: wu.advice(at, "blue"),
        lambda at: wu.win_chances(at, 20, seed=1),
        wu.equilibrium,
        lambda at: wu.Study(at),
        wu.SetUp,
        lambda at: wu.Task("", at, goal=bool).start,
        lambda at: wu.play_game(["greedy", "greedy"], 1, at),
        lambda at: wu.Board(at).position,
        lambda at: wu.Arcade(at).position,
        lambda at: wu.explain("bid", example=at)._at.position,
        lambda at: repr(wu.plots.equilibrium(at)),
        lambda at: repr(wu.plots.bid_worth(at)),
        lambda at: repr(wu.plots.pivot(at)),
    ],
)
def test_a_board_or_a_node_will_do_for_a_position(call):
    board = wu.Board(2)
    board.play(Round(blue=7, red=4))
    assert call(board) == call(board.node) == call(board.position)


def test_a_board_will_do_for_its_line():
    board = wu.Board(2)
    board.play(Round(blue=7, red=4))
    figure = wu.plots.race(board).figure
    assert figure.select_one({"name": "race"}).data["blue"] == [33, 26]
    with pytest.raises(TypeError, match=r"For a study, give study\.root"):
        wu.win_chances(board.study)


def test_a_face_may_come_as_text():
    assert Round(blue="5", red=" x ", take="4") == Round(blue=5, red="X", take=4)
    assert Take(np.str_("6")) == Take(6)
    assert wu.bid_worth(["7"]) == wu.bid_worth([7])

    def by_numpy(position, me, rng):
        return np.random.default_rng(rng.getrandbits(32)).choice(position.legal_bids(me))

    assert wu.play_game([by_numpy, by_numpy], seed=1).winner


@pytest.mark.parametrize(
    ("answer", "columns"),
    [
        (lambda: wu.advice(DASH, "blue"), ["choice", "chance", "win", "standoff", "mix"]),
        (lambda: wu.solve(DASH), ["player", "chance", "standoff", "bid", "share", "payoff"]),
        (lambda: wu.win_chances(DASH, 20), ["player", "chance", "low", "high"]),
        (lambda: wu.bid_worth([7]), ["bid", "moves", "segments"]),
        (lambda: wu.equilibrium(2), ["player", "bid", "share"]),
        (lambda: wu.class_bids([7]), ["bid", "count", "share", "equilibrium", "segments"]),
    ],
)
def test_an_answer_has_labelled_rows(answer, columns):
    assert list(pd.DataFrame(answer().rows)) == columns


@pytest.mark.parametrize("attempt", [pickle.dumps, copy.copy, copy.deepcopy])
def test_copying_a_board_points_to_its_study(attempt):
    with pytest.raises(TypeError, match=r"board\.study"):
        attempt(wu.Board(2))


def test_a_lesson_that_has_been_shown_can_be_copied():
    lesson = wu.tutorial()
    assert lesson.widget is lesson.widget
    assert copy.deepcopy(lesson).results == lesson.results


def test_a_bot_whose_bid_is_given_is_not_asked_for_one():
    board = wu.Board(2, bots={"red": lambda position, me, rng: 1 / 0})
    board.play(Bids(blue=4, red=5))
    assert board.position.mover == "blue"


def test_bots_get_a_hundred_rounds_from_wherever_they_start():
    def dawdle(position, me, rng):
        """They clash in nine rounds of ten, which is not quite a standoff."""
        faces = position.legal_bids(me)
        return faces[me == "red"] if position.round % 10 == 0 else 7

    start = Position.start(2, length=100).play(*[Bids(blue=4, red=4)] * 60)
    page = Page(start, bots={"blue": dawdle, "red": dawdle}, plots=[])
    page.board.play()
    played = wu.play_game([dawdle, dawdle], start=start).main_line()[-1]
    assert page.board.position.round == played.position.round == 161
    assert "after 100 rounds" in page.prompt["text"]


@pytest.mark.parametrize("name", ["path", "title", "note"])
def test_setting_what_a_board_does_not_have_says_what_to_write(name):
    with pytest.raises(AttributeError, match=rf"A board has no {name}.*board"):
        setattr(wu.Board(2), name, "late.json")
