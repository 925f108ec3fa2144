"""The exported game as an app, opened from a file with the network off."""

import json
import re

import pytest
from filelock import FileLock
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.axe import axe_faults
from tests.browser.board_view import BoardView
from tests.browser.device import Device
from tests.browser.test_layout import faults_at
from tests.browser.test_teaching import Learner
from tests.hosts.page.pages import export
from tests.waiting import until

pytestmark = pytest.mark.needs_all

PHONE = {"viewport": {"width": 360, "height": 600}, "has_touch": True, "is_mobile": True}
PHONES = [(360, 600), (600, 360)]
SIZES = [*PHONES, (390, 844), (844, 390), (768, 1024), (1366, 768)]
SCREENS = "learn", "play", "puzzles", "arcade", "rules"


@pytest.fixture(scope="module")
def game(tmp_path_factory, testrun_uid):
    """The first worker to need it exports it for all."""
    page = tmp_path_factory.getbasetemp().parent / f"game-{testrun_uid}.html"
    with FileLock(f"{page}.lock"):
        if not page.exists():
            export(page)
    return page


class App(Device):
    def enter(self, screen):
        self.tab.locator(f"[data-screen={screen}]").click()
        return BoardView(self.tab, self.tab.locator(".wu-frame > .wormup"))

    def misfits(self, sizes=PHONES):
        """The window is left at the first size."""
        return faults_at(self.tab, sizes[::-1], [False], whole=True)

    def stored(self, what):
        script = "Object.entries(localStorage)"
        return next((v for k, v in self.tab.evaluate(script) if k.endswith(what)), None)


@pytest.fixture
def open_app(browser, game, tmp_path):
    apps = []

    def opened(**options):
        apps.append(App(browser, tmp_path / "downloads", **options))
        apps[-1].open(game)
        return apps[-1]

    yield opened
    for app in apps:
        app.context.close()
        assert app.faults == []


@pytest.mark.parametrize(("locale", "theme"), [("en", "light"), ("de", "dark"), ("es", "light")])
def test_each_screen_is_whole_at_every_size_and_back_works(open_app, game, locale, theme):
    assert game.stat().st_size < 17e6
    app = open_app(locale=locale, color_scheme=theme, **PHONE)
    faults = {"menu": app.misfits(SIZES) + axe_faults(app.tab)}
    for screen in SCREENS:
        board = app.enter(screen)
        if screen != "rules":
            board.ready()
        faults[screen] = app.misfits(SIZES) + axe_faults(app.tab)
        if screen == "rules":
            app.tab.locator(".wu-rule-list li button").first.click()
            for rule in range(12):
                expect(app.tab).to_have_url(re.compile(f"#rules/{rule}$"))
                faults[f"rule {rule}"] = app.misfits()
                app.tab.locator(".wu-rule-bar .wu-steps button").last.click(force=True)
            app.tab.go_back()
            expect(app.tab.locator(".wu-rule-list")).to_be_visible()
        app.tab.go_back()
        expect(app.tab.locator(".wu-menu nav button")).to_have_count(5)
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_the_short_tutorial_fits_a_phone_leads_on_and_is_handed_in(open_app):
    app = open_app(**PHONE)
    expect(app.tab.get_by_role("button", name="Hand in")).to_have_count(0)
    you, faults = Learner(app.enter("learn").ready()), []
    app.tab.set_viewport_size({"width": 600, "height": 360})

    def check_verdict(words):
        expect(you.bar).to_have_attribute("data-tone", "right")
        faults.extend(f"{words}: {fault}" for fault in app.misfits(PHONES[::-1]))

    def right(words):
        check_verdict(words)
        you.right(words, "Next")

    you.click(32, 0)
    right("lifting its tail")
    you.click(25.9, 1)
    right("never touch")
    for face, words in (("7", "a bid"), ("5", "clash"), ("5", "low bids")):
        you.press("bid", "Hint")
        faults += app.misfits(PHONES[::-1])
        you.round(face)
        right(words)
    you.round("7")
    you.round("6")
    right("rests")
    you.round("x", take="7")
    right("joker")
    you.swing((32, -3), (38, 3))
    right("swing the line")
    while you.bar.get_attribute("data-tone") is None:
        offer = you.board.table.get_attribute("data-offer")
        if offer == "bid":
            with you.board.changing():
                you.board.root.locator(".wu-face[aria-disabled=false]").nth(-2).click()
        elif offer == "move":
            with you.board.changing():
                app.tab.keyboard.press("Enter")
    check_verdict("the game")
    you.board.button("Next").click()
    expect(you.board.root.locator(".wu-all-done")).to_be_visible()
    assert faults + app.misfits() == []
    expect(you.board.root.locator(".wu-done")).to_have_text("9 of 9 done")
    you.board.button("Go on to the full tutorial").click()
    expect(you.board.root.locator(".wu-task")).to_contain_text("Your die shows 5")

    you.board.button("Menu").click()
    app.press("More", "footer")
    app.tab.go_back()
    expect(app.tab.locator("dialog")).to_have_count(0)
    app.press("More", "footer")
    assert app.misfits() == []
    app.press("Hand in", "dialog")
    app.give_name("Otter", "Hand in")
    app.download(lambda: app.press("Yes, it is mine", "dialog"))
    expect(app.tab.locator(".wu-handed")).to_contain_text("9 of 34 done")
    rows = wu.class_results(app.folder, wu.tutorial(short=True)).rows
    assert [row["solved"] for row in rows] == [True] * 9


