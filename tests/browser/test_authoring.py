"""A lesson that is made by clicking, done on a phone with no network, marked, and taught."""

import base64

from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.board_view import BoardView
from tests.browser.device import Device
from tests.browser.lab import MADE_UP
from tests.browser.test_room import Student, free_port
from tests.hosts.page.pages import RUNTIME

# So that the kernel need not fetch Pyodide.
FILL_THE_CACHE = f"""
from wormup_widget.hosts.page.export import runtime
for name in runtime.PYODIDE_HASHES:
    runtime.keep_in_cache(name, (runtime.Path({str(RUNTIME)!r}) / name).read_bytes())"""
DROP = """async (zone, [name, data]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], name));
    zone.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true})) }"""


def drop(root, file):
    root.locator(".wu-drop").evaluate(
        DROP, [file.name, base64.b64encode(file.read_bytes()).decode()]
    )


def fill(board, name, text):
    board.root.get_by_role("textbox", name=name, exact=True).fill(text)


def make_three_tasks(board):
    board.button("Study").click()
    board.button("Make a task").click()
    fill(board, "What the student reads", "Higher bids go **further**: $7 > 4$.")
    board.root.get_by_label("Plot", exact=True).select_option(label="Race")
    board.button("Done").click()
    fill(board, "The lesson's title", "Frist steps")

    board.button("Make a task").click()
    board.button("A task to play").click()
    fill(board, "What the student reads", "Red will bid 5. Take the lead.")
    board.root.get_by_label("Goal").select_option(label="Take the lead")
    expect(board.root.locator(".wu-findings")).to_contain_text("no solution yet", timeout=120_000)
    for name in ("Bid 6", "Bid 5", "Move for me", "Move for me"):
        with board.changing():
            board.button(name).click()
    expect(board.root.locator(".wu-findings")).to_have_text("Bids of 7 and X also pass.")
    board.button("Try it").click()
    expect(board.root.locator(".wu-task")).to_contain_text("Red will bid 5.")
    board.button("Back to editing").click()
    board.button("Done").click()

    board.button("Make a task").click()
    board.button("A question").click()
    fill(board, "The question", "Who leads?")
    fill(board, "Choice 1", "The blu worm")
    fill(board, "Feedback for choice 2", "Count again.")
    fill(board, "Choice 2", "The red worm")
    board.button("Done").click()
    expect(board.root.locator(".wu-authoring li")).to_have_count(3)
    expect(board.root.locator(".wu-fault")).to_have_count(0)


def do_the_lesson(board, press):
    expect(board.root.locator(".wu-task math")).to_be_visible()
    expect(board.root.locator(".wu-plot canvas").first).to_be_attached()
    for name in ("Next", "Bid 7", "Move for me", "Next", "The red worm"):
        press(name)
    expect(board.root.locator(".wu-verdict")).to_contain_text("Count again.")
    press("Try again")
    press(board.root.locator(".wu-answers button").first.inner_text())
    expect(board.root.locator(".wu-done")).to_contain_text("3 of 3 done")


def downloaded(board, name, folder):
    with board.page.expect_download(timeout=240_000) as caught:
        board.root.get_by_role("button", name=name).click()
    caught.value.save_as(path := folder / caught.value.suggested_filename)
    return path


def test_the_form_and_try_it_on_a_plain_page(site, tab):
    board = site.open(tab, "import wormup_widget as wu\nboard = wu.Board(2)\nboard").board()
    make_three_tasks(board)
    board.button("Try it").click()
    do_the_lesson(board, lambda name: board.button(name).click())
    board.button("Back to editing").click()

    board.button("Make a task").click()
    board.button("A question").click()
    fill(board, "The question", "How often?")
    board.button("Ask for a number instead").click()
    fill(board, "The right number", "27%")
    fill(board, "Give or take", "0,02")
    board.button("Try it").click()
    for typed, shown in (
        ("lots", board.refusal),
        ("0,28", board.root.locator("[data-tone=right]")),
    ):
        fill(board, "Your answer", typed)
        tab.keyboard.press("Enter")
        expect(shown).to_be_visible()


def test_a_lesson_is_made_shared_done_marked_and_taught(
    lab, still_page, browser, open_tab, tmp_path
):
    notebook = lab.open(still_page, "import wormup_widget as wu\nwu.Board(2)")
    board = notebook.board()
    notebook.python(run=FILL_THE_CACHE)
    make_three_tasks(board)
    board.button("Share").click()
    page = downloaded(board, "Page for students", tmp_path)

    size = {"width": 390, "height": 750}
    phone = Device(browser, tmp_path / "phone", viewport=size, has_touch=True, is_mobile=True)
    phone.open(page)
    expect((learner := phone.board()).button("Next")).to_be_in_viewport(ratio=1)
    do_the_lesson(learner, learner.tap)
    phone.press("Hand in")
    phone.give_name("Wren", "Hand in")
    hand_in = phone.download(lambda: phone.press("Yes, it is mine", "dialog"))
    phone.context.close()
    assert phone.faults == []

    board.button("Lesson").click()
    fill(board, "The lesson's title", "First steps")
    board.root.get_by_role("button", name="Who leads?").click()
    fill(board, "Choice 1", "The blue worm")
    board.button("Done").click()
    board.button("Results").click()
    drop(board.root, hand_in)
    expect(board.root.locator(".wu-grid tbody th")).to_contain_text("Wren")
    expect(board.root.locator(".wu-grid [data-done=solved]")).to_have_count(3)
    expect(board.root.locator(".wu-tally tr")).to_have_text(["The red worm 1", "The blue worm ✓ 0"])
    assert "Wren,First steps" in downloaded(board, "Download as CSV", tmp_path).read_text(
        "utf-8-sig"
    )
    board.button("Back to editing").click()
    board.button("Share").click()
    study = downloaded(board, "Study file", tmp_path)

    port = free_port()
    room = wu.Room(tmp_path / "7b.wormup-room", "127.0.0.1", port, f"http://{MADE_UP}:{port}")
    try:
        student, screen = Student(open_tab, room.url, "Otter"), open_tab()
        screen.goto(room.teacher_url)
        teacher = BoardView(screen, screen.locator(".wu-room"))
        teacher.root.locator(".wu-main").click()
        drop(teacher.root, study)
        teacher.button("Teach “First steps”").click()
        do_the_lesson(student, student.tap)
        expect(teacher.root.locator(".wu-grid [data-done=solved]")).to_have_count(3)
    finally:
        room.close()
