"""What a host lends to a room."""

from datetime import datetime
from typing import Protocol

from ...analysis.answers.class_results import ClassResult
from ...text import Translator
from ...views.table.shapes import EmbeddedPlot
from ..jobs import Job
from ..protocol import intents
from ..protocol.earlier_work import EarlierWork
from ..protocol.room_views import QrCode
from ..services import Services


class KeptRooms(Protocol):
    """The rooms in the data folder. Opening one puts another app in this one's place."""

    def handle(self, intent: intents.Earlier) -> None: ...

    def view(self, say: Translator) -> EarlierWork | None: ...


class RoomHost(Protocol):
    """The network, the clock and the plots, as a room's app uses them."""

    @property
    def earlier(self) -> KeptRooms | None:
        """None for a room whose file was chosen."""

    def clock(self) -> float: ...

    def now(self) -> datetime:
        """The time of day, with its zone."""

    def check_screens(self) -> None:
        """The class or the teacher's link has changed, so some screens may have to go."""

    def start_job(self, job: Job) -> None:
        """Its `then` or its `failed` is called on the room's own thread."""

    def addresses(self) -> list[tuple[str, str]]:
        """Those that the teacher may choose from, each with the name of its network."""

    def listen(self, address: str) -> None: ...

    def qr_code(self, text: str) -> QrCode: ...

    def draw(self, result: ClassResult, say: Translator) -> EmbeddedPlot: ...

    def board_services(self) -> Services:
        """For a board of the teacher's."""

    def pretend(self, count: int) -> None:
        """Have this many pretend students in the rehearsal."""
