"""The grid of students and tasks, which a room and a folder of hand-ins both show."""

from typing import Literal

from ...engine.geometry import Line, Point
from ...views.table.shapes import Box, Data, ObstacleShape


class Miniature(Data):
    """A table, with only as much as shows when it is drawn small."""

    worms: dict[str, list[Point]]
    finish: Line
    obstacles: list[ObstacleShape]
    box: Box


TaskMark = Literal["new", "hinted", "tried", "solved", "helped"]


class LearnerRow(Data):
    """One student's way through a lesson. `stuck` says why they seem to be, if they do.

    `times` has the ISO 8601 time of their last work on each task, or is empty there.
    """

    student: int
    name: str
    here: bool
    at: int | None
    marks: list[TaskMark]
    times: list[str]
    stuck: str
    summary: str = ""


class WrongTryCard(Data):
    """A wrong try, with everybody who made it."""

    who: str
    text: str
    picture: Miniature | None


class WrongTries(Data):
    """The wrong tries at one task."""

    heading: str
    tries: list[WrongTryCard]
    status: str = ""


class TaskGrid(Data):
    """One lesson's grid, or the wrong tries that are `inspected` in its place."""

    title: str
    status: str
    tasks: list[str]
    learners: list[LearnerRow]
    inspected: WrongTries | None


class AnswerBar(Data):
    """One answer to a question, and how many gave it at their first try."""

    label: str
    times: int
    is_right: bool


class QuestionTally(Data):
    """How a question was answered."""

    heading: str
    bars: list[AnswerBar]


class HandInGrid(Data):
    """A class's hand-ins, and each file that is `unread`, with the reason.

    While a wrong try is on the board, `opened` says whose it is. `tallies` has each lesson's.
    One that has taken a board's place has words for the button to `leave` it by.
    """

    lessons: list[TaskGrid]
    unread: list[tuple[str, str]]
    opened: str
    tallies: list[list[QuestionTally]]
    takes_files: bool
    leave: str
