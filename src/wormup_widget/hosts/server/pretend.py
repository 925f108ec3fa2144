"""Pretend students, who see only what a phone is sent, and choose at random."""

import asyncio
import itertools
import json
import secrets
from random import Random
from typing import Any

from ...app.viewers import Viewer
from ...text import Message
from .hub import Hub
from .peer import Peer

THINKING = 0.8, 2.0  # seconds, at least and at most


class Phone:
    """What a page knows: the frames so far, put together."""

    def __init__(self) -> None:
        self.view: dict[str, Any] = {}
        self.board: dict[str, Any] = {}

    def hear(self, text: str | bytes) -> dict[str, Any]:
        frame: dict[str, Any] = json.loads(text)
        changes = frame.get("view", {})
        self.view |= changes
        self.board = ({} if "screen" in changes else self.board) | frame.get("board", {})
        return frame

    def aimed(self, intent: dict[str, Any]) -> dict[str, Any]:
        """A board's intent, as the room takes it."""
        stamps = self.board["state"]["stamps"]
        at = stamps["round" if intent["type"] == "bid" else "moment"]
        return {"type": "on-board", "screen": self.view["screen"], "intent": intent | {"at": at}}

    def choose(self, rng: Random) -> dict[str, Any] | None:
        """Something to do about the prompt, if it asks for anything."""
        prompt = self.board.get("state", {}).get("prompt", {"kind": "wait"})
        intent: dict[str, Any]
        match kind := prompt["kind"]:
            case "bid" | "take":
                legal = [each["face"] for each in prompt["faces"] if not each["why"]]
                intent = {"type": kind, "face": rng.choice(legal)}
                intent |= {"player": prompt["colour"]} if kind == "bid" else {}
            case "ask" if any(choice["picked"] for choice in prompt["choices"]):
                intent = {"type": "check"}
            case "ask":
                intent = {"type": "pick", "choice": rng.randrange(len(prompt["choices"]))}
            case "verdict":
                gives_up = prompt["tone"] != "wrong" or rng.random() < 0.3
                intent = {"type": "next" if gives_up else "retry"}
            case "move" | "pivot" | "bot":
                intent = {"type": "pass" if kind == "pivot" else kind}
            case _:
                return None
        return self.aimed(intent)


class PretendClass:
    """The pretend students of a rehearsal."""

    def __init__(self, hub: Hub) -> None:
        self._hub, self._playing = hub, list[tuple[Peer, asyncio.Task[object]]]()

    def resize(self, count: int) -> None:
        app = self._hub.app
        while len(self._playing) > count:
            peer, task = self._playing.pop()
            task.cancel()
            if student := app.room.roster.by_token.get(peer.viewer.id):
                app.door.remove(student.number)
            self._hub.disconnect(peer)
        room = app.room
        names = (room.say(Message("Pretend {number}", number=k)) for k in itertools.count(1))
        while len(self._playing) < count:
            token = secrets.token_hex(16)
            free = next(name for name in names if not room.roster.named(name))
            student = room.roster.add(token, free, pretend=True)
            self._playing.append(self._start(token, room.rng("pretend", student.number)))

    def _start(self, token: str, rng: Random) -> tuple[Peer, asyncio.Task[object]]:
        phone, hub = Phone(), self._hub

        def write(frame: str) -> None:
            phone.hear(frame)

        async def play() -> None:
            while True:
                await asyncio.sleep(rng.uniform(*THINKING))
                if intent := phone.choose(rng):
                    hub.receive(peer, "", intent)

        hub.connect(peer := Peer(Viewer(token, "watcher"), write))
        return peer, hub.spawn(play())
