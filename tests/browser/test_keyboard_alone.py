"""Keys alone, from the notebook's cell onward; what a screen reader is told; and stillness."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import showing
from tests.waiting import eventually

NAME = "e => e.getAttribute('aria-label') ?? (e.closest('label') ?? e).textContent.trim()"


def tab_to(page, name, backwards=False):
    for _ in range(60):
        page.keyboard.press("Shift+Tab" if backwards else "Tab")
        if page.evaluate(f"({NAME})(document.activeElement)") == name:
            return
    raise AssertionError(f"Tab never reaches {name}")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_reaching_the_board_playing_at_any_angle_and_hearing_it(lab, still_page):
    page = still_page
    notebook = lab.open(page, showing("Board(2)"))
    board = notebook.board()
    spoken = board.root.locator("[aria-live=polite].wu-spoken > p")
    notebook.command("notebook:enter-command-mode")
    page.locator(".jp-Cell").first.focus()
    tab_to(page, "Worm Up! board")
    expect(page.get_by_role("application", name="Worm Up! board")).to_be_focused()
    page.keyboard.type("x7")
    expect(spoken.first).to_have_text("Bids in round 1: Blue X, Red 7.")
    expect(spoken.nth(3)).to_have_text("Blue, take 4, 5 or 6 for your X.")
    with board.changing():
        press(page, "4")
    press(page, *["Shift+ArrowRight"] * 4, *["Shift+ArrowUp"] * 2)
    expect(board.root.get_by_role("status")).to_contain_text("Pointer at 3.3, 3.7. Space goes")
    expect(board.root.locator(".wu-ghost")).to_have_count(4)
    press(page, "Space")
    expect(spoken.nth(1)).to_have_text("Blue crawls 4 segments.")
    assert 20 < notebook.python("board.node.action.heading") < 35
    press(page, "b", "ArrowRight", "ArrowRight")
    expect(spoken.nth(2)).to_contain_text("Post B, 10 degrees. Segments to go: Blue")
    press(page, "Escape")
    expect(board.root.locator(".wu-band")).to_have_count(2)
    for _ in "the pivot", "Red's move":
        with board.changing():
            press(page, "Enter")
    expect(spoken.nth(2)).to_have_text("Segments to go: Blue 29, Red 26.")

    # A button that Tab has reached keeps the focus, so that it can be pressed again.
    tab_to(page, "Back")
    for _ in range(2):
        with board.changing():
            press(page, "Enter")
    assert notebook.python("board.index") == 3
    # One that goes away hands the keys back to the board.
    tab_to(page, "Leave the line", backwards=True)
    with board.changing():
        press(page, "Enter")
    expect(board.root).to_be_focused()
    expect(spoken.nth(2)).to_contain_text("Head at")

    tab_to(page, "Who plays Blue")
    for bot in ("sleepy", "hasty"):
        press(page, "ArrowDown")
        expect(board.root.get_by_label("Who plays Blue")).to_have_value(bot)


def test_the_crosshair_finds_a_lessons_ring(site, tab):
    board = site.open(tab, showing("tutorial()")).board()
    board.root.focus()
    with board.changing():
        press(tab, "PageDown")
    press(tab, *"nnnn")
    expect(board.root.locator(".wu-aiming")).to_contain_text("Ring at")


def test_annotating_setting_up_and_reading_a_long_note(site, tab):
    site.open(tab, showing("Board(2)"))
    board = site.board()
    board.root.focus()
    tab_to(tab, "Study")
    press(tab, "Enter")
    expect(board.button("Annotate")).to_be_visible()
    tab_to(tab, "Annotate")
    with board.changing():
        press(tab, "Enter")
    press(tab, "n", "n")
    expect(board.root.locator(".wu-aiming")).to_contain_text("Red's head at")
    press(tab, "Space", "n", "Space", "n", "Space", "Space")
    tab_to(tab, "Label")
    press(tab, "Enter", "ArrowLeft", "ArrowLeft", "Space")
    tab.keyboard.type("the gap\n")
    marks = "[[type(mark).__name__, *mark.anchors] for mark in board.node.marks]"
    drawn = [["Arrow", "red", "A"], ["Ring", "B"], ["Label", [30, -3]]]
    eventually(lambda: site.python(marks), drawn)

    tab_to(tab, "The note at this moment")
    tab.keyboard.insert_text("A line.\n\n" * 40)
    reading = board.root.locator(".wu-reading")
    expect(reading).to_have_attribute("tabindex", "0")
    press(tab, "Tab", "ArrowDown")
    eventually(lambda: reading.evaluate("box => box.scrollTop > 0"), True)

    tab_to(tab, "Set up", backwards=True)
    with board.changing():
        press(tab, "Enter")
    press(tab, "n", "Space", "ArrowRight", "ArrowUp", "ArrowUp", "Space")
    eventually(lambda: board.worm("blue")[0], pytest.approx([0.25, 3.667], abs=0.01))
    board.settle()
    press(tab, *"nnnn", "Space", "ArrowRight", "Shift+ArrowRight", "Enter")
    eventually(lambda: board.worm("red")[0][0], 0.5)
    with board.changing():
        press(tab, "Enter")
    assert site.python("board.position.worms['red'][0][0]") == pytest.approx(0.5)


def test_with_reduced_motion_nothing_moves_by_itself(site, tab):
    close = "Position.custom(to_go={'blue': 5, 'red': 9})"
    board = site.open(tab, showing(f"Board({close})")).board()
    board.root.evaluate("""root => {
        window.moved = [];
        root.addEventListener("animationstart", event => moved.push(event.animationName));
        new MutationObserver(() => root.querySelector(".wu-lifted") && moved.push("a segment"))
            .observe(root, {subtree: true, childList: true}) }""")
    board.root.focus()
    tab.keyboard.type("57")
    expect(board.prompt).to_have_text("Blue, lay 5 segments.")
    press(tab, "Enter")
    expect(board.prompt).to_contain_text("Blue won")
    assert tab.evaluate("moved") == []
    assert board.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0
