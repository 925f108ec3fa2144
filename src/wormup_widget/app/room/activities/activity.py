"""The base of the things to do with a class."""

import datetime
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from ....analysis.answers.class_results import BiddingRound
from ....engine.values import Face
from ....text import Message, Text
from ...handlers import dispatch, handles
from ...interface import Stale
from ...jobs import Outcome
from ...protocol import intents, room_intents, room_views, views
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
    """A bid or a vote, with the round that it was made in.

    Its `game` and its `date` are the activity's, unless it has its own.
    """

    round: BiddingRound
    player: str
    face: Face
    student: int | None
    by: Chooser = "student"
    table: int | None = None
    won: bool | None = None
    game: int | None = None
    date: datetime.date | None = None


class Activity(Generic[R]):
    """One thing that the class does. Only the one under way is ticked, and takes intents.

    The teacher's intents, and by default its students', go to its methods that `handles` marks.
    After a change, `save` keeps the record, and `room.touch` has students' screens sent again.
    Every activity of a class is made when that opens, so it reads its folder only when it has to.
    """

    kind: ClassVar[str]

    def __init__(self, room: Classroom, number: int, record: R) -> None:
        self.room, self.number, self.record = room, number, record
        self.folder = f"activity {number}"
        self._paused_at, self._paused_for = room.host.clock(), 0.0

    @property
    def title(self) -> Text:
        raise NotImplementedError

    @property
    def date(self) -> datetime.date:
        return self.record.date or self.room.record.date

    @property
    def is_over(self) -> bool:
        """Whether there is nothing left in it for a student to do."""
        return False

    def clock(self) -> float:
        """Seconds, on a clock that stands still during a pause."""
        return (
            self._paused_at if self.record.paused else self.room.host.clock()
        ) - self._paused_for

    @handles(room_intents.PauseActivity)
    def pause(self, paused: bool) -> None:
        if paused == self.record.paused:
            return
        if paused:
            self._paused_at = self.room.host.clock()
        else:
            self._paused_for += self.room.host.clock() - self._paused_at
        self.record.paused = paused
        self.save()
        self.room.touch(self.room.roster.students)

    def stamp_date(self) -> None:
        if not self.record.date and self.room.roster.present:
            self.record.date = self.room.host.now().date()
            self.save()

    def save(self) -> None:
        self.room.records.put("activities", self.number, self.record)
        self.room.touch()

    def afresh(self) -> "Activity[Any]":
        """The same again, with nothing done yet."""
        raise NotImplementedError

    def begin(self) -> None:
        """The class turns to this, perhaps not for the first time."""
        for student in self.room.roster.students:
            self.notice(student)

    def notice(self, student: Student) -> None:
        """A student has come or gone, or been renamed or removed."""

    def withdraw(self, student: Student) -> None:
        """Drop any answer of a removed student's that nobody has seen."""

    def names_changed(self) -> None:
        """The teacher has hidden or shown the students' names, or has changed her language."""
        for student in self.room.roster.students:
            self.notice(student)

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
        if paused := self.record.paused:
            status = Message("Every phone is paused.")
        return {
            "number": self.number,
            "title": say(self.title),
            "status": say(status),
            "paused": paused,
        }
