"""The base of the things to do with a class."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ....engine.position import Position
from ....engine.values import Face
from ....text import Message, Text
from ...handlers import dispatch
from ...interface import Stale
from ...jobs import Outcome
from ...protocol import intents, room_views, views
from ..classroom import Classroom
from ..records import BaseActivityRecord, Chooser, Student

R = TypeVar("R", bound=BaseActivityRecord)

ONE_MOMENT = Message("One moment…")


class Screen(NamedTuple):
    """What one person is shown. `key` tells this board from any other of the activity's."""

    words: Text = ""
    board: views.View | None = None
    key: str = ""
    colour: str | None = None
    notice: Text = ""
    clock: room_views.Countdown | None = None


class CastBid(NamedTuple):
    """A bid or a vote, with the position that it was made in."""

    position: Position
    player: str
    face: Face
    student: int | None
    by: Chooser = "student"
    table: int | None = None
    won: bool | None = None


class Activity(Generic[R]):
    """One thing that the class does. Only the one under way is ticked, and takes intents.

    The teacher's intents, and by default its students', go to its methods that `handles` marks.
    After a change, `save` keeps the record, and `room.touch` has students' screens sent again.
    """

    kind: ClassVar[str]

    def __init__(self, room: Classroom, number: int, record: R) -> None:
        self.room, self.number, self.record = room, number, record
        self.folder = f"activity {number}"

    @property
    def title(self) -> Text:
        raise NotImplementedError

    def save(self) -> None:
        self.room.records.put("activities", self.number, self.record)
        self.room.touch()

    def afresh(self, number: int) -> "Activity[Any]":
        """The same again, with nothing done yet."""
        raise Stale

    def begin(self) -> None:
        """The class turns to this, perhaps not for the first time."""
        for student in self.room.roster.students:
            self.notice(student)

    def notice(self, student: Student) -> None:
        """A student has come or gone, or been renamed or removed."""

    def close(self) -> None:
        """Stop listening to anything outside the room."""

    def tick(self) -> None:
        """Start any work that has fallen due."""

    def screen(self, student: Student) -> Screen:
        raise NotImplementedError

    def screen_key(self, student: Student) -> str:
        """The key of that screen, which may be found without building it."""
        return self.screen(student).key

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        """An intent from the board on a student's screen."""
        outcome: Outcome = dispatch(intent, student, self)
        return outcome

    def overview(self) -> room_views.Overview:
        raise NotImplementedError

    def projected(self) -> Screen:
        """The board in the teacher's view."""
        return Screen()

    def handle_projected(self, intent: intents.AnyIntent) -> Outcome:
        raise Stale

    def bids(self) -> Iterable[CastBid]:
        return ()

    def _heading(self, status: Text) -> dict[str, Any]:
        say = self.room.say
        return {"number": self.number, "title": say(self.title), "status": say(status)}
