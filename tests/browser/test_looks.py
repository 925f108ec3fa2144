"""The board fits, and follows the theme."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.lab import showing
from tests.waiting import eventually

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


def test_it_fits_and_frames_the_action(site, tab):
    tab.set_viewport_size({"width": 1900, "height": 900})
    site.open(tab, showing("Board(Position.start(5, Rules.wurmeln()))"))
    board = site.board()
    for moment, width in itertools.product(MOMENTS, [480, 810, 1400]):
        if width == 480:
            site.python(run=moment)
            expect(board.root).to_have_attribute(
                "data-at", site.python("board._state.stamps.moment")
            )
        board.root.evaluate(RESIZE, width)
        board.settle()
        box, table = board.root.bounding_box(), board.table.bounding_box()
        assert box["width"] == width
        assert width == 480 or box["height"] <= 560  # an upright phone has its plot further down
        pivoting = site.python("board.position.phase == 'pivot'")
        worm = board.worm("yellow")
        assert len(worm) == 7
        for point in [(32, 9), (26, 3), (32, -9)] if pivoting else worm:
            x, y = board.pixel(*point)
            assert 0 < x - table["x"] < table["width"]
            assert 0 < y - table["y"] < table["height"]


def test_the_ruler_is_in_pythons_units(site, tab):
    board = site.open(tab, showing("Board(2)")).board()
    tick = board.root.locator(".wu-tick", has_text="32").bounding_box()
    post = board.root.locator("[data-post=A] .wu-post-body").bounding_box()
    assert tick["x"] + tick["width"] / 2 == pytest.approx(post["x"] + post["width"] / 2, abs=1)


def test_it_follows_the_theme_and_worms_differ_by_symbol(lab, page):
    notebook = lab.open(page, showing("Board(5)"))
    board = notebook.board()
    shapes = "all => new Set(all.map(path => path.getAttribute('d'))).size"
    assert board.root.locator(".wu-symbol").evaluate_all(shapes) == 5

    axis = """() => [...Object.values(wormupBokeh)[0].home.Bokeh.documents.at(-1).all_models]
        .find(model => model.type === "LinearAxis").major_label_text_color"""
    expect(board.root.locator(".wu-top")).to_have_css("fill", "rgb(247, 239, 220)")
    eventually(lambda: page.evaluate(axis), "#5f6672")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(board.root.locator(".wu-top")).to_have_css("fill", "rgb(38, 46, 54)")
    eventually(lambda: page.evaluate(axis), "#a9afba")
    notebook.command("apputils:change-theme", theme="JupyterLab Light")
    eventually(lambda: page.evaluate(axis), "#5f6672")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
