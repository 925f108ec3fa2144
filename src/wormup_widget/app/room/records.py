"""All that a room keeps, as plain data. docs/file-formats.md describes it."""

from collections.abc import Mapping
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
    """The room itself. `current` is the number of the activity under way, or 0."""

    code: str
    secret: str
    seed: int
    locked: bool = False
    address: str = ""
    port: int = 0
    url: str = ""
    current: int = 0


class Student(Saved):
    """A student, whose device shows the `token`. One who has been removed has none."""

    number: int
    name: str
    token: str | None
    pretend: bool = False


class BaseActivityRecord(Saved, tag_field="kind"):
    """What every activity has: the `key` by which the same call finds it again.

    A lesson's is empty, since it is found by its tasks.
    """

    key: str


class TablesRecord(BaseActivityRecord, tag="tables"):
    """One deal. A bot of the teacher's own has no name here."""

    start: dict[str, Any]
    bots: dict[str, str | None] = {}
    seconds: float | None = None
    paused: bool = False


class TableRecord(Saved):
    """One table. `bidders` has, for each reveal, whose each seat was and who chose its bid."""

    seats: dict[str, int | None]
    moves: Moves = []
    bidders: list[dict[str, tuple[int | None, Chooser]]] = []


class Ballot(Saved):
    """The votes of one round that has been revealed: each student's team and face."""

    position: dict[str, Any]
    votes: dict[int, tuple[str, Face]]


class TogetherRecord(BaseActivityRecord, tag="together"):
    """One game in teams."""

    start: dict[str, Any]
    moves: Moves = []
    names: dict[str, str] = {}
    bots: dict[str, str | None] = {}
    teams: dict[int, str] = {}
    ballots: list[Ballot] = []


class BidPollRecord(BaseActivityRecord, tag="bid-poll"):
    """A bid that everyone is asked for."""

    position: dict[str, Any]
    player: str
    shown: bool = False


class LessonRecord(BaseActivityRecord, tag="lesson"):
    """A lesson. `tasks` has every task that it has had, and `order` the places of today's."""

    title: str
    tasks: list[tuple[Identity, str]] = []
    order: list[int] = []
    lesson_id: str | None = None
    is_ours: bool = False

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

    `former` has the work that counts for none of today's tasks.
    """

    at: int = 0
    scores: dict[int, Score] = {}
    former: list[tuple[int, Score]] = []
    bid: Face | None = None
    picked: list[int] | None = None


class Records:
    """Numbered records in folders. A host writes what is `unsaved` before it tells anybody.

    `fault` is why it could not.
    """

    def __init__(self, saved: Mapping[str, Mapping[int, str]] | None = None) -> None:
        self._saved = saved or {}
        self.unsaved: dict[tuple[str, int], Saved] = {}
        self.fault = ""

    def read(self, folder: str, kind: Any) -> dict[int, Any]:
        """What a folder held when the room was opened."""
        texts = sorted(self._saved.get(folder, {}).items())
        return {number: msgspec.json.decode(text, type=kind) for number, text in texts}

    def put(self, folder: str, number: int, record: Saved) -> None:
        self.unsaved[folder, number] = record


def moves_to(node: Node) -> Moves:
    return [action_data(action) for action, _ in node.played()]


def replay(node: Node, moves: Moves) -> Node:
    return node.grow(Record(node.position).play(list(map(read_action, moves))).played)
