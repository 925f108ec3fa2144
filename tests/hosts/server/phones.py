"""Screens that talk to a room over real sockets on loopback, and keep every frame."""

import json
import secrets
import socket
import time
from random import Random
from urllib.parse import urlsplit

import websocket

from tests.waiting import until
from wormup_widget.hosts.server.pretend import Phone

NAMES = ["Otter", "Wren", "Heron", "Newt", "Vole", "Moth", "Pike", "Toad"]


def open_socket(url, **options):
    """It is given a socket, so that no proxy in the environment can be used."""
    parts = urlsplit(url)
    host = parts.hostname if parts.hostname.startswith("127.") else "127.0.0.1"
    line = socket.create_connection((host, parts.port), 20)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"ws://{parts.netloc}{parts.path.rpartition('/')[0]}/ws"
    return websocket.create_connection(address, socket=line, **options)


class Screen(Phone):
    def __init__(self, url, token=None, languages=()):
        super().__init__()
        self.token, self.frames, self.rng = token or secrets.token_hex(16), [], Random(0)
        self.languages = languages
        self.connect(url)

    def connect(self, url):
        self.url, parts = url, urlsplit(url)
        self.code, self.refused, self.replies = parts.path.rpartition("/")[2], None, {}
        self.view, self.socket = {}, open_socket(url)
        hello = {"code": self.code, "token": self.token, "secret": parts.fragment}
        self.socket.send(json.dumps(hello | {"languages": self.languages}))
        return self.until(lambda: self.view or self.refused)

    def until(self, ready):
        deadline = time.monotonic() + 60
        while not ready():
            assert time.monotonic() < deadline, (self.view, self.board)
            self.frames.append(self.socket.recv())
            frame = self.hear(self.frames[-1])
            self.replies |= dict(frame.get("replies", ()))
            self.refused = frame.get("refused")
        return self

    def send(self, intent):
        id = secrets.token_hex(4)
        self.socket.send(json.dumps({"id": id, "intent": intent}))
        return id

    def reply_to(self, id):
        return self.until(lambda: id in self.replies).replies[id]

    def ask(self, type, **fields):
        return self.reply_to(self.send({"type": type, **fields}))

    def refusal(self, type, **fields):
        return self.ask(type, **fields)["refusal"]["text"]

    def sync(self):
        """Read all that the room has to say by now."""
        self.ask("on-board", screen="none", intent={"type": "undo"})
        return self

    def act(self, type, **fields):
        return self.ask(**self.aimed({"type": type, **fields}))

    def bid(self, face):
        return self.at("bid").act("bid", player=self.prompt["colour"], face=face)

    def at(self, kind):
        return self.until(lambda: self.prompt.get("kind") == kind)

    def step(self):
        if intent := self.sync().choose(self.rng):
            self.ask(**intent)

    def close(self):
        self.socket.close()

    @property
    def prompt(self):
        return self.board.get("state", {}).get("prompt", {})

    @property
    def seats(self):
        return {seat["colour"]: seat for seat in self.board["state"]["seats"]}

    @property
    def activity(self):
        return self.view["activity"] or {}


def join(room, name):
    phone = Screen(room.url)
    assert phone.ask("join", code=phone.code, name=name) == {}
    assert phone.view["desk"]["name"]
    return phone


def join_class(room, count):
    return [join(room, name) for name in NAMES[:count]]


def by_colour(phones):
    return {phone.sync().view["desk"]["colour"]: phone for phone in phones}


def play_out(phones):
    def is_over_after_a_step():
        for phone in phones:
            phone.step()
        return all(phone.prompt.get("kind") == "over" for phone in phones)

    until(is_over_after_a_step)
