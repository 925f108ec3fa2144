import importlib.util
import re
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import wormup_widget as wu

LOW = "def low(position, me, rng):\n    return position.legal_bids(me)[0]  # café\n"
HELPED = "from helper import pick\ndef bot(position, me, rng): return pick(position.legal_bids(me))"
CACHED = """
from functools import cache
@cache
def steps(n): return 1 if n < 2 else steps(n - 1) + steps(n - 2)
def bot(p, me, r): return p.legal_bids(me)[steps(40) % 2]
"""
GOOD = {
    "cached.py": CACHED.encode(),
    "plain.py": LOW.encode(),
    "notepad.PY": LOW.replace("\n", "\r\n").encode("utf-8-sig"),
    "whole.py": f"import wormup_widget as wu\n{LOW}mine = wu.Bot(low, pivot='sharp')".encode(),
    "loud.py": f"{LOW}print('hello')\nif __name__ == '__main__': 1 / 0".encode(),
    "parts.py": f"{LOW.replace('low', 'my_bot')}def take(p, me, rng): return 'mine'".encode(),
    "first/bot.py": HELPED.encode(),
    "first/helper.py": b"def pick(faces): return faces[0]",
    "second/bot.py": HELPED.encode(),
    "second/helper.py": b"def pick(faces): return faces[-1]",
    ".ipynb_checkpoints/plain-checkpoint.py": b"(",
}
BAD = {
    "syntax.py": ("x = 1\ndef bot(:", "SyntaxError.*syntax.py, line 2"),
    "raises.py": ("import missing_package", "missing_package.*raises.py, line 1"),
    "exits.py": ("raise SystemExit", "SystemExit"),
    "asks.py": ("input()", "EOFError"),
    "short.py": ("def my_bot(position, me): return 7", "my_bot has the wrong parameters"),
    "empty.py": ("", "It has no bot"),
    "two.py": (LOW + LOW.replace("low", "lower"), "more than one bot: low and lower"),
    "torn.ipynb": ('{"cells": [', "not a notebook"),
    "dies.py": ("import os; os._exit(1)", "brought its process down"),
    "loops.py": ("while True: pass", "still running after 2 s"),
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, content in (GOOD | {n: text.encode() for n, (text, _) in BAD.items()}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    cells = ["%pip install nothing\nimport wormup_widget as wu", f"%%time\n{LOW}"]
    cells += ["result = wu.tournament([low, 'sharp'], games=10**6)", "print(result.table)"]
    notebook = new_notebook(cells=[new_markdown_cell("# Mine"), *map(new_code_cell, cells)])
    nbformat.write(notebook, folder / "homework.ipynb")
    return wu.load_bots(folder, seconds=2)


def test_each_students_bot_is_found_and_reaches_the_workers(loaded):
    assert set(loaded) == {
        "cached",
        "plain",
        "notepad",
        "whole",
        "loud",
        "parts",
        "homework",
        "first/bot",
        "second/bot",
    }
    start = wu.Position.start(2)
    bids = [loaded[f"{who}/bot"].bid(start, "blue", None) for who in ("first", "second")]
    assert bids == [4, "X"]
    assert loaded["parts"].take(start, "blue", None) == "mine"
    entries = {name: bot for name, bot in loaded.items() if name != "parts"}
    result = wu.tournament(entries, games=8, seed=1, progress=False)
    assert result.errors == {}
    assert all(row["seats"] for row in result.table)


def test_each_file_that_fails_is_listed_with_its_reason(loaded):
    assert set(loaded.errors) == {name.partition(".")[0] for name in BAD}
    for name, (_, reason) in BAD.items():
        assert re.search(reason, loaded.errors[name.partition(".")[0]]), name
    assert "Loaded 9 of 19" in repr(loaded)
    assert "runs its code" in repr(loaded)


def test_a_folder_that_is_missing_or_empty_is_named(tmp_path):
    with pytest.raises(ValueError, match="does not exist"):
        wu.load_bots(tmp_path / "nowhere")
    with pytest.raises(ValueError, match="unzip"):
        wu.load_bots(tmp_path)


@pytest.mark.parametrize("way", ["by path", "by path, and registered", "from sys.path"])
def test_a_bot_imported_with_importlib_reaches_the_workers(way, tmp_path, monkeypatch):
    (tmp_path / "pupil.py").write_text(f"FIRST = 0\n{LOW.replace('0', 'FIRST')}", "utf-8")
    wu.tournament(["greedy"], players=2, games=2, progress=False)  # its workers may live on
    monkeypatch.setitem(sys.modules, "pupil", None)
    del sys.modules["pupil"]
    if way == "from sys.path":
        monkeypatch.syspath_prepend(tmp_path)
        module = importlib.import_module("pupil")
    else:
        spec = importlib.util.spec_from_file_location("pupil", tmp_path / "pupil.py")
        module = importlib.util.module_from_spec(spec)
        if way != "by path":
            sys.modules["pupil"] = module
        spec.loader.exec_module(module)
    result = wu.tournament([module.low, "greedy"], players=2, games=2, progress=False)
    assert result.errors == {}
