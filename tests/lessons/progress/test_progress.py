"""A learner's progress: what is recorded, which task it follows, and the file that keeps it."""

import json
import os
import shutil
import time
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import wormup_widget as wu
from tests.lessons.test_lessons import DASH, dash, page_of, question
from tests.page import LessonPage
from tests.waiting import eventually
from wormup_widget import Bids, Lesson, Position, Round
from wormup_widget.app.lesson.learner import LONGEST_PAUSE
from wormup_widget.lessons.progress import progress_file
from wormup_widget.lessons.progress.scores import Score, Try, join_scores
from wormup_widget.storage import autosave

VERSION_1 = Path(__file__).with_name("progress-version-1.json")
VERSION_2 = Path(__file__).with_name("progress-version-2.json")
NEARER = Position.custom(to_go={"blue": 4, "red": 6})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


def solved(*tasks, path):
    return [row["solved"] for row in Lesson("A lesson", tasks, path=path).results]


def test_progress_outlasts_a_restart_a_reordering_and_other_lessons_in_the_file(path):
    _, page = page_of(dash("One"), dash("Two"), path=path)
    other = LessonPage(Lesson("Another", [dash("One")], path=path))
    page.round(5)
    other.round(7)
    page.send("next")
    again, page = page_of(dash("New"), dash("Two"), dash("One"), path=path)
    assert [row["solved"] for row in again.results] == [False, False, True]
    assert page.state["lesson"]["number"] == 1
    assert Lesson("Another", [dash("One")], path=path).results[0]["tries"] == 1


def needing(colour):
    return lambda p: p.winner == colour


@pytest.mark.parametrize(
    ("twin", "by_goal_alone"),
    [
        (dash(start=NEARER), False),
        (dash(rivals=[{"red": 4}]), False),
        (dash(goal=lambda p: p.round == 2), True),
        (dash(goal=needing("red")), True),
        (dash(rounds=2), False),
    ],
    ids=["table", "rivals", "goal", "closure", "rounds"],
)
def test_progress_follows_the_task_when_two_have_the_same_words(path, twin, by_goal_alone):
    task = dash(goal=needing("blue"))
    lesson, page = page_of(task, twin, path=path)
    page.round(5)
    assert solved(twin, task, path=path) == [False, True]
    swapped = Lesson("A lesson", [twin, task])
    ids = [[row["id"] for row in each.records] for each in (lesson, swapped)]
    assert len({*ids[0]}) == 2
    assert ids[1] == (ids[0] if by_goal_alone else ids[0][::-1])


def test_progress_and_ids_outlast_translation(path):
    english, page = page_of(dash("Win.", name="Dash"), dash("Again.", start=NEARER), path=path)
    page.round(5)
    spanish = dash("Otra vez.", start=NEARER, hints=["¿Quién?"]), dash("Gana.", name="Carrera")
    assert solved(*spanish, path=path) == [False, True]
    assert Lesson("", spanish).records[1]["id"] == english.records[0]["id"]


def test_given_ids_outlast_any_change_and_keep_tasks_apart(path):
    LessonPage(Lesson("Dash", [dash(id="a")], path=path, id="week-1")).round(5)
    tasks = [dash(id="b"), dash("Gana.", start=NEARER, goal=needing("red"), id="a")]
    again = Lesson("Carrera", tasks, path=path, id="week-1")
    assert [(row["id"], row["solved"]) for row in again.records] == [("b", False), ("a", True)]
    with pytest.raises(ValueError, match="Two tasks have the id 'a'"):
        Lesson("", [dash(id="a"), dash(id="a")])


@pytest.mark.parametrize("title", ["Homework", "Homework 2"])
@pytest.mark.parametrize(
    "new",
    [
        {"start": NEARER},
        {"rivals": [{"red": 4}]},
        {"goal": lambda p: p.bids.get("blue") == 6},
        {"goal": lambda p: p.bids.get("blue") == 6, "text": "Bid 6."},
    ],
    ids=["table", "rivals", "goal", "goal and text"],
)
def test_next_weeks_warm_up_is_not_done_and_last_weeks_still_is(path, title, new):
    def lesson(title, **changes):
        return Lesson(title, [dash(name="Warm-up", **changes)], path=path)

    LessonPage(lesson("Homework")).round(5)
    for _ in range(2):
        assert [(r["solved"], r["tries"]) for r in lesson(title, **new).results] == [(False, 0)]
        LessonPage(lesson(title, **new)).send("hint")
    assert [(r["solved"], r["hints"]) for r in lesson("Homework").results] == [(True, 0)]
    assert lesson(title, **new).results[0]["hints"] == 1


