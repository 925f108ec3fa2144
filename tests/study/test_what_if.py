"""What-ifs, comparing, stepping and setting up, through a board."""

import json
import random

import pytest

import wormup_widget as wu
from tests.page import Page
from wormup_widget import Bids, Move, Pivot, Position, Round, Step


def two_rounds():
    page = Page(2)
    page.board.play(Round(blue=4, red=5), Round(blue="X", red=6, take=5, pivot=Pivot("A", 30)))
    return page


def test_later_choices_are_replayed_and_the_main_line_stays():
    page = two_rounds()
    main = page.board.study.main_line()
    end = page.board.what_if(round=1, red=7)
    assert page.board.study.main_line() == main
    assert page.board.node is end
    assert (end.position.taken, end.position.finish) == (5, main[-1].position.finish)
    assert end.position.worms["blue"] == main[-1].position.worms["blue"]
    assert page.notices[0] == "The replay stops in round 3, as far as the game had got."


def test_it_says_where_and_why_it_stopped():
    page = two_rounds()
    assert page.board.what_if(round=1, red=6).position.round == 2
    assert page.notices[0].startswith(
        "The replay stops at round 2, where a bid is no longer legal. Red's 6 is resting"
    )


def test_a_path_steered_by_hand_is_kept():
    board = wu.Board(2)
    board.play(Bids(blue=4, red=7), *map(Step, (0, 0, 60, 90)), Move())
    path = board.position.worms["blue"][:4]
    assert board.what_if(round=1, blue=6).position.worms["blue"][2:6] == path


def test_x_takes_the_number_that_wins():
    board = wu.Board(Position.custom(to_go={"blue": 6, "red": 5}))
    board.play(Round(blue=6, red=6))
    assert board.what_if(round=1, red="X").position.winner == "red"


@pytest.mark.parametrize("seed", range(4))
def test_the_same_bid_gives_the_same_line_from_any_moment(seed):
    game = wu.Board(3, bots=dict.fromkeys(["blue", "red", "yellow"], "random"), seed=seed)
    game.play()
    line = game.study.main_line()
    for length in (len(line), *random.Random(seed).sample(range(2, len(line)), 4)):
        board = wu.Board(3)
        board.play(*(node.action for node in line[1:length]))
        assert board.what_if(round=1, red=line[1].position.bids["red"]).depth == length - 1
        assert len(board.study.nodes) == length


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"round": 9, "red": 4}, "no bids for round 9. Its rounds go from 1 to 2"),
        ({"round": 2, "red": 5}, "Red's 5 is resting"),
        ({"round": 1, "green": 5}, "Green is not in this game"),
        ({"round": 1}, "which bid to change"),
    ],
)
def test_a_what_if_that_cannot_be(arguments, cause):
    board = two_rounds().board
    with pytest.raises(ValueError, match=cause):
        board.what_if(**arguments)
    assert len(board.study.nodes) == len(board.study.main_line())


def test_comparing_shows_the_other_line_at_the_same_point():
    page = two_rounds()
    main = page.board.study.main_line()
    page.board.what_if(round=1, red=7)
    page.board.compare(main[-1])
    page.board.index = 3
    assert page.state["scene"]["ghosts"]["worms"]["red"][0][0] == 4.25
    assert page.state["scene"]["worms"]["red"][0][0] == 6.25
    assert page.editor["differs"].startswith("In round 1 of this branch, Red bid 7 instead of 5.")
    assert [page.sources[line]["red"][1] for line in ("race", "other")] == [26, 28]


def test_boards_on_one_study_have_their_own_cursors_and_see_each_others_changes():
    one = two_rounds()
    other = Page(one.board.study)
    other.board.index = 2
    one.board.study.main_line()[5].annotate("Seen")
    assert (other.note["source"], one.note["source"]) == ("Seen", "")
    other.board.compare(one.board.node)
    one.send("delete", node=one.board.study.root.children[0].id)
    assert (other.board.index, other.state["ahead"], other.editor["differs"]) == (0, False, None)
    one.send("undelete")
    assert other.state["ahead"]


def test_a_step_in_a_long_game_sends_little_and_the_outline_is_a_window():
    page = Page(2)
    page.board.play(*[Bids(blue=4, red=4)] * 3000)
    page.send("panel", open=True)
    page.send("jump", round=1500)
    page.heard.clear()
    page.send("walk", way="back")
    assert page.board.position.round == 1500
    assert len(json.dumps(page.heard)) < 20_000
    page.send("go", node=page.outline["earlier"])
    assert page.board.position.round == 1491


def test_a_set_up_may_change_the_players_of_a_game_with_bots():
    page = Page(3, bots={"yellow": "greedy"}, mode="setup")
    for player in ("yellow", "purple"):
        page.send("toggle-player", player=player)
    page.send("set-rules", numbers=[3, 4])
    page.send("set-resting", player="red", face=3)
    assert "2 to 6 numbers" in page.send("set-rules", numbers=[3])["refusal"]["text"]
    page.send("leave-set-up", keep=True)
    assert page.board.position.legal_bids("red") == (4, "X")
    page.bid(3, 4, 4)
    page.send("move")
    assert page.sources["race"]["purple"][-1] == 33
    assert page.board.study.root.position == Position.start(3)


def test_choosing_a_branch_follows_its_own_line():
    page = two_rounds()
    main = page.board.study.main_line()
    page.board.what_if(round=2, red=7)
    page.send("branch", node=main[1].id)
    page.send("walk", way="last")
    assert page.board.node is main[-1]
