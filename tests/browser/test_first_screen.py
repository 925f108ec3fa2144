"""What `wormup lab` opens on, with nothing pressed."""

import pytest
from playwright.sync_api import expect

from tests.browser.board_view import BoardView
from tests.browser.finger import Finger
from tests.browser.lab import NOTEBOOK, Notebook
from tests.browser.test_layout import faults_at
from tests.waiting import eventually

TOUCH = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}


def opened(lab, page):
    (lab.home / "notebooks" / "my-progress.json").unlink(missing_ok=True)
    page.goto(f"{lab.url}/?token={lab.token}")
    board = BoardView(page, page.locator(".wormup").first)
    expect(board.table).to_have_attribute("data-offer", "move", timeout=90_000)
    expect(page.locator("#filebrowser")).to_be_hidden()
    return board


def misfits(page):
    return faults_at(page, [tuple(page.viewport_size.values())], [False], whole=True)


@pytest.mark.parametrize(("width", "height", "options"), [(1280, 720, {}), (768, 1024, TOUCH)])
def test_the_short_tutorial_starts_by_itself_and_is_whole(lab, width, height, options):
    with lab.page(width=width, height=height, **options) as page:
        board = opened(lab, page)
        eventually(lambda: misfits(page), [])
        board.button("Chapters").click()
        expect(board.root.locator(".wu-done")).to_have_text("0 of 9 done")


def test_shift_enter_shows_the_full_tutorial_whole(lab):
    with lab.page(width=1280, height=720) as page:
        opened(lab, page)
        page.evaluate(f"() => {{ {NOTEBOOK}.content.activeCellIndex = 3; {NOTEBOOK}.activate() }}")
        page.locator(".jp-Cell[data-windowed-list-index='3'] .cm-content").click()
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".wormup").nth(1)).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_a_swipe_scrolls_and_the_next_tasks_are_whole(lab):
    with lab.page(width=390, height=844, **TOUCH) as page:
        board = opened(lab, page)
        eventually(lambda: misfits(page), [])
        finger, before = Finger(board), board.root.bounding_box()["y"]
        x, y = board.pixel(26, 2.5)
        finger.swipe(*[(x, y - 15 * k) for k in range(8)])
        eventually(lambda: board.root.bounding_box()["y"] < before - 30, True)
        Notebook(page).python()
        expect(board.prompt).to_have_text("Blue, lay 6 segments.")
        for spot in ((32, 0), (25.9, 1)):
            finger.drag(spot)
            finger.tap("Go there")
            expect(board.root.locator(".wu-bar")).to_have_attribute("data-tone", "right")
            board.root.scroll_into_view_if_needed()
            assert misfits(page) == []
            finger.tap("Next")
        expect(board.button("Bid X")).to_be_visible()
        assert misfits(page) == []
        assert board.root.locator(".wu-where").bounding_box()["height"] < 50


def test_no_other_code_is_run_unasked(lab):
    notebook = lab.home / "notebooks" / "01-learn-to-play.ipynb"
    shipped = notebook.read_text("utf-8")
    notebook.write_text(shipped.replace("short=True)", "short=True); ran = True"), "utf-8")
    try:
        with lab.page() as page:
            page.goto(f"{lab.url}/?token={lab.token}")
            expect(page.locator("#filebrowser")).to_be_hidden()
            Notebook(page).wait_until_code_runs()
            assert Notebook(page).python("'ran' in dir()") is False
    finally:
        notebook.write_text(shipped, "utf-8")
