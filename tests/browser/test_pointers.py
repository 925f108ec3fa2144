"""A finger can do everything, and a pointer lands where it is aimed."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger
from tests.browser.lab import NOTEBOOK, showing
from tests.waiting import eventually

SCROLLED = f"{NOTEBOOK}.content.outerNode.scrollTop"
SOME_FRAMES = "async () => { for (const _ of '123456') await new Promise(requestAnimationFrame) }"
ROOM = "# room to scroll" + "\n" * 80


def test_playing_studying_presenting_and_steering_by_touch_alone(site, open_tab):
    page = open_tab(has_touch=True)
    near = "Board(Position.custom(to_go={'blue': 14, 'red': 20}))"
    site.open(page, showing(near), "Arcade(rivals=0, speed='step')")
    board = site.board()
    finger = Finger(board)
    # With nothing in hand, a finger scrolls the page.
    site.board(1)
    top = page.evaluate("scrollTo(0, 0), scrollY")
    finger.drag(*((15, -3 + k / 2) for k in range(8)))
    eventually(lambda: page.evaluate("scrollY") > top, True)

    board = site.board()
    finger.tap("Bid X", "Bid 7", "Take 4")
    finger.drag((18.25, 1), (19, 2), (20, 3), (21.2, 4), shown=".wu-ghost")
    finger.tap("Go there")
    assert board.worm("blue")[0] == pytest.approx([21, 3.8], abs=0.6)
    arc = [(32 + 6 * math.sin(k / 10), 3 - 6 * math.cos(k / 10)) for k in range(16)]
    finger.drag(*arc, (38, 3))
    finger.tap("Swing it here")
    assert site.python("repr(board.node.action)") == "Pivot('A', 90)"
    finger.drag((21, -2))
    finger.tap("Go there")
    assert site.python("board.position.round") == 2

    board.tap("Study")
    board.root.get_by_label("Step one segment at a time").tap()
    finger.tap("Back")
    assert site.python("board.position.steps_left") == 1
    finger.tap("Annotate")
    finger.drag(board.worm("red")[0], (25, 0), (32, 3))
    eventually(lambda: site.python("[m.anchors for m in board.node.marks]"), [["red", "A"]])
    finger.tap("Set up")
    finger.drag((32, 3), (32, 2), (32, 1))
    eventually(lambda: board.drawn(".wu-post")[0], pytest.approx([32, 1], abs=0.1))
    finger.tap("Keep this table", "Present")
    index = site.python("board.index")
    finger.tap("Back (Page Up)")
    assert site.python("board.index") == index - 1
    finger.tap("Stop presenting")
    eventually(lambda: page.evaluate("document.fullscreenElement"), None)

    arcade = site.board(1)
    with arcade.changing():
        Finger(arcade).drag((4.25, 5))
    assert arcade.worm("blue")[0] == pytest.approx([-0.043, 0.707], abs=0.01)


def test_clicks_land_right_after_scrolling_zooming_and_a_sidebar_and_the_wheel_scrolls(
    lab, still_page
):
    page = still_page
    notebook = lab.open(page, showing("Board(2, mode='annotate')"), ROOM)
    board, screen = notebook.board(), page.context.new_cdp_session(page)

    def wheel():
        top = page.evaluate(SCROLLED)
        board.hover(10, 0)
        page.mouse.wheel(0, 90)
        eventually(lambda: page.evaluate(SCROLLED), top + 90)

    def zoom():
        # What Ctrl and + does: fewer, larger pixels.
        size = {"width": 1024, "height": 720, "deviceScaleFactor": 1.25, "mobile": False}
        screen.send("Emulation.setDeviceMetricsOverride", size)

    def sidebar():
        notebook.command("application:toggle-left-area")

    def host_zoom():
        board.root.evaluate("root => root.parentElement.style.zoom = 0.8")

    for count, upset in enumerate([wheel, sidebar, zoom, sidebar, host_zoom], 1):
        # Aimed by where the post is painted, and not by the sums that the board itself does.
        post = board.root.locator("[data-post=A] .wu-post-body")
        was = post.bounding_box()
        upset()
        eventually(lambda post=post, was=was: post.bounding_box() != was, True)
        page.evaluate(SOME_FRAMES)
        board.settle()
        box = post.bounding_box()
        x, y = box["x"] + box["width"] * (0.5 - 2 * count), box["y"] + box["height"] * 2.5
        page.mouse.click(x, y)
        expect(board.root.locator(".wu-ring")).to_have_count(count)
        eventually(lambda: notebook.python("len(board.node.marks)"), count)
        ring = notebook.python("board.node.marks[-1].at")
        assert ring == pytest.approx([32 - 2 * count, 1], abs=0.25), upset.__name__
    screen.detach()
    page.set_viewport_size({"width": 1024, "height": 720})  # so that the next test gets it reset
