"""No write destroys a person's words, and what is said about it is true."""

import errno
import json
import multiprocessing
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import filelock
import nbformat
import pytest
from PIL import Image

import wormup_widget as wu
from tests.hosts.jupyter.test_keeping import restart_kernel
from tests.page import Page
from tests.studies import sample
from wormup_widget.storage import disk

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

EXPORTS = {
    "ipynb": lambda study, path: study.to_notebook(path),
    "html": lambda study, path: study.to_html(path, plots=[]),
    "png": lambda study, path: study.root.to_png(path, width=100),
    "svg": lambda study, path: study.root.position.to_svg(path),
}
each_export = pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.wormup.json"


def noted(text, players=2):
    return wu.Study(wu.Position.start(players)).root.annotate(text).study


def notes_in(folder):
    return {file.name: wu.Study.load(file).root.note for file in folder.iterdir()}


def keeps_the_old_file(path, write):
    old, before = path.read_bytes(), set(path.parent.iterdir())
    with pytest.warns(UserWarning, match="has been kept as") as told:
        write()
    (backup,) = set(path.parent.iterdir()) - before
    assert (backup.read_bytes(), backup.suffix) == (old, path.suffix)
    assert path.read_bytes() != old
    warning = told.pop(UserWarning)  # the collector may have warned of another test's litter
    assert str(backup) in str(warning.message)
    assert warning.filename == __file__


@each_export
def test_an_export_over_a_study_or_a_notebook_keeps_it(path, export):
    sample().save(path)
    keeps_the_old_file(path, lambda: export(noted("New"), path))
    mine = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("My lesson")])
    for _ in range(2):
        nbformat.write(mine, notebook := path.with_name("mine.ipynb"))
        keeps_the_old_file(notebook, lambda: export(noted("New"), path.with_name("mine.ipynb")))