def test_a_corrected_goal_title_or_mark_loses_nothing(path):
    LessonPage(Lesson("Homwork", [dash(), dash("Next.", start=NEARER)], path=path)).round(5)
    corrected = dash("Get home.", goal=lambda p: p.to_go("blue") == 0, marks=[wu.Ring("A")])
    assert solved(dash("Next.", start=NEARER), corrected, path=path) == [False, True]
    assert solved(dash(goal=lambda p: p.mistake), path=path) == [True]


def test_a_lessons_id_starts_afresh_and_a_tasks_id_holds_only_in_its_lesson(path):
    LessonPage(Lesson("Week 1", [dash(id="1")], path=path)).round(5)
    lessons = [
        Lesson("Week 1", [dash(id="1")], path=path, id="resit"),
        Lesson("Week 2", [dash(id="1", start=NEARER)], path=path),
        Lesson("Week 2", [dash(id="1", goal=needing("red"))], path=path),
        Lesson("Week 1", [dash(id="1", start=NEARER)], path=path),
        Lesson("Semana 1", [dash("Gana.", id="1")], path=path),
    ]
    assert [each.results[0]["solved"] for each in lessons] == [False, False, False, True, True]


@pytest.mark.parametrize("text", ["Look.", "Look again."])
def test_a_question_with_another_answer_is_another_question(path, text):
    def nearer(text, answer):
        return wu.Task(text, DASH, ask="Is it so?", answer=answer)

    blue, red = (lambda p: p.to_go("blue") < p.to_go("red")), lambda p: p.to_go("red") < 5
    assert page_of(nearer("Look.", blue), path=path)[1].answer("Yes") == "right"
    assert solved(nearer(text, red), path=path) == [False]
    assert solved(nearer("Mira.", red), nearer("Mira bien.", blue), path=path) == [False, True]


@pytest.mark.parametrize("title", ["Week 1", "Week 2"])
@pytest.mark.parametrize("others", [0, 2])
def test_next_weeks_question_is_not_done_though_it_shares_a_table_and_an_answer(
    path, title, others
):
    def asking(ask):
        bids = [Bids(blue=6, red=4)]
        return wu.Task("Look.", Position.start(2), ask=ask, answer=lambda p: p.mover, solution=bids)

    first = [asking("Who moves first?"), *[dash(), dash(start=NEARER)][:others]]
    assert LessonPage(Lesson("Week 1", first, path=path)).answer("Red") == "right"
    second = [asking("Who may not bid 4 next?"), dash("Go."), dash("Two.", rounds=2)]
    assert [row["tries"] for row in Lesson(title, second, path=path).results] == [0, 0, 0]


def test_a_goal_that_was_reached_counts_in_a_lesson_that_is_otherwise_new(path):
    page_of(dash(), dash("Near.", start=NEARER), dash("Two.", rounds=2), path=path)[1].round(5)
    tasks = dash("Gana."), dash("Tres.", rounds=3), dash("Cuatro.", rounds=4)
    assert solved(*tasks, path=path) == [True, False, False]


def test_next_weeks_quiz_is_not_done_though_its_table_and_its_answer_are_the_same(path):
    def quiz(text):
        return wu.Task(text, Position.start(2), ask="True?", answer=lambda p: True)

    page_of(quiz("Equal bids cancel."), path=path)[1].answer("Yes")
    assert solved(quiz("X may swing the line."), path=path) == [False]
    assert solved(quiz("Equal bids cancel."), path=path) == [True]


def test_a_result_says_when_it_was_done(path):
    lesson, page = page_of(dash(), dash(start=NEARER), path=path)
    page.round(5)
    done, untouched = (row["when"] for row in Lesson("A lesson", lesson.tasks, path=path).records)
    assert timedelta(0) <= datetime.now(UTC) - datetime.fromisoformat(done) < timedelta(minutes=5)
    assert (untouched, [row["when"] for row in page.chapters[0]["tasks"]]) == (None, [done, ""])


def test_work_with_no_name_is_taken_up_only_if_nobody_else_uses_the_file(path):
    page_of(dash(), path=path, learner="Thủy")[1].round(4)
    page_of(dash(), path=path, learner="Thúy")[1].round(7)
    page_of(dash(), path=path)[1].round(5)
    rows = [page_of(dash(), path=path, learner=name)[0].results[0] for name in ("Bo", "THỦY")]
    assert [(row["solved"], row["tries"]) for row in rows] == [(False, 0), (False, 1)]
    page_of(dash(), path=(own := path.with_stem("own")))[1].round(5)
    assert page_of(dash(), path=own, learner="Bo")[0].results[0]["solved"]


