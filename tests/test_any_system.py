"""Nothing assumes Linux. The checks also run the type checker as Windows would."""

import os
import subprocess
import sys

import psutil

import wormup_widget as wu
from tests.waiting import until
from wormup_widget.views.documents.downloads import file_stem

EVERY_FILE = """
import pathlib, wormup_widget as wu
from wormup_widget import cli
folder, text = pathlib.Path("My classes"), "W\\xfcrmer \\u866b \\u2265"
cli.copy_notebooks(folder)
board = wu.Board(wu.Study(wu.Position.start(2), text), path=folder / "s.wormup.json")
board.annotate(text, [wu.Label("red", text)])
board.close()
study = wu.Study.load(folder / "s.wormup.json")
assert study == board.study
study.to_html(folder / "h.html"), study.to_notebook(folder / "n.ipynb")
study.root.to_svg(folder / "p.svg")
lesson = wu.Lesson(text, wu.tutorial().tasks, path=folder / "p.json")
lesson.score(0).tries = 1
lesson.progress.save()
assert wu.Lesson(text, lesson.tasks, path=folder / "p.json").score(0).tries == 1
"""
ORPHAN = """
import os, time
from wormup_widget.bots.processes import create_worker_process
worker = create_worker_process()
print(worker.submit(os.getpid).result(), flush=True)
worker.submit(time.sleep, 600).result()
"""


def test_no_file_depends_on_the_systems_encoding(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-X", "warn_default_encoding", "-c", EVERY_FILE]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | ascii_only, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"wormup_widget" not in done.stderr
    for name in ("h.html", "n.ipynb", "p.svg", "p.json"):
        assert "Würmer 虫 ≥" in (tmp_path / "My classes" / name).read_text("utf-8")


def test_a_title_makes_a_file_name_that_windows_allows():
    titles = ['a/b\\c: "d"?*', "Con", "LPT1", "...", "Contest"]
    stems = [file_stem(wu.Study(wu.Position.start(1), title)) for title in titles]
    assert stems == ["a-b-c-d", "con-study", "lpt1-study", "study", "contest"]


def test_a_worker_does_not_outlive_a_kernel_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", ORPHAN], stdout=subprocess.PIPE) as kernel:
        worker = psutil.Process(int(kernel.stdout.readline()))
        kernel.kill()
    until(lambda: not is_alive(worker))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_importing_loads_nothing_heavy():
    heavy = "{'bokeh', 'numpy', 'scipy', 'loky', 'markdown_it', 'nbformat', 'pettingzoo'}"
    code = f"import sys, wormup_widget; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
