"""The web server: a few fixed files, and one WebSocket for each screen."""

import asyncio
import gzip
import json
import re
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from tornado import httpserver, httputil, iostream, netutil, web, websocket

from ...app.protocol.encoding import to_json
from ...app.room.people.roster import MOST_STUDENTS, is_same_secret
from ...app.viewers import OWNER, Viewer
from ...text import Message, Text, Translator
from ...text.languages import first_known
from ...views.charts.plots import bokeh_js
from ..words import page_words
from .addresses import site_of
from .hub import TOO_FAST, Hub
from .joining_pace import JoiningPace
from .peer import Peer

LONGEST_MESSAGE = 64_000  # bytes
RATE, BURST = 30, 60  # messages a second, and at once
COST_OF_TIME = 100  # messages for each second that one keeps the room busy
MOST_UNJOINED = MOST_STUDENTS + 100  # sockets with no code, and as many again with no name
MOST_SCREENS = 4  # for one student
WRONG_GUESS_WAIT = 1.0  # seconds
BEAT, SILENCE = 5, 16  # seconds between heartbeats, and until a silent socket is closed

CLOSED, CLASS_IS_OVER = Message("This room has been closed."), Message("The class is over.")
_NOT_THE_LINK = Message("This is not the teacher's link to this room.")

_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
_POLICY = (
    "default-src 'none'; script-src 'self' blob:; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self' ws://{host} wss://{host} ws://{public} wss://{public}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class WebServer(httpserver.HTTPServer):
    """`hosts` are the names that it may be reached by. Any other may be a hostile page's."""

    def initialize(self, hub: Hub) -> None:  # type: ignore[override]
        self.hub, self.hosts = hub, set[str]()
        self.joining = JoiningPace()
        self.sockets: set[RoomSocket] = set()
        self._listening: tuple[socket.socket, Callable[[], None]] | None = None
        self.strangers: dict[iostream.IOStream, None] = {}  # the oldest first
        self.visitors: dict[iostream.IOStream, None] = {}
        routes: list[Any] = [
            (r"/ws", RoomSocket),
            (r"/(board\.js|board\.css|room\.js)", Asset),
            (r"/(bokeh(?:-gl|-widgets|-tables|-mathjax)?\.js)", Asset),
            (r"/()\w{0,12}", Asset),
            (r"/(\w{1,12})/", web.RedirectHandler, {"url": "../{0}", "permanent": False}),
        ]
        application = _Application(
            routes,
            server=self,
            websocket_max_message_size=LONGEST_MESSAGE,
            log_function=lambda _: None,  # the log would have students' addresses
        )
        limits: dict[str, Any] = {"max_body_size": 1000, "max_header_size": 32_000}
        limits |= {"idle_connection_timeout": SILENCE, "body_timeout": SILENCE}
        super().initialize(application, **limits)
        hub.spawn(self._keep_beating())

    @property
    def url(self) -> str:
        """The address that phones use, with no slash at its end."""
        return self.hub.app.shared.record.url

    def start_listening(self, listener: socket.socket) -> None:
        """Unlike `add_socket`, this can be undone, so that a room can move to another address."""

        def accept(connection: socket.socket, address: tuple[str, int]) -> None:
            stream = iostream.IOStream(connection, max_buffer_size=4 * LONGEST_MESSAGE)
            admit(self.strangers, stream)
            self.handle_stream(stream, address)

        self._listening = listener, netutil.add_accept_handler(listener, accept)

    def stop_listening(self) -> None:
        if self._listening:
            (listener, stop), self._listening = self._listening, None
            stop()
            listener.close()

    def check_screens(self) -> None:
        for each in list(self.sockets):
            each.check()

    def why_not(self, token: str) -> tuple[str, Text]:
        """The kind of refusal for a device with no right code, and its words."""
        if self.hub.app.classes.knows(token):  # its page keeps trying
            return "waiting", Message(
                "Your class is not open just now. Wait for your teacher, or scan the new QR code."
            )
        return "wrong", Message("That is not this room's code. Check it, or scan the QR code.")

    def say_goodbye(self) -> None:
        for each in list(self.sockets):
            if each.peer:
                each.turn_away("closed", CLOSED if each.peer.viewer.is_owner else CLASS_IS_OVER)

    def shut(self) -> None:
        self.stop_listening()
        for stream in [*self.strangers, *(each.stream for each in self.sockets)]:
            stream.close()

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT)
            for each in list(self.sockets):
                each.beat()