def test_a_win_offers_the_next_rival_and_a_loss_the_worst_moment(open_app, tmp_path):
    app = open_app(**PHONE)
    board = app.enter("play").ready()
    expect(board.button("Bid 4")).to_be_in_viewport(ratio=1)
    board.button("Menu").click()
    dash = wu.Board(wu.Position.custom(to_go={"blue": 4, "red": 5}, resting={"red": 4}))
    dash.bots = "sleepy"
    dash.study.resume_point = dash._model.resumer.here(presenting=False)
    dash.study.save(file := tmp_path / "dash.wormup.json")
    app.tab.locator("[type=file]").set_input_files(file)
    expect(board.seat("blue").locator(".wu-to-go b")).to_have_text("4")
    you = Learner(board)
    you.round("4")
    expect(board.button("Next: the hasty bot")).to_be_visible()
    assert app.misfits() == []
    board.button("Next: the hasty bot").click()
    expect(board.seat("red")).to_contain_text("hasty bot")
    you.press("bid", "Bid X")
    you.key("take", "4")
    you.turn("move")
    with board.changing():
        app.tab.keyboard.press("ArrowLeft")
    for _ in range(3):
        with board.changing():
            app.tab.keyboard.press("ArrowLeft")
    you.press("pivot", "Leave the line")
    expect(board.button("Try round 1 again")).to_be_visible(timeout=120_000)
    assert app.misfits() == []
    board.button("Review").click()
    expect(board.root.locator(".wu-highlight").first).to_be_attached(timeout=120_000)
    app.tab.close()

    app.open(type(file)(app.url.removeprefix("file://")))
    assert "hasty" in app.enter("play").ready().seat("red").locator("select").input_value()


def test_puzzles_go_on_past_those_that_were_shipped_and_on_another_day(open_app, game):
    app = open_app(**PHONE)
    you, seen = Learner(app.enter("puzzles").ready()), set()
    for _ in range(5):
        expect(you.board.table).not_to_have_attribute("data-offer", "wait", timeout=400_000)
        seen.add(json.dumps(you.board.worm("blue") + you.board.worm("red")))
        you.board.button("Hint").click()
        you.board.button("Show me").click()
        expect(you.bar).to_have_attribute("data-tone", "shown", timeout=60_000)
        expect(you.bar).to_contain_text("leaves a chance of")
        assert app.misfits() == []
        with you.board.changing():
            you.board.button("Skip this puzzle").click()
    assert len(seen) == 5
    until(lambda: json.loads(app.stored("/puzzles"))["met"] == 5)
    app.tab.close()

    app.open(game)
    app.enter("puzzles").ready()
    record = json.loads(app.stored("/puzzles"))
    assert (record["met"], record["solved"], bool(record["missed"])) == (5, 0, True)
