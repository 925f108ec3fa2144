"""Exported pages, opened from files with the network off."""

import json
import re
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser import test_teaching as tutorial
from tests.browser.device import Device
from tests.hosts.page.pages import OLD_STORAGE, export, write_own_lesson
from tests.waiting import eventually

# Each test starts a host of its own: Pyodide, a whole Python in the browser.
pytestmark = pytest.mark.needs_all

# The watchdog waits ten seconds. It is hurried only on cue, or it would end a Python that is slow.
WATCHDOG = """const often = setInterval;
    setInterval = (then, wait) => often(() => {
        for (let k = wait === 1000 && window.hurried ? 4 : 1; k--; ) then() }, wait)"""


@pytest.fixture
def device(browser, tmp_path):
    made = Device(browser, tmp_path / "downloads")
    yield made
    made.context.close()
    assert made.faults == []


def test_the_tutorial_is_finished_over_two_visits_and_handed_in(device, tmp_path):
    (script := tmp_path / "learn.py").write_text("import wormup_widget as wu\nwu.tutorial()\n")
    page = tmp_path / "learn.html"
    assert "NumPy" not in export(page, script)
    device.open(page)
    you = tutorial.Learner(device.board())
    tutorial.crawling(you)
    tutorial.bidding(you)
    device.tab.close()

    device.open(page)
    you = tutorial.Learner(device.board())
    expect(you.board.root.locator(".wu-done")).to_have_text("11 of 34 done")
    you.board.root.locator(".wu-task").click()
    for part in (
        tutorial.the_rest_of_the_rules,
        tutorial.a_real_game,
        tutorial.puzzles,
        tutorial.extras,
    ):
        part(you)
    expect(you.board.root.locator(".wu-all-done")).to_be_visible()
    device.press("Hand in")
    device.give_name(" Zoë  <b> ", "Hand in")
    file = device.download(lambda: device.press("Yes, it is mine", "dialog"))
    assert file.stat().st_size < 30_000

    results = wu.class_results(device.folder)
    assert results.unread == {}
    assert {(row["student"], row["solved"]) for row in results.rows} == {("Zoë <b>", True)}
    assert [row["id"] for row in results.rows] == [row["id"] for row in wu.tutorial().records]
    assert sum(row["tries"] for row in results.rows) == 34 + 6
    assert results.rows[5]["wrong_tries"] == [[wu.Bids(blue=7, red=7)]]


@pytest.fixture(scope="module")
def own_page(tmp_path_factory, testrun_uid):
    """The first worker to need it exports it for all."""
    page = tmp_path_factory.getbasetemp().parent / f"dashes-{testrun_uid}.html"
    with FileLock(f"{page}.lock"):
        if not page.exists():
            folder = tmp_path_factory.mktemp("teacher")
            notebook = write_own_lesson(folder)
            wu.Board(2, seed=1, path=folder / "game.wormup.json").close()
            before = {file: file.read_bytes() for file in folder.iterdir()}
            said = export(page, notebook)
            assert {file: file.read_bytes() for file in folder.iterdir()} == before
            assert "Cell 2 (import dataclasses, functools…) prints some plain text" in said
            assert "NumPy" not in said
    return page


