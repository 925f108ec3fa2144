"""A room's server: its file, its app and its sockets, and all that it lends to the app."""

import sys
import time
from contextlib import closing, suppress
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
from ...app.room.records import Records, RoomRecord, Student
from ...app.room.teacher_calls import TeacherCalls
from ...app.services import Services
from ...lessons.progress.progress_file import LessonEntry
from ...text import Message, Translator
from ...views.charts.plot_feed import bokeh_feed
from ...views.charts.plots import embed_figure
from ...views.table.shapes import EmbeddedPlot
from ..threads import threaded_services
from . import addresses
from .hub import Hub
from .keeping.earlier_classes import EarlierClasses
from .keeping.room_file import RoomFile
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

    With no path, `origin` says which of the classes in the data folder are this room's own.
    `teacher_calls` and `pretend_count` are what the teacher's Python has asked for.
    """

    def __init__(self, path: Path | None, origin: str, where: ListenAddress, language: str) -> None:
        store = RoomStore(path, origin)
        self.hub = Hub(self._app_for(store, language), store)
        _allow_more_sockets()
        self._web, self._pretend = WebServer(self.hub), PretendClass(self.hub)
        self._where: ListenAddress | None = None
        self._interfaces: tuple[float, list[tuple[str, str]]] = 0, []
        self.teacher_calls = TeacherCalls()
        self.pretend_count: int | None = None
        self.earlier = (
            None if path else EarlierClasses(origin, lambda: self.hub.store, self._turn_to)
        )
        try:
            record = self.app.room.record
            if self.earlier and self.earlier.offered:
                self._await_class(self.earlier.offered_records)
            elif not self.app.room.roster.has_had_students:
                record.address = ""  # nobody has come in by it, so it may have been the wrong one
            self.move_to(where)
        except BaseException:
            store.close()
            raise
        self.hub.commit()

    @property
    def app(self) -> RoomApp:
        return self.hub.app

    def move_to(self, where: ListenAddress) -> None:
        """Listen there, unless it does already and that network has not gone."""
        record = self.app.room.record
        host = where.host or addresses.default_host(record.address)
        if where != self._where or (not where.host and host != record.address):
            self._listen(host, where)

    def saved_work(self) -> list[LessonEntry]:
        """The work on tasks of the class that is here, and of the one that is on offer."""
        work = self.app.agenda.saved_work()
        if self.earlier and self.earlier.offered:
            records = self.earlier.offered_records
            with suppress(ValueError, KeyError), closing(RoomApp(records, self)) as offered:
                work += offered.agenda.saved_work()
        return work

    def close(self) -> None:
        self._web.shut()
        self.hub.close()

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

    @property
    def _file(self) -> RoomFile:
        return self.hub.store.file

    def _app_for(self, store: RoomStore, language: str) -> RoomApp:
        try:
            return RoomApp(Records(store.file.read()), self, language)
        except (ValueError, KeyError, msgspec.MsgspecError) as error:
            store.close()
            raise store.file.unreadable(error) from None

    def _await_class(self, records: Records) -> None:
        """Listen where that class's phones are looking for it, and have them wait."""
        record = self.app.room.record
        with suppress(KeyError, ValueError):  # the list says that it cannot be read
            was = records.read("room", RoomRecord)[1]
            record.address, record.port = was.address, was.port
            self._web.awaited |= {each.token for each in records.read("students", Student).values()}

    def _turn_to(self, store: RoomStore) -> None:
        """Put an earlier class in the room. The one that is there stays in its own file."""
        assert self.earlier is not None
        now, carrying_on = self.app.room, store.file.path == self.earlier.offered
        app = self._app_for(store, now.say.language)
        try:
            self.hub.save()
            if now.records.fault or (now.roster.has_had_students and not self._file.path):
                raise refusal(Message("The class that is here now cannot be saved."))
            self.teacher_calls = self.teacher_calls.repeat_for(app.agenda)
        except BaseException:
            app.close()
            store.close()
            raise
        app.take_over_from(now, with_its_students=carrying_on)
        self._pretend.stop()
        self.hub.turn_to(app, store)
        self._web.awaited |= now.roster.by_token.keys()
        self._web.turn_away_outsiders()
        if self.pretend_count is not None:
            self.pretend(self.pretend_count)

    def _listen(self, host: str, where: ListenAddress) -> None:
        record = self.app.room.record
        addresses.bind(host, ()).close()  # a bad host is refused while the old one still serves
        wanted = record.port if where.port in (None, 0) else where.port
        usual = addresses.USUAL_PORTS if where.port != 0 else ()
        self._web.stop_listening()
        listener = addresses.bind(host, filter(None, [wanted, *usual]))
        self._web.start_listening(listener)
        address, port = listener.getsockname()
        if where.port and port != where.port:
            taken = Message("Port {asked} is taken, so this is {port}.", asked=wanted, port=port)
            self.app.room.tell(taken)
        everywhere = address == "0.0.0.0"
        shown = addresses.default_host("") if everywhere else address
        url = where.public_url or f"http://{shown}:{port}"
        names = [host, address, urlsplit(url).hostname or ""]
        names += ["localhost"] * (everywhere or address == addresses.LOOPBACK)
        names += [each for each, _ in addresses.interfaces()] if everywhere else []
        self._web.hosts, self._where = {name.lower() for name in names}, where
        self.app.door.move_to(address, port, url)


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
