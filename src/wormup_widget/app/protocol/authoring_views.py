"""The Lesson tab: a study's tasks, and the form for one of them."""

from ...engine.values import Colour
from ...study.task_cards import GoalName, TaskKind
from ...views.table.shapes import Data


class ListedTask(Data):
    """A task in the lesson's list, with the first thing that is wrong with it."""

    id: str
    kind: TaskKind
    title: str
    fault: str


class FormChoice(Data):
    """One of a question's choices."""

    id: str
    label: str
    feedback: str
    right: bool


class TaskForm(Data):
    """The task that is being edited. `note` is what a page with no words of its own shows.

    `moves` tells of its solution. With `other_moves`, the board is on a line that could be that.
    """

    id: str
    number: int
    node: int
    kind: TaskKind
    text: str
    note: str
    hints: str
    right: str
    rule: str
    plot: str
    players: list[str]
    you: Colour
    goal: GoalName
    rounds: int | None
    moves: str
    other_moves: bool
    typed: bool
    answer: str
    within: str
    choices: list[FormChoice]
    faults: list[str]
    remarks: list[str]


class LessonTab(Data):
    """A study as a lesson. With no tasks, it has this many `pages` of notes."""

    title: str
    count: int
    pages: int
    tasks: list[ListedTask]
    form: TaskForm | None
    can_undelete: bool