def test_a_teachers_own_lesson_with_two_students_and_an_endless_loop(device, own_page):
    html = own_page.read_text("utf-8")
    assert "Mozilla Public License" in html
    assert "The answer to task" not in html
    device.context.add_init_script(WATCHDOG)
    device.open(own_page)
    older_tab = device.tab
    device.open(own_page)
    expect(device.tab).to_have_title("The last dash")
    assert (
        device.tab.locator(".wu-words math, .wu-words img, .wu-words b:not([onclick])").count() == 3
    )
    you = tutorial.Learner(device.board())
    expect(you.board.root.locator(".wu-task math")).to_be_visible()
    you.press("bid", "Bid 7")
    you.wrong("both bid 7")
    you.round("5")
    you.right("")
    device.tab.close()
    expect(older_tab.locator(".wu-done")).to_have_text("1 of 3 done")
    older_tab.close()

    device.open(own_page)
    device.press("Who are you?")
    device.give_name("Otter", "Start")
    device.changing_student(lambda: device.press("Yes, it is mine", "dialog"))
    you = tutorial.Learner(device.board())
    you.press("ask", "Red")
    you.right("")
    you.press("bid", "Bid 4")
    you.press("move", "Move for me")
    device.tab.evaluate("window.hurried = true")
    expect(device.tab.get_by_role("alert")).to_contain_text("started again")
    device.tab.evaluate("window.hurried = false")
    expect(device.tab.locator(".wu-status progress")).to_have_count(0, timeout=60_000)
    you = tutorial.Learner(device.board())
    you.press("bid", "Bid 5")
    you.press("move", "Move for me")
    expect(you.bar).to_have_attribute("data-tone", "right")
    device.download(lambda: device.press("Hand in"))

    device.press("Otter")
    device.give_name("Wren", "Start")
    expect(you.board.root.locator(".wu-task")).to_contain_text("Win, with")
    device.download(lambda: device.press("Hand in"))
    device.press("Wren")
    device.press("Otter", "dialog")
    expect(you.board.root.locator(".wu-task")).to_contain_text("Bid 5.")
    rows = wu.class_results(device.folder).rows
    assert [(row["student"], row["tries"]) for row in rows] == [
        *(("Otter", tries) for tries in (2, 1, 1)),
        *[("Wren", 0)] * 3,
    ]


def test_games_are_kept_saved_and_opened_and_end_as_in_python(device, own_page):
    device.open(own_page)
    board = device.board(1)
    with board.changing():
        board.button("Bid 4").click()
    board.button("Move for me").click()
    eventually(lambda: board.plotted()["red"], [33, 27])
    board.button("Study").click()
    expect(board.button("Advice")).to_be_hidden()
    board.button("Share").click()
    expect(board.root.locator(".wu-share strong")).to_have_text(
        ["Copy as Python", "Picture for print"]
    )
    expect(device.tab.get_by_role("button", name="Hand in", exact=True)).to_have_count(1)
    assert board.seat("red").locator("option").count() == 7  # a person, five simple bots and hers
    first = device.download(lambda: device.press("Save this game", "[data-part='1']"))
    assert [row["bid"] for row in wu.Study.load(first).rounds] == [4, 6]

    bots = device.board(2)
    bots.root.locator(".wu-controls .wu-main").click()
    expect(bots.button("Play again")).to_be_visible(timeout=60_000)
    ours = wu.Board(
        4, bots=dict.fromkeys(bots_of := ["blue", "red", "yellow", "green"], "greedy"), seed=7
    )
    ours.play()
    theirs = wu.Study.load(
        device.download(lambda: device.press("Save this game", "[data-part='2']"))
    )
    assert theirs.winner in bots_of
    assert (theirs.rounds, theirs.winner) == (ours.study.rounds, ours.study.winner)
    for player, worm in theirs.main_line()[-1].position.worms.items():
        assert [*map(pytest.approx, worm)] == list(ours.position.worms[player])
    device.tab.close()

    device.open(own_page)
    board, chooser = device.board(1), device.tab.locator("[data-part='1'] [type=file]")
    expect(board.seat("red").locator(".wu-to-go b")).to_have_text("27")
    chooser.set_input_files(Path(__file__))
    expect(device.tab.locator(".wu-files [role=alert]")).to_contain_text("not a saved game")
    wu.play_game(["greedy"] * 3, seed=1).save(other := device.folder / "three.wormup.json")
    chooser.set_input_files(other)
    expect(board.root.locator(".wu-seat")).to_have_count(3)
    expect(board.root.locator(".wu-plot canvas").first).to_be_attached()
    device.press("Go back to the game before", "[data-part='1']")
    expect(board.seat("red").locator(".wu-to-go b")).to_have_text("27")
    expect(device.tab.locator(".wu-card")).to_contain_text("Mind this.")
    expect(device.tab.locator(".wu-alone canvas").first).to_be_attached()