class _Application(web.Application):
    """The routes, with or without the path in the public address, which some proxies take off."""

    def find_handler(self, request: httputil.HTTPServerRequest, **kwargs: Any) -> Any:
        base = urlsplit(self.settings["server"].url).path
        if base and request.path == base and "Upgrade" not in request.headers:
            # The page names its files from where it is, so it has to be inside the folder.
            folder = {"url": f"{base}/", "permanent": False}
            return self.get_handler_delegate(request, web.RedirectHandler, folder)
        if request.path.startswith(f"{base}/"):
            request.path = request.path.removeprefix(base)
        return super().find_handler(request, **kwargs)


def admit(pool: dict[iostream.IOStream, None], stream: iostream.IOStream) -> None:
    """The oldest makes way, since refusing the newest would let a flood shut a right code out."""
    pool[stream] = None
    if len(pool) > MOST_UNJOINED:
        for closed in [each for each in pool if each.closed()]:
            del pool[closed]
    if len(pool) > MOST_UNJOINED:
        del pool[oldest := next(iter(pool))]
        oldest.close()


@cache
def _packed(name: str) -> bytes:
    ours = not name.startswith("bokeh")
    static = files("wormup_widget.hosts") / "static"
    return gzip.compress((static / name).read_bytes() if ours else bokeh_js(name[:-3]), mtime=0)


class _Handler(web.RequestHandler):
    """What every request meets first."""

    @property
    def server(self) -> WebServer:
        server: WebServer = self.settings["server"]
        return server

    def prepare(self) -> None:
        if self.request.host_name not in self.server.hosts:
            self.set_status(403)
            self.finish("This room is not at that address.")

    def log_exception(self, *_: object) -> None:
        """Anybody on the network could otherwise write in the teacher's notebook."""


class Asset(_Handler):
    """One of the fixed files. Any code is given the same page, so none can be tried here."""

    def get(self, name: str) -> None:
        name = name or "room.html"
        self.set_header("Content-Type", f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8")
        policy = _POLICY.format(host=self.request.host, public=site_of(self.server.url))
        self.set_header("Content-Security-Policy", policy)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_packed(name))
        else:
            self.write(gzip.decompress(_packed(name)))