def test_two_copies_that_went_different_ways_are_combined(path):
    copies = []
    for face in (4, 7):
        page_of(dash(), path=(copy := path.with_stem(str(face))))[1].round(face)
        copies.append(progress_file.load(copy))
    both = progress_file.combine(copies)
    assert progress_file.combine([both, *copies, both]) == both
    path.write_bytes(progress_file.encode(both))
    (row,) = Lesson("A lesson", [dash()], path=path).records
    assert (row["tries"], [each[0].faces["blue"] for each in row["wrong_tries"]]) == (2, [4, 7])


@pytest.mark.parametrize(("hours", "expected"), [(-1, (True, 2, True)), (1, (True, 1, False))])
def test_work_on_another_device_counts_if_it_came_before_the_task_was_solved(hours, expected):
    now = datetime.now(UTC)
    right = Score(solved=True, tries=1, when=now)
    wrong = Try(picked=["blue"])
    other = Score(tries=1, shown=True, wrong_tries=(wrong,), when=now + timedelta(hours=hours))
    joined = join_scores(right, other)
    assert (joined.solved, joined.tries, joined.shown, joined.when) == (*expected, now)
    assert join_scores(other, right) == join_scores(joined, other) == joined


def test_a_huge_file_is_refused_without_being_read(path):
    with path.open("wb") as file:
        file.truncate(3 * 10**9)
    tracemalloc.start()
    with pytest.raises(ValueError, match="It is over 20 MB"):
        Lesson("A lesson", [dash()], path=path)
    assert tracemalloc.get_traced_memory()[1] < 5 * 10**7
    tracemalloc.stop()


def test_a_file_of_version_2_tells_tasks_apart_by_their_marks(path):
    shutil.copyfile(VERSION_2.with_stem("progress-version-2-marks"), path)
    far, near = (dash(text, marks=[wu.Ring((x, 1))]) for text, x in (("Far.", 30), ("Near.", 29)))
    tasks = near, dash("X.", rivals=[Round(red="X", take="best")]), far
    for _ in range(2):
        assert solved(*tasks, path=path) == [False, True, True]
        page_of(*tasks, path=path)[1].send("next")


def test_every_task_of_the_tutorial_has_an_id_of_its_own():
    assert all(task.id for task in wu.tutorial().tasks)


