"""A gradebook as rows. A line added to `COLUMNS` is a new column in every table and in the CSV."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .gradebook import Grade, Gradebook
from .wrong_tries import read_wrong_tries

Row = dict[str, Any]

COLUMNS: dict[str, Callable[[Grade], object]] = {
    "activity": lambda grade: grade.gradebook.activity,
    "student": lambda grade: grade.learner.name,
    "lesson": lambda grade: grade.gradebook.lesson.title,
    "task": lambda grade: grade.number,
    "chapter": lambda grade: grade.entry.chapter,
    "title": lambda grade: grade.entry.task.title,
    "id": lambda grade: grade.entry.task.id,
    "learner": lambda grade: grade.learner.name,
    "solved": lambda grade: grade.score.solved,
    "tries": lambda grade: grade.score.tries,
    "hints": lambda grade: grade.score.hints,
    "shown": lambda grade: grade.score.shown,
    "seconds": lambda grade: grade.score.seconds,
    "wrong_tries": lambda grade: read_wrong_tries(grade.score),
    "when": lambda grade: grade.score.when and grade.score.when.isoformat(),
}

_ONLY_FOR_A_CLASS = ["activity", "student", "lesson"]
_DETAILS = ["id", "learner", "seconds", "wrong_tries", "when"]

CLASS_COLUMNS = [name for name in COLUMNS if name != "learner"]  # a class calls it "student"
RESULT_COLUMNS = [name for name in COLUMNS if name not in _ONLY_FOR_A_CLASS + _DETAILS]
RECORD_COLUMNS = RESULT_COLUMNS + _DETAILS


def grade_rows(gradebooks: Iterable[Gradebook], columns: Sequence[str]) -> list[Row]:
    """A row for each learner and task, for `pandas.DataFrame`."""
    return [
        {name: COLUMNS[name](grade) for name in columns}
        for gradebook in gradebooks
        for grade in gradebook.grades()
    ]
