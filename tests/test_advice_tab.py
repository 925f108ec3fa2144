import json
import time

import pytest

import wormup_widget as wu
from tests.page import Page, shown
from wormup_widget import Round
from wormup_widget.hosts.jupyter.analysis_process import analysis_process

DASH = wu.Position.custom(to_go={"blue": 5, "red": 6})


def when(ready):
    deadline = time.monotonic() + 300  # it may have to compile, and gives way to everything
    while not ready() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert ready()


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


def test_it_says_that_it_is_compiling_and_then_gives_what_python_would(monkeypatch):
    monkeypatch.setattr(analysis_process, "warm", False)
    page = advising(DASH)
    assert page.advice["tab"]["status"].startswith("Compiling")
    expected = wu.advice(DASH, "blue", seed=0)
    choices = filled(page)["choices"]
    assert [(c["text"], c["chance"]) for c in choices] == [
        (f"Bid {face}", chance.chance) for face, chance in expected.items()
    ]
    assert page.send(choices[0]["intent"]["type"], face=choices[0]["intent"]["face"]) == {}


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
    far = wu.Position.start(5, length=50).play(
        wu.Bids(blue="X", red=7, yellow=7, green=7, purple=7)
    )
    pivoting = far.play(wu.Take(4), wu.Move())
    page = advising(pivoting)
    when(lambda: analysis_process._job == (pivoting, "blue"))
    page.send("panel", open=False)
    worker = page.board._model.services.worker
    when(lambda: not worker._working)
    assert worker.answer((pivoting, "blue")) is None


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
    assert chances["blue_low"][0] < chances["blue"][0] == pytest.approx(1 - chances["red"][0])