def test_each_student_gets_their_browsers_language_and_can_change_it(browser, own_page, tmp_path):
    device = Device(browser, tmp_path, locale="es-MX")
    device.open(own_page)
    you, card = tutorial.Learner(device.board()), device.tab.locator(".wu-card")
    expect(you.board.prompt).to_contain_text("Azul")
    places = device.tab.locator("header button, footer button, .wu-files, h1")
    translated = places.evaluate_all("all => all.filter(e => e.translate).map(e => e.tagName)")
    assert translated == ["H1"]
    expect(card).to_contain_text("Azul")
    you.board.root.locator(".wu-face").nth(1).click()
    you.turn("move")
    device.tab.locator("header select").first.select_option("de")
    expect(you.board.prompt).to_contain_text("Blau")
    expect(card).to_contain_text("Blau")
    you.turn("move")
    expect(you.board.root.locator(".wu-task")).to_contain_text("Win, with")
    device.context.close()
    assert device.faults == []


def test_a_german_lesson_is_german_in_an_english_browser(browser, tmp_path):
    lesson = "import wormup_widget as wu\nwu.tutorial(short=True, language='de')\n"
    (script := tmp_path / "de.py").write_text(lesson)
    export(page := tmp_path / "de.html", script)
    device = Device(browser, tmp_path / "downloads", locale="en-GB", timezone_id="Asia/Kolkata")
    device.open(page)
    you = tutorial.Learner(device.board())
    expect(you.board.prompt).to_contain_text("Blau")
    you.click(32, 0)
    device.press("Abgeben")
    device.give_name("Otter", "Abgeben")
    file = device.download(lambda: device.press("Ja, das ist meine", "dialog"))
    assert file.name == "Otter - Lerne Worm Up!.json"
    assert wu.class_results(device.folder).rows[0]["when"].endswith("+05:30")
    device.tab.locator("header select").select_option("es")
    expect(you.board.root.locator(".wu-task")).to_contain_text("gusano")
    device.context.close()
    assert device.faults == []


def test_a_page_works_and_says_so_when_storage_is_refused(device, own_page):
    refuse = "{get() { throw new DOMException('No', 'SecurityError') }}"
    device.context.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    device.open(own_page)
    expect(device.tab.get_by_role("alert")).to_contain_text("will not keep your work")
    device.press("Dismiss")
    you = tutorial.Learner(device.board())
    you.press("bid", "Bid 5")
    you.press("move", "Move for me")
    you.right("")
    device.press("Hand in")
    device.give_name("Otter", "Hand in")
    device.download(lambda: device.press("Yes, it is mine", "dialog"))
    assert wu.class_results(device.folder).rows[0]["solved"]


def tries_by_student(folder):
    results = wu.class_results(folder)
    assert results.unread == {}
    return sorted((row["student"][:4], row["tries"]) for row in results.rows if row["task"] == 1)


def test_what_the_first_release_stored_opens_and_each_name_has_its_own_work(device, own_page):
    seed = f"Object.assign(localStorage, {json.dumps(OLD_STORAGE)})"
    device.context.add_init_script(
        f"if (location.protocol === 'file:' && !localStorage.length) {seed}"
    )
    device.open(own_page)
    device.download(lambda: device.press("Hand in"))
    device.press("Wren")
    device.changing_student(lambda: device.press("Thủy", "dialog"))
    expect(device.board().root.locator(".wu-done")).to_have_text("1 of 3 done")
    expect(device.board(1).seat("red").locator(".wu-to-go b")).to_have_text("27")
    thuy = device.download(lambda: device.press("Hand in"))
    assert json.loads(thuy.read_bytes())["lessons"][0]["learner_id"] == "sd3doqaapo"

    device.press("Thủy")
    device.changing_student(lambda: device.give_name("Thúy", "Start"))
    expect(device.board(1).seat("red").locator(".wu-to-go b")).to_have_text("33")
    device.press("Thúy")
    device.give_name("Wren", "It is still me: only correct my name")
    device.press("Wren (2)")
    device.give_name("wren", "Start")
    expect(device.tab.locator("dialog .wu-button")).to_have_text(
        ["Yes, I am Wren", "Yes, I am Wren (2)", "No, I only have the same name"]
    )
    device.changing_student(lambda: device.press("No, I only have the same name", "dialog"))
    device.download(lambda: device.press("Hand in")).rename(device.folder / "third.json")
    assert tries_by_student(device.folder) == [("Thủy", 2), ("Wren", 1), ("wren", 0)]


