"""The reveal is an event, and the worms are alive to it."""

import re

from playwright.sync_api import expect

from tests.browser.lab import showing
from tests.waiting import eventually


def bid(board, *faces):
    for face in faces:
        with board.changing():
            board.button(f"Bid {face}").click()


def test_dice_turn_over_and_equal_ones_knock_each_other_out(site, moving_tab):
    board = site.open(moving_tab, showing("Board(3)")).board()
    showdown = board.root.locator(".wu-showdown")
    seen = board.root.evaluate_handle("""root => {
        const seen = new Set();
        new MutationObserver(() => {
            for (const each of root.querySelectorAll(".wu-clash, [data-mood=flinching]"))
                seen.add(each.dataset.colour ?? each.textContent)
        }).observe(root, {subtree: true, childList: true, attributes: true});
        return seen }""")
    bid(board, 7, 5, 7)
    eventually(lambda: seen.evaluate("seen => [...seen]"), ["?77?77", "blue", "yellow"])
    expect(showdown).to_have_count(0)


def test_a_click_skips_it_and_still_counts(site, open_tab):
    page = open_tab(reduced_motion="no-preference")
    board = site.open(page, showing("Board(2)")).board()
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    board.button("Bid 7").click()
    expect(board.prompt).to_contain_text("Red")
    board.button("Bid 7").click()
    expect(board.root).to_have_attribute("data-at", re.compile(r"^\d+\.blue\+red"))
    page.clock.run_for(50)
    expect(board.root.locator(".wu-showdown")).to_be_visible()
    board.button("Bid 4").click()
    page.clock.run_for(150)
    expect(board.root.locator(".wu-showdown")).to_have_count(0)
    expect(board.prompt).to_contain_text("Red")


def test_under_reduced_motion_nothing_moves_and_a_winner_still_beams(site, tab):
    board = site.open(tab, showing("Board(Position.custom(to_go={'blue': 2, 'red': 9}))")).board()
    bid(board, 4, 5)
    assert board.root.locator(".wu-showdown").count() == 0
    with board.changing():
        board.button("Move for me").click()
    expect(board.root.locator("[data-mood=happy]")).to_have_attribute("data-colour", "blue")
    assert tab.evaluate("document.getAnimations().length") == 0
