"""A phone's table is large enough to steer on, and its controls are made for a thumb."""

import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger
from tests.browser.lab import showing
from tests.waiting import eventually

MOVING = "Board(Position.start(5).play(Bids(blue=4, red=5, yellow=6, green=7, purple=7)))"
PHONE = {"has_touch": True, "is_mobile": True}


@pytest.fixture
def phone(open_tab):
    return open_tab(width=360, height=640, **PHONE)


def in_view(board, point):
    (x, y), box = board.pixel(*point), board.table.bounding_box()
    return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_while_steering_a_segment_is_16_pixels_and_the_whole_table_is_a_tap_away(
    site, open_tab, size
):
    page = open_tab(width=size[0], height=size[1], **PHONE)
    for made, finish in ((MOVING, 32), ("Arcade('fortress', rivals=4)", 42)):
        board = site.open(page, showing(made)).board()
        head = board.worm("blue")[0]
        assert board.root.locator(".wu-disc").first.bounding_box()["width"] >= 16
        assert in_view(board, head)
        (x, y), (later_x, later_y) = board.pixel(0, 0), board.pixel(1, 0)
        assert (later_y < y - 16, later_x > x + 16) == (size[0] < size[1], size[0] > size[1])
        board.tap("Whole table")
        eventually(lambda b=board, x=finish: in_view(b, (x, 3)) and in_view(b, (-6, 0)), True)


def test_a_tap_shows_its_route_and_a_second_takes_it(site, phone):
    board = site.open(phone, showing(MOVING)).board()
    finger = Finger(board)
    finger.drag((2, 7))
    expect(board.button("Go there")).to_be_visible()
    expect(board.root.locator(".wu-ghost")).to_have_count(4)
    finger.drag((3.2, 3.3))
    expect(board.button("Go there")).to_be_visible()
    assert site.python("board.index") == 0
    with board.changing():
        finger.drag((3.2, 3.3))
    assert board.worm("blue")[0] == pytest.approx([3.25, 3.33], abs=0.3)


def test_a_thumb_steers_from_anywhere_and_the_camera_keeps_up(site, phone):
    board = site.open(phone, showing("Arcade(Position.start(1, length=60), speed='step')")).board()
    box, finger = board.table.bounding_box(), Finger(board)
    x, y = box["x"] + 60, box["y"] + box["height"] - 60
    site.python(run="board.play(*[Tick()] * 30)")
    eventually(lambda: board.worm("blue")[0], [29.25, 0])
    for (right, down), head in [((30, 0), [29.25, -1]), ((0, -30), [30.25, -1])]:
        with board.changing():
            finger.swipe((x, y), (x + right, y + down))
        assert board.worm("blue")[0] == pytest.approx(head)
    assert in_view(board, (36, -1))


def test_hints_speak_of_whatever_is_in_use(site, phone):
    board = site.open(phone, showing(MOVING)).board()
    hint = board.root.locator(".wu-hint")
    expect(hint).to_contain_text("Tap where")
    hint.click()
    expect(hint).to_contain_text("Click where")
    with board.changing():
        phone.keyboard.press("ArrowUp")
    expect(hint).to_contain_text("arrow key")
    assert board.worm("blue")[0] == pytest.approx([0.25, 3.333], abs=0.01)  # up the screen


def test_the_faces_stay_under_the_thumb_through_a_round_and_a_refusal(site, phone):
    board = site.open(
        phone, showing("Board(Position.start(5).replace(resting={'red': 4}))")
    ).board()
    places = []
    for face in (5, 4, 5, 6, 6, 7):
        board.button("Bid X").scroll_into_view_if_needed()
        places.append((phone.evaluate("scrollY"), board.button("Bid X").bounding_box()))
        board.button(f"Bid {face}").tap(force=True)
        site.python()
    assert places == places[:1] * 6


def test_a_button_that_has_just_come_cannot_be_pressed_unseen(site, open_tab):
    page = open_tab(width=360, height=640, **PHONE)
    board = site.open(page, showing(MOVING)).board()
    board.button("Move for me").tap(trial=True)
    box, finger = board.button("Move for me").bounding_box(), Finger(board)
    finger.touch("touchStart", (box["x"] + box["width"] - 20, box["y"] + 20))
    site.python(run="board.play(Move(), Move(), Move())")
    expect(board.button("Bid X")).to_be_visible()
    finger.touch("touchEnd")
    site.python()
    expect(board.prompt).to_contain_text("Blue, choose")


def test_a_new_task_is_scrolled_to_so_that_it_is_read_first(site, open_tab):
    page = open_tab(width=360, height=420, **PHONE)
    board = site.open(page, showing("tutorial()")).board()
    board.table.scroll_into_view_if_needed()
    finger = Finger(board)
    finger.drag((32, 0))
    finger.tap("Go there")
    expect(board.button("Next")).to_be_attached()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(board.root.locator(".wu-task")).not_to_be_in_viewport(ratio=1)
    board.tap("Next")
    expect(board.root.get_by_text("Your die shows")).to_be_in_viewport(ratio=1)
