"""The base of the things to do with a class, and the ways that they dress a board's view."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from ....engine.position import Position
from ....engine.values import Face
from ....text import Message, Text, Translator
from ...interface import Stale
from ...protocol import intents, prompts, room_intents, room_views, views
from ...viewers import Viewer
from ..classroom import Classroom
from ..records import BaseActivityRecord, Chooser, Student
from ..services import Job, Outcome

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
    """One thing that the class does. Only the one under way is ticked, and takes intents."""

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

    def tick(self) -> Iterator[Job]:
        return iter(())

    def screen(self, student: Student) -> Screen:
        raise NotImplementedError

    def screen_key(self, student: Student) -> str:
        """The key of that screen, which may be found without building it."""
        return self.screen(student).key

    def handle(self, student: Student, intent: intents.AnyIntent) -> Outcome:
        raise NotImplementedError

    def overview(self) -> room_views.Overview:
        raise NotImplementedError

    def projected(self) -> Screen:
        """The board in the teacher's view."""
        return Screen()

    def handle_projected(self, intent: intents.AnyIntent) -> Outcome:
        raise Stale

    def direct(self, intent: room_intents.Directing) -> None:
        raise Stale

    def bids(self) -> Iterable[CastBid]:
        return ()

    def _heading(self, status: Text) -> dict[str, Any]:
        say = self.room.say
        return {"number": self.number, "title": say(self.title), "status": say(status)}


def as_player(say: Translator, colour: str) -> Viewer:
    return Viewer(colour, "player", frozenset([colour]), say.language)


def as_watcher(say: Translator) -> Viewer:
    return Viewer("watcher", "watcher", language=say.language)


def state_of(view: views.View) -> views.State:
    assert view.state is not None
    return view.state


def with_state(view: views.View, **changes: object) -> views.View:
    return replace(view, state=replace(state_of(view), **changes))


def with_prompt(view: views.View, prompt: prompts.Prompt, *, undo: bool = False) -> views.View:
    """The view with another prompt, which makes it another moment."""
    stamps = state_of(view).stamps
    moment = replace(stamps, moment=f"{stamps.moment}.{type(prompt).__name__}")
    return with_state(view, prompt=prompt, undo=undo, stamps=moment)
