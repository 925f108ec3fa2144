"""Who is in the room, who is at the door, and the rules for names and codes."""

import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from ...engine.values import read_text
from ...text import Message, Text
from ..interface import Stale, refusal
from .records import Records, Student

MOST_STUDENTS = 600
LONGEST_NAME = 24  # characters
# With no vowels it spells no words, and no two of these look alike on a projector.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ23456789", 6
_JOINERS = "\u200c\u200d"  # invisible, but Persian and emoji need them


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def is_same_secret(given: str, ours: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, ours)


def read_name(typed: str) -> str:
    """A name on one line, less any marks that could hide it or reverse the words around it."""
    spaced = " ".join(read_text(typed, "A name", ValueError).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    name = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    if not _likeness(name):
        raise refusal(Message("Type your name first."))
    if len(name) > LONGEST_NAME:
        raise refusal(Message("A name has at most {count} letters.", count=LONGEST_NAME))
    return name


def _likeness(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if c not in _JOINERS).strip()


@dataclass
class Visit:
    """Somebody at the door. `wants` is the student whose name they typed."""

    wants: Student | None = None
    check: int | None = None
    told: Text = ""


class Roster:
    """The students by their numbers, those who have been removed among them."""

    def __init__(self, records: Records, clock: Callable[[], float]) -> None:
        self._records, self._clock, self._opened_at = records, clock, clock()
        self.everyone: dict[int, Student] = records.read("students", Student)
        self.by_token = {s.token: s for s in self.everyone.values() if s.token}
        self.connected: set[str] = set()
        self.visits: dict[str, Visit] = {}
        self._left_at: dict[int, float] = {}
        self._by_name = {_likeness(student.name): student for student in self.students}

    @property
    def students(self) -> list[Student]:
        return [student for student in self.everyone.values() if student.token]

    @property
    def present(self) -> list[Student]:
        return list(filter(self.is_here, self.everyone.values()))

    @property
    def has_had_students(self) -> bool:
        """Whether anybody has joined who is not a pretend student."""
        return not all(student.pretend for student in self.everyone.values())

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
        return self._by_name.get(_likeness(name))

    def disconnect(self, token: str) -> None:
        self.connected.discard(token)
        self.visits.pop(token, None)
        if student := self.by_token.get(token):
            self._left_at[student.number] = self._clock()

    def add(self, token: str, name: str, *, pretend: bool = False) -> Student:
        if len(self.by_token) >= MOST_STUDENTS:
            raise refusal(Message("This room is full. It holds {count}.", count=MOST_STUDENTS))
        student = Student(len(self.everyone) + 1, name, None, pretend)
        self.everyone[student.number] = self._by_name[_likeness(name)] = student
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

    def rename(self, student: Student, name: str) -> None:
        if self.named(name) not in (None, student):
            raise refusal(Message("Somebody is called {name} already.", name=name))
        del self._by_name[_likeness(student.name)]
        student.name, self._by_name[_likeness(name)] = name, student
        self._records.put("students", student.number, student)

    def remove(self, student: Student) -> None:
        del self._by_name[_likeness(student.name)]
        self.give_seat(student, None)