def test_work_is_claimed_in_one_tab_and_is_not_the_other_tabs(device, own_page):
    device.open(own_page)
    second = device.tab
    device.open(own_page)
    you = tutorial.Learner(device.board())
    you.press("bid", "Bid 5")
    you.press("move", "Move for me")
    you.right("")
    board = device.board(1)
    with board.changing():
        board.button("Bid 4").click()
    board.button("Move for me").click()
    expect(board.seat("red").locator(".wu-to-go b")).to_have_text("27")
    first, device.tab = device.tab, second
    expect(second.locator(".wu-done")).to_have_text("1 of 3 done")

    def red_in_this_tab():
        device.tab.evaluate("dispatchEvent(new Event('focus'))")
        return device.tab.locator("[data-part='1'] [data-colour=red] .wu-to-go b").text_content()

    eventually(red_in_this_tab, "27")

    device.tab = first
    device.press("Who are you?")
    device.give_name("Wren", "Start")
    device.changing_student(lambda: device.press("No, it is somebody else's", "dialog"))
    device.download(lambda: device.press("Hand in"))
    device.press("Wren")
    device.changing_student(lambda: device.press("Somebody who gave no name", "dialog"))
    device.press("Who are you?")
    device.give_name("Otter", "Start")
    device.changing_student(lambda: device.press("Yes, it is mine", "dialog"))
    device.download(lambda: device.press("Hand in"))
    assert red_in_this_tab() == "27"

    device.tab = second
    expect(second.locator(".wu-task")).to_contain_text("Win, with")
    device.press("Hand in")
    device.download(lambda: device.give_name("Hare", "Hand in"))
    assert tries_by_student(device.folder) == [("Hare", 0), ("Otte", 1), ("Wren", 0)]


def test_a_hand_in_is_copied_from_a_frame_and_carried_on_elsewhere(device, own_page, tmp_path):
    """The frame allows nothing but scripts, so it has no downloads, forms or storage."""
    frame = f'<iframe sandbox="allow-scripts" src="{own_page.as_uri()}" width=1100 height=700>'
    (platform := tmp_path / "platform.html").write_text(frame)
    device.url, tab = "file:", device.context.new_page()
    tab.goto(platform.as_uri())
    device.tab = tab.frames[1]
    expect(device.tab.locator(".wu-status progress")).to_have_count(0, timeout=60_000)
    device.press("Dismiss")
    device.press("Bid 5", "[data-part='0']")
    device.press("Move for me", "[data-part='0']")
    expect(device.tab.locator(".wu-done")).to_have_text("1 of 3 done")
    device.press("Hand in")
    device.tab.locator("dialog input").fill("Zoë Ng")
    device.tab.locator("dialog input").press("Enter")
    device.press("Yes, it is mine", "dialog")
    expect(device.tab.locator(".wu-handed")).to_contain_text("1 of 3 done. Look for")
    device.press("No file? Copy it as text")
    device.press("Copy", "dialog")
    expect(device.tab.locator("dialog [role=status]")).to_have_text("Copied")
    tab.close()

    device.context.add_init_script(
        "if (navigator.storage) navigator.storage.persist = async () => (window.asked = true)"
    )
    device.open(own_page)
    device.press("Who are you?")
    device.changing_student(lambda: device.give_name("Zoë Ng", "Start"))
    you = tutorial.Learner(device.board())
    you.board.button("Skip to the next task").click()
    you.press("ask", "Red")
    you.right("")
    assert device.tab.evaluate("window.asked")
    device.press("Open my hand-in", "footer")
    device.tab.locator("dialog [type=file]").set_input_files(Path(__file__))
    expect(device.tab.locator("dialog [role=alert]")).to_have_text("That is not a hand-in.")
    device.tab.locator("dialog textarea").press("ControlOrMeta+v")
    pasted = device.tab.locator("dialog textarea").input_value()
    device.press("Carry on", "dialog")
    device.changing_student(lambda: device.press("Yes, I am Zoë Ng", "dialog"))
    expect(device.tab.locator(".wu-handed")).to_contain_text("2 of 3 done")
    device.download(lambda: device.press("Hand in"))
    (device.folder / "pasted.txt").write_text(pasted + "\r\n", "cp1252")
    results = wu.class_results(device.folder)
    assert results.unread["pasted.txt"].startswith("All its work on this lesson is in Zoë Ng")
    rows = [(row["student"], row["solved"], row["tries"]) for row in results.rows]
    assert rows == [("Zoë Ng", True, 1), ("Zoë Ng", True, 1), ("Zoë Ng", False, 0)]


