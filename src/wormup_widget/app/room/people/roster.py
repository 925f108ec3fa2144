"""Who is in the room, who is at the door, and the code to get in by."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from ....text import Message, Text
from ...interface import Stale, refusal
from ..record_store import ClassFolders
from ..records import Student
from .names import likeness

MOST_STUDENTS = 600
# With no vowels it spells no words, and no two of these look alike on a projector.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ23456789", 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def is_same_secret(given: str, ours: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, ours)


def is_same_code(typed: str, ours: str) -> bool:
    return is_same_secret(typed.strip().upper(), ours)


@dataclass
class Visit:
    """Somebody at the door. `wants` is the student whose name they typed."""

    wants: Student | None = None
    check: int | None = None
    told: Text = ""


class Roster:
    """The students by their numbers, those who have been removed among them."""

    def __init__(
        self, records: ClassFolders, connected: set[str], clock: Callable[[], float]
    ) -> None:
        self._records, self._clock, self._opened_at = records, clock, clock()
        self.everyone: dict[int, Student] = records.read("students", Student)
        self.by_token = {s.token: s for s in self.everyone.values() if s.token}
        self.connected = connected
        self.visits: dict[str, Visit] = {}
        self._left_at: dict[int, float] = {}
        self._by_name = {likeness(student.name): student for student in self.students}

    @property
    def students(self) -> list[Student]:
        return [student for student in self.everyone.values() if student.token]

    @property
    def present(self) -> list[Student]:
        return list(filter(self.is_here, self.everyone.values()))

    def is_here(self, student: Student) -> bool:
        return student.token in self.connected

    def seconds_away(self, student: Student) -> float:
        since = self._left_at.get(student.number, self._opened_at)
        return 0 if self.is_here(student) else self._clock() - since

    def find(self, number: int) -> Student:
        if not (student := self.everyone.get(number)) or not student.token:
            raise Stale
        return student

    def named(self, name: str) -> Student | None:
        return self._by_name.get(likeness(name))

    def disconnect(self, token: str) -> None:
        self.connected.discard(token)
        self.visits.pop(token, None)
        if student := self.by_token.get(token):
            self._left_at[student.number] = self._clock()

    def add(self, token: str, name: str, *, pretend: bool = False) -> Student:
        if len(self.by_token) >= MOST_STUDENTS:
            raise refusal(Message("This room is full. It holds {count}.", count=MOST_STUDENTS))
        student = Student(len(self.everyone) + 1, name, None, pretend, has_played=False)
        self.everyone[student.number] = self._by_name[likeness(name)] = student
        self.give_seat(student, token)
        return student

    def give_seat(self, student: Student, token: str | None) -> None:
        """The device that had it is a visitor from now on."""
        self.by_token.pop(student.token or "", None)
        student.token = token
        if token:
            self.by_token[token] = student
            self.visits.pop(token, None)
        self._records.put("students", student.number, student)

    def note_play(self, student: Student) -> None:
        if not student.has_played:
            student.has_played = True
            self._records.put("students", student.number, student)

    def rename(self, student: Student, name: str) -> None:
        if self.named(name) not in (None, student):
            raise refusal(Message("Somebody is called {name} already.", name=name))
        self._by_name.pop(likeness(student.name), None)
        student.name, self._by_name[likeness(name)] = name, student
        self._records.put("students", student.number, student)

    def remove(self, student: Student) -> None:
        self._by_name.pop(likeness(student.name), None)
        self.give_seat(student, None)
