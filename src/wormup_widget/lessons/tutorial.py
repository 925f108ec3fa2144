"""The built-in course: a lesson like any other."""

from os import PathLike

from .chapters import chapters
from .extras import extras
from .lesson import Lesson
from .puzzles import puzzles


def tutorial(path: str | PathLike[str] | None = None, *, learner: str | None = None) -> Lesson:
    """Learn the game by playing it, in about ten minutes. Puzzles and extras follow.

    With `path`, progress is kept in that file, and is there after a restart. `learner` is the
    name to keep with it.

    >>> tutorial().tasks[0]
    <Task: First steps>
    """
    tasks = [*chapters(), *puzzles(), *extras()]
    return Lesson("Learn Worm Up!", tasks, path=path, learner=learner, id="tutorial")