class RoomSocket(_Handler, websocket.WebSocketHandler):
    """One screen. Its first message has a `code` and a `token`, or the teacher's `secret`."""

    def prepare(self) -> None:
        self.stream: iostream.IOStream = self.request.connection.stream  # type: ignore[union-attr]
        self.peer: Peer | None = None
        self._greeted, self._allowance = False, float(BURST)
        self._wanted_languages: list[str] = []
        self._code = self._secret = ""
        self._joins_at: float | None = None
        self._held_join: asyncio.TimerHandle | None = None
        self._is_speaking = False
        self._heard = self._counted = time.monotonic()
        super().prepare()

    def check_origin(self, origin: str) -> bool:
        """Only the room's own page, and not another site that is open on the same computer."""
        return site_of(origin) in (self.request.host.lower(), site_of(self.server.url))

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self.server.sockets.add(self)

    def on_close(self) -> None:
        self.server.sockets.discard(self)
        if peer := self.peer:
            self.peer = None
            self.server.hub.disconnect(peer)

    def on_pong(self, data: bytes) -> None:
        if self.peer:
            self._heard = time.monotonic()

    def beat(self) -> None:
        """A browser answers a ping by itself, but its page is told only of a message."""
        if time.monotonic() - self._heard > SILENCE:
            self.stream.close()
        elif self.peer and not self.peer.writing:
            with suppress(websocket.WebSocketClosedError):
                self.ping()
            self._write("{}")

    def on_message(self, text: str | bytes) -> None:
        now, began, hub = time.monotonic(), time.thread_time(), self.server.hub
        self._allowance = min(BURST, self._allowance + RATE * (now - self._counted)) - 1
        self._counted = now
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        if self._allowance < -BURST:
            self.turn_away("fast", TOO_FAST)
        elif not isinstance(message, dict):
            self.turn_away("unreadable", Message("The page sent something that cannot be read."))
        elif not (peer := self.peer):
            self._greet(message)
        else:
            self._heard, id = now, ascii(message.get("id"))[:60].strip("'")
            if self._allowance < 0:
                hub.refuse(peer, id, TOO_FAST)
            elif wait := self._wait_to_join(message.get("intent"), now):
                self._hold_join(wait, id, message.get("intent"))
            else:
                self._pass_on(id, message.get("intent"))
                self._allowance -= min(BURST / 2, COST_OF_TIME * (time.thread_time() - began))

    def check(self) -> None:
        """Hang up, if what this screen came in by no longer lets it in."""
        app, viewer = self.server.hub.app, self.peer and self.peer.viewer
        if not viewer:
            return
        if viewer.is_owner:
            if self._is_speaking:  # she asked for the new link here, and is given it
                self._secret = app.shared.record.secret
            elif self._secret != app.shared.record.secret:
                self.turn_away("wrong", _NOT_THE_LINK)
        elif not (app.door.admits(self._code, viewer.id) or viewer.id in app.room.roster.visits):
            self.turn_away(*self.server.why_not(viewer.id))

    def _pass_on(self, id: str, intent: object) -> None:
        if peer := self.peer:
            self._is_speaking = True
            self.server.hub.receive(peer, id, intent)
            self._is_speaking = False
        if self.peer:
            self._file_as_visitor_or_student(self.peer)

    def _wait_to_join(self, intent: object, now: float) -> float:
        """A connection books one place in the queue, however many names it tries."""
        if not (isinstance(intent, dict) and intent.get("type") == "join"):
            return 0
        if self._joins_at is None:
            self._joins_at = now + self.server.joining.wait_for(str(self.request.remote_ip), now)
        return max(0, self._joins_at - now)

    def _hold_join(self, wait: float, id: str, intent: object) -> None:
        if self._held_join:
            self._held_join.cancel()
        self._held_join = asyncio.get_running_loop().call_later(wait, self._pass_on, id, intent)

    def _greet(self, hello: dict[str, object]) -> None:
        """A socket has one guess. A wrong one is answered late, and a right one at once."""
        if self._greeted:
            return
        self._greeted, hub = True, self.server.hub
        code, token, secret = (str(hello.get(key, "")) for key in ("code", "token", "secret"))
        language, wanted = hub.app.room.say.language, hello.get("languages")
        self._wanted_languages = list(map(str, wanted)) if isinstance(wanted, list) else []
        self._code, self._secret = code, secret
        if is_same_secret(secret, hub.app.shared.record.secret):
            viewer = OWNER._replace(language=language)
        elif re.fullmatch(r"[0-9a-f]{32}", token) and hub.admits(code, token):
            viewer = Viewer(token, "watcher", language=language)
            hub.app.door.choose_language(token, self._wanted_languages)
        else:
            kind, why = ("wrong", _NOT_THE_LINK) if secret else self.server.why_not(token)
            asyncio.get_running_loop().call_later(WRONG_GUESS_WAIT, self.turn_away, kind, why)
            return
        older = hub.peers.get(viewer.id, [])[: 1 - MOST_SCREENS]
        for other in [each for each in self.server.sockets if each.peer in older] if older else ():
            other.turn_away("replaced", Message("This is open in other tabs, so use one of them."))
        self.peer = Peer(viewer, self._write)
        hub.connect(self.peer)
        self._file_as_visitor_or_student(self.peer)

    def _file_as_visitor_or_student(self, peer: Peer) -> None:
        server = self.server
        server.strangers.pop(self.stream, None)
        if peer.viewer.is_owner or peer.viewer.id in server.hub.app.room.roster.by_token:
            server.visitors.pop(self.stream, None)
        else:
            admit(server.visitors, self.stream)

    def turn_away(self, kind: str, why: Text) -> None:
        room, frame = self.server.hub.app.shared, dict[str, object]()
        if self.peer:
            say = room.say_to(self.peer.viewer.id)
        else:
            say = Translator(
                first_known(self._wanted_languages, room.offered_languages) or room.say.language
            )
            frame["view"] = {"words": page_words(say.language)}
        self._write(to_json(frame | {"refused": {"kind": kind, "text": say(why)}}))
        self.close()
        self.on_close()

    def _write(self, frame: str) -> Awaitable[None] | None:
        try:
            written = self.write_message(frame)
        except websocket.WebSocketClosedError:
            return None
        written.add_done_callback(lambda done: done.cancelled() or done.exception())
        return written if self.stream.writing() else None
