"""All that a room keeps, as plain data. docs/file-formats.md describes it."""

import datetime
from typing import Any, Literal

import msgspec

from ...engine.shorthand import Record
from ...engine.values import Face
from ...lessons.progress.identity import Identity
from ...lessons.progress.scores import Score
from ...study.file.document import action_data, read_action
from ...study.node import Node

Moves = list[list[Any]]
"""Actions, as a study file spells them."""

Chooser = Literal["student", "bot", "clock"]


class Saved(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every record."""


class RoomRecord(Saved):
    """The room itself. The teacher is being asked whether the class `asking` is back, unless 0."""

    secret: str
    address: str = ""
    port: int = 0
    url: str = ""
    present: int = 0
    asking: int = 0
    hides_names: bool = False


class LessonFile(Saved):
    """A lesson that the teacher has opened: its file's name and text. A removed one has neither."""

    name: str = ""
    study: str = ""


class ClassRecord(Saved):
    """A class. `current` is the number of the activity under way, or 0.

    `date` is the day that it first met. `first_name` outlasts a renaming, so that the cell that
    made the class still finds it.
    """

    code: str
    seed: int
    date: datetime.date
    last_active: datetime.datetime
    name: str = ""
    first_name: str = ""
    has_students: bool = False
    locked: bool = False
    current: int = 0
    last_number: int = 0

    @property
    def is_blank(self) -> bool:
        return not (self.name or self.has_students)


class Student(Saved):
    """A student, whose device shows the `token`. One who has been removed has none."""

    number: int
    name: str
    token: str | None
    pretend: bool = False
    has_played: bool = True

    @property
    def counts(self) -> bool:
        """Whether their work is in the results. That of a pretend student goes when they do."""
        return bool(self.token) or not self.pretend


class BaseActivityRecord(Saved, tag_field="kind", kw_only=True):
    """What every activity has. `date` is the day that a student was first there for it.

    The same call finds it again by its `key`. A lesson's is empty, since it is found by its tasks.
    """

    key: str = ""
    date: datetime.date | None = None
    paused: bool = False


class TablesRecord(BaseActivityRecord, tag="tables"):
    """One deal. A bot of the teacher's own has no name here."""

    start: dict[str, Any]
    bots: dict[str, str | None] = {}
    seconds: float | None = None


class GameSummary(Saved):
    """What a table's rows need of its game: each reveal's resting bids, and the winner."""

    resting: list[dict[str, Face]]
    winner: str | None = None


class TableRecord(Saved):
    """One table. `bidders` has, for each reveal, whose each seat was and who chose its bid."""

    seats: dict[str, int | None]
    moves: Moves = []
    bidders: list[dict[str, tuple[int | None, Chooser]]] = []
    summary: GameSummary | None = None


class Ballot(Saved):
    """The votes of one round that has been revealed: each student's team and face.

    An activity's first game has no `game`, since it goes by the activity's own number.
    """

    position: dict[str, Any]
    votes: dict[int, tuple[str, Face]]
    game: int | None = None
    date: datetime.date | None = None


class TogetherRecord(BaseActivityRecord, tag="together"):
    """Games in teams, on one board. The first `began` after these moves.

    `moves` and `game` are the latest game's, which `needs_number` until it has a ballot.
    `given_names` are the names that the board's cell gave the teams.
    """

    start: dict[str, Any]
    moves: Moves = []
    names: dict[str, str] = {}
    bots: dict[str, str | None] = {}
    teams: dict[int, str] = {}
    ballots: list[Ballot] = []
    began: Moves = []
    game: int | None = None
    needs_number: bool = False
    given_names: dict[str, str] = {}


class BidPollRecord(BaseActivityRecord, tag="bid-poll"):
    """A bid that everyone is asked for."""

    position: dict[str, Any]
    player: str
    shown: bool = False


class LessonRecord(BaseActivityRecord, tag="lesson"):
    """A lesson. `tasks` has every task that it has had, and `order` the places of today's.

    With `open_tasks`, students are kept to that many of them.
    """

    title: str
    tasks: list[tuple[Identity, str]] = []
    order: list[int] = []
    lesson_id: str | None = None
    is_ours: bool = False
    open_tasks: int | None = None

    def __post_init__(self) -> None:
        # Version 1 knew a lesson by its key, which held its id, or else its title.
        kind, _, known_by = self.key.partition(" ")
        if kind == "lesson" and known_by != self.title:
            self.lesson_id = known_by
        self.key = ""


class TaskPollRecord(LessonRecord, tag="task-poll"):
    """A task that everyone has one try at."""

    shown: bool = False


class Work(Saved):
    """One student's part in a lesson or a poll. A task goes by its place in the record's list.

    `former` has the work that counts for none of today's tasks. `moves` is as far as an only
    try has got, so that a restart gives no second one.
    """

    at: int = 0
    scores: dict[int, Score] = {}
    former: list[tuple[int, Score]] = []
    bid: Face | None = None
    picked: list[int] | None = None
    moves: Moves = []


def moves_to(node: Node) -> Moves:
    return [action_data(action) for action, _ in node.played()]


def replay(node: Node, moves: Moves) -> Node:
    return node.grow(Record(node.position).play(list(map(read_action, moves))).played)
