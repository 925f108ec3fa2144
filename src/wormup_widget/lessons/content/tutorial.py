"""The built-in course: a lesson like any other."""

from os import PathLike

from ...text import Phrase
from ..lesson import Lesson
from ..tasks.task import Task
from .chapters import chapters
from .extras import extras
from .puzzles import classic_puzzles

TITLE = Phrase("Learn Worm Up!")

_SHORT = (
    "first-steps",
    "the-long-way",
    "choose-a-face",
    "dodge",
    "photo-finish",
    "not-twice-running",
    "the-joker",
    "move-the-line",
    "your-first-game",
)


def tutorial(
    path: str | PathLike[str] | None = None,
    *,
    learner: str | None = None,
    short: bool = False,
    language: str | None = None,
) -> Lesson:
    """Learn the game by playing it, in about ten minutes. Puzzles and extras follow.

    path: a file that keeps the progress, in place of your data folder.
    learner: the name to keep with it.
    short: only eight tasks, which are enough to start playing, and then a game.

    >>> tutorial().tasks[0]
    <Task: First steps>
    """
    tasks = short_course() if short else [*chapters(), *classic_puzzles(), *extras()]
    return Lesson(TITLE, tasks, path=path, learner=learner, id="tutorial", language=language)


def short_course() -> list[Task]:
    tasks = [task for task in chapters() if task.id in _SHORT]
    for task in tasks:
        task.chapter = Phrase("Enough to play")
    return tasks


def the_other_tasks() -> list[Task]:
    """What the short course leaves out, but for the puzzles."""
    return [*(task for task in chapters() if task.id not in _SHORT), *extras()]
