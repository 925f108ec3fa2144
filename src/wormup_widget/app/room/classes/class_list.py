"""Every class that a room holds, by its number: their names, and whose devices they know."""

import secrets

from ....text import Message
from ...handlers import handles
from ...interface import Stale, refusal
from ...protocol import room_intents, room_views
from ..classroom import Classroom, class_name
from ..people.names import likeness, tidied
from ..people.roster import new_code
from ..record_store import ClassFolders
from ..records import ClassRecord, Student
from ..shared_state import SharedState

LONGEST_CLASS_NAME = 40  # characters


class ClassList:
    """The classes' own records. Their students and activities stay on the disk until wanted."""

    def __init__(self, shared: SharedState) -> None:
        self._shared = shared
        self.records: dict[int, ClassRecord] = shared.records.read("classes", ClassRecord)
        self._tokens: dict[int, frozenset[str]] = {}

    @property
    def numbers(self) -> list[int]:
        """Those that there is something to say about: each has a name, or has had a student."""
        return [number for number, record in self.records.items() if not record.is_blank]

    @property
    def has_students(self) -> bool:
        return any(record.has_students for record in self.records.values())

    def name_of(self, number: int) -> str:
        return self._shared.say(class_name(number, self.records[number]))

    def called(self, name: str) -> int | None:
        names = {likeness(self.name_of(number)): number for number in self.numbers}
        return names.get(likeness(name))

    def made_as(self, name: str) -> int | None:
        """The class that has this name, or else the one that was made under it."""
        first = {likeness(record.first_name): number for number, record in self.records.items()}
        return self.called(name) or first.get(likeness(name))

    def check(self, number: int) -> None:
        if number not in self.records:
            raise Stale

    def new_record(self) -> ClassRecord:
        now = self._shared.host.now()
        return ClassRecord(new_code(), secrets.randbits(32), now.date(), now)

    def add(self) -> int:
        number, record = max(self.records, default=0) + 1, self.new_record()
        while self.called(self._shared.say(class_name(number, record))):
            number += 1
        self.records[number] = record
        return number

    def delete(self, number: int) -> None:
        del self.records[number]
        self._tokens.pop(number, None)
        self._shared.records.delete_class(number)

    def open(self, number: int) -> Classroom:
        self._tokens.pop(number, None)
        folders = ClassFolders(self._shared.records, number)
        return Classroom(self._shared, folders, self.records[number])

    def tokens_of(self, number: int) -> frozenset[str]:
        """The devices of a class that is not in the room."""
        if number not in self._tokens:
            students = ClassFolders(self._shared.records, number).read("students", Student)
            self._tokens[number] = frozenset(each.token for each in students.values() if each.token)
        return self._tokens[number]

    def read_name(self, typed: str) -> str:
        if not (name := tidied(typed)):
            raise refusal(Message("Give the class a name."))
        if len(name) > LONGEST_CLASS_NAME:
            raise refusal(Message("A name has at most {count} letters.", count=LONGEST_CLASS_NAME))
        return name

    def free_name(self, typed: str, number: int | None = None) -> str:
        """A name that no class has, unless it is this one."""
        if self.called(name := self.read_name(typed)) not in (None, number):
            raise refusal(Message("There is a class called {name} already.", name=name))
        return name

    @handles(room_intents.RenameClass)
    def rename(self, number: int, name: str) -> None:
        self.check(number)
        record, name = self.records[number], self.free_name(name, number)
        record.name, record.first_name = name, record.first_name or name
        self._shared.records.put("classes", number, record)

    def row(self, number: int) -> room_views.ClassRow:
        record = self.records[number]
        dates = record.date.isoformat(), record.last_active.isoformat()
        return room_views.ClassRow(number, self.name_of(number), *dates)
