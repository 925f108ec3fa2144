"""The board fits, and follows the theme."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.lab import eventually, showing

SPILLS = """root => [...root.querySelectorAll(".wu-seat, .wu-bar, .wu-caption")].flatMap(box => {
    const outer = box.getBoundingClientRect();
    return [...box.querySelectorAll("button, p, .wu-name, .wu-to-go, .wu-die")].filter(part => {
        const inner = part.getBoundingClientRect();
        return part.scrollWidth > part.clientWidth + 1 || inner.right > outer.right + 1
            || inner.left < outer.left - 1 || inner.bottom > outer.bottom + 1
            || inner.top < outer.top - 1
    }).map(part => part.outerHTML) })"""

BEYOND = """root => [...root.querySelectorAll("button, select, .wu-die")].filter(part => {
    const [inner, outer] = [part, root].map(each => each.getBoundingClientRect());
    return inner.width && (inner.left < outer.left || inner.right > outer.right)
}).map(part => part.outerHTML)"""
RESIZE = """async (root, width) => {
    root.style.width = `${width}px`;
    for (const _ of "1234") await new Promise(requestAnimationFrame) }"""
MOMENTS = [
    "pass",
    "board.play(Bids(blue=7, red=7, yellow='X', green=5, purple=5))",
    "board.play(Take(4))",
    "board.play(Move())",
    "board.play(Pass())",
]


def test_it_fits_and_frames_the_action(lab, still_page):
    still_page.set_viewport_size({"width": 1900, "height": 900})
    notebook = lab.open(still_page, showing("Board(Position.start(5, Rules.wurmeln()))"))
    board = notebook.board()
    for moment, width in itertools.product(MOMENTS, [480, 810, 1400]):
        if width == 480:
            notebook.python(run=moment)
            expect(board.root).to_have_attribute("data-at", notebook.python("board._state['at']"))
        board.root.evaluate(RESIZE, width)
        board.settle()
        box, table = board.root.bounding_box(), board.table.bounding_box()
        assert box["width"] == width
        assert box["height"] <= 560
        assert board.root.evaluate(SPILLS) == []
        pivoting = notebook.python("board.position.phase == 'pivot'")
        for point in [(32, 9), (26, 3), (32, -9)] if pivoting else board.worm("yellow"):
            x, y = board.pixel(*point)
            assert 0 < x - table["x"] < table["width"]
            assert 0 < y - table["y"] < table["height"]


def test_on_a_phone_no_control_is_out_of_reach(lab, still_page):
    notebook = lab.open(
        still_page, "from wormup_widget import *\nimport ipywidgets as w\nbox = w.Box()\nbox"
    )
    root = still_page.locator(".wormup")
    for made in ("Board(5)", "Arcade(rivals=4)", "Board(3, mode='annotate')", "tutorial().widget"):
        notebook.python(run="box.children = []")
        expect(root).to_have_count(0)
        notebook.python(run=f"box.children = [{made}]")
        root.evaluate(RESIZE, 265)
        assert root.evaluate(BEYOND) == [], made


@pytest.mark.usefixtures("still_page")
def test_the_ruler_is_in_pythons_units(lab, page):
    board = lab.open(page, showing("Board(2)")).board()
    tick = board.root.locator(".wu-tick", has_text="32").bounding_box()
    post = board.root.locator("[data-post=A] .wu-post-body").bounding_box()
    assert tick["x"] + tick["width"] / 2 == pytest.approx(post["x"] + post["width"] / 2, abs=1)


def test_it_follows_the_theme_and_worms_differ_by_symbol(lab, own_page):
    page = own_page
    notebook = lab.open(page, showing("Board(5)"))
    board = notebook.board()
    shapes = "all => new Set(all.map(path => path.getAttribute('d'))).size"
    assert board.root.locator(".wu-symbol").evaluate_all(shapes) == 5

    axis = """() => [...Object.values(wormupBokeh)[0].home.Bokeh.documents[0].all_models]
        .find(model => model.type === "LinearAxis").major_label_text_color"""
    expect(board.root.locator(".wu-top")).to_have_css("fill", "rgb(247, 239, 220)")
    eventually(lambda: page.evaluate(axis), "#5f6672")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(board.root.locator(".wu-top")).to_have_css("fill", "rgb(38, 46, 54)")
    eventually(lambda: page.evaluate(axis), "#a9afba")
