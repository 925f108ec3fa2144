"""What every part of one class shares: its people, its records, and the way to say what changed."""

from collections.abc import Iterable
from datetime import timedelta
from random import Random

from ...text import Message, Text, Translator
from .people.animals import Animals
from .people.roster import Roster
from .record_store import ClassFolders
from .records import ClassRecord, Student
from .shared_state import SharedState

WORTH_A_WRITE = timedelta(seconds=20)


def class_name(number: int, record: ClassRecord) -> Text:
    return record.name or Message("Class {number}", number=number)


class Classroom:
    """One class, as its activities and its door see the room."""

    def __init__(self, shared: SharedState, records: ClassFolders, record: ClassRecord) -> None:
        self.shared, self.host, self.records, self.record = shared, shared.host, records, record
        self.say_to, self.tell = shared.say_to, shared.tell
        self.roster = Roster(records, shared.connected, shared.host.clock)
        self._animals = Animals(self.rng("animals"))

    @property
    def say(self) -> Translator:
        return self.shared.say

    @property
    def name(self) -> str:
        return self.say(class_name(self.records.number, self.record))

    def projected_name(self, student: Student) -> str:
        """What the teacher's view calls a student."""
        if not self.shared.record.hides_names:
            return student.name
        name: Text = self._animals.name_for(student.number)
        while self.roster.named(self.say(name)):  # or it would seem to be that student
            name = self._animals.another_for(student.number)
        return self.say(name)

    def in_projected_order(self, students: Iterable[Student]) -> list[Student]:
        """Hidden names are sorted, since a place in a list would give a student away."""
        hidden = self.shared.record.hides_names
        return sorted(students, key=self.projected_name) if hidden else list(students)

    def save(self) -> None:
        self.records.put_class(self.record)
        self.touch()

    def touch(self, students: Iterable[Student] = (), *tokens: str) -> None:
        """These people's views have changed, and so has the teacher's."""
        self.shared.touch(*tokens, *(each.token for each in students if each.token))

    def mark_active(self) -> None:
        """The class is known to be here now."""
        if abs((now := self.host.now()) - self.record.last_active) > WORTH_A_WRITE:
            self.record.last_active = now
            self.save()

    def next_number(self) -> int:
        """The number for a new activity, or for another game in one."""
        self.record.last_number += 1
        self.save()
        return self.record.last_number

    def rng(self, *purpose: object) -> Random:
        return Random(repr((self.record.seed, *purpose)))
