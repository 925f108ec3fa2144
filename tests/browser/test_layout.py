"""Nothing is clipped, overlapping or overflowing, in any mode, at any size, in German too."""

from pathlib import Path

import pytest

from tests.browser.modes import MODES, open_mode

FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
# The sweep measures boxes. Painting them, and Bokeh's drawing inside its own, would only take time.
WHOLE_PAGE = """main { max-width: none !important; margin: 0 !important; opacity: 0 }
    .wu-bokeh { display: none }"""
# Real screens, and each side of the widths at which the layout changes.
UPRIGHT = [(320, 568), (360, 640), (390, 750), (480, 800), (559, 900)]
SIDEWAYS = [(568, 320), (667, 375), (844, 390)]
LARGER = [(560, 900), (641, 700), (760, 1024), (850, 600), (1024, 768), (1366, 660), (1920, 1080)]


def faults_at(page, sizes, lengths=(False, True)):
    """Each of `lengths` is whether to make the words longer, as another language might."""
    page.evaluate(f"() => {{ {FAULTS} }}")
    faults = []
    for size in sizes:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        for longer in lengths:
            options = {"longer": longer, "thumb": size not in LARGER}
            found = page.evaluate("options => layoutFaults(options)", options)
            faults += [f"{size[0]}x{size[1]}{', longer' * longer}: {fault}" for fault in found]
    return faults


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("mode", MODES)
def test_a_mode_at_every_size(site, tab, mode, language, monkeypatch):
    monkeypatch.setattr("wormup_widget.text.languages._default", language)
    open_mode(site, tab, mode)
    tab.add_style_tag(content=WHOLE_PAGE)
    lengths = [False, True] if language == "en" else [False]
    faults = faults_at(tab, UPRIGHT + SIDEWAYS + LARGER, lengths)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".wu-hint { white-space: nowrap }", "overflows .wormup"),
        (".wu-study { width: 20px; min-width: 0 !important }", "small for a thumb"),
        (".wu-prompt { translate: 0 -120px }", "overlaps"),
        (".wu-name > span { display: block; width: 20px }", 'breaks "Yellow"'),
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
