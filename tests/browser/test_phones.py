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
    board.fill_the_screen()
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
    page = open_tab(width=360, height=320, **PHONE)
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


SWINGING = "Board(Position.start(2, length=12).play(Bids(blue='X', red=7), Take(4), Move()))"


@pytest.mark.parametrize("made", [MOVING, "Arcade('garden')", "Arcade('garden', speed='step')"])
def test_in_a_document_a_swipe_scrolls_and_plays_nothing(site, phone, made):
    board = site.open(phone, showing(made)).board()
    phone.evaluate("document.body.style.paddingBottom = '900px'")
    at, (x, y) = board.root.get_attribute("data-at"), board.pixel(3, 0)
    Finger(board).swipe(*[(x, y - 14 * k) for k in range(8)])
    eventually(lambda: phone.evaluate("scrollY") > 40, True)
    site.python()
    assert board.root.get_attribute("data-at") == at
    expect(board.root.locator(".wu-ghost, .wu-count-in")).to_have_count(0)


@pytest.mark.parametrize(
    ("made", "path", "confirm"),
    [
        (MOVING, [(-0.75, 3.33), (1, 3.5), (2, 4), (3, 5)], "Go there"),
        (SWINGING, [(12, -3), (15, -2), (18, 3)], "Swing it here"),
    ],
)
def test_in_a_document_a_dragged_piece_is_only_offered(site, phone, made, path, confirm):
    board = site.open(phone, showing(made)).board()
    Finger(board).drag(*path)
    expect(board.button(confirm)).to_be_visible()
    assert site.python("board.index") == 0
    Finger(board).tap(confirm)
    assert site.python("board.index") == 1


@pytest.mark.parametrize("size", [(360, 600), (600, 360)])
def test_a_runner_sees_the_first_hedge(site, open_tab, size):
    page = open_tab(width=size[0], height=size[1], **PHONE)
    assert in_view(site.open(page, showing("Arcade('hedges')")).board(), (11, 2))


@pytest.mark.parametrize(("size", "mode"), [((360, 600), "play"), ((1280, 720), "present")])
def test_the_view_keeps_to_the_worms_until_the_line_is_near(site, open_tab, size, mode):
    page = open_tab(width=size[0], height=size[1])
    board = site.open(page, showing(f"Board(4, mode={mode!r})")).board()
    worms = [at for colour in ("blue", "green") for at in board.worm(colour)]
    assert all(in_view(board, at) for at in worms)
    assert board.root.locator(".wu-disc").first.bounding_box()["width"] > size[1] / 36
    assert not in_view(board, (32, 0))
    board = site.open(page, showing(f"Board(4, length=14, mode={mode!r})")).board()
    assert all(in_view(board, at) for at in [*worms, (14, 3), (14, -3)])
