"""A room's own screens pass the same sweep, and the same axe-core check, as a board's modes."""

import pytest
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.axe import axe_faults
from tests.browser.test_layout import SIDEWAYS, UPRIGHT, faults_at
from tests.hosts.server.phones import join
from tests.hosts.server.test_activities import to_win, try_to_win, who_moves

NAMES = ["The Mighty Wriggler", "Mudlark", "Compost King of 7B", "Slow and Steady", "Glow-worm"]
TEACHERS = [(600, 900), (850, 600), (1366, 660), (1920, 1080)]


def answered(room, phones):
    room.ask(wu.Position.custom(to_go={"blue": 5, "red": 6}), "blue")
    phones[0].bid(5)


def tried(room, phones):
    room.teach()
    phones[0].at("move").act("move")


def another_class(room, phones):
    room.new_class("Year 7, set B")


# Each is what the teacher does in Python, the buttons that she presses, and what then shows.
SCREENS = {
    "joining": (lambda *_: None, [], ".wu-arrivals li"),
    "choosing": (lambda *_: None, ["Class"], ".wu-choosing"),
    "the register": (lambda *_: None, ["Students"], ".wu-register"),
    "removing": (lambda *_: None, ["Students", "Remove Mudlark"], ".wu-register .wu-sure"),
    "the classes": (another_class, ["Classes: Year 7, set B"], ".wu-classes li"),
    "the results": (another_class, ["Results"], ".wu-plot canvas"),
    "the teams": (lambda room, _: room.present(wu.Board(4)), ["Teams", "Mudlark"], ".wu-tile"),
    "paced and paused": (tried, ["Pace", "Pause", "Hide names"], "[data-shut=true]"),
    "tables": (lambda room, _: room.play(seats=3), [], ".wu-tile"),
    "a table": (lambda room, _: room.play(seats=5), ["Show table 1"], ".wu-table"),
    "together": (lambda room, _: room.present(wu.Board(4)), [], ".wu-table"),
    "a question": (answered, [], ".wu-table"),
    "its answers": (answered, ["Show the answers"], ".wu-plot canvas"),
    "a lesson": (tried, [], "[data-done=solved]"),
}


@pytest.fixture
def room():
    with wu.Room(port=0) as opened:
        yield opened


def faults_on(page, sizes):
    faults = faults_at(page, sizes, (True, False))
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_attribute("data-theme", scheme)
        faults += axe_faults(page)
    return "\n".join(faults)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_teachers_screens(room, open_tab, screen):
    begin, buttons, shown = SCREENS[screen]
    begin(room, phones := [join(room, name) for name in NAMES])
    page = open_tab(bypass_csp=True)
    page.goto(room.teacher_url)
    for button in buttons:
        page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator(shown).first).to_be_attached()
    assert not faults_on(page, TEACHERS)
    for phone in phones:
        phone.close()


def test_the_offer_and_the_list_of_earlier_classes(open_tab):
    with wu.Room(port=0) as first:
        for name in NAMES:
            join(first, name).close()
    with wu.Room(port=0) as room:
        page = open_tab(bypass_csp=True)
        page.goto(room.teacher_url)
        expect(page.get_by_role("button", name="Carry on")).to_be_visible()
        assert not faults_on(page, TEACHERS)
        page.get_by_role("button", name="Classes").click()
        page.get_by_role("button", name="Earlier work").click()
        expect(page.get_by_role("listitem")).to_contain_text("Class 1")
        assert not faults_on(page, TEACHERS)
        page.get_by_role("button", name="Join").click()
        page.get_by_role("button", name="Carry on").click()
        expect(page.locator(".wu-arrivals li")).to_have_text(NAMES)


def test_whoever_is_stuck_is_in_sight_in_a_class_of_33(room, open_tab):
    phones = [join(room, f"Student {k}") for k in range(1, 34)]
    room.teach(wu.Lesson("Dashes", [to_win(), who_moves()]))
    for phone in phones[-2:] * 2:
        try_to_win(phone, 7)
        phone.act("retry")
    page = open_tab(width=1280, height=720)
    page.goto(room.teacher_url)
    for name in ("Student 32", "Student 33"):
        expect(page.get_by_role("rowheader", name=f"{name} 2 wrong")).to_be_in_viewport(ratio=1)


def test_a_students_screens(room, open_tab):
    page = open_tab(bypass_csp=True, has_touch=True)
    page.goto(room.url)
    page.get_by_role("textbox").fill(NAMES[0])
    assert not faults_on(page, UPRIGHT + SIDEWAYS)
    page.get_by_role("textbox").press("Enter")
    room.play(seats=5, seconds=600)
    expect(page.get_by_role("timer")).to_be_visible()
    assert not faults_on(page, UPRIGHT + SIDEWAYS)
