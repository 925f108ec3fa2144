"""The board from Python, and the messages that pass between it and a page."""

import json

import ipywidgets
import pytest
from IPython.core.formatters import DisplayFormatter

import wormup_widget as wu
from tests.page import Page, shown
from tests.tables import blocked
from wormup_widget import Bids, Board, Move, Position, Round, Step
from wormup_widget.hosts.jupyter import cells


def test_a_sealed_bid_leaves_no_trace_until_the_reveal():
    traces = set()
    for face in (4, 7, "X"):
        page = Page(3, seed=1)
        page.bid(face, face)
        traces.add(json.dumps([page.heard, page.state, repr(page.board)]))
        assert page.board.study.root.children == ()
    assert len(traces) == 1
    page.bid(5)
    assert page.board.position.bids == {"blue": "X", "red": "X", "yellow": 5}


def test_a_bot_bids_the_same_whatever_was_sealed():
    seen = set()
    for face in (4, 5, 6, 7, "X"):
        page = Page(2, bots={"red": "greedy"}, seed=3)
        page.bid(face)
        seen.add(page.board.position.bids["red"])
    assert len(seen) == 1


def test_open_bids_show_at_once():
    page = Page(2, bidding="open")
    page.bid(6)
    assert [seat["face"] for seat in page.state["seats"]] == [6, None]


def test_the_reveal_shows_the_order_what_x_may_take_and_who_cancelled():
    page = Page(5)
    page.bid(6, 4, 4, "X", 7)
    reveal = page.state["reveal"]
    order = [(die["colour"], die["face"], die["slot"]) for die in reveal["order"]]
    assert order == [("green", 5, True), ("blue", 6, False), ("purple", 7, False)]
    assert [die["colour"] for die in reveal["out"]] == ["red", "yellow"]


def test_a_resting_face_says_why():
    page = Page(Position.custom(to_go={"red": 9}, resting={"red": 7}))
    why = "Red's 7 is resting after last round's move. Red may bid 4, 5, 6 or X."
    assert [face["why"] for face in page.prompt["faces"]] == [None, None, None, why, None]
    assert page.send("bid", face=7) == {"refusal": {"text": why, "rule": "rest"}}


def test_an_intent_aimed_at_an_old_state_is_dropped():
    page = Page(2)
    seen = page.state["stamps"]["moment"]
    page.bid(4)
    assert page.send("bid", face=4, at=seen) == {"stale": True}
    assert page.prompt["colour"] == "red"


def test_a_click_takes_the_route_that_was_previewed():
    page = Page(2)
    page.bid(6, 7)
    points = page.send("preview", path=[[2, 6]])["route"]["points"]
    assert page.board.position.steps_left == 6
    page.send("crawl", path=[[2, 6]])
    laid = page.board.position.worms["blue"][: len(points)][::-1]
    assert len(points) > 3
    assert [pytest.approx(point, abs=1e-3) for point in points] == list(laid)


def test_a_click_never_passes_for_a_blocked_worm():
    page = Page(blocked(both_ends=True))
    assert "Blue must pass" in page.send("crawl", path=[[20, 5]])["refusal"]["text"]
    assert page.board.node.parent is None


def test_the_pivot_offer_has_what_a_drag_needs():
    page = Page(2)
    page.board.play(Bids(blue="X", red=7), wu.Take(4), Move())
    after = page.board.position.play(wu.Pivot("B", 70))
    swing = page.prompt["swings"]["B"]
    assert swing["arcs"] == [[1, 359]]
    assert [seats for degree, seats in swing["toGo"] if degree <= 70][-1] == [
        after.to_go("blue"),
        after.to_go("red"),
    ]


@pytest.mark.parametrize(
    "intent",
    [
        {"kind": "dance"},
        {"kind": "step"},
        {"kind": "step", "heading": "up"},
        {"kind": "crawl", "path": []},
        {"kind": "crawl", "path": [[None, 1]]},
        {"kind": "preview", "path": 3},
        {"kind": "bid", "face": 4},
        {"kind": "seat", "player": "green", "bot": None},
    ],
)
def test_a_bad_intent_is_answered_and_changes_nothing(intent):
    page = Page(2)
    page.bid(4, 6)
    node = page.board.node
    assert page.send(intent.pop("kind"), **intent).keys() == {"refusal"}
    assert (page.board.node, node.children) == (node, ())


def test_undo_takes_back_one_gesture_at_a_time_and_deletes_nothing():
    page = Page(2)
    page.bid(6, 7)
    page.send("step", heading=0)
    page.send("crawl", path=[[3.25, 1.67]])
    reached, left = page.board.node, []
    for _ in range(3):
        page.send("undo")
        left.append(page.board.position.steps_left)
    assert left == [5, 6, 0]
    assert page.board.study.main_line()[-1] is reached
    assert page.state["undo"] is False


def test_undo_takes_back_a_sealed_bid():
    page = Page(2)
    page.bid(4)
    page.send("undo")
    page.bid(5, 6)
    assert page.board.position.bids == {"blue": 5, "red": 6}


def test_undo_steps_back_over_the_bots_turns():
    page = Page(2, bots={"red": "greedy"})
    page.board.play(Bids(blue=4, red=7), Move())
    assert page.board.position.round == 2
    page.send("undo")
    assert (page.board.position.mover, page.board.position.steps_left) == ("blue", 4)


