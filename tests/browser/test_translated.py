"""A page goes on working after the browser has translated it."""

from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.lab import showing

# As Chrome does, this puts a copy in the place of each text that it may translate.
TRANSLATE = """() => {
    for (const each of document.querySelectorAll("body *:not(script, style, noscript)")) {
        const marked = each.closest("[translate]");
        if (marked?.getAttribute("translate") === "no") continue;
        for (const text of [...each.childNodes].filter(n => n.nodeType === 3 && n.data.trim())) {
            const copy = document.createElement("font");
            copy.textContent = text.data.toUpperCase();
            text.replaceWith(copy);
        }
    }
    return [...document.querySelectorAll("font")].map(copy => copy.textContent) }"""


def test_a_board_plays_on_and_only_its_notes_are_translated(site, tab):
    notes = "board.annotate('First'); _ = board.node.play(Bids(blue=4)).annotate('Second')"
    board = site.open(tab, showing("Board(1)"), notes).board()
    assert tab.evaluate(TRANSLATE) == ["FIRST"]
    board.button("Bid 4").click()
    expect(board.prompt).to_have_text("Blue, lay 4 segments.")
    expect(board.root.locator(".wu-prose")).to_have_text("Second")


def test_a_rooms_pages_are_left_as_they_are(open_tab):
    with wu.Room(port=0) as room:
        page = open_tab()
        for url in (room.url, room.teacher_url):
            page.goto(url)
            expect(page.get_by_role("button").first).to_be_visible()
            assert page.evaluate(TRANSLATE) == []
