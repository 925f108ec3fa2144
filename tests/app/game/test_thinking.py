"""Bots think with the study's lock let go, and are asked once for each decision."""

import random
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import wormup_widget as wu
from tests.page import Page
from tests.waiting import until
from wormup_widget import Bids, Move, Round


def spy(on_call):
    """A bot that chooses by a generator of its own, and so could answer differently each time."""
    luck = random.Random(5)

    def part(choose):
        def decide(position, me, rng):
            on_call(position, me)
            return choose(position, me)

        return decide

    return wu.Bot(
        part(lambda position, me: luck.choice(position.legal_bids(me))),
        take=part(lambda position, me: position.legal_actions()[0]),
        move=part(lambda position, me: Move()),
        pivot=part(lambda position, me: None),
    )


def play_out(page):
    while (kind := page.prompt["kind"]) != "over":
        faces = [each["face"] for each in page.prompt.get("faces", []) if not each["why"]]
        page.board.annotate(kind)  # which repaints
        page.send({"pivot": "pass"}.get(kind, kind), **({"face": faces[0]} if faces else {}))


@pytest.mark.parametrize("how", ["play", "present", "python", "an observer"])
def test_the_lock_is_free_while_a_bot_thinks_and_it_is_asked_once(how):
    asked, free = Counter(), []

    def try_the_lock():
        if got := board.study.lock.acquire(blocking=False):
            board.study.lock.release()
        return got

    def on_call(position, me):
        asked[position, me] += 1
        free.append(other_thread.submit(try_the_lock).result())

    mode = "present" if how == "present" else "play"
    page = Page(3, length=24, bots=spy(on_call), mode=mode, plots=[])
    board = page.board
    with ThreadPoolExecutor(1) as other_thread:
        if how == "python":
            board.play(Round(blue=4), Round(blue=5))
        elif how == "an observer":
            board.observe(
                lambda change: change.new.mover == "blue" and board.play(Move()), "position"
            )
        play_out(page)
    assert (len(free) > 8, all(free), set(asked.values())) == (True, True, {1})


def test_two_threads_that_need_one_decision_ask_for_it_once():
    asked, bidders = Counter(), set()

    def where_others_are():
        frames = sys._current_frames()
        return [(frames[id], frames[id].f_lasti) for id in bidders - {threading.get_ident()}]

    def slow(position, me):
        """It thinks until the other thread can get no further towards the same bid."""
        asked[position, me] += 1
        until(lambda: len(bidders) == 2)
        seen = []
        until(lambda: asked[position, me] > 1 or has_stopped(seen))

    def has_stopped(seen):
        seen.append(where_others_are())
        return seen[-3:] == seen[-1:] * 3

    board = wu.Board(2, bots={"red": spy(slow)}, plots=[])
    start = board.node

    def bid():
        bidders.add(threading.get_ident())
        with suppress(wu.IllegalAction):  # whichever comes second finds the round bid
            board.play(Bids(blue=4))

    with ThreadPoolExecutor(2) as threads:
        for each in [threads.submit(bid), threads.submit(bid)]:
            each.result()
    assert asked[start.position, "red"] == 1


def test_the_bids_that_a_projector_shows_are_the_ones_that_are_played():
    page = Page(3, bots=spy(lambda *_: None), mode="present")
    page.bid(4)
    page.send("stage")
    shown = [seat["face"] for seat in page.state["seats"]]
    for kind in ("undo", "undo"):
        page.send(kind)
    page.bid(4)
    while page.prompt["kind"] == "stage":
        page.send("stage")
    assert [*page.board.position.bids.values()] == shown


def test_a_click_is_dropped_if_the_game_moves_on_while_the_bots_think():
    def interrupt(position, me):
        page.board.node = page.board.node.play(Bids(blue=7, red=7))

    page = Page(2, bots=spy(interrupt))
    assert page.send("bid", face=4) == {"stale": True}
    assert [node.action for node in page.board.study.root.children] == [Bids(blue=7, red=7)]


def test_a_bot_that_raises_on_a_projector_is_reported_and_the_board_goes_on_working():
    page = Page(3, bots={"yellow": lambda p, me, rng: 1 / 0}, mode="present")
    page.bid(4)
    assert "failed as Yellow. ZeroDivisionError" in page.send("bid", face=5)["error"]
    page.board.annotate("Still here")
    assert [page.send(kind) for kind in ("undo", "new-class")] == [{}, {}]
    page.board.bots = {"yellow": "greedy"}
    page.bid(4, 5)
    assert page.prompt["text"] == "All the bids are in."
