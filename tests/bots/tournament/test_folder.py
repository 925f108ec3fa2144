"""Which files in a folder are entries, and under what names."""

import re
import sys
from pathlib import Path
from types import ModuleType

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import wormup_widget as wu
from wormup_widget.bots.tournament.submissions.folder import Folder
from wormup_widget.bots.tournament.submissions.notebook import NotebookRun


def bidding(face, name="bot"):
    return f"def {name}(position, me, rng): return {face}\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def notebook(*cells):
    return nbformat.writes(new_notebook(cells=list(map(new_code_cell, cells))))


TRIAL = "import wormup_widget as wu\ngame = wu.play_game(['greedy', 'random'], seed=1)"
FILES = {
    "wren.py.txt": bidding(4),
    "hare.zip": "",
    "report.pdf": "",
    "helpers.py": bidding(4, "lowest"),
    "sums.py": "def clamp(x, low, high): return max(low, min(x, high))",
    "terse.py": "def mine(p, colour, r): return r.choice(p.legal_bids(colour))",
    "env/pyvenv.cfg": "",
    "env/bin/tool.py": bidding(4),
    "Mole/mine.py": "from pathlib import Path\nFACE = Path('face.csv').read_text()\n"
    + bidding("FACE"),
    "Mole/face.csv": "6",
    "Mole/ideas.py": bidding(4, "first_try"),
    "Otter/Homework/Version 2/bot.py": bidding(4),
    "Otter/Homework/Version 10/bot.py": bidding(7),
    "Stoat/Homework/Version 1/bot.py": bidding(4),
    "Stoat/Homework/Version 2/bot.py": "(",
    "tuned.ipynb": notebook("FACE = 4", f"{TRIAL}\nFACE = game.rounds[0]['bid']", bidding("FACE")),
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("class"), FILES)
    return wu.load_bots(folder)


def test_every_file_is_loaded_or_listed(loaded):
    assert set(loaded) == {"Mole/mine", "Otter", "terse"}
    assert set(loaded.errors) == {
        *("wren.py.txt", "hare.zip", "report.pdf"),
        *("helpers", "sums", "Mole/ideas", "Stoat", "tuned"),
    }
    assert "Rename it to wren.py." in loaded.errors["wren.py.txt"]
    assert "Unzip it" in loaded.errors["hare.zip"]
    assert loaded.skipped == {
        "env": "It holds installed packages.",
        "Mole/face.csv": "Another file uses it.",
        "Otter/Homework/Version 2": "Version 10 is later.",
        "Stoat/Homework/Version 1": "Version 2 is later.",
    }
    assert "See .skipped for 4 more" in repr(loaded)


def test_a_helpers_functions_are_not_entered(loaded):
    assert "add the line `bot = lowest`" in loaded.errors["helpers"]
    assert "add the line `bot = first_try`" in loaded.errors["Mole/ideas"]
    assert "It has no bot" in loaded.errors["sums"]


def test_only_the_latest_version_counts_even_if_it_fails(loaded):
    assert loaded["Otter"].bid(wu.Position.start(2), "blue", None) == 7
    assert "SyntaxError" in loaded.errors["Stoat"]


@pytest.mark.parametrize(
    "names",
    [
        {"In/Otter/Dash/Version 1/a.py": "In/Otter", "In/Wren/Dash/version_3/a.py": "In/Wren"},
        {"Otter/Dash/Version 1/a.py": "Otter/Dash", "Otter/Duel/Versión 1/a.py": "Otter/Duel"},
        {"Otter/Dash/Version 1/a.py": "Otter/a", "Otter/Dash/Version 1/b.py": "Otter/b"},
        {"Otter/Version 1/a.py": "Otter/Version 1/a.py", "Otter.py": "Otter.py"},
        {"Version 1/a.py": "a"},
        {"a.py": "a.py", "a.ipynb": "a.ipynb", "7b/a.py": "7b/a"},
    ],
)
def test_each_entry_has_a_name_of_its_own(tmp_path, names):
    write(tmp_path, dict.fromkeys(names, ""))
    folder = Folder(tmp_path)
    assert folder.names(folder.code, []) == {Path(file): name for file, name in names.items()}


def test_a_student_whose_latest_version_is_empty_is_listed(tmp_path):
    write(tmp_path, {"wren.py": "", "Otter/Version 1/a.py": ""})
    (tmp_path / "Otter/Version 2").mkdir()
    assert Folder(tmp_path).unread == {Path("Otter/Version 2"): "It is an empty folder."}


def test_a_notebook_whose_bot_needs_a_trial_game_says_so(loaded):
    assert re.match("Cell 2 sets or changes FACE .* write its value in", loaded.errors["tuned"])


SETTINGS = """
K, TABLE = 4, {"k": 4}
def helper(): return K + TABLE.get("k")
def tune(game):
    global K
    K = 5
def fill(table, game): table["k"] = 5
def count(): return len(game.rounds)
def bot(position, me, rng): return helper()
"""


@pytest.mark.parametrize(
    ("cell", "needed"),
    [
        ("K = len(game.rounds)", "K"),
        ("K += len(game.rounds)", "K"),
        ("if game.winner:\n    K = 5", "K"),
        ("K = count()", "K"),
        ("K = !echo 5", "K"),
        ("tune(game)", "K"),
        ("TABLE['k'] = len(game.rounds)", "TABLE"),
        ("TABLE.update(k=len(game.rounds))", "TABLE"),
        ("fill(TABLE, game)", "TABLE"),
        ("def helper(k=len(game.rounds)): return k", "helper"),
        ("if game.winner:\n    def helper(): return 5", "helper"),
        ("bot = bot if game.winner else None", "bot"),
        ("K = len(game.rounds)\nK = 5", None),
        ("%time K = 5", None),
        ("print(K, TABLE, [K for K in game.rounds], helper())", None),
        ("for position in game.main_line():\n    wu.Board(position, bots=bot)", None),
        ("def review(): return 5\nK = review()", None),
    ],
)
def test_a_skipped_statement_never_changes_a_bot_in_silence(tmp_path, monkeypatch, cell, needed):
    write(tmp_path, {"otter.ipynb": notebook(SETTINGS, TRIAL, cell)})
    monkeypatch.setitem(sys.modules, "otter", module := ModuleType("otter"))
    run = NotebookRun(module)
    run.run(tmp_path / "otter.ipynb")
    why = run.why_incomplete(["bot"])
    assert (why and re.match(r"Cell 3 sets or changes (\w+)", why)[1]) == needed
    assert vars(module)["K"] == (5 if "5" in cell and not needed else 4)
