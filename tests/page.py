import itertools

from wormup_widget import Board
from wormup_widget.widget.lesson_board import LessonBoard


class Page:
    """Sends intents as a view does, and keeps everything that Python sends to the browser."""

    widget = Board

    def __init__(self, *arguments, **options):
        self.board = self.widget(*arguments, **options)
        self.heard, self.ids = [], itertools.count()
        self.board._send = lambda message, buffers=None: self.heard.append(message)

    @property
    def state(self):
        return self.board._state

    def send(self, kind, **fields):
        return self.post({"type": kind, "at": self.state["at"], **fields})

    def post(self, intent):
        before = len(self.heard)
        self.board._handle_custom_msg({"id": next(self.ids), **intent}, [])
        said = (message["content"] for message in self.heard[before:] if "content" in message)
        reply = next(said, self.state["reply"])
        return {key: value for key, value in reply.items() if key != "to"}

    def bid(self, *faces):
        for face in faces:
            assert self.send("bid", face=face) == {}

    def watch_bots(self):
        while self.state["offer"]["kind"] == "bot":
            self.send("bot")


class LessonPage(Page):
    widget = LessonBoard

    @property
    def offer(self):
        return self.state["offer"]

    def round(self, face, take=None):
        """Bid, go by the best route and leave the line. Returns the verdict, if that brings one."""
        self.bid(face)
        self.watch_bots()
        while (kind := self.offer["kind"]) in ("take", "move", "pivot"):
            if kind == "take":
                self.send("take", face=take or self.offer["faces"][-1]["face"])
            else:
                self.send("move" if kind == "move" else "pass")
            self.watch_bots()
        return self.offer.get("tone")

    def answer(self, *labels):
        choices = [choice["label"] for choice in self.offer["choices"]]
        for label in labels:
            self.send("pick", choice=choices.index(label))
        self.send("check")
        self.watch_bots()
        return self.offer["tone"]
