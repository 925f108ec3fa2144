"""What is made by hand on a board with no path= is kept, and offered when its cell runs again."""

import os
import stat

import pytest

import wormup_widget as wu
from tests.hosts.jupyter.test_keeping import restart_kernel
from tests.hosts.jupyter.test_run_all import Notebook
from tests.page import Page
from wormup_widget.hosts.jupyter import cells


@pytest.fixture
def notebook(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    cells._made.clear()  # each test's requests are numbered from 0
    return Notebook(monkeypatch, None)


def work_by_hand(notebook, faces=(4, 6), note="Red is ahead"):
    notebook.click_round(*faces)
    assert notebook.page.send("note", node=notebook.shown.id, text=note) == {}


def carry_on(page):
    assert page.send("open-earlier", file=page.earlier["offer"]["id"]) == {}


def listed(page):
    page.send("list-earlier", open=True)
    return page.earlier["files"]


def test_nothing_is_written_until_something_is_made_by_hand(notebook, data_folder):
    notebook.add("board.play(Round(blue=4, red=6)); board.annotate('From Python')")
    for way in ("back", "first", "last"):
        notebook.page.send("walk", way=way)
    notebook.page.send("panel", open=True)
    notebook.page.bid(5)  # which is secret
    watched = Page(2, bots={"blue": "greedy", "red": "random"}, seed=1)
    watched.send("resume")
    watched.watch_bots()
    restart_kernel()
    assert (bool(watched.board.position.winner), data_folder.exists()) == (True, False)
    assert notebook.page.earlier is None


@pytest.mark.parametrize(
    "intent",
    [
        {"type": "note", "node": 1, "text": "Hello"},
        {"type": "name", "player": "red", "text": "Owls"},
        {"type": "seat", "player": "red", "bot": "greedy"},
    ],
)
def test_the_first_thing_made_is_kept_in_a_private_file(data_folder, intent):
    page = Page(2)
    page.bid(4)
    assert page.post(intent) == {}
    assert page.editor["saving"] == {"status": "kept", "file": "", "news": "", "copy": ""}
    page.board.close()
    (file,) = data_folder.rglob("*.json")
    kept = wu.Study.load(file)
    assert kept == page.board.study
    assert (kept.resume_point.names if kept.resume_point else {}) == page.board.names
    if os.name == "posix":
        assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]


def test_the_click_that_starts_the_keeping_is_animated_like_any_other():
    page = Page(2)
    page.board.play(wu.Bids(blue=4, red=6))
    page.send("move")
    assert (page.editor["saving"]["status"], len(page.state["trail"]["beats"])) == ("kept", 4)


@pytest.mark.parametrize("restart", [True, False])
def test_the_cell_shows_what_it_says_and_offers_the_rest_day_after_day(
    notebook, data_folder, restart
):
    for day, faces in enumerate([(4, 6), (5, 7), (6, 4)], 1):
        work_by_hand(notebook, faces, f"Day {day}")
        notes, position = notebook.notes(), notebook.shown.position
        notebook.run_all(restart=restart)
        assert (notebook.notes(), len(notebook.study.nodes)) == ({}, 1)
        study, rounds = notebook.study, f"{day} round{'s' * (day > 1)}"
        assert notebook.page.earlier["offer"]["detail"].startswith(rounds)
        carry_on(notebook.page)
        assert (notebook.notes(), notebook.shown.position) == (notes, position)
        assert (notebook.study is study, notebook.page.earlier["offer"]) == (True, None)
    assert (len(notes), len([*data_folder.rglob("*.json")])) == (3, 1)


def test_a_cell_that_wrote_where_a_person_had_clicked_to_writes_nowhere_else(notebook):
    notebook.click_round(4, 6)
    notebook.add("board.annotate('Red is ahead')")
    notes = notebook.notes()
    notebook.run_all()
    seen = []
    notebook.page.board.observe(seen.append, "study")
    carry_on(notebook.page)
    assert (notebook.notes(), notebook.study.root.note, len(seen)) == (notes, "", 1)
    notebook.run(1)
    assert notebook.notes() == notes


def test_a_second_board_on_one_study_is_carried_on_from_where_it_was(notebook):
    notebook.add("study = Study(Position.start(2))")
    notebook.add("page = Page(study)")
    notebook.click_round(6, 6)
    notebook.run(2)
    notebook.click_round(4, 4)
    notebook.run_all()
    carry_on(notebook.page)
    assert notebook.shown.position.bids == {"blue": 4, "red": 4}


def test_an_edited_cell_and_the_earlier_work_both_count(notebook):
    notebook.add("board.study.root.annotate('Welcom')")
    work_by_hand(notebook)
    notebook.cells[1] = "board.study.root.annotate('Welcome')"
    notebook.run_all()
    carry_on(notebook.page)
    assert [*notebook.notes().values()] == ["Welcome", "Red is ahead"]


