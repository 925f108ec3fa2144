"""What the source promises about itself."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from msgspec import inspect

import wormup_widget as wu
from scripts import protocol_types
from wormup_widget.app.protocol import intents, replies, views

SOURCE = Path(wu.__file__).parent
TREES = {path: ast.parse(path.read_text("utf-8")) for path in sorted(SOURCE.rglob("*.py"))}

MISSING = "anywidget ipywidgets traitlets IPython bokeh numpy loky psutil resvg_py nh3 filelock"
CORE = f"""
import sys, threading
sys.modules.update(dict.fromkeys({MISSING.split()}))
threading.Thread.start = None

import wormup_widget as wu
from wormup_widget.app.board.app import BoardApp
from wormup_widget.app.board.model import BoardModel
from wormup_widget.app.lesson.app import LessonApp
from wormup_widget.app.viewers import OWNER

study = wu.play_game(["greedy", "random"], seed=1)
study.root.annotate("**Go** $x^2$ <script>run()</script> [here](javascript:run())", [wu.Ring("A")])
study.save("game.wormup.json")
assert wu.Study.load("game.wormup.json") == study and study.winner
assert study.root.to_svg().startswith("<svg")

board = BoardApp(BoardModel(study.root, bots="greedy"))
html = board.view(OWNER).note.html
assert "<strong>Go</strong>" in html and "x^2" in html
assert "<script" not in html and "<a" not in html
bid = {{"type": "bid", "player": "blue", "face": 4, "at": board.view(OWNER).state.stamps.round}}
board.handle(OWNER, bid)
assert board.view(OWNER).state.reveal
assert board.handle(OWNER, {{"type": "card", "rule": "pivot"}}).card.frames

lesson = wu.tutorial(path="progress.json")
assert lesson.check().startswith("No faults")
app = LessonApp(lesson)
app.handle(OWNER, {{"type": "crawl", "path": [[32, 0]], "at": app.view(OWNER).state.stamps.moment}})
lesson.progress.save()
assert wu.tutorial(path="progress.json").results[0]["solved"]
"""


def test_the_core_needs_no_thread_and_no_heavy_library(tmp_path):
    done = subprocess.run([sys.executable, "-c", CORE], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")


def test_names_are_loaded_on_first_use():
    code = "import sys, wormup_widget; print([m for m in sys.modules if 'wormup_widget.' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
    assert set(wu.__all__) <= set(dir(wu))
    assert wu.StudyFileError is wu.study.errors.StudyFileError
    with pytest.raises(AttributeError, match="No wormup_widget attribute Bored"):
        _ = wu.Bored


def test_the_typescript_types_are_fresh():
    stale = "Run `python -m scripts.protocol_types`, and commit the result."
    assert protocol_types.FILE.read_text("utf-8") == protocol_types.typescript(), stale


def test_no_part_of_the_protocol_is_untyped():
    spelt = repr(inspect.multi_type_info([views.View, replies.Reply, intents.AnyIntent]))
    assert ("IntType" in spelt, "AnyType" in spelt) == (True, False)


def test_every_module_and_class_opens_by_saying_what_it_is():
    silent = [
        f"{path.relative_to(SOURCE)} {getattr(node, 'name', '')}"
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Module | ast.ClassDef) and not ast.get_docstring(node)
    ]
    assert silent == []


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name.lstrip("_")
        for tree in TREES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_a_messages_words_are_whole_and_its_arguments_are_named_and_given():
    calls = [
        (node, f"{path.name}:{node.lineno}")
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2] in ("Message", "Plural", "for_teams")
    ]
    assert len(calls) > 300
    for call, where in calls:
        assert not any(isinstance(arg, ast.JoinedStr | ast.BinOp) for arg in call.args), where
        texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
        fields = {
            name for text in texts for _, name, *_ in Formatter().parse(text) if name is not None
        }
        assert all(map(str.isidentifier, fields)), where
        given = {keyword.arg for keyword in call.keywords}
        if isinstance(call.func, ast.Name) and None not in given and "translator" not in where:
            assert fields <= given, where
