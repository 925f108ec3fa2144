"""Nothing is clipped, overlapping or overflowing, in any mode, at any size, in German too.

Nor does axe-core find anything serious, in either theme.
"""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.axe import axe_faults
from tests.browser.modes import BOARDS, MODES, THEME, open_mode

FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
# The sweep measures boxes. Painting them, and Bokeh's drawing inside its own, would only take time.
WHOLE_PAGE = """main { max-width: none !important; margin: 0 !important; opacity: 0 }
    .wu-bokeh { display: none }"""

# The ends, and the last pixel on each side of the breakpoints in js/src/board/arrangement.ts.
UPRIGHT = [(320, 568), (559, 900)]
SIDEWAYS = [(568, 320), (844, 459)]
LARGER = [(560, 900), (640, 460), (641, 700), (1920, 1080)]
# These breakpoints change nothing unless there is a side panel, or the board is presenting.
WITH_A_PANEL = [(749, 900), (750, 900), (931, 600)]
PRESENTING = [(759, 1024), (760, 1024)]


def faults_at(page, sizes, lengths=(False, True), whole=False):
    """Each of `lengths` is whether to make the words longer, as another language might."""
    page.evaluate(f"() => {{ {FAULTS} }}")
    faults = []
    for size in sizes:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        for longer in lengths:
            options = {"longer": longer, "thumb": size[0] < 560 or size[1] < 460, "whole": whole}
            found = page.evaluate("options => layoutFaults(options)", options)
            faults += [f"{size[0]}x{size[1]}{', longer' * longer}: {fault}" for fault in found]
    return faults


def sweep(page, lengths):
    sizes = UPRIGHT + SIDEWAYS + LARGER
    if page.locator(".wu-side").count():
        sizes += WITH_A_PANEL
    if page.locator(".wu-projector").count():
        sizes += PRESENTING
    page.add_style_tag(content=WHOLE_PAGE)
    return "\n".join(faults_at(page, sizes, lengths))


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_in_each_theme_and_at_every_size(site, tab, mode):
    board = open_mode(site, tab, mode)
    for light, paper in (("false", "rgb(33, 33, 33)"), ("true", "rgb(255, 255, 255)")):
        tab.evaluate(THEME, light)
        expect(board.root).to_have_css("background-color", paper)
        assert axe_faults(tab) == [], light
    assert not (faults := sweep(tab, [False, True])), faults


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_in_german_at_every_size(site, tab, mode, monkeypatch):
    monkeypatch.setattr("wormup_widget.text.languages._default", "de")
    open_mode(site, tab, mode)
    assert not (faults := sweep(tab, [False])), faults


@pytest.mark.parametrize("language", ["en", "es", "de"])
def test_the_short_tutorial_fills_the_smallest_phone_with_no_scrolling(
    site, tab, language, monkeypatch
):
    monkeypatch.setattr("wormup_widget.text.languages._default", language)
    board = site.open(tab, f"{BOARDS}\nlesson = tutorial(short=True).widget\nlesson").board()
    board.fill_the_screen()
    watch = (
        "while shown(lesson, 'state')['prompt']['kind'] == 'bot': told(lesson, dict(type='bot'))"
    )
    faults = []
    for number in range(9):
        hints = len(wu.tutorial(short=True).tasks[number].hints)
        stages = {"task": [{"type": "task", "number": number}], "hint": [{"type": "hint"}]}
        for stage, intents in (stages | {"verdict": [{"type": "hint"}] * hints}).items():
            with site.apps[0].one_call:  # the page asks for the rivals' moves too
                exec(f"told(lesson, *{intents})\n{watch}", site.names)
            at = site.python("shown(lesson, 'state')['stamps']['moment']")
            expect(board.root).to_have_attribute("data-at", at)
            found = faults_at(tab, [(360, 600), (600, 360)], [False], whole=True)
            faults += [f"{stage} {number + 1}, {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_the_sweep_sees_a_first_action_that_is_off_the_screen(site, tab):
    open_mode(site, tab, "bidding")
    tab.add_style_tag(content="main { padding-top: 300px !important }")
    assert '"Bid 4" is off the screen' in " ".join(faults_at(tab, UPRIGHT[:1], [False], whole=True))


def test_axe_sees_a_fault(site, tab):
    open_mode(site, tab, "bidding")
    tab.add_style_tag(content=".wu-title { color: #bbb !important }")
    assert "contrast" in " ".join(axe_faults(tab))


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".wu-hint { white-space: nowrap }", "overflows .wormup"),
        (".wu-study { width: 20px; min-width: 0 !important }", "small for a thumb"),
        (".wu-prompt { translate: 0 -120px }", "overlaps"),
        (".wu-name > span { display: block; width: 20px }", 'breaks "Yellow"'),
        (".wu-controls { width: 200px }", "not in one row"),
        (".wu-plot { width: 54px }", "too small to read"),
    ],
)
def test_the_sweep_sees_each_kind_of_fault(site, tab, style, fault):
    open_mode(site, tab, "bidding")
    tab.add_style_tag(content=style)
    assert fault in " ".join(faults_at(tab, UPRIGHT[:1], [False]))


def test_the_sweep_sees_a_button_that_stands_twice(site, tab):
    undo = open_mode(site, tab, "bidding").button("Undo")
    undo.evaluate("button => button.after(button.cloneNode(true))")
    assert '"Undo" stands twice' in " ".join(faults_at(tab, LARGER[-1:], [False]))
