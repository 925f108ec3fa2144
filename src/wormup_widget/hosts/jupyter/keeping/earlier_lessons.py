"""The keeping of a lesson's progress in the data folder, from the learner's first try or hint."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ....app.interface import refusal
from ....app.lesson.grid import saved_title
from ....lessons.lesson import Lesson
from ....lessons.progress import progress_file
from ....lessons.progress.progress import Progress
from ....storage import data_folder
from ....text import Listing, Message, Translator
from ...earlier_work import Summary
from .. import cells
from .app import Keeper

MOST_SEARCHED = 100  # files, for one to offer. The list has them all.


class EarlierLessons(Keeper):
    """One lesson's share of the data folder. `show` is called when it has another progress.

    Progress finds its lesson by the tasks, so it is offered in any cell, and on any host.
    """

    kind = "lessons"

    def __init__(self, lesson: Lesson, say: Translator, show: Callable[[], None]) -> None:
        self._lesson, self._say, self._show = lesson, say, show
        self._learner = lesson.progress.learner
        may_offer = not (lesson.progress.path or cells.run_without_a_page())
        recent = data_folder.kept_files(self.kind)[:MOST_SEARCHED] if may_offer else []
        super().__init__(next(filter(self._progress_in, recent), None))

    @property
    def in_use(self) -> Path | None:
        return None if self.has_chosen_file else self._lesson.progress.path

    @property
    def has_chosen_file(self) -> bool:
        return self._lesson.progress.is_chosen

    def snapshot(self) -> object:
        return [(s.tries, s.hints, s.shown) for s in self._lesson.progress.scores]

    def keep(self) -> None:
        progress = self._lesson.progress
        progress.path = progress.path or data_folder.new_file(self.kind)

    def summarise(self, path: Path) -> Summary:
        if progress := self._progress_in(path):  # as this lesson would credit it
            saved = progress.as_entry(progress.learner)
        elif lessons := progress_file.load(path).lessons:
            saved = lessons[-1]
        else:
            raise ValueError("It has no lesson in it.")
        scores = [entry.score for entry in saved.present_tasks]
        solved = sum(score.solved for score in scores)
        done = Message("{done} of {total} done", done=solved, total=len(scores))
        detail = Listing(filter(None, [saved.learner, done]), "comma")
        return Summary(saved_title(saved, self._say), detail, can_open=bool(progress))

    def open(self, path: Path) -> None:
        if not (progress := self._progress_in(path)):
            raise refusal(Message("It has no work of yours on this lesson."))
        self._lesson.progress = progress
        self._show()

    def _progress_in(self, path: Path) -> Progress | None:
        with suppress(OSError, ValueError):
            progress = self._lesson.progress.for_another(self._learner, path)
            progress.is_chosen = False
            if any(score.has_work for score in progress.scores):
                return progress
        return None
