"""Exporting a page, for the tests and the benchmark."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat

from wormup_widget.hosts.page.export.cells import read_cells
from wormup_widget.hosts.page.export.contents import Contents
from wormup_widget.hosts.page.export.running import running

RUNTIME = Path(__file__).parents[3] / "js" / "node_modules" / "pyodide"

# What release 0.1.0's page of this lesson left in Chromium: Thủy has solved a task and played a
# round on the first board, and Wren has had one wrong try.
OLD_STORAGE = json.loads(Path(__file__).with_name("storage-0.1.0.json").read_bytes())

OWN_LESSON = [
    "md:# The last dash\n\nBid $n \\ge 5$, <b onclick='x()'>boldly</b>.\n\n![a dot](dot.svg)",
    """
import dataclasses, functools
import wormup_widget as wu
from helpers import has_won

@dataclasses.dataclass
class Always:
    face: int
    def __call__(self, position, me, rng):
        return self.face if self.face in position.legal_bids(me) else 4

@functools.cache
def first(position):
    return position.mover

def stuck(position):
    while position.bids.get("blue") == 4:
        pass
    return position.bids.get("blue") == 5

dash = wu.Position.custom(to_go={"blue": 5, "red": 6})
goals = [lambda p: p.winner == "red", lambda p, who="blue": has_won(p, who)]
lesson = wu.Lesson("Dashes", [
    wu.Task("Win, with $x^2$.", dash, rivals={"red": Always(7)}, goal=goals[1], name="Win",
            solution=wu.Round(blue=5), hints="Go first."),
    wu.Task("Look.", dash, ask="Who moves first?", answer=first, solution=wu.Bids(blue=7, red=4)),
    wu.Task("Bid 5.", wu.Position.start(2), rivals={"red": 6}, goal=stuck,
            solution=wu.Round(blue=5)),
], path="mine.json")
print(lesson.check())
lesson""",
    "md:## Play",
    "wu.Board(2, bots=Always(6), seed=1, path='game.wormup.json', plots=['race', 'bids'])",
    "wu.Board(4, bots=dict.fromkeys(['blue', 'red', 'yellow', 'green'], 'greedy'), seed=7)",
    "wu.explain('clash', note='**Mind** this.')",
    "wu.plots.equilibrium(3)",
]


def write_notebook(path, *cells):
    """A cell that begins with "md:" is Markdown."""
    made = [
        nbformat.v4.new_markdown_cell(cell[3:])
        if cell[:3] == "md:"
        else nbformat.v4.new_code_cell(cell)
        for cell in cells
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=made), path)
    return path


def contents_of(path, advice=False):
    cells = read_cells(path)
    with running(path, cells) as outputs:
        contents = Contents(path.parent, numpy=advice)
        for cell, shown in zip(cells, outputs, strict=True):
            contents.add(cell, shown)
    return contents


def write_own_lesson(folder):
    (folder / "helpers.py").write_text("def has_won(p, who):\n    return p.winner == who\n")
    (folder / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    )
    return write_notebook(folder / "dashes.ipynb", *OWN_LESSON)


def export(page, *arguments, **options):
    """Runs the command, and returns what it printed."""
    command = ["-m", "wormup_widget", "export", *arguments, "-o", page, "--runtime", RUNTIME]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
