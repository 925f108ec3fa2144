"""What a host lends to a room, and the slow work that a room hands to its host."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from ...analysis.answers.class_results import ClassResult
from ...text import Translator
from ...views.table.shapes import EmbeddedPlot
from ..protocol import intents
from ..protocol.earlier_work import EarlierWork
from ..protocol.replies import Reply
from ..protocol.room_views import QrCode
from ..services import Services

# Seconds. Our own code may have the playouts to compile.
FOR_USERS_CODE, FOR_OUR_CODE = 5.0, 120.0


class Job(NamedTuple):
    """Work that may be slow, raise or never end, so that it is done off the room's own thread.

    Back on that thread, `then` is given its result, or `failed` its error. Either may give the
    reply. Jobs in one `lane` are done one at a time, in order.
    """

    work: Callable[[], Any]
    then: Callable[[Any], Reply | None]
    failed: Callable[[BaseException], Reply | None]
    lane: object
    seconds: float


Outcome = Reply | Job | None


class KeptClasses(Protocol):
    """The classes in the data folder. Opening one puts another app in this one's place."""

    def handle(self, intent: intents.Earlier) -> None: ...

    def view(self, say: Translator) -> EarlierWork | None: ...


class RoomHost(Protocol):
    """The network, the clock and the plots, as a room's app uses them."""

    @property
    def earlier(self) -> KeptClasses | None:
        """None for a room whose file was chosen."""

    def clock(self) -> float: ...

    def addresses(self) -> list[tuple[str, str]]:
        """Those that the teacher may choose from, each with the name of its network."""

    def listen(self, address: str) -> None: ...

    def qr_code(self, text: str) -> QrCode: ...

    def draw(self, result: ClassResult, say: Translator) -> EmbeddedPlot: ...

    def board_services(self) -> Services:
        """For a board of the teacher's."""

    def pretend(self, count: int) -> None: ...
