"""The way in: the address and code, joining, and giving a seat to another device."""

import ipaddress
from collections import Counter
from collections.abc import Iterable
from urllib.parse import urlsplit

from ...text import Message, Text
from ...text.languages import first_known
from ..handlers import handles
from ..interface import Stale, not_here, refusal
from ..protocol import room_intents, room_views
from ..protocol.replies import Reply
from ..viewers import Viewer
from .agenda import Agenda
from .classroom import Classroom
from .records import Student
from .roster import MOST_STUDENTS, Roster, Visit, is_same_secret, new_code, read_name

HELP_AFTER = 45  # seconds with nobody in the room

_WHAT_TO_TRY = Message(
    "Can nobody get in? Phones must be on the same network as this computer, and its firewall must "
    "let Python in. School Wi-Fi often keeps devices apart: if so, put everyone on one phone's "
    "hotspot. On Colab or a hub, phones need a proxy, whose address you give as public_url."
)


class Door:
    """Who comes in, and who goes."""

    def __init__(self, room: Classroom, agenda: Agenda) -> None:
        self._room, self._roster, self._agenda = room, room.roster, agenda
        self._opened_at, self._checks = room.host.clock(), 10

    @property
    def url(self) -> str:
        return f"{self._room.record.url}/{self._room.record.code}"

    @property
    def teacher_url(self) -> str:
        return f"{self._room.record.url}/teacher#{self._room.record.secret}"

    @property
    def reach(self) -> Text:
        record = self._room.record
        if not ipaddress.ip_address(record.address).is_loopback:
            return Message(
                "Anyone on this network can reach the room, and nothing is encrypted. "
                "Joining needs the code at the end of the address."
            )
        if record.address == urlsplit(record.url).hostname:
            return Message("Only this computer can reach the room at this address, and no phone.")
        return Message("Anyone who can reach this address can join, if they have its code.")

    def move_to(self, address: str, port: int, url: str) -> None:
        record = self._room.record
        if record.url not in ("", url):
            if record.address == address and record.port != port:
                why = Message("Port {port} is taken, or was changed.", port=record.port)
            else:
                why = Message("The room's address has changed.")
            again = Message("{why} Students have to scan the new QR code.", why=why)
            self._room.tell(again)
        record.address, record.port, record.url = address, port, url
        self._room.save()

    def admits(self, code: str, token: str) -> bool:
        """A student needs no code, so a new one shuts nobody out."""
        right = is_same_secret(code.strip().upper(), self._room.record.code)
        return right or token in self._roster.by_token

    def arrive(self, token: str) -> None:
        self._roster.connected.add(token)
        self._notice(self._roster.by_token.get(token))

    def leave(self, token: str) -> None:
        self._roster.disconnect(token)
        self._notice(self._roster.by_token.get(token))
        if token not in self._roster.by_token:
            self._room.languages.pop(token, None)

    def choose_language(self, token: str, wanted: Iterable[str]) -> None:
        if language := first_known(wanted, self._room.offered_languages):
            self._room.languages[token] = language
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
        self._notice(self._roster.add(token, name))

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

    def bring_in(self, others: Roster) -> None:
        """Let in another class's students. One whose name is taken asks for that seat."""
        roster = self._roster
        for student in others.students:
            if student.pretend or not (token := student.token) or token in roster.by_token:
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

    @handles(room_intents.Listen)
    def listen(self, address: str) -> None:
        if address not in dict(self._room.host.addresses()):
            raise not_here()
        self._room.host.listen(address)

    @handles(room_intents.AskLink)
    def give_link(self) -> Reply:
        return Reply(link=self.teacher_url)

    @handles(room_intents.Pretend)
    def pretend(self, count: int) -> None:
        self._room.host.pretend(count)

    @handles(room_intents.NewCode)
    def change_code(self) -> None:
        self._room.record.code = new_code()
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
        self._notice(removed)

    def entry(self, token: str) -> room_views.Entry:
        visit = self._roster.visits.get(token, Visit())
        taken = visit.wants.name if visit.wants else ""
        return room_views.Entry(self._room.say_to(token)(visit.told), taken, visit.check)

    def view(self) -> room_views.DoorView:
        room, record = self._room, self._room.record
        empty = all(student.pretend for student in self._roster.present)
        stuck = empty and room.host.clock() - self._opened_at > HELP_AFTER
        return room_views.DoorView(
            url=self.url,
            qr=room.host.qr_code(self.url),
            locked=record.locked,
            reach=room.say(self.reach),
            help=room.say(self._what_to_try()) if stuck else "",
            address=record.address,
            addresses=room.host.addresses(),
        )

    def claims(self) -> list[room_views.SeatClaim]:
        asking = [(v.check, v.wants) for v in self._roster.visits.values() if v.check and v.wants]
        wanted = Counter(student.number for _, student in asking)
        claims = []
        for check, student in asking:
            facts, here = {"check": check, "name": student.name}, self._roster.is_here(student)
            text = Message("The device that shows {check} asks for the seat of {name}.", **facts)
            if here:
                text = Message("{claim} That seat is in use on another device.", claim=text)
            sure = not here and wanted[student.number] == 1
            claims.append(room_views.SeatClaim(check, self._room.say(text), sure))
        return claims

    def _what_to_try(self) -> Text:
        record = self._room.record
        own = f"http://{record.address}:{record.port}"
        if record.url == own or not ipaddress.ip_address(record.address).is_loopback:
            return _WHAT_TO_TRY
        return Message(
            "Can nobody get in? The proxy must ask for no login, carry WebSockets, and pass "
            "requests on to {address}.",
            address=own,
        )

    def _dismiss(self, student: Student, why: Text) -> None:
        if student.token and self._roster.is_here(student):
            self._roster.visits[student.token] = Visit(told=why)
            self._room.touch([student])

    def _notice(self, student: Student | None) -> None:
        if student and self._agenda.current:
            self._agenda.current.notice(student)
        self._room.touch([student] if student else [])


def _token_of(viewer: Viewer) -> str:
    """The token of a visitor's device. The teacher has none."""
    if viewer.is_owner:
        raise not_here()
    return viewer.id
