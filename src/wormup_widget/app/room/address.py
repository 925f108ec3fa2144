"""Where a room can be reached, and the secret link to its teacher's view."""

import ipaddress
from urllib.parse import urlsplit

from ...text import Message, Text
from ..handlers import handles
from ..interface import not_here
from ..protocol import room_intents, room_views
from ..protocol.replies import Reply
from .classroom import Classroom
from .shared_state import SharedState, new_secret

HELP_AFTER = 45  # seconds with nobody in the room

_WHAT_TO_TRY = Message(
    "Can nobody get in? Phones must be on the same network as this computer, and its firewall must "
    "let Python in. School Wi-Fi often keeps devices apart: if so, put everyone on one phone's "
    "hotspot. On Colab or a hub, phones need a proxy, whose address you give as public_url."
)


class RoomAddress:
    """The address that every class of a room comes to, each with a code of its own."""

    def __init__(self, shared: SharedState) -> None:
        self._shared, self._record = shared, shared.record
        self._opened_at, self.has_been_reached = shared.host.clock(), False

    @property
    def teacher_url(self) -> str:
        return f"{self._record.url}/teacher#{self._record.secret}"

    @property
    def reach(self) -> Text:
        record = self._record
        if not ipaddress.ip_address(record.address).is_loopback:
            return Message(
                "Anyone on this network can reach the room, and nothing is encrypted. "
                "Joining needs the code at the end of the address."
            )
        if record.address == urlsplit(record.url).hostname:
            return Message("Only this computer can reach the room at this address, and no phone.")
        return Message("Anyone who can reach this address can join, if they have its code.")

    def url_for(self, room: Classroom) -> str:
        return f"{self._record.url}/{room.record.code}"

    def move_to(self, address: str, port: int, url: str) -> None:
        record = self._record
        if record.url not in ("", url):
            if record.address == address and record.port != port:
                why = Message("Port {port} is taken, or was changed.", port=record.port)
            else:
                why = Message("The room's address has changed.")
            self._shared.tell(Message("{why} Students have to scan the new QR code.", why=why))
        if (record.address, record.port, record.url) != (address, port, url):
            self._opened_at, self.has_been_reached = self._shared.host.clock(), False
        record.address, record.port, record.url = address, port, url
        self._shared.save()

    @handles(room_intents.Listen)
    def listen(self, address: str) -> None:
        if address not in dict(self._shared.host.addresses()):
            raise not_here()
        self._shared.host.listen(address)

    @handles(room_intents.AskLink)
    def give_link(self) -> Reply:
        return Reply(link=self.teacher_url)

    @handles(room_intents.NewLink)
    def change_link(self) -> Reply:
        self._record.secret = new_secret()
        self._shared.save()
        self._shared.tell(Message("Your view has a new link, and the old one opens nothing."))
        self._shared.host.check_screens()
        return self.give_link()

    def view(self, room: Classroom) -> room_views.DoorView:
        host, url = self._shared.host, self.url_for(room)
        empty = all(student.pretend for student in room.roster.present)
        waited = not self.has_been_reached and host.clock() - self._opened_at > HELP_AFTER
        return room_views.DoorView(
            url=url,
            qr=host.qr_code(url),
            locked=room.record.locked,
            reach=room.say(self.reach),
            help=room.say(self._what_to_try()) if empty and waited else "",
            address=self._record.address,
            addresses=host.addresses(),
        )

    def _what_to_try(self) -> Text:
        record = self._record
        own = f"http://{record.address}:{record.port}"
        if record.url == own or not ipaddress.ip_address(record.address).is_loopback:
            return _WHAT_TO_TRY
        return Message(
            "Can nobody get in? The proxy must ask for no login, carry WebSockets, and pass "
            "requests on to {address}.",
            address=own,
        )
