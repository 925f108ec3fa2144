import itertools
import json

from wormup_widget import Board
from wormup_widget.app.viewers import OWNER
from wormup_widget.hosts.jupyter.widgets.lesson import LessonWidget

PARTS = ["settings", "rulebook", "state", "note", "outline", "advice", "chapters", "card"]
PARTS += ["plots", "sources", "payoffs", "authoring", "grid", "earlier"]


def shown(widget, part):
    """One part of a widget's view, as its page reads it."""
    return json.loads(widget.get_state(f"_{part}")[f"_{part}"])


def aimed(state, kind, /, **fields):
    """An intent as a page sends it. A bid is for whoever is being asked, unless it says."""
    if kind == "bid":
        bidder = state["prompt"]["colour"] or state["seats"][0]["colour"]
        return {"type": kind, "at": state["stamps"]["round"], "player": bidder, **fields}
    return {"type": kind, "at": state["stamps"]["moment"], **fields}


class Page:
    """Sends intents as a view does, and keeps everything that Python sends to the browser."""

    widget = Board

    def __init__(self, *arguments, **options):
        self.board = self.widget(*arguments, **options)
        self.heard, self.ids = [], itertools.count()
        self.board._send = lambda message, buffers=None: self.heard.append(message)

    def __getattr__(self, part):
        """The parts of the view, such as `page.state` and `page.outline`."""
        if part not in PARTS:
            raise AttributeError(part)
        return shown(self.board, part)

    @property
    def prompt(self):
        return self.state["prompt"]

    @property
    def editor(self):
        return self.state["editor"]

    @property
    def notices(self):
        return [notice["text"] for notice in self.editor["notices"]]

    @property
    def game(self):
        return self.board._game

    def send(self, kind, /, **fields):
        return self.post(aimed(self.state, kind, **fields))

    def post(self, intent):
        before = len(self.heard)
        self.board._handle_custom_msg({"id": next(self.ids), "intent": intent}, [])
        said = (message["content"] for message in self.heard[before:] if "content" in message)
        return json.loads(json.dumps(next(said, None) or shown(self.board, "reply")))["reply"]

    def bid(self, *faces):
        for face in faces:
            assert self.send("bid", face=face) == {}

    def watch_bots(self):
        while self.prompt["kind"] == "bot":
            self.send("bot")


class LessonPage(Page):
    widget = LessonWidget

    @property
    def game(self):
        return self.board._app.inner._learner(OWNER).attempt.game

    def round(self, face, take=None):
        """Bid, go by the best route and leave the line. Returns the verdict, if that brings one."""
        self.bid(face)
        self.watch_bots()
        while (kind := self.prompt["kind"]) in ("take", "move", "pivot"):
            if kind == "take":
                self.send("take", face=take or self.prompt["faces"][-1]["face"])
            else:
                self.send("move" if kind == "move" else "pass")
            self.watch_bots()
        return self.prompt.get("tone")

    def answer(self, *labels):
        choices = [choice["label"] for choice in self.prompt["choices"]]
        for label in labels:
            self.send("pick", choice=choices.index(label))
        self.send("check")
        self.watch_bots()
        return self.prompt["tone"]