@pytest.mark.parametrize("declines", [True, False])
def test_the_next_student_gets_none_of_it_and_spoils_none_of_it(notebook, declines):
    work_by_hand(notebook, note="First")
    first = notebook.study
    notebook.run_all()
    if declines:
        notebook.page.send("decline-earlier")
    work_by_hand(notebook, (7, 5), "Second")
    second = notebook.study
    assert bool(notebook.page.earlier["offer"]) != declines
    own, other = listed(notebook.page)
    assert (own["inUse"], other["detail"]) == (True, "1 round, 1 note, “First”")
    notebook.page.send("open-earlier", file=other["id"])
    assert (notebook.study, notebook.shown.note) == (first, "First")
    notebook.page.send("open-earlier", file=own["id"])
    assert (notebook.study, [*notebook.notes().values()]) == (second, ["Second"])


def test_each_board_is_offered_only_its_own_work(notebook):
    notebook.add("one, two = Page(2), Page(2)")
    notebook.names["two"].send("note", node=1, text="Two")
    notebook.run_all()
    pages = notebook.page, notebook.names["one"], notebook.names["two"]
    assert [bool(page.earlier["offer"]) for page in pages] == [False, False, True]
    notebook.cells[1] = "one, two = Page(3), Page(3)"
    notebook.run_all()
    assert notebook.names["two"].earlier["offer"] is None


def test_with_no_cell_ids_the_list_opens_any_game(monkeypatch):
    notebook = Notebook(monkeypatch, None, "cells without ids", ", bots={'red': 'greedy'}")
    work_by_hand(notebook, [4])
    study = notebook.study
    restart_kernel()
    page = Page(4)
    assert page.earlier["offer"] is None
    page.send("open-earlier", file=listed(page)[0]["id"])
    assert (page.board.study, page.board.bots) == (study, {"red": "greedy"})
    assert (page.earlier["files"], page.note["source"]) == (None, "Red is ahead")
    page.bid(5)
    assert page.board.position.bids["blue"] == 5


def test_work_is_saved_under_a_name_that_replaces_nothing_and_is_deleted(notebook, tmp_path):
    work_by_hand(notebook)
    (tmp_path / "Würmer 7b.wormup.json").write_text("taken")
    page, study = notebook.page, notebook.study
    (file,) = listed(page)
    page.send("save-earlier", file=file["id"], name=" Würmer 7b.wormup.json")
    assert page.earlier["told"].endswith("Würmer 7b-2.wormup.json")
    assert wu.Study.load(tmp_path / "Würmer 7b-2.wormup.json") == study
    for name in ("../up", "a/b", "CON", " ", ".hidden"):
        page.send("save-earlier", file=file["id"], name=name)
        assert "cannot have that name" in page.earlier["told"]
    page.send("delete-earlier", file=file["id"])
    assert page.earlier["told"] == "That did not work. It is open here."
    notebook.run_all()
    stale = Page(2)
    listed(notebook.page)
    notebook.page.send("delete-earlier", file=file["id"])
    assert notebook.page.earlier == {"offer": None, "files": [], "told": ""}
    for id in (file["id"], "../../Würmer 7b-2.wormup.json"):
        stale.send("open-earlier", file=id)
        assert stale.earlier["told"] == "That did not work. That work has been deleted."
    assert len([*tmp_path.iterdir()]) == 2


def test_a_damaged_file_is_listed_and_left_alone(notebook, data_folder):
    work_by_hand(notebook)
    restart_kernel()
    (file,) = data_folder.rglob("*.json")
    file.write_bytes(cut := file.read_bytes()[:200])
    notebook.run_all()
    (row,) = listed(notebook.page)
    assert (row["title"], row["canOpen"]) == ("This file cannot be read.", False)
    notebook.page.send("open-earlier", file=row["id"])
    assert "cut short" in notebook.page.earlier["told"]
    assert (file.read_bytes(), notebook.page.board.study.autosaver) == (cut, None)


def test_a_data_folder_that_cannot_be_written_is_told_of(data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.write_text("in the way")
    page = Page(2)
    page.send("note", node=1, text="Precious")
    page.board.study.autosaver.flush()
    assert page.editor["saving"]["status"] == "failed"
    assert "Your work is still here" in page.editor["saving"]["news"]
    page.board.study.autosaver.retire("")


def test_path_still_chooses_the_file_and_a_board_that_loses_it_keeps_what_follows(
    tmp_path, data_folder
):
    path = tmp_path / "mine.wormup.json"
    old = Page(wu.Study(wu.Position.start(2)), path=path)
    old.send("note", node=1, text="In the file")
    new = Page(wu.Study(wu.Position.start(2)), path=path)
    assert (new.earlier, data_folder.exists()) == (None, False)
    old.send("note", node=1, text="Too late for the file")
    restart_kernel()
    notes = [wu.Study.load(each).root.note for each in (path, *data_folder.rglob("*.json"))]
    assert notes == ["In the file", "Too late for the file"]
