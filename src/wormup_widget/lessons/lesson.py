"""Tasks in order, with a learner's progress through them."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import Any

from .. import display
from ..engine.values import read_items, read_text
from ..study.tree import Study
from ..text import Phrase, read_language
from .authoring.reading import cards_of, tasks_of
from .authoring.writing import study_of
from .gradebook.columns import RECORD_COLUMNS, RESULT_COLUMNS, Row, grade_rows
from .gradebook.gradebook import Gradebook, LearnerScores
from .progress.progress import Progress
from .progress.scores import Score
from .tasks.grading import find_faults, prepare_question
from .tasks.task import Task


class Lesson:
    """Tasks for a learner, one at a time. It shows itself in a cell.

    path: a file that keeps the progress. Without one, it is kept in your data folder, and is
        offered when the lesson is next shown.
    learner: the learner's name, which is kept with their progress.
    id: only work that was done under this id counts, so a new one starts everyone afresh.
    language: the language of the board's words. Your own are shown as you wrote them.

    >>> from wormup_widget import Position, Round
    >>> lesson = Lesson("The last dash", [
    ...     Task("Red will bid 7. Win.", start=Position.custom(to_go={"blue": 5, "red": 6}),
    ...          rivals=[{"red": 7}], goal="win", solution=[Round(blue=5)]),
    ... ])
    >>> lesson.check()
    'No faults found.'
    >>> lesson.results[0]["tries"]
    0
    """

    language: str | None = None
    # How many tasks are listed, until the learner asks for the rest. With None, all are.
    opening: int | None = None

    def __init__(
        self,
        title: str,
        tasks: Iterable[Task],
        *,
        path: str | PathLike[str] | None = None,
        learner: str | None = None,
        id: str | None = None,
        language: str | None = None,
    ) -> None:
        self.language = None if language is None else read_language(language)
        self.title = read_text(title, "A lesson's title", ValueError)
        items = read_items(tasks, "tasks must be a list of Tasks", ValueError)
        self.tasks = tuple(item for item in items if isinstance(item, Task))
        if not items or len(self.tasks) < len(items):
            raise ValueError(f"A lesson needs a list of one or more Tasks, not {items!r}.")
        id, learner = _optional_text(id, "id"), _optional_text(learner, "learner")
        self.progress = Progress(id, self.title, self.tasks, learner, path)
        self._widget: Any = None

    @classmethod
    def from_study(
        cls,
        study: Study | str | PathLike[str],
        path: str | PathLike[str] | None = None,
        learner: str | None = None,
        *,
        language: str | None = None,
    ) -> Lesson:
        """The lesson in a study or its file: its tasks or, if it has none, a page for each note."""
        study = getattr(study, "study", study)
        study = study if isinstance(study, Study) else Study.load(study)
        with study.lock:
            tasks, cards = tasks_of(study), cards_of(study)
        title = study.title or Phrase("A lesson")
        id = cards[0].card.lesson if cards else None
        return cls(title, tasks, path=path, learner=learner, id=id, language=language)

    def to_study(self) -> Study:
        """This lesson as a study, to edit on a board or to save. No task may hold a function."""
        return study_of(self.title, self.progress.blank.id, self.tasks)

    def to_page(self, path: str | PathLike[str]) -> None:
        """Write one page that students can open anywhere, with no network."""
        display.lesson_to_page(self, path)

    def score(self, number: int) -> Score:
        return self.progress.scores[number]

    @property
    def results(self) -> list[Row]:
        """A row for each task, for `pandas.DataFrame`, about how it was first solved.

        `shown` is whether the solution was.
        """
        return grade_rows([self._gradebook()], RESULT_COLUMNS)

    @property
    def records(self) -> list[Row]:
        """The rows of `results`, with `id`, `learner`, `seconds`, `wrong_tries` and `when`.

        A wrong try is the list of actions that were played, or of the answers that were picked.
        """
        return grade_rows([self._gradebook()], RECORD_COLUMNS)

    def _gradebook(self) -> Gradebook:
        progress = self.progress
        return Gradebook(progress.blank, [LearnerScores(1, progress.learner, progress.scores)])

    def check(self) -> str:
        """Replay every solution. Raises a `ValueError` that lists each task with a fault.

        Otherwise it says what answer each question came to, for the author to read over.
        """
        found = [
            f"Task {k} ({task.title}): {fault}"
            for k, task in enumerate(self.tasks, 1)
            for fault in find_faults(task)
        ]
        if found:
            raise ValueError("\n".join(found))
        said = ["No faults found."]
        for k, task in enumerate(self.tasks, 1):
            if task.ask:
                question = prepare_question(task)
                said.append(f"The answer to task {k} is {question.in_words(question.right)}.")
            elif task.solution is None and not task.is_page:
                said.append(f"Task {k} has no solution to try.")
        return " ".join(said)

    @property
    def widget(self) -> Any:
        """The board that the lesson shows, to put in an ipywidgets box or tab."""
        if self._widget is None or self._widget.closed:
            self._widget = display.lesson_widget(self)
        return self._widget

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_widget": None}  # a widget is tied to its page

    def __repr__(self) -> str:
        done = sum(row["solved"] for row in self.results)
        return f"<Lesson {self.title!r}: {done} of {len(self.tasks)} tasks done>"


def _optional_text(value: object, what: str) -> str | None:
    return None if value is None else " ".join(read_text(value, what, ValueError).split()) or None
