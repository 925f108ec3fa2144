"""`Board(path=...)`: saving, running a notebook again, and files that others have touched."""

import errno
import os

import pytest

import wormup_widget as wu
from tests.page import Page
from tests.waiting import until
from wormup_widget.storage.autosave import DELAY
from wormup_widget.study.file import autosave


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.wormup.json"


def restart_kernel():
    for kept in list(autosave._autosavers.values()):
        kept.retire("")
    autosave._autosavers.clear()


def test_a_change_is_saved_with_nothing_more_done(path):
    board = wu.Board(2, path=path)
    for note in ("One", "Two"):
        board.annotate(note)
        until(lambda: path.exists() and wu.Study.load(path) == board.study, seconds=10)
    assert DELAY < 1


def test_closing_saves_and_the_file_opens_with_no_start_given(path):
    board = wu.Board(3, path=path)
    board.play(wu.Round(blue=4, red=5, yellow=6))
    board.close()
    assert wu.Study.load(path) == board.study
    restart_kernel()
    again = wu.Board(path=path)
    assert (again.study, again.index, again.study.seed) == (board.study, 0, board.study.seed)


def board_first(path):
    page = Page(2, bots={"red": "random"}, seed=1, path=path)
    page.board.play(wu.Round(blue=4))
    page.board.annotate("Draft", [wu.Ring("B")])
    page.board.annotate("From Python", [wu.Ring("A")])
    noted = page.board.node
    page.board.what_if(round=1, blue=5).rename("Faster")
    return page, noted


def study_first(path):
    study = wu.Study(wu.Position.start(2))
    noted = study.root.play(wu.Round(blue=4, red=6)).annotate("From Python", [wu.Ring("A")])
    return Page(study, path=path), noted


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("run_all", [board_first, study_first])
def test_run_all_twice_changes_nothing_and_keeps_edits(path, run_all, restart):
    page, noted = run_all(path)
    page.send("go", node=noted.id)
    page.send("note", node=noted.id, text="My own words")
    page.send("mark", tool="ring", points=[[5, 5], [5, 5]])
    page.send("promote", node=page.board.study.root.play(wu.Bids(blue=7, red=7)).id)
    page.board.study.autosaver.flush()
    saved = path.read_bytes()
    if restart:
        restart_kernel()

    page, noted = run_all(path)
    page.board.close()
    assert path.read_bytes() == saved
    assert (noted.note, noted.marks) == ("My own words", (wu.Ring("A"), wu.Ring((5, 5))))
    noted.annotate("New from Python", [wu.Ring("red")])
    assert (noted.note, noted.marks) == ("New from Python", (wu.Ring("red"), wu.Ring((5, 5))))


@pytest.mark.parametrize("restart", [False, True])
def test_typed_words_that_a_changed_cell_replaces_can_be_added_back(path, restart):
    def run(text):
        study = wu.Study(wu.Position.start(2))
        study.root.annotate(text)
        return Page(study, path=path)

    page = run("Python")
    page.send("note", node=page.board.node.id, text="Mine")
    for _ in range(2):
        if restart:
            restart_kernel()
        page = run("Python.")
    assert (page.board.node.note, page.note["replaced"]) == ("Python.", "Mine")
    page.send("replaced", node=page.board.node.id, keep=True)
    page = run("Python.")
    assert (page.board.node.note, page.note["replaced"]) == ("Python.\n\nMine", "")


def test_a_deletion_can_still_be_undone_after_run_all(path):
    page, noted = study_first(path)
    page.send("note", node=noted.id, text="Mine")
    page.send("delete", node=noted.line()[1].id)
    page, noted = study_first(path)
    page.send("undelete")
    assert (noted.note, len(page.board.study.root.children)) == ("Mine", 1)


def test_a_newer_board_takes_the_file_over_and_the_older_says_so(path):
    old, noted = study_first(path)
    new, _ = study_first(path)
    noted.annotate("Too late")
    old.board.close()
    new.board.close()
    assert old.editor["saving"]["status"] == "unsaved"
    assert "newer board has taken over" in old.editor["saving"]["news"]
    assert wu.Study.load(path) == new.board.study


def test_another_start_keeps_both_and_finds_its_own_file_again(path):
    wu.Board(2, path=path).close()
    theirs = path.read_bytes()
    for _ in range(2):
        restart_kernel()
        page = Page(3, path=path)
        page.board.close()
    assert "starts from another position" in page.editor["saving"]["news"]
    assert path.read_bytes() == theirs
    assert sorted(file.name for file in path.parent.iterdir()) == ["game-2.wormup.json", path.name]


def test_a_file_that_something_else_changed_is_left_and_both_are_kept(path):
    page = Page(2, path=path)
    page.board.study.autosaver.flush()
    path.write_text("someone else's")
    page.board.annotate("Mine")
    page.board.study.autosaver.flush()
    assert "Something else changed game.wormup.json" in page.editor["saving"]["news"]
    assert path.read_text() == "someone else's"
    assert wu.Study.load(path.with_name("game-2.wormup.json")).root.note == "Mine"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_is_shown_and_loses_nothing(path, monkeypatch, code):
    page = Page(2, path=path)
    page.board.study.autosaver.flush()
    before = path.read_bytes()

    def fail(_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", fail)
        page.board.annotate("Precious")
        page.board.study.autosaver.flush()
        assert page.editor["saving"]["status"] == "failed"
        assert os.strerror(code) in page.editor["saving"]["news"]
        assert [file.read_bytes() for file in path.parent.iterdir()] == [before]
        assert wu.Board(2, path=path).node.note == "Precious"
    page.board.study.autosaver.flush()
    assert (page.editor["saving"]["status"], wu.Study.load(path).root.note) == ("kept", "Precious")


def test_a_note_with_no_path_is_not_saved_until_one_click(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-class.wormup.json").write_text("taken")
    page = Page(wu.Study(wu.Position.start(2), title="../My class"))
    assert page.editor["saving"]["status"] == "none"
    page.board.annotate("Hello")
    assert page.editor["saving"]["status"] == "unsaved"
    page.send("save")
    page.board.close()
    assert wu.Study.load(tmp_path / "my-class-2.wormup.json").root.note == "Hello"


def test_saving_by_hand_to_the_boards_own_file_is_no_conflict(path):
    board = wu.Board(2, path=path)
    for note in ("One", "Two"):
        board.annotate(note)
        board.study.save(path)
        assert wu.Study.load(path).root.note == note
    board.close()
    assert list(path.parent.iterdir()) == [path]


def test_a_study_that_moves_to_another_file_says_so(path):
    page = Page(2, path=path)
    wu.Board(page.board.study, path=path.with_name("new.json")).close()
    page.board.back()
    assert page.editor["saving"]["news"].endswith("new.json, and not in game.wormup.json.")


def test_a_seed_in_the_cell_outranks_the_files(path):
    wu.Board(2, seed=1, path=path).close()
    assert wu.Board(2, seed=2, path=path).study.seed == 2
    assert wu.Board(wu.Study(wu.Position.start(2), seed=3), path=path).study.seed == 3


def test_a_refused_board_keeps_no_file(path):
    with pytest.raises(ValueError, match="no bot called"):
        wu.Board(2, bots={"red": "clever"}, path=path)
    assert path not in autosave._autosavers
    with pytest.raises(ValueError, match=r"write Board\(path="):
        wu.Board(path)
