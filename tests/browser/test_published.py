"""A page with no kernel, as nbconvert makes one. What it would fetch from a CDN is served here."""

import shutil
import subprocess
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path

import pytest
from ipywidgets.embed import dependency_state, embed_snippet
from jupyter_core.paths import jupyter_path
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.board_view import BoardView
from tests.browser.lab import Watched, write_notebook
from tests.browser.servers import PROGRAMS
from tests.browser.test_hosts import OTHERS
from tests.waiting import eventually

pytestmark = pytest.mark.needs_all

# Only its bundle is needed, and installing it would bring most of JupyterLab's source too.
HTML_MANAGER = "@jupyter-widgets/html-manager@1.0.15"
PLAYED = "board = wu.Board(2); display(board); board.play(wu.Round(blue=4, red=6))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder that holds the widgets' scripts, and its address."""
    folder = tmp_path_factory.mktemp("site")
    pack = [shutil.which("npm"), "pack", "--silent", "--prefer-offline", HTML_MANAGER]
    subprocess.run(pack, cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        (folder / "embed.js").write_bytes(package.extractfile("package/dist/embed-amd.js").read())
    shutil.copy(files("anywidget") / "nbextension" / "index.js", folder / "anywidget.js")
    in_voila = jupyter_path("voila", "templates", "base", "static", "require.min.js")
    shutil.copy(next(filter(lambda path: Path(path).exists(), in_voila)), folder / "require.js")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def visitor(browser):
    watched = Watched(browser, width=1366, height=2200)
    yield watched.page
    watched.context.close()
    watched.check()


def test_each_widget_shows_its_last_state_and_says_that_it_is_not_live(site, visitor):
    folder, url = site
    write_notebook(folder / "n.ipynb", "import wormup_widget as wu", PLAYED, *OTHERS)
    scripts = {"require_js_url": "require.js", "widget_renderer_url": "embed.js", "mathjax_url": ""}
    options = [f"--HTMLExporter.{option}={value}" for option, value in scripts.items()]
    nbconvert = [PROGRAMS / "jupyter-nbconvert", "--execute", "--to=html", *options, "n.ipynb"]
    subprocess.run(nbconvert, cwd=folder, check=True)
    assert (folder / "n.html").stat().st_size < 2_000_000  # BokehJS is there once

    visitor.goto(f"{url}/n.html")
    expect(visitor.locator(".wu-not-live")).to_contain_text(["This is not live."] * 4)
    board, lesson, card, plot = visitor.locator(".wormup").all()
    eventually(lambda: BoardView(visitor, board).ready().plotted()["red"], [33, 27])
    expect(plot.locator("canvas").first).to_be_attached()
    expect(board.get_by_role("button", name="Bid 4")).to_be_disabled()
    expect(lesson.get_by_role("button", name="Chapters")).to_be_disabled()

    visitor.clock.install()
    board.press("4")
    BoardView(visitor, lesson).click(32, 0)
    card.get_by_role("button", name="Step", exact=True).click()
    expect(card).to_contain_text("Blue and Red both bid 7")
    visitor.clock.run_for(1600)  # until an answer would be overdue
    expect(visitor.locator(".wu-kernel")).to_have_count(0)


# Colab's way: each output has a frame, which is kept as tall as what is in it.
FRAME = """<!doctype html><iframe src="output.html" style="width: 1000px; border: 0" onload="
    const inside = this.contentDocument.documentElement;
    new ResizeObserver(() => this.height = inside.offsetHeight).observe(inside)"></iframe>"""
# A board and its frame that went on resizing each other would do so at every other painting.
UNTIL_IT_FITS = """async frame => {
    for (let [was, calm, left] = [0, 0, 600]; calm < 10; left--) {
        if (!left) throw new Error("The frame never came to rest");
        await new Promise(requestAnimationFrame);
        [was, calm] = [frame.height, frame.height === was ? calm + 1 : 0];
    } }"""


def test_a_presenting_board_keeps_its_size_in_a_frame_that_fits_its_content(site, visitor):
    folder, url = site
    board = wu.Board(2, mode="present")
    state = dependency_state(board, drop_defaults=False)
    snippet = embed_snippet(board, state=state, embed_url="embed.js", requirejs=False, cors=False)
    board.close()
    head = '<!doctype html><meta charset="utf-8"><script src="require.js"></script>'
    (folder / "output.html").write_text(f'{head}<body style="margin: 0">{snippet}', "utf-8")
    (folder / "frame.html").write_text(FRAME, "utf-8")

    visitor.goto(f"{url}/frame.html")
    root = visitor.frame_locator("iframe").locator(".wormup")
    # This page was not made by running a notebook, so it carries no BokehJS.
    expect(root.locator(".wu-plot")).to_have_text("The plot could not load: it needs Python.")
    visitor.locator("iframe").evaluate(UNTIL_IT_FITS)
    box = root.bounding_box()
    assert (box["width"], box["height"]) == pytest.approx((1000, 1000 * 9 / 16), abs=5)
