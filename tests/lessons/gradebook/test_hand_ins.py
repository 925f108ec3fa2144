"""Reading what a class hands in, as a learning platform gives it back."""

import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import wormup_widget as wu
from tests.hosts.server.test_activities import to_win, who_moves
from wormup_widget.app.lesson.hand_ins import HandInsApp
from wormup_widget.app.viewers import OWNER
from wormup_widget.hosts.jupyter.widgets.hand_ins import HandInsWidget
from wormup_widget.hosts.page.browser.student_progress import write_hand_in
from wormup_widget.lessons.gradebook import downloaded
from wormup_widget.lessons.gradebook.columns import CLASS_COLUMNS
from wormup_widget.lessons.progress.progress_file import ProgressFile, encode

CLASH = [wu.Bids(blue=7, red=7)]
WIN = [wu.Bids(blue=5, red=7), *[wu.Step(0)] * 5]


def dashes(**options):
    return wu.Lesson("Homework", [to_win(), who_moves()], **options)


def hand_in(path, name, *, wrong=0, solved=False, seconds=10, lesson=None, id=None):
    progress = (lesson or dashes()).progress
    progress.spend(0, seconds)
    for _ in range(wrong):
        progress.play(0, CLASH, right=False)
    if solved:
        progress.play(0, WIN, right=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(ProgressFile(lessons=[progress.as_entry(name, id)])))
    return path


def first_task(results):
    return [(r["student"], r["solved"], r["tries"]) for r in results.rows if r["task"] == 1]


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "download"
    hand_in(root / "otter_123_file" / "work (1).txt", "Otter", wrong=1, id="o")
    later = hand_in(root / "otter_123_file" / "again", "otter", wrong=2, solved=True, id="o")
    shutil.copy(later, root / "copy of it.json")
    wren = hand_in(tmp_path / "wren.json", "Wren", wrong=1)
    with zipfile.ZipFile(root / "wren.zip", "w") as archive:
        archive.writestr("w.json", wren.read_text().replace("\n", "\r\n").encode("utf-16"))
    jupyter = dashes(path=root / "heron.json")
    jupyter.progress.play(0, WIN, right=True)
    jupyter.progress.save()
    (root / "cut.json").write_bytes(wren.read_bytes()[:90])
    (root / "essay.pdf").write_bytes(b"%PDF\xff\xfe")
    (root / ".DS_Store").write_bytes(b"\0")
    other = wu.Task("Other.", wu.Position.start(3), goal=bool)
    hand_in(root / "last week.json", "Otter", lesson=wu.Lesson("Homework", [other]))
    return root


@pytest.mark.parametrize("zipped", [False, True])
def test_a_download_with_repeats_strays_and_damage(folder, zipped):
    results = wu.class_results(shutil.make_archive(folder, "zip", folder) if zipped else folder)
    assert first_task(results) == [("heron", True, 1), ("otter", True, 3), ("Wren", False, 1)]
    assert list(pd.DataFrame(results.rows)) == CLASS_COLUMNS
    assert results.rows[2]["wrong_tries"] == [CLASH] * 2
    repeats = ["otter_123_file/again", "otter_123_file/work (1).txt"]
    assert list(results.unread) == ["cut.json", "essay.pdf", "last week.json", *repeats]
    assert all("is in copy of it.json, which is counted" in results.unread[f] for f in repeats)
    assert "cut short" in results.unread["cut.json"]
    assert "another lesson" in results.unread["last week.json"]
    assert "Not counted: essay.pdf" in repr(results)
    day = results.rows[2]["when"][:10]
    assert f"  otter: 1 of 2 done, last on {day}\n  Wren: 0 of 2 done" in repr(results)


def test_the_grid_is_in_the_language_that_was_asked_for(folder):
    assert HandInsWidget(wu.class_results(folder, language="ES"))._words.language == "es"
    with pytest.raises(ValueError, match="There is no language 'xx'"):
        wu.class_results(folder, language="xx")


def test_nothing_is_left_out_in_silence(folder):
    wu.Study(wu.Position.start(2)).save(folder / "game.json")
    other = wu.tutorial(folder / "heron.json").progress
    other.play(0, [], right=True)
    other.save()
    unread = wu.class_results(folder).unread
    assert "a saved game" in unread["game.json"]
    assert unread["heron.json"] == "Its work on another lesson, “Learn Worm Up!”, is left out."


@pytest.mark.parametrize("ids", [("a", "b"), (None, None), (None, "b")])
def test_namesakes_are_both_kept_though_ones_tries_begin_the_others(tmp_path, ids):
    hand_in(tmp_path / "a.json", "Wren", wrong=1, id=ids[0])
    hand_in(tmp_path / "b.json", "Wren", solved=True, wrong=1, id=ids[1])
    results = wu.class_results(tmp_path)
    assert (first_task(results), results.unread) == (
        [("Wren", False, 1), ("Wren (2)", True, 2)],
        {},
    )


