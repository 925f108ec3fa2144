"""The class that is in the room: what its screens show, and the intents that are its own."""

from datetime import timedelta

from ....text import Message
from ...handlers import handles
from ...interface import Stale, refusal
from ...jobs import Outcome
from ...protocol import intents, room_intents
from ...viewers import Viewer
from ..activities.activity import Screen
from ..agenda import Agenda
from ..classroom import Classroom
from ..people.door import Door
from ..records import Student

# Phones fall asleep while a teacher talks, so a short absence alone proves nothing.
GONE_A_WHILE = timedelta(minutes=3)  # with no phone connected
LONG_GONE = timedelta(minutes=30)  # with no student doing anything

PAUSED = Message("Your teacher has paused this.")


class ActiveClass:
    """A class with its activities and its door. Nothing runs in it until `begin` is called."""

    def __init__(self, room: Classroom) -> None:
        self.room, self.number, self.agenda = room, room.records.number, Agenda(room)
        self.door = Door(room, self.agenda)

    @property
    def has_gone_a_while(self) -> bool:
        has_left = bool(self.agenda.activities) and not self.room.roster.present
        gone = has_left and self._quiet_for() > GONE_A_WHILE
        return gone or self.has_long_gone

    @property
    def has_long_gone(self) -> bool:
        return self._quiet_for() > LONG_GONE

    def begin(self) -> None:
        self.room.save()
        self.agenda.begin()

    def close(self) -> None:
        for activity in self.agenda.activities.values():
            activity.close()
        self.room.records.close()

    def screen(self, student: Student) -> Screen:
        if not (activity := self.agenda.current):
            return Screen(Message("You are in. Your teacher will start soon."))
        return Screen(PAUSED) if activity.record.paused else activity.screen(student)

    def projected(self) -> Screen:
        return self.agenda.current.projected() if self.agenda.current else Screen()

    def screen_name(self, key: str) -> str:
        """What tells one board from every other that this room shows."""
        return f"{self.room.record.current} {self.number} {key}"

    @handles(room_intents.OnBoard)
    def on_board(self, sender: Viewer, screen: str, intent: room_intents.OnBoard) -> Outcome:
        activity, student = self.agenda.current, self.room.roster.by_token.get(sender.id)
        if activity and sender.is_owner:
            if screen == self.screen_name(activity.projected().key):
                return activity.handle_projected(intent.intent)
        elif activity and student and screen == self.screen_name(activity.screen_key(student)):
            if activity.record.paused and not isinstance(intent.intent, intents.Query):
                raise refusal(PAUSED)
            self.room.roster.note_play(student)
            return activity.handle(student, intent.intent)
        raise Stale

    def _quiet_for(self) -> timedelta:
        record = self.room.record
        return self.room.host.now() - record.last_active if record.has_students else timedelta()
