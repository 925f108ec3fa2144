"""A class in front of a projector, and players on their own pages."""

import re

from playwright.sync_api import expect

from tests.browser.lab import showing
from tests.waiting import eventually
from wormup_widget.app.viewers import Viewer

CLASS = """
from wormup_widget import *
study = Study(Position.start(4), title="Period 3")
study.root.annotate("Welcome.")
study.root.play(Round(blue=7, red=7, yellow=5, green=4)).annotate("Sevens clash.")
board = Board(study, names={"blue": "Table 1"})
board
"""


def test_a_class_on_a_projector(site, open_tab):
    tab = open_tab(width=1280, height=720)
    tab.clock.install()
    keys = tab.keyboard
    site.open(tab, CLASS)
    board = site.board()
    board.button("Present").click()
    note = board.root.locator(".wu-reading .wu-prose")
    expect(note).to_have_text("Welcome.")
    eventually(board.root.bounding_box, {"x": 0, "y": 0, "width": 1280, "height": 720})
    for read in (note, board.prompt, board.seat("red").get_by_role("textbox")):
        expect(read).to_have_css("font-size", re.compile(r"(24|30)px"))
    expect(board.root.locator(".wu-plot")).to_have_count(1)
    expect(board.button("Study")).to_have_count(0)

    keys.press("PageDown")
    expect(note).to_have_text("Sevens clash.")
    keys.press("PageUp")
    expect(note).to_have_text("Welcome.")  # the prompt is the same at both moments
    expect(board.prompt).to_have_text("What is the bid from Table 1?")
    board.seat("red").get_by_role("textbox").fill("The Owls")
    keys.press("Enter")
    keys.type("6347", delay=120)
    expect(board.refusal).to_contain_text("There is no 3 on the die. The Owls may bid")
    tab.clock.fast_forward(1500)  # past the time for which a refusal stops the bids behind it
    keys.type("47x")
    expect(board.prompt).to_have_text("All the bids are in.")
    board.button("Correct the bid from The Owls").click()
    expect(board.prompt).to_have_text("What is the bid from The Owls?")
    keys.press("6")
    dice = board.root.locator(".wu-seat > .wu-die")
    expect(dice).to_have_text(["?"] * 4)

    keys.press("Enter")
    expect(dice).to_have_text(["6", "6", "7", "X"])
    expect(board.root.locator(".wu-cancelled")).to_have_count(0)
    keys.press("PageDown")
    expect(board.prompt).to_have_text("Table 1 and The Owls both bid 6, so neither moves.")
    keys.press("Enter")
    expect(board.prompt).to_have_text("Green, take 4 or 5 for your X.")
    keys.press("5")
    expect(board.prompt).to_have_text("Lowest first: Green, then Yellow.")
    keys.press("Enter")
    expect(board.prompt).to_have_text("Green, lay 5 segments.")

    board.button("New class").click()
    expect(note).to_have_text("Welcome.")
    assert site.python("[n.name for n in study.root.children]") == [
        "",
        "Class 1: Table 1, The Owls",
    ]
    board.button("Stop presenting").click()
    expect(board.button("Study")).to_be_visible()
    eventually(lambda: tab.evaluate("document.fullscreenElement"), None)


def test_enter_takes_xs_number_and_undo_goes_back_a_stage(site, tab):
    board = site.open(tab, showing("Board(4, mode='present')")).board()
    board.root.focus()
    tab.keyboard.type("77x5")
    expect(board.prompt).to_have_text("All the bids are in.")
    tab.keyboard.type("\n\n\n")
    expect(board.prompt).to_have_text("Yellow, take 4 or 6 for your X.")
    tab.keyboard.press("u")
    expect(board.prompt).to_have_text("Blue and Red both bid 7, so neither moves.")
    for said in ("Yellow, take 4 or 6 for your X.", "Lowest first: Green, then Yellow."):
        tab.keyboard.press("Enter")
        expect(board.prompt).to_have_text(said)


def test_a_key_too_many_waits_for_the_win_to_be_shown(site, moving_tab):
    close = "Position.custom(to_go={'blue': 7, 'red': 20}).play(Bids(blue=7, red=4), Move())"
    board = site.open(moving_tab, showing(f"Board({close}, mode='present')")).board()
    board.root.press("Enter")
    expect(board.prompt).to_have_text("Nearly there…")
    assert board.root.locator(".wu-said").is_hidden()
    moving_tab.keyboard.press("Enter")
    expect(board.prompt).to_contain_text("Blue won")
    assert site.python("board.position.winner") == "blue"


def test_one_click_carries_on_from_where_the_class_was(site, tab):
    made = showing("Board(2, mode='present', path='class.wormup.json')")
    board = site.open(tab, made).board()
    board.seat("red").get_by_role("textbox").fill("Frogs")
    tab.keyboard.press("Enter")
    expect(board.seat("red").get_by_role("textbox")).to_have_value("Frogs")
    site.python(run="board.play(Round(blue=4, red=6)); board.close()")
    board = site.open(tab, made).board()
    expect(board.root).to_contain_text("This file was left in round 2, with Frogs.")
    board.button("Carry on").click()
    expect(board.root.locator(".wu-said")).to_have_text("Frogs crawled 6 segments.")
    expect(board.button("Carry on")).to_have_count(0)


def test_players_on_their_own_pages_bid_in_any_order_and_see_only_their_own(site, open_tab):
    owner = site.open(open_tab(), showing("Board(2, plots=[])")).board()
    blue, red = (
        site.visit(open_tab(), Viewer(colour, "player", frozenset([colour])))
        for colour in ("blue", "red")
    )
    red.button("Bid 6").click()
    expect(red.prompt).to_have_text("Waiting for Blue.")
    for board, face in ((red, "6"), (blue, "?"), (owner, "?")):
        expect(board.seat("red").locator(".wu-die")).to_have_text(face)
    expect(blue.button("Study")).to_have_count(0)
    blue.button("Bid 4").click()
    blue.button("Move for me").click()
    expect(red.prompt).to_have_text("Red, lay 6 segments.")
    expect(blue.prompt).to_have_text("Waiting for Red.")
