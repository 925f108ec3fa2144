"""What export puts in a page, and what it refuses."""

import pickle
import re
import struct
import sys
from types import SimpleNamespace

import pytest

from tests.hosts.page.pages import RUNTIME, contents_of, write_notebook
from wormup_widget import cli
from wormup_widget.hosts.page.export.cells import read_cells
from wormup_widget.hosts.page.export.errors import ExportError
from wormup_widget.hosts.page.export.library import library_files, zipped
from wormup_widget.hosts.page.export.needs import Needs
from wormup_widget.hosts.page.export.page import export_page
from wormup_widget.hosts.page.export.pickling import pickled
from wormup_widget.hosts.page.export.running import running

START = "import wormup_widget as wu\nstart = wu.Position.start(2)"
TASK = """wu.Lesson('L', [
    wu.Task('Go.', start, rivals={{'red': 7}}, solution=wu.Round(blue=4), goal={})])"""
AFTER = "lambda p: p.round > 1 or p.winner and explain(p)"


@pytest.mark.parametrize(
    ("cell", "why"),
    [
        ("1 / 0", "failed. ZeroDivisionError"),
        ("input()", "failed. EOFError"),
        ("wu.Room()", "opens a room"),
        ("import ipywidgets; ipywidgets.IntSlider()", "needs Jupyter: IntSlider"),
        ("b = wu.Board(2); b.observe(print, 'index'); b", "with an observer"),
        ("md:![](https://example.org/a.png)", "picture https://example.org/a.png"),
        (TASK.format("lambda p: False"), "Task 1 (Go.): Its solution does not meet the goal"),
        (TASK.format("lambda p: p.round > 1 or p.winner and open('answers.txt')"), "calls open"),
        ("def explain(p): return wu.explain('bid')\n" + TASK.format(AFTER), "calls explain"),
        ("from wormup_widget import explain\n" + TASK.format(AFTER), "calls explain"),
        (
            "def explain(p):\n import wormup_widget as w\n w.Room()\n" + TASK.format(AFTER),
            "calls Room",
        ),
        (
            "from pathlib import Path\nexplain = lambda p: (Path() / 'a').read_text()\n"
            + TASK.format(AFTER),
            "calls read_text",
        ),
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


def test_a_page_does_not_carry_the_environment():
    files = library_files(SimpleNamespace(read=lambda wheel: zipped({})), numpy=False)
    assert "wormup_widget/bots/bot.py" in files
    assert [path for path in files if path.startswith("wormup_widget/env/")] == []


def test_a_board_that_seats_a_policy_is_refused(tmp_path):
    cell = "from wormup_widget.env import policy_bot\nwu.Board(2, bots=policy_bot(lambda seen: 0))"
    notebook = write_notebook(tmp_path / "n.ipynb", START, cell)
    with pytest.raises(SystemExit, match=r"(?s)^Cell 2 .*the page leaves out"):
        cli.main(["export", str(notebook), "-o", str(tmp_path / "n.html"), f"--runtime={RUNTIME}"])


def test_a_board_that_seats_a_submission_is_refused(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/otter.py").write_text("def bot(position, me, rng): return 7")
    cell = "wu.Board(2, bots=wu.load_bots('class')['otter'])"
    notebook = write_notebook(tmp_path / "n.ipynb", START, cell)
    with pytest.raises(SystemExit, match=r"(?s)^Cell 2 .*starts processes"):
        cli.main(["export", str(notebook), "-o", str(tmp_path / "n.html"), f"--runtime={RUNTIME}"])


@pytest.mark.parametrize(
    ("cell", "numpy"),
    [
        ("wu.Board(3, bots='random', plots=['bids', 'pivot'])", False),
        ("wu.solve(wu.Position.custom(to_go={'blue': 5, 'red': 6}))", False),
        ("import numpy\nwu.Arcade()", False),
        ("wu.Board(2, bots='sharp')", True),
        ("wu.Board(2, bots=wu.Bot('greedy', pivot='steady'))", True),
        ("wu.Board(2, course='garden', plots=['chances'])", True),
        (TASK.format("lambda p: wu.win_chances(p, 10) and p.round > 1 or p.winner"), True),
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


@pytest.mark.parametrize(
    ("helper", "goal"),
    [
        ("def explain(p): return p.round > 1", "explain"),
        ("def explain(p): return p.round > 1", "lambda p: explain(p)"),
        ("def review(p): return p.round > 1\ninput = review", "lambda p: input(p) and review(p)"),
        ("import mine", "lambda p: mine.explain(p)"),
        ("from mine import explain", "lambda p: explain(p)"),
        ("class Door:\n def open(self, p): return p.round > 1", "lambda p: Door().open(p)"),
    ],
)
def test_a_teachers_own_names_may_be_the_same_as_ours(tmp_path, monkeypatch, helper, goal):
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    (tmp_path / "mine.py").write_text(
        "def explain(p): return open(p)\nopen = lambda p: p.round > 1"
    )
    contents = contents_of(write_notebook(tmp_path / "n.ipynb", START, helper, TASK.format(goal)))
    assert ([part.kind for part in contents.parts], contents.parts.needs.numpy) == (
        ["lesson"],
        False,
    )


FUNCTIONS = """\
import functools
def counter(step):
    total = 0
    def count(more=lambda: 10):
        nonlocal total
        total += step + more()
        return total
    return count
@functools.cache
def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)
def text():
    return '''one
two'''
def fails():
    # on the second line of its body
    return 1 / 0
é = [lambda: "é", lambda: True, lambda: lambda: 3, (lambda: lambda: 4)(), lambda: (5 +
    1)]
made = [counter(1), lambda: factorial(4), text, *é[:2], lambda: é[2]()(), *é[3:]]
"""


def test_a_function_travels_without_the_rest_of_its_cell(tmp_path):
    path = write_notebook(tmp_path / "n.ipynb", FUNCTIONS + "secret = 'Otter'")
    with running(path, read_cells(path)):
        cell = sys.modules["__main__"]
        data = pickled((cell.made, cell.fails), Needs(tmp_path, numpy=False))
    made, fails = pickle.loads(data)
    assert [each() for each in made] == [11, 24, "one\ntwo", "é", True, 3, 4, 6]
    assert b"Otter" not in data
    with pytest.raises(ZeroDivisionError) as caught:
        fails()
    assert caught.tb.tb_next.tb_lineno == FUNCTIONS.splitlines().index("    return 1 / 0") + 1


def test_a_page_has_none_of_the_teachers_name_progress_or_paths(tmp_path):
    def parts(arguments, *more):
        cell = f"""lesson = wu.Lesson('L', [
            wu.Task('Go.', wu.Position.start(count), solution=wu.Round(blue=4),
                    rivals=dict(list(dict(red=7, yellow=6).items())[:count - 1]),
                    goal=lambda p: p.round > 1 or p.winner and lesson.title)
            for count in (2, 3)], {arguments})"""
        board = "board = wu.Board(2, seed=1, path='diary.wormup.json')"
        shown = "display(lesson, board)"
        contents = contents_of(
            write_notebook(tmp_path / "n.ipynb", START, cell, board, *more, shown)
        )
        return contents.html, b"".join(part.pickled for part in contents.parts)

    work = """lesson.progress.play(0, [wu.Move(towards=(31.0625, 3))], right=True)
lesson.progress.at = 1
lesson.progress.merge_with_file()"""
    html, data = parts("learner='Kingfisher', path='diary.json'", work)
    private = (
        b"Kingfisher",
        b"diary",
        tmp_path.name.encode(),
        b"31.0625",
        struct.pack(">d", 31.0625),
    )
    assert [each for each in private if each in data] == []
    assert html == parts("")[0]


def test_no_link_in_a_page_leads_nowhere(tmp_path):
    links = "[next](02-what-if.ipynb) [web](https://example.org)"
    cells = f"md:{links}", TASK.format(f"lambda p: p.round > 1, hints={links!r}")
    card = f"wu.explain('bid', note={links!r})"
    contents = contents_of(write_notebook(tmp_path / "n.ipynb", START, *cells, card))
    note = contents.parts[1].views["de"].card.note
    for html in (contents.html[0], contents.parts.notes[links], note):
        assert re.search('<p>next <a href="https://example.org"[^>]*>web</a></p>', html)
    assert list(contents.linking) == ["Cell 2"]


def test_a_part_keeps_the_language_that_it_was_given(tmp_path):
    cells = "wu.tutorial(short=True, language='de')", "wu.Board(2, language='es')", "wu.Board(2)"
    parts = contents_of(write_notebook(tmp_path / "n.ipynb", START, *cells)).parts
    assert ([part.language for part in parts], parts.shared_language()) == (
        ["de", "es", None],
        "de",
    )
