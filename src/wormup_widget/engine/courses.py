"""The courses that come with the game. Each turns on one idea, and suits one to five worms."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..text import Message, Phrase
from .errors import InvalidPosition
from .pieces import Obstacle, PowerUp
from .words import listing

_rock, _wall = Obstacle.rock, Obstacle.wall


class Course(NamedTuple):
    """A built-in obstacle course: the idea that it turns on, its pieces, and its length."""

    idea: str
    obstacles: tuple[Obstacle, ...]
    power_ups: tuple[PowerUp, ...] = ()
    length: float = 42

    def __repr__(self) -> str:
        return f"<Course: {self.idea}>"


def _gateway(x: float, top: float, bottom: float) -> tuple[Obstacle, ...]:
    """A wall right across the table, but for a gap."""
    return _wall((x, top + 0.5), (x, 17.5)), _wall((x, -17.5), (x, bottom - 0.5))


def _row(kind: str, x: float, *ys: float) -> tuple[PowerUp, ...]:
    """At 1.7 apart, no worm can slip between two."""
    return tuple(PowerUp(kind, (x, y)) for y in ys)


class Courses(Mapping[str, Course]):
    """The built-in courses by name, in the order played, for `Arcade` and `Position.start`.

    >>> COURSES["garden"].idea
    'Steer round the rocks.'
    """

    def __init__(self, courses: dict[str, Course]) -> None:
        self._courses = courses

    def __getitem__(self, name: str) -> Course:
        return self._courses[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._courses)

    def __len__(self) -> int:
        return len(self._courses)

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {course.idea}" for name, course in self.items())


COURSES = Courses(
    {
        "garden": Course(
            Phrase("Steer round the rocks."),
            (
                _rock((13, 2.4), 1.5),
                _rock((20, -3.2), 1.7),
                _rock((23, 6), 1.1),
                _rock((31, 0.6), 1.6),
                _rock((33, -6.2), 1),
                _rock((9, -6.4), 0.9),
            ),
        ),
        "hedges": Course(
            Phrase("Look ahead, and turn early for each gap."),
            (_wall((11, -1), (11, 17.5)), _wall((22, -17.5), (22, 1)), _wall((33, 0), (33, 17.5))),
        ),
        "orchard": Course(
            Phrase("The long way is quicker, if it has speed on it."),
            (_rock((14, 0), 1.8), _rock((22, 1), 1.4), _rock((30, -1), 1.8)),
            (*_row("speed", 9, 5.5, -5.5), *_row("speed", 22, 5.5, -5.5)),
        ),
        "crossing": Course(
            Phrase("Patrols go to and fro. Aim for where they will not be."),
            (
                _rock((11, 6), 1.3, patrol=(11, -6)),
                _wall((21, -7.5), (21, -3.5), patrol=(21, 5.5), pace=0.4),
                _rock((31, 6), 1.5, patrol=(31, -6), pace=0.7),
            ),
        ),
        "quarry": Course(
            Phrase("A boulder stops the only gap. Collect a push, and shove it through."),
            (*_gateway(22, 2.3, -2.3), _rock((22, 0), 1.7), _rock((10, 4.5)), _rock((9, -5.5))),
            _row("push", 16, 0, 1.7, -1.7, 3.4, -3.4),
        ),
        "fortress": Course(
            Phrase("Slip past the guard, collect a star, and smash the gate before it fades."),
            (
                *_gateway(13, 6, -6),
                _wall((13, 1.4), (13, 5.2), patrol=(13, -3.3), pace=0.35),
                *_gateway(31, 4.2, -4.2),
                _wall((31, -3.6), (31, 3.6)),
            ),
            _row("invincible", 26, 0, 1.7, -1.7, 3.4, -3.4),
        ),
    }
)


def read_course(value: object) -> Course:
    if isinstance(value, Course):
        return value
    if not isinstance(value, str) or value.lower() not in COURSES:
        known = listing(map(repr, COURSES), "or")
        raise InvalidPosition(f"There is no course called {value!r}. Use {known}.")
    return COURSES[value.lower()]


def course_with(obstacles: tuple[Obstacle, ...]) -> str | None:
    """A built-in course is known by its obstacles, as they stand at the start."""
    return next((key for key, each in COURSES.items() if each.obstacles == obstacles), None)


def course_title(course: str) -> Message:
    # Translators: the names of the arcade's courses.
    return {
        "garden": Message("Garden"),
        "hedges": Message("Hedges"),
        "orchard": Message("Orchard"),
        "crossing": Message("Crossing"),
        "quarry": Message("Quarry"),
        "fortress": Message("Fortress"),
    }[course]
