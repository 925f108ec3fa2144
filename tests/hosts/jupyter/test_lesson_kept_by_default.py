"""A lesson with no path= keeps its progress, and offers it when it is shown again."""

import wormup_widget as wu
from tests.hosts.jupyter.test_kept_by_default import carry_on, listed
from tests.lessons.progress.test_progress import NEARER
from tests.lessons.test_lessons import dash, page_of
from tests.page import LessonPage


def test_nothing_is_written_until_a_try_or_a_hint(data_folder):
    _, page = page_of(dash(), dash(start=NEARER))
    page.send("task", number=1)
    page.send("chapters", open=True)
    assert (page.earlier, data_folder.exists()) == (None, False)
    page.send("hint")
    assert len([*data_folder.rglob("*.json")]) == 1


def test_the_tutorial_carries_on_visit_after_visit(data_folder):
    page = LessonPage(wu.tutorial(short=True))
    page.send("move")
    page.send("task", number=2)
    for done, face in ((1, 6), (2, 5)):
        page = LessonPage(lesson := wu.tutorial(short=True))
        assert not any(row["solved"] for row in lesson.results)
        assert page.earlier["offer"]["detail"] == f"{done} of 9 done"
        carry_on(page)
        assert (page.state["lesson"]["number"], page.round(face)) == (done + 1, "right")
        assert sum(row["solved"] for row in lesson.results) == done + 1
        page.send("next")
    assert len([*data_folder.rglob("*.json")]) == 1


def test_the_offer_counts_what_the_lesson_would_credit_today():
    _, page = page_of(dash(), dash(start=NEARER))
    page.round(5)
    page.send("next")
    page.round(5)
    _, page = page_of(dash(), dash(start=NEARER, goal=lambda p: p.bids["blue"] == 4))
    assert page.earlier["offer"]["detail"] == "1 of 2 done"


def test_the_next_student_starts_afresh_and_both_can_be_opened():
    page_of(dash(), learner="Ann")[1].round(5)
    assert page_of(dash(), learner="Bo")[1].earlier["offer"] is None
    assert page_of(dash(start=NEARER))[1].earlier["offer"] is None
    lesson, page = page_of(dash())
    assert page.earlier["offer"]["detail"] == "Ann, 1 of 1 done"
    page.round(4)
    own, anns = listed(page)
    seen = []
    for file in (anns, own):
        page.send("open-earlier", file=file["id"])
        seen += [(row["learner"], row["solved"], row["tries"]) for row in lesson.records]
    assert seen == [("Ann", True, 1), (None, False, 1)]


def test_another_lessons_work_is_listed_and_saved_as_a_hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page_of(dash(), learner="Ann")[1].round(5)
    page = LessonPage(wu.tutorial(short=True))
    (file,) = listed(page)
    assert (file["title"], file["canOpen"]) == ("A lesson", False)
    page.send("open-earlier", file=file["id"])
    assert "no work of yours" in page.earlier["told"]
    page.send("save-earlier", file=file["id"], name="Ann")
    assert [(r["student"], r["solved"]) for r in wu.class_results(".").rows] == [("Ann", True)]


def test_path_still_chooses_the_file(tmp_path, data_folder):
    _, page = page_of(dash(), path=tmp_path / "me.json")
    page.round(5)
    assert (page.earlier, data_folder.exists()) == (None, False)
