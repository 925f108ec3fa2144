"""Scripted games, lessons and classes, against a record of all that their screens said.

After a change that is meant, run `python -m tests.app.test_recordings` and read the diff.
"""

import re
from pathlib import Path

import pytest

import wormup_widget as wu
from tests.page import LessonPage, Page
from tests.tables import blocked

FOLDER = Path(__file__).with_name("recordings")


def screen(page):
    """What a person can read, with the worms' heads."""
    state, outline = page.state, page.outline
    prompt, lesson = state["prompt"], state.get("lesson") or {}
    editor = state["editor"] or {}
    seats = (f"{s['name']} {s['die']} {s['face']} {s['note']} {s['toGo']}" for s in state["seats"])
    rounds = outline["rounds"] if outline else []
    forks = [fork for each in rounds for fork in each["forks"]]
    hint = prompt["hint"]
    prompt["hint"] = hint if isinstance(hint, str) else " / ".join(dict.fromkeys(hint.values()))
    parts = {
        "seats": " | ".join(seats),
        "heads": [tuple(worm[0]) for worm in state["scene"]["worms"].values()],
        "title": state["title"],
        "task": lesson.get("html"),
        "nudge": lesson.get("hint"),
        "said": state["said"]["text"] and "{text} [{rule}]".format(**state["said"]),
        "prompt": "{kind}: {text} {hint} [{rule}]".format(**prompt) + " (Undo)" * state["undo"],
        "verdict": prompt.get("html"),
        "fault": prompt.get("fault"),
        "notice": " ".join(page.notices) if editor else "",
        "differs": editor.get("differs"),
        "moments": [moment["text"] for each in rounds for moment in each["moments"]],
        "forks": [
            (
                fork["heading"],
                [row["label"] for row in fork["branches"]],
            )
            for fork in forks
        ],
    }
    return {key: re.sub(r"\s+", " ", str(value or "")).strip() for key, value in parts.items()}


class Recorder:
    def __init__(self):
        self.lines, self.shown = [], {}

    def open(self, page):
        self.page, self.shown = page, {}
        self._look("open")

    def send(self, kind, /, **fields):
        reply = self.page.send(kind, **fields)
        self._look(" ".join([kind, *(f"{key}={value}" for key, value in fields.items())]))
        if reply.get("refusal"):
            self.lines.append("    refused: {text} [{rule}]".format(**reply["refusal"]))

    def bid(self, *faces):
        for face in faces:
            self.send("bid", face=face)

    def play_on(self, *, until=("bid", "over", "verdict", "ask")):
        """Make the plainest choice, for as long as there is one."""
        while (kind := (prompt := self.page.prompt)["kind"]) not in until:
            if kind in ("bid", "take"):
                self.send(kind, face=next(f["face"] for f in prompt["faces"] if not f["why"]))
            else:
                self.send({"pivot": "pass", "arcade": "tick"}.get(kind, kind))

    def _look(self, deed):
        now = screen(self.page)
        changed = [key for key in now if now[key] != self.shown.get(key, "")]
        self.lines += [deed, *(f"    {key}: {now[key] or '-'}" for key in changed)]
        self.shown = now


def friends(r):
    r.open(Page(3, length=14, seed=1))
    r.bid(7, 7, "X")
    r.send("take", face=7)
    r.send("take", face=6)
    r.send("step", heading=180)
    r.send("step", heading=20)
    r.send("crawl", path=[[3, -4]])
    r.send("undo")
    r.send("move")
    r.send("pivot", hold="A", degrees=0)
    r.send("pivot", hold="A", degrees=330)
    r.bid(4, 5, "X", 6)
    r.play_on()
    r.bid(7, 6, 5)
    r.play_on(until=["over"])
    r.open(Page(blocked()))
    for kind in ("reverse", "pass", "undo", "move"):
        r.send(kind)


def against_bots(r):
    r.open(Page(3, length=14, bots={"red": "greedy", "yellow": "random"}, seed=5))
    r.play_on(until=["over"])
    for way in ("back", "back", "first", "forward"):
        r.send("walk", way=way)
    r.send("seat", player="blue", bot="greedy")
    r.send("resume")
    r.play_on()


def studying(r):
    r.open(Page(2, length=12, seed=1))
    r.send("panel", open=True)
    for faces in ((4, 6), (7, 5), (6, 7)):
        r.bid(*faces)
        r.play_on()
    r.send("what-if", node=2, player="red", face=7)
    r.send("compare", node=2)
    r.send("walk", way="first")
    r.send("rename", node=2, text="The real game")
    r.send("delete", node=2)
    r.send("undelete")
    r.send("keep-swing", hold="B", degrees=40)
    r.send("mode", mode="setup")
    r.send("slide-worm", player="blue", by=[0, -1.5])
    r.send("leave-set-up", keep=True)
    r.send("mode", mode="play")
    r.send("mode", mode="setup")
    r.send("slide-worm", player="blue", by=[3, 5])
    r.send("add-piece", kind="rock")
    r.send("leave-set-up", keep=True)
    r.send("mode", mode="annotate")


def a_class(r):
    study = wu.Study(wu.Position.start(4, length=18), "The class race", seed=2)
    study.root.annotate("Choose.").play(wu.Round(blue=7, red=7, yellow=4, green=5)).annotate("So.")
    r.open(Page(study, mode="present", bots={"green": "greedy"}))
    for way in ("forward", "back"):
        r.send("walk", way=way)
    r.bid(4, 5, 9, 6)
    r.send("rebid", player="red")
    r.bid("X")
    r.send("stage")
    r.send("undo")
    r.play_on()
    r.bid(5, 5, 5)
    r.play_on()
    r.send("new-class")


def the_tutorial(r):
    lesson = wu.tutorial()
    r.open(LessonPage(lesson))
    for number, task in enumerate(lesson.tasks):
        r.send("task", number=number)
        if task.ask:
            r.send("pick", choice=0)
            r.send("check")
        r.send("hint")
        if task.rounds:
            r.play_on(until=["verdict"])


def the_arcade(r):
    r.open(Page(wu.Position.start(2, course="garden").arcade(), seed=1))
    r.play_on(until=["ended"])
    r.send("before-crash")
    r.send("again")


SCRIPTS = [friends, against_bots, studying, a_class, the_tutorial, the_arcade]


def recorded(script):
    script(recorder := Recorder())
    recorder.page.board.close()
    return "\n".join([*recorder.lines, ""])


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_screen_says_what_it_did(script):
    assert recorded(script) == (FOLDER / f"{script.__name__}.txt").read_text("utf-8")


if __name__ == "__main__":
    for each in SCRIPTS:
        (FOLDER / f"{each.__name__}.txt").write_text(recorded(each), "utf-8", newline="\n")