def test_the_name_the_time_and_each_wrong_try_are_kept(path, monkeypatch):
    now = [0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    tasks = dash(), question(lambda p: p.mover)
    _, page = page_of(*tasks, path=path, learner=" Ann  Lee ")
    now[0] += 10
    page.round(4)
    now[0] += 3600
    page.send("retry")
    page.round(5)
    now[0] += 30
    page.send("next")
    now[0] += 5
    page.answer("Blue")
    played, asked = Lesson("A lesson", tasks, path=path).records
    assert (played["learner"], played["seconds"]) == ("Ann Lee", 10 + LONGEST_PAUSE)
    (wrong,) = played["wrong_tries"]
    assert wrong[0] == Bids(blue=4, red=7)
    assert DASH.play(*wrong) == DASH.play(Round(blue=4, red=7))
    assert (asked["seconds"], asked["wrong_tries"]) == (5, [["blue"]])


def test_results_keep_their_keys_and_describe_how_a_task_was_first_solved(path):
    lesson, page = page_of(dash(hints=[]), path=path)
    page.round(5)
    first = lesson.records
    page.send("hint")
    assert page.prompt["tone"] == "right"
    for face in (4, 5):
        page.send("retry")
        page.round(face)
    page.send("retry")
    page.send("hint")
    assert lesson.records == first == Lesson("A lesson", lesson.tasks, path=path).records
    assert lesson.results == [
        {"task": 1, "chapter": "", "title": "Win."}
        | {"solved": True, "tries": 1, "hints": 0, "shown": False}
    ]


def test_two_boards_on_one_file_both_count(path):
    (_, one), (_, other) = page_of(dash(), path=path), page_of(dash(), path=path)
    one.round(4)
    other.round(7)
    one.send("retry")
    one.round(5)
    other.send("retry")
    other.round(4)
    (row,) = Lesson("A lesson", [dash()], path=path).records
    assert (row["solved"], row["tries"]) == (True, 3)
    assert [wrong[0].faces["blue"] for wrong in row["wrong_tries"]] == [4, 7]


def test_two_learners_may_share_a_file(path):
    page_of(dash(), path=path, learner="Ann")[1].round(5)
    page_of(dash(), path=path, learner="Bo")[1].round(4)
    rows = [page_of(dash(), path=path, learner=name)[0].results[0] for name in ("Ann", "Bo")]
    assert [(row["solved"], row["tries"]) for row in rows] == [(True, 1), (False, 1)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_version_1_opens_whole_with_blanks_and_loses_nothing_when_saved(path, encoding):
    path.write_text(VERSION_1.read_text("utf-8"), encoding)
    for _ in range(2):
        lesson = wu.tutorial(path)
        first = {"solved": True, "tries": 2, "hints": 1, "shown": False}
        blanks = {"learner": None, "seconds": None, "wrong_tries": None}
        assert lesson.records[0].items() >= (first | blanks).items()
        page = LessonPage(lesson)
        assert page.state["lesson"]["number"] == 5
        page.send("hint")
        assert json.loads(path.read_bytes())["version"] == 3
        rows = Lesson("A lesson", [dash(), dash(start=NEARER), dash("Gone")], path=path).results
        assert [(row["solved"], row["tries"]) for row in rows] == [(False, 1), (True, 1), (True, 1)]


def test_a_file_of_version_2_opens_whole(path):
    shutil.copyfile(VERSION_2, path)
    tasks = dash("Gana."), question(lambda p: p.mover)
    played, asked = Lesson("A lesson", tasks, path=path).records
    assert (played["learner"], played["solved"], played["seconds"]) == ("Ann", True, 12.5)
    assert (played["wrong_tries"], asked["wrong_tries"]) == ([[Bids(blue=7, red=7)]], [["blue"]])


def test_a_file_that_is_not_progress_is_refused_and_left_alone(tmp_path, path):
    wu.Study(DASH).save(study := tmp_path / "class.wormup.json")
    before = study.read_bytes()
    with pytest.raises(ValueError, match=r"class\.wormup\.json is not a progress file"):
        wu.tutorial(study)
    assert study.read_bytes() == before
    with pytest.raises(ValueError, match=r"There is no folder .*nowhere"):
        wu.tutorial(tmp_path / "nowhere" / "p.json")
    path.write_text('{"format": "wormup-progress", "version": 4}')
    with pytest.raises(ValueError, match=r"is 4, .* Upgrade"):
        wu.tutorial(path)


def test_a_save_that_fails_is_shown_and_made_good_later(path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    _, page = page_of(dash(), path=path)
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        page.round(5)
        assert "No space left" in page.state["lesson"]["fault"]
    page.send("retry")
    assert page.state["lesson"]["fault"] == ""
    assert solved(dash(), path=path) == [True]


def test_a_save_that_fails_is_tried_again_with_no_click(path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(autosave, "RETRY", 0.05)
    _, page = page_of(dash(), path=path)
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        page.round(5)
        assert "No space left" in page.state["lesson"]["fault"]
    eventually(lambda: page.state["lesson"]["fault"], "")
    assert solved(dash(), path=path) == [True]


def test_two_questions_alike_are_told_apart_when_swapped_and_reworded(path):
    def lesson(text, questions, learner):
        quiz = {"start": wu.Position.start(2), "choices": ["Yes", "No"], "answer": lambda p: "Yes"}
        tasks = [wu.Task(text, ask=question, **quiz) for question in questions]
        return wu.Lesson("Quiz", tasks, path=path, learner=learner)

    questions = ["Do equal bids cancel?", "May X swing the line?"]
    assert LessonPage(lesson("Quiz.", questions, "Ann")).answer("Yes") == "right"
    again = lesson("Think.", questions[::-1], "ann ")
    assert [row["solved"] for row in again.results] == [False, True]


def test_a_file_of_version_3_opens_whole(path):
    shutil.copyfile(VERSION_2.with_stem("progress-version-3"), path)
    played, asked = Lesson("Otra", [dash("Gana."), question(lambda p: p.mover)], path=path).records
    assert (played["learner"], played["solved"], played["tries"]) == ("René Müller", True, 2)
    assert (played["when"], asked["wrong_tries"]) == ("2026-12-29T23:41:03+00:00", [["blue"]])
    assert solved(dash(goal=needing("red")), path=path) == [False]
