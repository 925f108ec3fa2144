"""What export puts in a page, and what it refuses."""

import json
import pickle
import re
from base64 import b64encode

import pytest

from tests.homework.pages import RUNTIME, write_notebook
from wormup_widget import cli
from wormup_widget.export import runtime
from wormup_widget.export.cells import read_cells
from wormup_widget.export.contents import Contents
from wormup_widget.export.errors import ExportError
from wormup_widget.export.page import export_page
from wormup_widget.export.running import running
from wormup_widget.hosts.browser.page import Page

START = "import wormup_widget as wu\nstart = wu.Position.start(2)"
TASK = """wu.Lesson('L', [
    wu.Task('Go.', start, rivals={{'red': 7}}, solution=wu.Round(blue=4), goal={})])"""


def contents_of(path, advice=False):
    cells = read_cells(path)
    with running(path, cells) as outputs:
        contents = Contents(path.parent, numpy=advice)
        for cell, shown in zip(cells, outputs, strict=True):
            contents.add(cell, shown)
    return contents


@pytest.mark.parametrize(
    ("cell", "why"),
    [
        ("1 / 0", "failed. ZeroDivisionError"),
        ("input()", "failed. EOFError"),
        ("wu.Room()", "opens a room"),
        ("import ipywidgets; ipywidgets.IntSlider()", "needs Jupyter: IntSlider"),
        ("b = wu.Board(2); b.observe(print, 'index'); b", "with an observer"),
        ("wu.Board(2, bots='steady')", '"steady" bot'),
        ("wu.Board(2, bots=wu.Bot('greedy', move='steady'))", '"steady" bot'),
        ("wu.Board(2, course='garden', plots=['chances'])", "needs Numba"),
        ("md:![](https://example.org/a.png)", "picture https://example.org/a.png"),
        (TASK.format("lambda p: False"), "Task 1 (Go.): Its solution does not meet the goal"),
        (
            TASK.format("lambda p: p.round > 1 or p.winner and wu.win_chances(p)"),
            "calls win_chances",
        ),
        (TASK.format("lambda p: p.round > 1 or p.winner and open('answers.txt')"), "calls open"),
        ("import psutil\n" + TASK.format("lambda p: p.round > 1 and psutil"), "uses psutil"),
        ("b = wu.Board(2)\n" + TASK.format("lambda p: p.round > 1 and b"), "uses a widget"),
        (TASK.format("eval('lambda p: p.round > 1')"), "source cannot be found"),
        (
            TASK.format("lambda p: p.round > 1 and __import__('psutil')"),
            "The page does not have psutil",
        ),
    ],
)
def test_what_a_page_cannot_have_is_refused_by_its_cell(tmp_path, cell, why):
    notebook = write_notebook(tmp_path / "n.ipynb", START, cell)
    with pytest.raises(
        SystemExit, match=f"(?s)^Cell 2 .*{re.escape(why)}.*No page has been written"
    ):
        cli.main(["export", str(notebook), "-o", str(tmp_path / "n.html"), f"--runtime={RUNTIME}"])
    assert list(tmp_path.iterdir()) == [notebook]


@pytest.mark.parametrize(
    ("cell", "numpy"),
    [
        ("wu.Board(3, bots='random', plots=['bids', 'pivot'])", False),
        ("wu.solve(wu.Position.custom(to_go={'blue': 5, 'red': 6}))", False),
        ("import numpy\nwu.Arcade()", False),
        ("wu.Board(2, bots='sharp')", True),
        ("wu.Board(2, plots=['equilibrium'])", True),
        ("import numpy\nwu.Board(2, bots=lambda p, me, rng: int(numpy.max([4])))", True),
        (TASK.format("lambda p: p.round > 1 or p.winner and wu.solve(p)"), True),
    ],
)
def test_numpy_goes_in_only_when_it_is_needed(tmp_path, cell, numpy):
    contents = contents_of(write_notebook(tmp_path / "n.ipynb", START, cell))
    assert (len(contents.parts), contents.parts.needs.numpy) == (1, numpy)


