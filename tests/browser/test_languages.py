"""In a pseudo-language, no screen shows or speaks any English. And the rules sheet is one page."""

import re

import pytest
from playwright.sync_api import expect

import wormup_widget as wu
from tests import pseudo
from tests.browser import test_room_layout as rooms
from tests.browser.modes import MODES, open_mode
from tests.hosts.server.phones import join

LANGUAGES, CLASS = ("English", "Deutsch", "Español"), "Year 7, set B"
EVERY_WORD = """() => {
    const all = [...document.querySelectorAll("body *:not(script, style, noscript, math *)")];
    const named = ["aria-label", "aria-description", "title", "placeholder", "alt", "data-mark"];
    const own = each => [...each.childNodes].filter(n => n.nodeType === 3).map(n => n.data);
    const added = each => ["::before", "::after"].map(part => getComputedStyle(each, part).content);
    const words = all.filter(each => !each.closest(".wu-bokeh, [data-language][hidden], pre"))
        .flatMap(each => [...own(each), ...named.map(name => each.getAttribute(name)),
            ...added(each).filter(text => text.startsWith('"'))]);
    const copies = Object.values(window.wormupBokeh ?? {});
    const plots = copies.flatMap(copy => copy.home.Bokeh?.documents ?? []);
    for (const model of plots.flatMap(each => [...each.all_models])) {
        words.push(model.axis_label, model.label?.value, model.format?.replace("%d", ""));
        if (model.type === "Title") words.push(model.text);
        for (const tip of model.tooltips ?? []) words.push(tip.join(" ").replace(/@\\w+/g, ""));
    }
    return words.filter(each => typeof each === "string").join("\\n") }"""

# What the modes' own notes, titles, names and choices say. Earlier work quotes a note, cut short.
THEIRS = re.compile(
    r"Some|Som…|words|link|\band\b|Here|The game that[\w ]+|The Mighty Wrigglers?|Mudlarks?"
    r"|Glow-worms?|Compost Kings? of 7B|Slow and Steady|Because [\w ]+|Think first|Why|Reasons"
    r"|Blue \(random\) and Red \(random\)|Worm Up!|127\.0\.0\.1:\d+/\w+|https?"
    r"|ZeroDivisionError.*"
)


@pytest.fixture(scope="module")
def _disguised(tmp_path_factory):
    with pseudo.speaking_it(tmp_path_factory.mktemp("languages")):
        yield


def english_on(page, *allowed):
    return pseudo.english_in(THEIRS.sub("", page.evaluate(EVERY_WORD)), allowed)


@pytest.mark.usefixtures("_disguised")
@pytest.mark.parametrize("mode", MODES)
def test_a_mode_has_no_english(site, tab, mode):
    open_mode(site, tab, mode)
    assert english_on(tab) == []


def test_the_search_finds_english(site, tab, monkeypatch):
    monkeypatch.setattr("wormup_widget.text.languages._default", "en")
    open_mode(site, tab, "bidding")
    assert {"Study", "Segments", "board"} <= {*english_on(tab)}


@pytest.mark.usefixtures("_disguised")
@pytest.mark.parametrize("screen", rooms.SCREENS)
def test_a_rooms_screens_have_no_english(open_tab, screen):
    begin, buttons, shown = rooms.SCREENS[screen]
    with wu.Room(port=0) as room:
        teacher, student = open_tab(), open_tab(locale=pseudo.CODE)
        student.goto(room.url)
        student.get_by_role("textbox").fill("Ф")
        found = english_on(student, *LANGUAGES)
        student.get_by_role("textbox").press("Enter")
        begin(room, [join(room, name) for name in rooms.NAMES])
        teacher.goto(room.teacher_url)
        for button in buttons:
            ours, *typed = re.split(f"(Mudlark|{CLASS})", button)
            name = "".join([pseudo.disguised(ours), *typed])
            teacher.get_by_role("button", name=name, exact=True).click()
        expect(teacher.locator(shown).first).to_be_attached()
        found += english_on(teacher, room.url.split("/")[-1], CLASS)
        assert found + english_on(student, *LANGUAGES) == []


def test_a_students_language_outlasts_a_reload(open_tab):
    with wu.Room(port=0) as room:
        student = open_tab(locale=pseudo.CODE)
        student.goto(room.url)
        student.get_by_role("textbox").fill("Ф")
        student.get_by_role("textbox").press("Enter")
        room.teach()
        expect(student.locator(".wu-task")).to_be_visible()
        student.get_by_role("combobox").select_option("de")
        student.reload()
        expect(student.locator("html")).to_have_attribute("lang", "de")
        expect(student.locator(".wu-task")).to_contain_text("Wurm")


@pytest.mark.parametrize("language", ["en", "es", "de"])
def test_the_rules_sheet_prints_on_one_page(tab, tmp_path, language):
    wu.rules_sheet(sheet := tmp_path / "rules.html", language=language)
    tab.goto(sheet.as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) == 1
