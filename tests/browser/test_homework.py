"""Exported pages, opened from files with the network off."""

from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser import test_teaching as tutorial
from tests.browser.board_view import BoardView
from tests.browser.lab import eventually
from tests.homework.pages import export, write_own_lesson
from wormup_widget.app.game import prompts

# Rivals wait so that people can follow them, and the watchdog waits ten seconds. A test need not.
HURRY = f"""const [later, often] = [setTimeout, setInterval];
    const pauses = [{prompts.PAUSE}, {prompts.PAUSE_AFTER_REVEAL}];
    setTimeout = (then, wait) => later(then, pauses.includes(wait) ? 1 : wait);
    setInterval = (then, wait) => often(then, wait === 1000 ? 400 : wait)"""


class Device:
    """One browser profile with no network, whose tabs may be closed and opened."""

    def __init__(self, browser, folder, **options):
        self.context = browser.new_context(offline=True, reduced_motion="reduce", **options)
        self.context.add_init_script(HURRY)
        self.folder, self.faults = folder, []
        self.context.on("request", self._asked)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))

    def _asked(self, request):
        if not request.url.startswith(("blob:", "data:", self.url)):
            self.faults.append(request.url)

    def open(self, file):
        self.url, self.tab = file.as_uri(), self.context.new_page()
        self.tab.goto(self.url)
        expect(self.tab.locator(".wu-status progress")).to_have_count(0, timeout=60_000)

    def board(self, part=0):
        return BoardView(self.tab, self.tab.locator(f"[data-part='{part}'] .wormup").first).ready()

    def press(self, name, within="header"):
        self.tab.locator(within).get_by_role("button", name=name, exact=True).last.click()

    def give_name(self, name, button):
        self.tab.locator("dialog input").fill(name)
        self.press(button, "dialog")

    def download(self, act):
        with self.tab.expect_download() as caught:
            act()
        caught.value.save_as(path := self.folder / caught.value.suggested_filename)
        return path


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
    file = device.download(lambda: device.give_name(" Zoë  <b> ", "Hand in"))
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
    you = tutorial.Learner(device.board())
    you.press("ask", "Red")
    you.right("")
    you.press("bid", "Bid 4")
    you.press("move", "Move for me")
    expect(device.tab.get_by_role("alert")).to_contain_text("started again")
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
    expect(board.root.locator(".wu-share > button")).to_have_count(3)
    assert board.seat("red").locator("option").count() == 4  # a person, two simple bots and hers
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
    device.download(lambda: device.give_name("Otter", "Hand in"))
    assert wu.class_results(device.folder).rows[0]["solved"]


def test_a_page_that_was_cut_short_says_so(device, own_page, tmp_path):
    html = own_page.read_text("utf-8")
    device.tab, device.url = device.context.new_page(), tmp_path.as_uri()
    for place in ("<style>", "<article>", 'id="wu-worker"', 'data-file="library"'):
        (cut := tmp_path / "cut.html").write_text(html[: html.index(place) + 50], "utf-8")
        device.tab.goto(cut.as_uri())
        expect(device.tab.get_by_role("alert")).to_contain_text("This file is incomplete")
        expect(device.tab.locator(".wu-status progress")).to_be_hidden()