def test_a_page_that_was_cut_short_says_so(device, own_page, tmp_path):
    html = own_page.read_text("utf-8")
    device.tab, device.url = device.context.new_page(), tmp_path.as_uri()
    for place in ("<style>", "<article>", 'id="wu-worker"', 'data-file="library"'):
        (cut := tmp_path / "cut.html").write_text(html[: html.index(place) + 50], "utf-8")
        device.tab.goto(cut.as_uri())
        expect(device.tab.get_by_role("alert")).to_contain_text("This file is incomplete")
        expect(device.tab.locator(".wu-status progress")).to_be_hidden()


SOLVING = """import wormup_widget as wu
def simulating(position, me, rng):
    return max(
        position.legal_bids(me),
        key=lambda face: wu.win_chances(position, 20, 1, given={me: face})[me].chance,
    )
start = wu.Position.start(3, wu.Rules.wurmeln(), course="hedges")
wu.Board(start, bots={"red": "steady", "yellow": simulating}, seed=1)
"""


def test_a_page_solves_and_simulates_with_other_rules_on_a_course(device, tmp_path):
    (script := tmp_path / "course.py").write_text(SOLVING)
    page = tmp_path / "course.html"
    assert "NumPy" in export(page, script)
    device.open(page)
    board = device.board()
    board.button("Study").click()
    board.button("Advice").click()
    best = board.root.locator("button.wu-odds").first
    expect(best).to_contain_text("Bid", timeout=120_000)
    start = wu.Position.start(3, wu.Rules.wurmeln(), course="hedges")
    listed = wu.advice(start, "blue")
    expect(best).to_contain_text(f"{listed[listed.best].chance:.0%}")
    best.click()
    dice = board.root.locator(".wu-reveal")
    expect(dice).to_have_accessible_name(re.compile("(?=.*Red)(?=.*Yellow)"), timeout=120_000)
    expect(board.refusal).to_have_count(0)


def test_a_lesson_alone_on_a_page_has_its_bids_on_a_phones_first_screen(browser, tmp_path):
    (script := tmp_path / "p.py").write_text("import wormup_widget as wu\nwu.puzzles(1, 1, 4007)\n")
    said = export(page := tmp_path / "p.html", script)
    assert "prints some" not in said
    device = Device(browser, tmp_path, viewport={"width": 360, "height": 600}, has_touch=True)
    device.open(page)
    for width, height in ((360, 600), (640, 360)):
        device.tab.set_viewport_size({"width": width, "height": height})
        expect(device.tab.locator(".wu-face").last).to_be_in_viewport(ratio=0.9)
    device.context.close()
