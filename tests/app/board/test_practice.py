"""What a board offers for practice: the next step after a game, and puzzles."""

import json

import pytest

import wormup_widget as wu
from tests.page import LessonPage, Page
from tests.waiting import until
from wormup_widget.app.lesson.app import LessonApp
from wormup_widget.app.viewers import OWNER

DASH = wu.Position.custom(to_go={"blue": 4, "red": 5}, resting={"red": 4})


def won_against(bots):
    page = Page(DASH, bots=bots)
    page.bid(4)
    page.send("move")
    return page


def test_each_win_offers_the_next_rival_and_undo_brings_the_last_one_back():
    page = won_against("sleepy")
    for level, bot in enumerate(["hasty", "wary", "sharp", "expert"], 2):
        assert page.prompt["offer"] == f"Next: the {bot} bot"
        assert page.prompt["hint"] == f"You are ready for level {level} of 5."
        before = page.board.bots
        page.send("next-step")
        page.send("undo")
        assert (page.board.bots, page.prompt["kind"]) == (before, "over")
        page.send("next-step")
        assert (page.board.bots, page.board.position) == ({"red": bot}, DASH)
        page.board.play(wu.Round(blue=4, red=5))
    until(lambda: page.prompt["hint"] == "You made no clear mistake in this game.")
    assert page.prompt["offer"] == ""


def test_a_loss_offers_the_costliest_moment_and_goes_back_to_it():
    page = Page(wu.Position.custom(to_go={"blue": 10, "red": 12}), bots="hasty")
    page.board.play(wu.Round(blue=6, red=7))
    moment = page.board.node
    page.bid(7)
    page.watch_bots()
    assert page.board.position.winner == "red"
    until(lambda: page.prompt["offer"])
    worst = max(wu.review(page.board, progress=False).mistakes_by("blue"), key=lambda m: m.loss)
    best = f"{worst.judgement.best:.0%}"
    assert (worst.node, page.prompt["offer"]) == (moment, "Try round 2 again")
    assert page.prompt["hint"] == f"{worst.what_happened} The best choice would have left {best}."
    page.send("next-step")
    assert (page.board.node, page.prompt["kind"]) == (moment, "bid")


@pytest.mark.parametrize("bots", [None, "greedy"])
def test_a_finished_game_that_is_only_shown_starts_no_solver(bots):
    page = Page(wu.play_game(["greedy"] * 2, 1).main_line()[-1], bots=bots)
    assert (page.prompt["offer"], page.board._model.analysis.has_job_out) == ("", False)


def test_puzzles_on_a_board_are_ready_in_time_and_are_kept_for_the_next_board(data_folder):
    def record():
        return json.loads((data_folder / "puzzles.json").read_bytes())

    data_folder.mkdir(parents=True)
    (data_folder / "puzzles.json").write_text('{"format": "wormup-puzzles", "seed": 1}')
    page = Page(2)
    page.send("puzzles")
    until(lambda: page.prompt["kind"] == "bid" and len(record()["ready"]) > 1)
    first = record()["ready"][0]
    for choice, tone, count in (
        ("obvious", "wrong", 0),
        ("best", "right", 1),
        ("best", "right", 1),
    ):
        page.send("retry")
        page.bid(first[choice]["face"])
        while page.prompt["kind"] != "verdict":
            page.send({"bot": "bot", "move": "move"}[page.prompt["kind"]])
        assert (page.prompt["tone"], page.state["lesson"]["tally"]) == (tone, f"{count} solved")
    assert record()["missed"] == {first["theme"]: 1}
    stale = {"type": "next", "at": page.state["stamps"]["moment"]}
    assert (page.post(stale), page.post(stale)) == ({}, {"stale": True})
    assert page.prompt["kind"] not in ("wait", "verdict")
    page.send("back")
    assert (page.state["lesson"], len(page.board.study.main_line())) == (None, 1)

    later = Page(3, language="de")
    later.send("puzzles")
    assert (later.state["lesson"]["tally"], later.settings["title"]) == (
        "1 gelöst",
        "Rätsel, Stufe 1",
    )
    later.send("hint")
    later.send("hint")
    assert (record()["met"], record()["solved"]) == (2, 1)
    later.send("back")


def test_a_task_about_xs_number_offers_to_move():
    start = wu.Position.start(2).play(wu.Bids(blue="X", red=7))
    page = LessonPage(wu.Lesson("X", [wu.Task("Take.", start, goal="lead")]))
    page.send("take", face=4)
    assert (page.prompt["kind"], page.prompt["steer"]) == ("move", False)


def test_the_full_tutorial_goes_on_from_the_short_one(tmp_path):
    page = LessonPage(wu.tutorial(tmp_path / "p.json", short=True))
    page.send("task", number=3)
    page.round(5)
    page.send("task", number=0)
    page.send("move")
    page.send("task", number=3)
    full = wu.tutorial(tmp_path / "p.json")
    assert [row["solved"] for row in full.results][:6] == [True, *[False] * 4, True]
    assert LessonApp(full).view(OWNER).state.lesson.number == 1
    assert sum(row["solved"] for row in wu.tutorial(tmp_path / "p.json", short=True).results) == 2
