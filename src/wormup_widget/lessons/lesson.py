"""Tasks in order, with a learner's progress through them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from os import PathLike
from typing import Any

from ..engine.values import read_items, read_text
from .grading import asked, faults
from .progress import Progress, Score
from .task import Task


class Lesson:
    """Tasks for a learner, one at a time. It shows itself in a cell.

    With `path`, progress is kept in that file, and is there after a restart.

    >>> from wormup_widget import Position, Round
    >>> lesson = Lesson("The last dash", [
    ...     Task("Red will bid 7. Win.", start=Position.custom(to_go={"blue": 5, "red": 6}),
    ...          rivals=[{"red": 7}], goal=lambda p: p.winner == "blue", solution=[Round(blue=5)]),
    ... ])
    >>> lesson.check()
    'No faults found.'
    >>> lesson.results[0]["tries"]
    0
    """

    def __init__(
        self, title: str, tasks: Iterable[Task], *, path: str | PathLike[str] | None = None
    ) -> None:
        self.title = read_text(title, "A lesson's title", ValueError)
        items = read_items(tasks, "tasks must be a list of Tasks", ValueError)
        self.tasks = tuple(item for item in items if isinstance(item, Task))
        if not items or len(self.tasks) < len(items):
            raise ValueError(f"A lesson needs a list of one or more Tasks, not {items!r}.")
        seen = Counter[str]()
        self.keys: list[str] = []
        for task in self.tasks:
            seen[task.title] += 1
            self.keys.append(task.title + (f" ({n})" if (n := seen[task.title]) > 1 else ""))
        self.progress = Progress(self.title, path)
        self._widget: Any = None

    def score(self, number: int) -> Score:
        return self.progress.score(self.keys[number])

    @property
    def results(self) -> list[dict[str, Any]]:
        """A row for each task, for `pandas.DataFrame`. `shown` is whether the solution was."""
        return [
            {"task": k + 1, "chapter": task.chapter, "title": task.title, **asdict(self.score(k))}
            for k, task in enumerate(self.tasks)
        ]

    def check(self) -> str:
        """Replay every solution. Raises a `ValueError` that lists each task with a fault.

        Otherwise it says what answer each question came to, for the author to read over.
        """
        found = [
            f"Task {k} ({task.title}): {fault}"
            for k, task in enumerate(self.tasks, 1)
            for fault in faults(task)
        ]
        if found:
            raise ValueError("\n".join(found))
        said = ["No faults found."]
        for k, task in enumerate(self.tasks, 1):
            if task.ask:
                question = asked(task)
                said.append(f"The answer to task {k} is {question.in_words(question.right)}.")
            elif task.solution is None:
                said.append(f"Task {k} has no solution to try.")
        return " ".join(said)

    @property
    def widget(self) -> Any:
        """The board that the lesson shows, to put in an ipywidgets box or tab."""
        from ..widget.lesson_board import LessonBoard

        if self._widget is None or self._widget.closed:
            self._widget = LessonBoard(self)
        return self._widget

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        done = sum(row["solved"] for row in self.results)
        return f"<Lesson {self.title!r}: {done} of {len(self.tasks)} tasks done>"
