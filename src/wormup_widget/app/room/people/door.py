"""The way into one class: its code, joining, and giving a seat to another device."""

from collections import Counter
from collections.abc import Iterable

from ....text import Message, Text
from ....text.languages import first_known
from ...handlers import handles
from ...interface import Stale, not_here, refusal
from ...protocol import room_intents, room_views
from ...viewers import Viewer
from ..agenda import Agenda
from ..classroom import Classroom
from ..records import Student
from .names import read_name
from .roster import MOST_STUDENTS, Visit, is_same_code, new_code


class Door:
    """Who comes in, and who goes."""

    def __init__(self, room: Classroom, agenda: Agenda) -> None:
        self._room, self._roster, self._agenda = room, room.roster, agenda
        self._checks = 10
        self._borrowed: dict[str, frozenset[str]] = {}

    def admits(self, code: str, token: str) -> bool:
        """A student needs no code, so a new one shuts nobody out."""
        borrowed = (each for each, owners in self._borrowed.items() if token not in owners)
        right = any(is_same_code(code, each) for each in (self._room.record.code, *borrowed))
        return right or token in self._roster.by_token

    def borrow(self, code: str, owners: frozenset[str]) -> None:
        """Take another class's code too, from any device but those of its own students."""
        self._borrowed[code] = owners

    def arrive(self, token: str) -> None:
        self._roster.connected.add(token)
        self._notice(self._roster.by_token.get(token))

    def leave(self, token: str) -> None:
        self._roster.disconnect(token)
        self._notice(self._roster.by_token.get(token))
        if token not in self._roster.by_token:
            self._room.shared.languages.pop(token, None)

    def choose_language(self, token: str, wanted: Iterable[str]) -> None:
        if language := first_known(wanted, self._room.shared.offered_languages):
            self._room.shared.languages[token] = language
            self._room.touch((), token)
            self._notice(self._roster.by_token.get(token))

    @handles(room_intents.ChooseLanguage)
    def set_language(self, sender: Viewer, language: str) -> None:
        self.choose_language(_token_of(sender), [language])

    @handles(room_intents.Join)
    def join(self, sender: Viewer, intent: room_intents.Join) -> None:
        token = _token_of(sender)
        if token in self._roster.by_token:  # a double tap
            return
        if not self.admits(intent.code, token):
            raise refusal(Message("The room's code has changed. Scan the new one."))
        name = read_name(intent.name)
        self._roster.visits[token] = Visit(wants=self._roster.named(name))
        self._room.touch((), token)
        if self._roster.named(name):
            return
        if self._room.record.locked:
            raise refusal(Message("The room is locked. Ask your teacher to let you in."))
        student, record = self._roster.add(token, name), self._room.record
        if not record.has_students:
            now = self._room.host.now()
            record.has_students, record.date, record.last_active = True, now.date(), now
            self._room.save()
        self._notice(student)

    @handles(room_intents.Claim)
    def claim_for(self, sender: Viewer, asking: bool) -> None:
        self.claim(sender.id, asking=asking)

    def claim(self, token: str, *, asking: bool) -> None:
        if not ((visit := self._roster.visits.get(token)) and visit.wants):
            raise Stale
        if not asking:
            del self._roster.visits[token]
        elif not visit.check:
            visit.check = self._checks = self._checks + 1
        self._room.touch((), token)

    @handles(room_intents.SettleClaims)
    def settle_claims(self, checks: list[int], *, accept: bool) -> None:
        for token, visit in list(self._roster.visits.items()):
            if visit.check in checks and (student := visit.wants):
                if accept and student.token:
                    self._dismiss(student, Message("Your seat has gone to another device."))
                    self._roster.give_seat(student, token)
                    self._notice(student)
                else:
                    refused = Message("Your teacher did not give you that seat.")
                    self._roster.visits[token] = Visit(told=refused)
                    self._room.touch((), token)

    def bring_in(self, other: Classroom, students: list[Student]) -> None:
        """Let in some of another class's students. One whose name is taken asks for it."""
        roster, others = self._roster, other.roster
        self.borrow(other.record.code, frozenset())
        for student in students:
            if not (token := student.token) or token in roster.by_token:
                continue
            if namesake := roster.named(student.name):
                if others.is_here(student):
                    roster.visits[token] = Visit(wants=namesake)
                    self.claim(token, asking=True)
            elif len(roster.by_token) < MOST_STUDENTS:
                roster.add(token, student.name)

    @handles(room_intents.Lock)
    def lock(self, *, locked: bool) -> None:
        self._room.record.locked = locked
        self._room.save()

    @handles(room_intents.NewCode)
    def change_code(self) -> None:
        self._room.record.code, self._borrowed = new_code(), {}
        self._room.save()

    @handles(room_intents.RenameStudent)
    def rename(self, student: int, name: str) -> None:
        renamed = self._roster.find(student)
        self._roster.rename(renamed, read_name(name))
        self._notice(renamed)

    @handles(room_intents.RemoveStudent)
    def remove(self, student: int) -> None:
        removed = self._roster.find(student)
        self._dismiss(removed, Message("Your teacher has taken you out of the room."))
        self._roster.remove(removed)
        self._agenda.withdraw(removed)
        self._notice(removed)

    @handles(room_intents.ClearFlood)
    def clear_flood(self, student: int) -> None:
        self._roster.find(student)
        for each in self._roster.students:
            if each.number == student or (each.number > student and not each.has_played):
                self.remove(each.number)
        self.change_code()

    def entry(self, token: str) -> room_views.Entry:
        visit = self._roster.visits.get(token, Visit())
        taken = visit.wants.name if visit.wants else ""
        return room_views.Entry(self._room.say_to(token)(visit.told), taken, visit.check)

    def students(self) -> list[room_views.StudentRow]:
        room = self._room
        return [
            room_views.StudentRow(
                each.number, room.projected_name(each), room.roster.is_here(each), each.has_played
            )
            for each in room.in_projected_order(room.roster.students)
        ]

    def claims(self) -> list[room_views.SeatClaim]:
        asking = [(v.check, v.wants) for v in self._roster.visits.values() if v.check and v.wants]
        wanted = Counter(student.number for _, student in asking)
        claims = []
        for check, student in asking:
            facts = {"check": check, "name": self._room.projected_name(student)}
            here = self._roster.is_here(student)
            text = Message("The device that shows {check} asks for the seat of {name}.", **facts)
            if here:
                text = Message("{claim} That seat is in use on another device.", claim=text)
            sure = not here and wanted[student.number] == 1
            claims.append(room_views.SeatClaim(check, self._room.say(text), sure))
        return claims

    def _dismiss(self, student: Student, why: Text) -> None:
        if student.token and self._roster.is_here(student):
            self._roster.visits[student.token] = Visit(told=why)
            self._room.touch([student])

    def _notice(self, student: Student | None) -> None:
        if student:
            self._agenda.notice(student)
        self._room.touch([student] if student else [])


def _token_of(viewer: Viewer) -> str:
    """The token of a visitor's device. The teacher has none."""
    if viewer.is_owner:
        raise not_here()
    return viewer.id