def test_a_student_is_one_row_over_two_devices_and_a_corrected_name(tmp_path):
    hand_in(tmp_path / "a.json", "Wern", wrong=1, id="w")
    hand_in(tmp_path / "b.json", "Wren", wrong=2, id="w")
    (other := dashes()).progress.read_hint(1, 1)
    hand_in(tmp_path / "c.json", "Wren", wrong=1, id="w", lesson=other)
    results = wu.class_results(tmp_path)
    found = [(row["student"], row["tries"], row["hints"]) for row in results.rows]
    assert (found, [*results.unread]) == ([("Wren", 2, 0), ("Wren", 0, 1)], ["a.json"])
    (row,) = HandInsApp(results).view(OWNER).grid.lessons[0].learners
    assert (row.marks, row.times) == (["tried", "hinted"], [r["when"] for r in results.rows])


def test_a_student_who_handed_in_from_two_devices_and_then_joined_them_is_one(tmp_path):
    hand_in(tmp_path / "a.json", "Ana", wrong=1, id="phone")
    hand_in(tmp_path / "b.json", "Ana", id="laptop")
    assert len(first_task(wu.class_results(tmp_path))) == 2
    (lesson := dashes()).progress.play(0, CLASH, right=False)
    lesson.progress.play(0, WIN, right=True)
    (tmp_path / "c.json").write_bytes(write_hand_in([lesson], "Ana", "phone", ["laptop"]))
    results = wu.class_results(tmp_path)
    assert (first_task(results), [*results.unread]) == ([("Ana", True, 2)], ["a.json", "b.json"])


def test_hand_ins_from_before_and_after_a_rewording_are_one_lesson(tmp_path):
    hand_in(tmp_path / "a.json", "Otter", solved=True)
    reworded = wu.Lesson("Deberes", [to_win(name="Gana"), who_moves()])
    hand_in(tmp_path / "b.json", "Wren", solved=True, lesson=reworded)
    for lesson in (None, reworded):
        results = wu.class_results(tmp_path, lesson)
        assert first_task(results) == [("Otter", True, 1), ("Wren", True, 1)]
    harder = wu.Lesson("Homework", [to_win(lambda p: p.bids["blue"] == 6), who_moves()])
    rows = wu.class_results(tmp_path / "a.json", harder).rows
    assert [(row["task"], row["solved"]) for row in rows] == [(1, False), (2, False), (None, True)]


def test_only_our_own_titles_are_translated(tmp_path):
    own = wu.Lesson("Learn Worm Up!", [to_win(name="Play again"), wu.tutorial().tasks[0]])
    hand_in(tmp_path / "a.json", "Otter", lesson=own)
    view = HandInsApp(wu.class_results(tmp_path)).view(OWNER._replace(language="de"))
    (grid,) = view.grid.lessons
    assert (grid.title, grid.tasks) == ("Learn Worm Up!", ["Play again", "Erste Schritte"])


def test_the_lesson_can_be_named_and_old_files_count(folder):
    shutil.copy(
        Path(__file__).parents[1] / "progress" / "progress-version-1.json", folder / "old.json"
    )
    results = wu.class_results(folder, wu.tutorial())
    old = wu.tutorial(path=folder / "old.json").results
    assert [row["solved"] for row in results.rows] == [row["solved"] for row in old]
    assert any(row["solved"] for row in old)
    assert "another lesson" in results.unread["heron.json"]


def test_a_zip_has_a_limit(folder, monkeypatch):
    monkeypatch.setattr(downloaded, "MOST_UNPACKED", 1000)
    with pytest.raises(ValueError, match="The zip is too large"):
        wu.class_results(shutil.make_archive(folder, "zip", folder))
    assert "too large" in wu.class_results(folder).unread["wren.zip"]
    with pytest.raises(FileNotFoundError, match="no folder or zip"):
        wu.class_results(folder / "nowhere")


@pytest.mark.parametrize("value", [None, 1, "x", [], {}, [[]], [["step"]], [[{}]], 1e999])
def test_no_edit_to_a_hand_in_stops_the_rest_from_being_read(tmp_path, value):
    text = hand_in(tmp_path / "good.json", "Otter", wrong=1).read_text()

    def edits(data):
        for key in range(len(data)) if isinstance(data, list) else list(data):
            was, data[key] = data[key], value
            yield
            data[key] = was
            if isinstance(was, list | dict) and key != "worms":
                yield from edits(was)

    for count, _ in enumerate(edits(data := json.loads(text.replace("Otter", "Wren")))):
        (tmp_path / "edited.json").write_text(json.dumps(data))
        app = HandInsApp(results := wu.class_results(tmp_path, dashes()))
        app.handle(OWNER, {"type": "inspect", "task": 0})
        assert "Otter" in str(app.view(OWNER).grid), count
        assert results.rows


def test_a_wrong_try_opens_on_a_board(folder):
    app = HandInsApp(wu.class_results(folder))
    (grid,) = app.view(OWNER).grid.lessons
    assert [row.marks[0] for row in grid.learners] == ["solved", "solved", "tried"]
    app.handle(OWNER, {"type": "inspect", "task": 0, "student": 2})
    assert app.view(OWNER).grid.lessons[0].inspected.status == "otter, 3 tries, 0 hints, 10 s"
    app.handle(OWNER, {"type": "inspect", "task": 0})
    (card,) = app.view(OWNER).grid.lessons[0].inspected.tries
    assert card.who == "otter and Wren"
    app.handle(OWNER, {"type": "open-try", "number": 0})
    assert (
        app.view(OWNER).state.said.text == card.text == "Blue and Red both bid 7, so neither moves."
    )
