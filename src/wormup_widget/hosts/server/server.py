"""A room's server: its file, its app and its sockets, and all that it lends to the app."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
import segno

from ...analysis.answers.class_results import ClassResult
from ...app.interface import refusal
from ...app.jobs import Job
from ...app.protocol.room_views import QrCode
from ...app.room.app import RoomApp
from ...app.services import Services
from ...storage import data_folder
from ...text import Message, Translator
from ...views.charts.plot_feed import bokeh_feed
from ...views.charts.plots import embed_figure
from ...views.table.shapes import EmbeddedPlot
from ..threads import threaded_services
from . import addresses
from .hub import Hub
from .keeping.earlier_rooms import EarlierRooms
from .keeping.room_file import FileInUse
from .keeping.room_store import RoomStore
from .pretend import PretendClass
from .web import WebServer

OPEN_FILES = 4096  # macOS allows 256 unless it is asked, and each phone takes one


class ListenAddress(NamedTuple):
    """Where the teacher has asked for the room to be. None leaves it to the room."""

    host: str | None
    port: int | None
    public_url: str | None


class Server:
    """It is made, used and closed on the room's event loop.

    With no path, it opens the last room in the data folder that has the same `origin`.
    """

    def __init__(self, path: Path | None, origin: str, where: ListenAddress, language: str) -> None:
        store, app = self._opened(path, origin, language)
        self.hub = Hub(app, store)
        _allow_more_sockets()
        self._web, self._pretend = WebServer(self.hub), PretendClass(self.hub)
        self._where: ListenAddress | None = None
        self._interfaces: tuple[float, list[tuple[str, str]]] = 0, []
        self.earlier = None if path else EarlierRooms(origin, lambda: self.hub.store, self._turn_to)
        try:
            if not app.classes.list.has_students:
                app.shared.record.address = ""  # nobody has come in by it, so it may be wrong
            self.move_to(where)
            with _reading(store):
                app.classes.begin(always_ask=not path)
        except BaseException:
            self._web.shut()
            store.close()
            raise
        self.hub.commit()

    @property
    def app(self) -> RoomApp:
        return self.hub.app

    def move_to(self, where: ListenAddress) -> None:
        """Listen there, unless it does already and that network has not gone."""
        record = self.app.shared.record
        host = where.host or addresses.default_host(record.address)
        if where != self._where or (not where.host and host != record.address):
            self._listen(host, where)

    def close(self, *, for_good: bool) -> None:
        """Unless it is `for_good`, the phones are left to expect the room back."""
        if for_good:
            self._web.say_goodbye()
        self._web.shut()
        self.hub.close()

    def now(self) -> datetime:
        return datetime.now().astimezone()

    def check_screens(self) -> None:
        self._web.check_screens()

    def clock(self) -> float:
        return time.monotonic()

    def start_job(self, job: Job) -> None:
        self.hub.start_job(job)

    def addresses(self) -> list[tuple[str, str]]:
        """A room that was told where to listen stays there."""
        if not self._where or self._where.host:
            return []
        if self.clock() > self._interfaces[0]:
            found = [pair for pair in addresses.interfaces() if pair[0] != addresses.LOOPBACK]
            self._interfaces = self.clock() + 5, found
        return self._interfaces[1]

    def listen(self, address: str) -> None:
        assert self._where is not None
        self._listen(address, self._where)

    def qr_code(self, text: str) -> QrCode:
        return _qr_code(text)

    def draw(self, result: ClassResult, say: Translator) -> EmbeddedPlot:
        from ...views.charts.class_charts import result_figure  # Bokeh is slow to import

        figure, caption = result_figure(result, None, say), "\n".join(map(say, result.caption))
        return embed_figure(figure, title=say(result.title), caption=caption)

    def board_services(self) -> Services:
        return threaded_services(bokeh_feed(["race"]))

    def pretend(self, count: int) -> None:
        self._pretend.resize(count)

    def _opened(self, path: Path | None, origin: str, language: str) -> tuple[RoomStore, RoomApp]:
        for kept in [] if path else data_folder.kept_files("classes", origin):
            with suppress(FileInUse, ValueError):  # Earlier work lists it, and says what is wrong
                return (store := RoomStore(kept, origin)), self._app_for(store, language)
        return (store := RoomStore(path, origin)), self._app_for(store, language)

    def _app_for(self, store: RoomStore, language: str) -> RoomApp:
        with _reading(store):
            return RoomApp(store.records, self, language)

    def _turn_to(self, store: RoomStore) -> None:
        """Put another room from the data folder in this one's place, which stays in its file."""
        last = self.app
        app = self._app_for(store, last.shared.say.language)
        last.classes.end_rehearsal()
        self.hub.save()
        if last.shared.records.fault or (
            last.classes.list.has_students and not self.hub.store.file
        ):
            store.close()
            raise refusal(Message("The class that is here now cannot be saved."))
        app.take_over_from(last.shared)
        self.hub.turn_to(app, store)
        app.classes.begin(always_ask=False)
        self.check_screens()

    def _listen(self, host: str, where: ListenAddress) -> None:
        record = self.app.shared.record
        addresses.bind(host, ()).close()  # a bad host is refused while the old one still serves
        wanted = record.port if where.port in (None, 0) else where.port
        usual = addresses.USUAL_PORTS if where.port != 0 else ()
        self._web.stop_listening()
        listener = addresses.bind(host, filter(None, [wanted, *usual]))
        self._web.start_listening(listener)
        address, port = listener.getsockname()
        if where.port and port != where.port:
            taken = Message("Port {asked} is taken, so this is {port}.", asked=wanted, port=port)
            self.app.shared.tell(taken)
        everywhere = address == "0.0.0.0"
        shown = addresses.default_host("") if everywhere else address
        url = where.public_url or f"http://{shown}:{port}"
        names = [host, address, urlsplit(url).hostname or ""]
        names += ["localhost"] * (everywhere or address == addresses.LOOPBACK)
        names += [each for each, _ in addresses.interfaces()] if everywhere else []
        self._web.hosts, self._where = {name.lower() for name in names}, where
        self.app.address.move_to(address, port, url)


@contextmanager
def _reading(store: RoomStore) -> Iterator[None]:
    """A file whose records make no sense is refused, and left as it is."""
    try:
        yield
    except (ValueError, KeyError, msgspec.MsgspecError) as error:
        store.close()
        raise store.file.unreadable(error) if store.file else error from None


@lru_cache(maxsize=4)
def _qr_code(text: str) -> QrCode:
    rows = [list(row) for row in segno.make_qr(text, error="m").matrix_iter(border=4)]
    strokes = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            strokes += [f"M{x} {y}.5h{length}"] if dark else []
            x += length
    return QrCode(len(rows), "".join(strokes))


def _allow_more_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
