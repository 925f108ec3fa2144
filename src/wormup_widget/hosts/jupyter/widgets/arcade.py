"""`Arcade`: a board that opens on a run."""

from os import PathLike
from typing import get_args

from ....app.protocol.views import Speed
from ....engine.courses import Course, read_course
from ....engine.position import Position
from ....engine.values import COLOURS, read_whole
from ....engine.words import listing
from ....study.node import Node
from ....study.runs import races_on
from ....study.tree import Study
from .board import Board

SPEEDS = get_args(Speed)


class Arcade(Board):
    """Steer a worm to the finish with the arrow keys. It is a `Board`, and the run is its study.

    course: a name from `COURSES`; a position, node or board; or a study, for its latest set-up.
    rivals: 0 to 4 other worms, 2 by default. A course of your own brings its own worms.
    speed: "gentle", "usual" or "fast"; or "step", which waits for each key.

    >>> from wormup_widget import Tick
    >>> arcade = Arcade("garden", seed=1)
    >>> arcade.play(Tick(), Tick(blue=45))
    >>> arcade.position.run["blue"].heading
    45
    """

    def __init__(
        self,
        course: str | Course | Position | Study | Node | Board = "garden",
        *,
        rivals: int | None = None,
        speed: Speed = "usual",
        seed: int | None = None,
        path: str | PathLike[str] | None = None,
        language: str | None = None,
    ) -> None:
        if speed not in SPEEDS:
            raise ValueError(f"speed must be {listing(map(repr, SPEEDS), 'or')}, not {speed!r}.")
        self._speed = speed
        super().__init__(_start(course, rivals), seed=seed, path=path, plots=[], language=language)


def _start(course: object, rivals: object) -> Position | Node:
    course = course.node if isinstance(course, Board) else course
    if not isinstance(course, Position | Study | Node):
        count = 2 if rivals is None else read_whole(rivals, "rivals", ValueError)
        if not 0 <= count < len(COLOURS):
            raise ValueError(f"rivals must be from 0 to {len(COLOURS) - 1}, not {count}.")
        return Position.start(count + 1, course=read_course(course)).arcade()
    if rivals is not None:
        raise ValueError("A course of your own brings its own worms. Leave rivals= out.")
    if isinstance(course, Study):
        tables = (node for node in reversed(course.set_ups) if not (node.deleted or races_on(node)))
        course = next(tables, course.root)
    if isinstance(course, Node):
        return course if course.position.run else course.position.arcade()
    return course if course.run else course.arcade()