def test_bots_wait_for_the_page_after_a_click_and_never_act_on_navigation():
    page = Page(2, bots={"red": "greedy"})
    page.board.play(Bids(blue=4, red=7))
    page.send("move")
    assert page.prompt["kind"] == "bot"
    assert page.send("step", heading=0) == {}
    assert page.board.position.steps_left == 7
    page.watch_bots()
    end = page.board.node
    page.board.back()
    page.send("bot")
    assert (page.prompt["kind"], page.board.position.mover) == ("paused", "red")
    page.send("resume")
    assert page.board.node is end


def test_playing_the_same_again_on_a_study_adds_nothing():
    study, ends = wu.Study(Position.start(3)), []
    for _ in range(2):
        board = Board(study, bots={"red": "random", "yellow": "greedy"})
        board.play(Round(blue=4), Round(blue=5))
        ends.append(board.node)
    assert ends[0] is ends[1] is study.main_line()[-1]


def test_another_game_is_a_new_branch_with_fresh_choices():
    page = Page(3, bots=dict.fromkeys(["blue", "red", "yellow"], "random"), seed=1)
    page.board.play()
    first = page.board.node
    assert page.prompt["text"].startswith(f"{first.position.winner.title()} won")
    page.send("again")
    page.watch_bots()
    assert page.board.position.winner
    assert page.board.position != first.position
    assert page.board.study.main_line()[-1] is first


def test_handing_the_last_seat_to_a_bot_reveals_the_bids():
    page = Page(2)
    page.bid(4)
    page.send("seat", player="red", bot="random")
    assert page.board.position.bids["blue"] == 4


def test_observers_see_every_trait_already_set():
    page, seen = Page(2), []
    board = page.board
    board.observe(
        lambda c: seen.append((c.new.phase, board.index, board.node.position)), "position"
    )
    page.bid(4, 6)
    assert seen == [("move", 1, board.position)]


def test_an_observer_may_play():
    board = Board(2)
    board.observe(lambda c: c.new.phase == "move" and board.play(Move()), "position")
    board.play(Bids(blue=4, red=6))
    assert (board.position.round, board.index, shown(board, "state")["round"]) == (2, 3, 2)
    assert board.node.position == board.position


def test_an_observers_error_is_shown_on_the_page():
    page = Page(1)
    page.board.observe(lambda change: 1 / 0, "position")
    assert page.send("bid", face=4) == {"error": "ZeroDivisionError: division by zero"}
    assert page.board.position.phase == "move"


def test_play_is_all_or_nothing():
    board = Board(2)
    with pytest.raises(wu.IllegalAction):
        board.play(Bids(blue=4, red=6), Step(180))
    assert (board.position, board.study.root.children) == (Position.start(2), ())


def test_back_forward_and_index_go_by_moments_along_the_line_last_played():
    board = Board(2)
    board.play(Round(blue=4, red=6))
    board.index = 0
    board.play(Round(blue=7, red=5))
    end = board.node
    board.back()
    assert (board.index, board.node.explanation) == (2, "Red crawls 5 segments.")
    slider = ipywidgets.IntSlider(max=9)
    ipywidgets.link((board, "index"), (slider, "value"))
    slider.value = 0
    board.back()
    board.forward()
    assert (slider.value, board.position.bids) == (1, {"blue": 7, "red": 5})
    slider.value = 9
    assert (board.node, board.index) == (end, 3)


def test_the_race_has_a_row_for_each_round_so_far():
    board = Board(2)
    board.play(Round(blue=4, red=6), Round(blue=7, red=7), Bids(blue=5, red=7), Move())
    assert shown(board, "sources")["race"] == {
        "round": [0, 1, 2, 3],
        "blue": [33, 29, 29, 24],
        "red": [33, 27, 27, 27],
    }


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board(6), "1 to 5 players"),
        (lambda: Board(2, bots={"green": "greedy"}), "Green is not in this game"),
        (
            lambda: Board(2, bots={"red": "clever"}),
            "no bot called 'clever'. Use 'sleepy', 'hasty', .* or a function",
        ),
        (lambda: Board(2, bots=["red"]), "bots must be a dict"),
        (lambda: Board(2, bidding="loud"), "not 'loud'"),
        (lambda: Board(2, seed=0.5), "seed must be a whole number"),
        (lambda: Board(wu.Study(Position.start(2), seed=1), seed=2), "keeps its own seed"),
    ],
)
def test_a_bad_argument_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_rules_and_bots_can_be_given_to_a_board():
    board = Board(2, rules=wu.Rules.wurmeln())
    board.bots = {"Red": "random"}
    board.play(Round(blue=3))
    assert (board.bots, board.position.round) == ({"red": "random"}, 2)


def test_a_board_sleeps_when_its_cell_runs_again_unless_that_run_shows_it(monkeypatch):
    def running(request):
        monkeypatch.setattr(cells, "running_cell", lambda: cells.CellRun("board", "id", request))

    running("first")
    boxed, dropped, shut = Board(2), Board(2), Board(2)
    shut.close()
    running("second")
    ipywidgets.HBox([boxed])
    Board(2).close()
    assert [board.comm is not None for board in (boxed, dropped, shut)] == [True, False, False]
    assert dropped.study.listeners == []
    dropped.play(Bids(blue=4, red=5))
    assert "image/png" in dropped._repr_mimebundle_()[0]
    assert (dropped.comm is not None, shown(dropped, "state")["prompt"]["kind"]) == (True, "move")
    assert (dropped._plots[0].ours, shut.closed) == (True, True)


def test_a_board_that_is_closed_while_asleep_is_shown_as_text():
    board = wu.Board(2)
    board._sleep()
    board.close()
    assert list(DisplayFormatter().format(board)[0]) == ["text/plain"]
    assert board._repr_mimebundle_() is None
