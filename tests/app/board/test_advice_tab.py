import json
import math
import os
import sys
from functools import partial

import psutil
import pytest

import wormup_widget as wu
from tests.page import Page, shown
from tests.waiting import until
from wormup_widget import Round
from wormup_widget.app.problems import AdviceProblem, ChancesProblem
from wormup_widget.hosts.analysis_process import AnalysisProcess, analysis_process
from wormup_widget.lessons.content.layouts import straight_worm

DASH = wu.Position.custom(to_go={"blue": 5, "red": 6})
OTHER_RULES = wu.Position.custom(to_go={"blue": 5, "red": 6}, rules=wu.Rules(swing_wins=True))


when = partial(until, seconds=120)  # the process gives way to the other tests


def advising(*arguments, **options):
    page = Page(*arguments, **options)
    assert page.advice["tab"] is None
    page.send("panel", open=True)
    assert page.advice["tab"] is None
    page.send("mode", mode="play", advice=True)
    return page


def filled(page):
    when(lambda: not page.advice["tab"]["status"])
    return page.advice["tab"]


@pytest.mark.parametrize("start", [DASH, OTHER_RULES])
def test_it_gives_what_python_would(start):
    page = advising(start)
    assert page.advice["tab"]["status"].startswith("Working")
    expected, solution, tab = wu.advice(start, "blue"), wu.solve(start, slips=0.1), filled(page)
    assert (tab["title"], tab["why"]) == ("Chances with good play", str(expected.reasons))
    assert [(c["text"], c["chance"], c["detail"]) for c in tab["choices"]] == [
        (f"Bid {face}", chance.chance, f"{solution.mixes['blue'][face]:.0%} of the time")
        for face, chance in expected.items()
    ]
    assert {c["colour"]: c["chance"] for c in tab["chances"]} == pytest.approx(
        solution.chances, abs=1e-5
    )
    best = tab["choices"][0]["intent"]
    assert page.send(best["type"], face=best["face"]) == {}


def test_a_click_on_a_route_lays_the_segments_that_were_drawn():
    worms = {"blue": straight_worm((26.5, 2.6)), "red": straight_worm((24.7, 0))}
    moving = wu.Position.custom(worms).play(wu.Bids(blue=4, red=7))
    choices = filled(advising(moving))["choices"]
    assert len({choice["text"] for choice in choices}) == len(choices) > 2
    for choice in choices:
        page = Page(moving)
        assert page.send("move", headings=choice["intent"]["headings"]) == {}
        laid = page.board.position.worms["blue"][3::-1]
        assert max(map(math.dist, laid, choice["route"])) < 0.01
        then = wu.solve(page.board, slips=0.1).chances["blue"]
        assert then == pytest.approx(choice["chance"], abs=1e-4)


def test_perfect_play_is_one_click_away_and_stays_in_its_tab():
    page = advising(DASH, plots=["chances"])
    usual = filled(page)["chances"][0]["chance"]
    page.send("mode", mode="play", advice=True, perfectPlay=True)
    tab = filled(page)
    assert (tab["title"], tab["chances"][0]["win"]) == ("Chances with perfect play", 0)
    assert when(lambda: page.sources["chances"]["blue"]) == pytest.approx([usual])
    page.send("mode", mode="play")
    page.send("mode", mode="play", advice=True)
    assert filled(page)["chances"][0]["chance"] == usual > 0.52


def test_a_sealed_bid_changes_nothing():
    tabs = []
    for face in (5, 7):
        page = advising(DASH)
        page.bid(face)
        tabs.append(json.dumps(filled(page)))
    assert tabs[0] == tabs[1]
    assert json.loads(tabs[0])["player"] == "red"


def test_an_answer_is_never_shown_for_another_moment():
    page = advising(DASH)
    filled(page)
    page.bid("X", 7)
    assert page.advice["tab"]["choices"] == []
    page.send("take", face=5)
    assert "The shortest way" in [choice["text"] for choice in filled(page)["choices"]]
    assert not any("Take" in json.dumps(m.get("state", {}).get("_advice")) for m in page.heard)


def test_work_that_is_no_longer_wanted_is_given_up():
    far = wu.Position.start(5, length=50, rules=OTHER_RULES.rules).play(
        wu.Bids(blue="X", red=7, yellow=7, green=7, purple=7)
    )
    pivoting = far.play(wu.Take(4), wu.Move())
    page = advising(pivoting)
    when(lambda: analysis_process._problem == AdviceProblem(pivoting, "blue"))
    page.send("panel", open=False)
    analysis = page.board._model.analysis
    when(lambda: not analysis.has_job_out)
    assert analysis.answer(AdviceProblem(pivoting, "blue")) is None


@pytest.mark.skipif(sys.platform != "linux", reason="It reads Linux's scheduling policy")
def test_analysis_gives_way_to_clicks_but_does_not_wait_for_an_idle_core():
    process = AnalysisProcess()
    try:
        process.answer(ChancesProblem(DASH))
        (pid,) = process._pool._processes
        assert psutil.Process(pid).nice() == min(19, psutil.Process().nice() + 5)
        assert os.sched_getscheduler(pid) == os.sched_getscheduler(0)
    finally:
        process.stop()


def test_comparing_shows_the_change_in_chances():
    page = Page(DASH)
    page.board.play(Round(blue=5, red=6))
    won = page.board.node
    page.board.what_if(round=1, blue=7)
    page.board.compare(won)
    when(lambda: "Blue 0% against 100%, Red 100% against 0%" in page.advice["change"])


def test_work_that_fails_says_so(monkeypatch):
    monkeypatch.setattr(analysis_process, "answer", lambda *_: 1 / 0)
    page = advising(DASH)
    when(lambda: "could not be worked out. division by zero" in page.advice["tab"]["status"])


def test_the_chances_plot_fills_in_the_background():
    study = wu.Study(DASH)
    study.root.play(Round(blue=7, red=7), Round(blue=5, red=6))
    board = wu.Board(study, plots=["chances"])
    when(lambda: shown(board, "sources")["chances"]["round"] == [0, 1, 2])
    chances = shown(board, "sources")["chances"]
    assert chances["blue"][-1] == 1
    assert 0.5 < chances["blue"][0] == pytest.approx(1 - chances["red"][0])
