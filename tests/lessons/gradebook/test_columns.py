"""Every table of results has the columns that the manual gives, in order."""

import wormup_widget as wu
from tests.lessons.gradebook.test_hand_ins import dashes, hand_in

TASK = ["task", "chapter", "title"]
SCORE = ["solved", "tries", "hints", "shown"]
DETAILS = ["seconds", "wrong_tries", "when"]


def test_a_lessons_results_and_records():
    lesson = dashes(learner="Wren")
    assert list(lesson.results[0]) == [*TASK, *SCORE]
    assert list(lesson.records[0]) == [*TASK, *SCORE, "id", "learner", *DETAILS]


def test_a_hand_ins_rows_say_what_the_students_own_records_do(tmp_path):
    lesson = dashes(learner="Wren")
    hand_in(tmp_path / "wren.json", "Wren", wrong=2, solved=True, lesson=lesson)
    rows = wu.class_results(tmp_path).rows
    assert list(rows[0]) == ["activity", "student", "lesson", *TASK, "id", *SCORE, *DETAILS]
    assert [row | {"learner": "Wren"} for row in rows] == [
        {"activity": "lesson", "student": "Wren", "lesson": "Homework"} | record
        for record in lesson.records
    ]
