"""Pictures, Python, notebooks and handouts. Users' text stays text in all of them."""

import io
import math
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from PIL import Image

import wormup_widget as wu
from tests.studies import HOSTILE, sample
from wormup_widget import cli
from wormup_widget.views.documents.as_python import moment_as_python
from wormup_widget.views.documents.downloads import build_download
from wormup_widget.views.documents.markdown import note_html
from wormup_widget.views.table.palette import TABLE
from wormup_widget.views.table.scene import build_scene


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    "note",
    [HOSTILE, "![x](https://example.com/x.png)", "$$\\style{color:red}{x}$$", "<JaVaScRiPt:1>"],
)
def test_a_note_can_run_nothing_and_fetch_nothing(note):
    for tag, attributes in tags(note_html(note)):
        assert tag not in ("script", "img", "iframe", "style")
        assert not any(key.startswith("on") or key in ("style", "src") for key in attributes)
        assert attributes.get("href", "https:").startswith("https:")


@pytest.mark.parametrize(
    ("note", "html"),
    [("$\\frac{1}{2}$", "<mfrac>"), ("$5 and $6", "$5 and $6"), ("$x^$", "<code>x^</code>")],
)
def test_maths(note, html):
    assert html in note_html(note)


def test_pictures_save_with_no_browser(tmp_path):
    root = sample(HOSTILE + "\x00").root
    root.to_svg(tmp_path / "p.svg")
    words = [element.text for element in ElementTree.parse(tmp_path / "p.svg").iter()]
    assert HOSTILE + " " in words
    root.position.to_png(tmp_path / "p.png", width=800)
    colours = {colour[:3] for _, colour in Image.open(tmp_path / "p.png").getcolors(100_000)}
    assert {(0x2B, 0x72, 0xDC), (0xF7, 0xEF, 0xDC)} <= colours


def test_a_png_has_its_words():
    root = wu.Study(wu.Position.start(1)).root
    pictures = {root.annotate(marks=[wu.Label((9, 0), text)]).to_png() for text in ("a", "b")}
    assert len(pictures) == 2


def test_a_board_leaves_a_picture():
    data, _ = wu.Board(2)._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert Image.open(io.BytesIO(data["image/png"])).width == 800


def test_the_still_picture_and_the_live_one_share_their_colours():
    light = Path("js/src/styles/base/theme.css").read_text("utf-8").partition("}")[0]
    assert TABLE.items() <= dict(re.findall(r"--wu-([\w-]+): (#\w+);", light)).items()


def test_python_rebuilds_any_moment():
    for node in sample(HOSTILE).root.walk():
        exec(moment_as_python(node), made := {})
        rebuilt = made["node"]
        assert (rebuilt.position, rebuilt.note, rebuilt.marks) == (
            node.position,
            node.note,
            node.marks,
        )


def run(path):
    notebook, made = nbformat.read(path, 4), {}
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, made)
    return notebook, made


def test_a_notebook_rebuilds_the_study_with_a_section_for_each_note(tmp_path):
    sample(HOSTILE).to_notebook(tmp_path / "n.ipynb")
    notebook, made = run(tmp_path / "n.ipynb")
    assert made["study"] == sample(HOSTILE)
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    assert [text[:12] for text in prose[1:]] == ["## The start", "## Round 1\n\n", "## Round 1 o"]
    note = notebook.cells[-3].outputs
    assert [list(output.data) for output in note] == [["image/png"], ["text/html"]]
    assert "<strong>5</strong> was free" in note[1].data["text/html"]
    assert {tag for text in prose for tag, _ in tags(text)} == {"span"}


def test_the_shipped_what_if_notebook_says_what_happens_and_is_harmless_twice(
    tmp_path, monkeypatch
):
    shipped = cli.shipped_notebooks()[1]
    monkeypatch.chdir(tmp_path)
    (_, first), (_, second) = run(shipped), run(shipped)
    assert second["study"] == first["study"]
    assert (second["best"].position.winner, second["best"].position.round) == (None, 2)


def test_a_plot_that_is_not_one_is_refused():
    with pytest.raises(
        ValueError, match=r"'rase' is not a plot\. Give 'race', .*, a Bokeh figure, or a"
    ):
        wu.Board(2, plots=["rase"])


@pytest.mark.parametrize("what", ["py", "wormup.json", "ipynb", "html"])
def test_the_note_on_the_start_is_in_every_export(what):
    root = wu.Study(wu.Position.start(2)).root.annotate("Before anything")
    root.play(wu.Round(blue=4, red=5)).annotate("Later")
    assert b"Before anything" in build_download(what, root, [])[1]


def test_a_handout_says_what_was_bid_and_where_a_what_if_began():
    board = wu.Board(2)
    board.play(wu.Round(blue=7, red=7), wu.Round(blue=5, red=4))
    board.what_if(round=1, red=6).annotate("Better").rename("No clash")
    board.study.main_line()[1].annotate("A clash")
    page = build_download("html", board.node, [])[1].decode()
    assert "<h2>Round 2 of the what-if “No clash”</h2>" in page
    assert "If Red bids 6, in round 1. The bids: Blue 5, Red 4. Blue crawls 5 segments." in page
    assert "The bids: Blue 7, Red 7. Blue and Red both bid 7, so neither moves.</p>" in page


def test_a_label_on_a_head_keeps_off_the_other_worms():
    start = wu.Position.start(4)
    marks = [wu.Label(player, "stuck!") for player in start.players]
    for player, mark in zip(start.players, build_scene(start, marks).marks, strict=True):
        heads = {p: math.dist(mark.points[0], start.worms[p][0]) for p in start.players}
        assert min(heads, key=heads.get) == player


def test_an_exported_notebook_keeps_maths_as_typed_until_it_is_run():
    root = wu.Study(wu.Position.start(2)).root.annotate(r"$\frac15$")
    *_, note = nbformat.reads(build_download("ipynb", root, [])[1].decode(), 4).cells[-1].outputs
    assert r"<code>\frac15</code>" in note.data["text/html"]