def test_a_script_gives_its_words_and_parts_in_order(tmp_path):
    script = '"""# Título"""\nimport wormup_widget as wu\n# %% [markdown]\n# *Two*\n\n# %%\n'
    script += "board = wu.Board(2)\nboard\nimport ipywidgets\n"
    script += "ipywidgets.HBox([board, wu.explain('bid')])\n"
    script += "from bokeh.plotting import figure, show\nf = figure(); f.line([1], [1]); show(f)\n"
    (path := tmp_path / "s.py").write_bytes(script.replace("\n", "\r\n").encode("utf-8-sig"))
    contents = contents_of(path)
    found = re.findall(r'<h1>(\w+)|<em>(\w+)|data-part="(\d)', "".join(contents.html))
    assert list(map("".join, found)) == ["Título", "Two", "0", "0", "1", "2"]
    assert [part.kind for part in contents.parts] == ["board", "fixed", "fixed"]
    assert list(tmp_path.iterdir()) == [path]


def test_a_page_of_cards_needs_no_python_and_an_edited_page_is_kept(tmp_path):
    hidden = write_notebook(tmp_path / "n.ipynb", START, "wu.explain('bid', note='</script>')")
    export_page(hidden, page := tmp_path / "n.html", tell=lambda _: None)
    assert page.stat().st_size < 500_000
    page.write_text("my own")
    with pytest.warns(UserWarning, match="n-backup.html"):
        export_page(hidden, page, tell=lambda _: None)
    with pytest.raises(ExportError, match=r"must end in \.html"):
        export_page(hidden, hidden)


def test_the_runtime_is_fetched_once_and_checked(tmp_path, monkeypatch):
    fetches, files = [], {name: (RUNTIME / name).read_bytes() for name in runtime.PYODIDE_HASHES}
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(runtime, "_pyodide", lambda _: files)
    for name in files:
        assert runtime.Runtime(None, fetches.append).read(name) == files[name]
    assert len(fetches) == 1
    (tmp_path / "cache" / "pyodide.mjs").write_text("spoilt")
    with pytest.raises(ExportError, match="its hash does not match"):
        runtime.Runtime(tmp_path / "cache", print).read("pyodide.mjs")
    files["pyodide.mjs"] = b"forged"
    with pytest.raises(ExportError, match="that was fetched is damaged"):
        runtime.Runtime(None, fetches.append).read("pyodide.mjs")


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """The whole game's page with advice, whose Python is this one."""

    whole = next(each for each in cli.shipped_notebooks() if each.name == cli.WHOLE_GAME)
    contents = contents_of(whole, advice=True)
    assert [part.kind for part in contents.parts][:5] == [
        "lesson",
        "board",
        "lesson",
        "board",
        "fixed",
    ]
    files = {k: part.pickled for k, part in enumerate(contents.parts)}
    for name, data in (
        files | {"figures": pickle.dumps(contents.parts.figures()), "notes": pickle.dumps({})}
    ).items():
        (tmp_path / f"{name}.pickle").write_bytes(data)
    page = Page(str(tmp_path))
    monkeypatch.setattr("wormup_widget.hosts.browser.page.SETTLE", 0)

    def ask(kind, **fields):
        return json.loads(page.answer(json.dumps({"kind": kind, **fields})))

    ask.page = page
    return ask


def test_a_pages_python_advises_between_clicks_and_keeps_what_it_cannot_read(ask):
    opening = {"part": 1, "key": "k", "file": "", "paused": False}
    kept, opened = ask("open", saved=b64encode(b'{"cut').decode(), **opening)
    assert (kept["store"], "starts afresh" in opened["fault"]) == (["k damaged", '{"cut'], True)
    assert opened["view"]["settings"]["bots"] == [
        "greedy",
        "random",
        "equilibrium",
        "sharp",
        "expert",
    ]
    ask("intent", part=1, id="1", intent={"type": "panel", "open": True})
    ask("intent", part=1, id="2", intent={"type": "mode", "mode": "play", "advice": True})
    frames = []
    while ask.page.next_pause() is not None:
        frames += ask("idle", leaving=True)
    assert len(frames[-1]["view"]["advice"]["tab"]["choices"]) == 5