def test_exports_over_unedited_exports_are_silent(tmp_path):
    (path := tmp_path / "out").touch()
    for first in EXPORTS.values():
        for second in EXPORTS.values():
            first(noted("One", 2), path)
            second(noted("Two", 3), path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_notebook_that_was_only_run_is_unedited_and_one_that_was_typed_in_is_not(tmp_path):
    def change(edit):
        notebook = nbformat.read(path, 4)
        edit(notebook.cells)
        nbformat.write(notebook, path)

    sample().to_notebook(path := tmp_path / "n.ipynb")
    change(lambda cells: (cells[-1].update(outputs=[]), cells.append(nbformat.v4.new_code_cell())))
    sample().to_notebook(path)
    change(lambda cells: cells[0].update(source="# My own title"))
    keeps_the_old_file(path, lambda: sample().to_notebook(path))


@pytest.mark.parametrize("kind", ["html", "svg"])
def test_edited_markup_is_kept_and_changed_line_ends_are_no_edit(path, kind):
    export = EXPORTS[kind]
    export(sample(), path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    export(sample(), path)
    for edit in (lambda data: data.replace(b"Blue", b"Ann"), lambda data: data + b"P.S."):
        path.write_bytes(edit(path.read_bytes()))
        keeps_the_old_file(path, lambda: export(sample(), path))


def test_a_sealed_picture_is_a_sound_png_and_a_painted_one_is_kept(tmp_path):
    path = tmp_path / "p.png"
    assert sample().root.to_png(path) == path.read_bytes()
    Image.open(path).verify()
    Image.open(path).rotate(90).save(path)
    keeps_the_old_file(path, lambda: sample().root.to_png(path))


def test_a_device_is_written_to_and_not_replaced():
    sample().root.to_svg(os.devnull)
    assert not Path(os.devnull).is_file()


def clicked():
    page = Page(2)
    page.bid(4, 5)
    return page.board.study


@pytest.mark.parametrize(
    "make",
    [
        lambda: noted("Precious"),
        lambda: noted("Precious", 3),
        lambda: noted("Go"),
        lambda: noted("").root.annotate(marks=[wu.Label("A", "Precious")]).study,
        lambda: wu.Study(wu.Position.start(2), "Precious"),
        clicked,
    ],
)
def test_saving_over_another_study_keeps_it(path, make):
    make().save(path)
    keeps_the_old_file(path, lambda: noted("Good").save(path))


def test_saving_over_a_studys_own_past_is_silent(path):
    for seed in (1, 2):
        wu.play_game(["random", "random"], seed=seed).save(path.with_name("game.json"))
    for _ in range(2):
        sample().save(path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    study = wu.Study.load(path)
    study.root.children[0].delete()
    for text in ("Changed", "Changed again"):
        study.root.annotate(text).study.save(path)
    assert len(list(path.parent.iterdir())) == 2


@pytest.mark.parametrize("autosaved_first", [False, True])
def test_saving_by_hand_after_someone_else_keeps_both_and_says_what_is_so(path, autosaved_first):
    page = Page(2, path=path)
    autosaver = page.board.study.autosaver
    autosaver.flush()
    wu.Study.load(path).root.annotate("Theirs").study.save(path)
    with page.board.study.lock:  # so that the timer cannot come first
        page.board.annotate("Mine")
        if autosaved_first:
            autosaver.flush()
        keeps_the_old_file(path, lambda: page.board.study.save(path))
    page.board.annotate("Mine, later")
    autosaver.flush()
    assert notes_in(path.parent).items() >= {
        ("a.wormup.json", "Mine, later"),
        ("a-backup.wormup.json", "Theirs"),
    }
    assert page.editor["saving"]["news"] == (
        "Something else had changed a.wormup.json. That version is kept in a-backup.wormup.json, "
        "and your work is in a.wormup.json."
    )


AT_ONCE = """
import wormup_widget as wu
for k in range(10):
    path = folder / str(k) / "a.wormup.json"
    board = wu.Board(2, path=path, plots=[])
    barrier.wait(60)
    board.annotate(name)
    barrier.wait(60)
    board.close()
"""


def test_two_processes_that_close_at_once_both_keep_their_notes(tmp_path):
    for k in range(10):
        (tmp_path / str(k)).mkdir()
        if k % 2:
            noted("").save(tmp_path / str(k) / "a.wormup.json")
    spawn = multiprocessing.get_context("spawn")
    shared = {"folder": tmp_path, "barrier": spawn.Barrier(2)}
    both = [spawn.Process(target=exec, args=[AT_ONCE, shared | {"name": n}]) for n in "AB"]
    for process in both:
        process.start()
    for process in both:
        process.join()
    for folder in tmp_path.iterdir():
        assert sorted(notes_in(folder).values()) == ["A", "B"]


def test_threads_that_first_ask_for_a_lock_together_get_the_same_one(path, monkeypatch):
    def slowly(*arguments, **options):
        together.wait(30)
        return usual(*arguments, **options)

    together, usual = threading.Barrier(2), filelock.FileLock
    monkeypatch.setattr(disk, "_locks", {})
    monkeypatch.setattr(filelock, "FileLock", slowly)
    with ThreadPoolExecutor(2) as threads:
        one, other = threads.map(disk.locked, [path, path])
    assert one is other is disk.locked(path)


def test_a_change_that_comes_during_a_write_is_kept(path, monkeypatch):
    page = Page(2, path=path)
    page.board.study.autosaver.flush()
    noted("Synced").save(theirs := path.with_name("theirs"))
    with monkeypatch.context() as patched, page.board.study.lock:
        patched.setattr(shutil, "copymode", lambda *_: theirs.replace(path))
        page.board.annotate("Mine")
        page.board.study.autosaver.flush()
    assert notes_in(path.parent) == {"a.wormup.json": "Mine", "a-backup.wormup.json": "Synced"}
    assert "kept in a-backup.wormup.json" in page.editor["saving"]["news"]


@pytest.mark.parametrize(
    ("call", "code"), [("chmod", errno.EPERM), ("chmod", errno.ENOTSUP), ("fsync", errno.EINVAL)]
)
def test_a_share_that_refuses_chmod_or_fsync_is_saved_to(path, monkeypatch, call, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, refuse)
    study = noted("")
    for text in ("One", "Two"):
        study.root.annotate(text).study.save(path)
    assert notes_in(path.parent) == {path.name: "Two"}


@pytest.mark.parametrize("step", ["replace", "read_bytes"])
def test_a_brief_lock_is_waited_out_and_a_long_one_is_reported(path, monkeypatch, step):
    def held(*arguments):
        if next(refusals, False):
            raise PermissionError(errno.EACCES, "The file is in use")
        return usual(*arguments)

    study, usual = noted("One"), getattr(Path, step)
    study.save(path)
    monkeypatch.setattr(disk, "RETRY_DELAYS", (0, 0, 0))
    monkeypatch.setattr(Path, step, held)
    refusals = iter([True] * 3)
    study.root.annotate("Two").study.save(path)
    refusals = iter([True] * 4)
    with pytest.raises(PermissionError, match=r"in use: .*a\.wormup\.json"):
        study.root.annotate("Three").study.save(path)
    assert notes_in(path.parent) == {path.name: "Two"}


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4).encode(),
    ],
    ids=["line ends", "encoding", "layout"],
)
def test_a_file_with_the_same_content_is_no_conflict(path, resaved):
    page = Page(sample(), path=path)
    page.board.study.autosaver.flush()
    path.write_bytes(resaved(path.read_text("utf-8")))
    page.board.annotate("Mine")
    page.board.close()
    assert (notes_in(path.parent), page.editor["saving"]["news"]) == ({path.name: "Mine"}, "")


def test_opening_an_old_file_leaves_it_as_it_is(path):
    shutil.copyfile(Path(__file__).with_name("version-1.wormup.json"), path)
    before = path.read_bytes()
    wu.Board(path=path).close()
    assert path.read_bytes() == before


@pytest.mark.parametrize("add", [True, False])
@pytest.mark.parametrize("name", ["a-2.wormup.json", "a (conflicted copy).wormup.json"])
def test_a_copy_with_other_work_is_offered_once(path, name, add):
    board = wu.Board(2, path=path)
    board.study.autosaver.flush()
    wu.Study.load(path).root.annotate("Theirs").study.save(path)
    board.annotate("Mine")
    board.play(wu.Round(blue=4, red=5))
    board.close()
    restart_kernel()
    path.with_name("a-2.wormup.json").rename(path.with_name(name))
    noted("Unrelated").save(path.with_name("a-lesson.wormup.json"))

    page = Page(2, path=path)
    assert page.editor["saving"]["copy"] == f"{name} holds work that is not in a.wormup.json."
    page.send("copy", keep=add)
    study = page.board.study
    assert study.root.note == ("Theirs\n\nMine" if add else "Theirs")
    assert study.main_line()[-1].position.round == 1 + add
    restart_kernel()
    assert page.editor["saving"]["copy"] == Page(2, path=path).editor["saving"]["copy"] == ""
