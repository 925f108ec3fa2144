"""Ten thousand seeded intents, valid, stale and malformed, from every role, to every kind of app.

They go straight to the app, so any exception fails the test.
"""

from collections import Counter
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest

import wormup_widget as wu
from tests.page import aimed
from wormup_widget.app.board.app import BoardApp
from wormup_widget.app.board.model import BoardModel
from wormup_widget.app.lesson.app import LessonApp
from wormup_widget.app.protocol import intents
from wormup_widget.app.services import Services
from wormup_widget.app.viewers import OWNER, Viewer
from wormup_widget.engine.referee import apply
from wormup_widget.hosts.jupyter.storage import DiskStorage
from wormup_widget.study.file import files

KINDS = {each.__struct_config__.tag: each for each in get_args(intents.AnyIntent)}
JUNK = [None, True, -1, 7, 10**30, 0.5, 1e308, float("nan"), "", "X", "red", "\ud800", [], [[]], {}]
JUNK += [[1e9, -1e9], [[1e200, 0], [0, 0]], [[9999, 0], [9999, 0]], {"numbers": []}, "x" * 1000]
COLOURS = ["blue", "red", "yellow", "green", "purple"]
OPTIONS = [{"numbers": [1, 2, 9]}, {"resting": []}, {"reverse": "any"}, {"swingWins": True}]
VIEWERS = [OWNER] * 6 + [Viewer("Ann", "player", frozenset(["blue"])), Viewer("Bo", "watcher")]
# What moves the game on, by its prompt.
ONWARD = {"bid": "bid", "take": "take", "move": "move", "pivot": "pivot", "bot": "bot"}
ONWARD |= {"paused": "resume", "over": "again", "ended": "again", "stage": "stage", "ask": "pick"}
ONWARD |= {"arcade": "tick", "verdict": "next", "setup": "slide-worm", "annotate": "mark"}
ONWARD |= {"page": "next", "number": "back"}


AUTHORING = {
    "change-task": [
        *({"kind": kind} for kind in ("page", "play", "question")),
        *({"goal": goal, "text": "Go."} for goal in ("win", "survive", "lead", "ring")),
        {"typed": True, "number": "27%", "within": "x", "you": "red", "rounds": None},
        {"hints": "a\n\nb", "rule": "nonsense", "plot": "bids"},
    ],
    "change-choice": [{"choice": "a", "label": "red", "right": True}],
    "remove-choice": [{"choice": "a"}],
    "move-task": [{"by": -1}, {"by": 1}],
}


def well_formed(kind, game, state, rng):
    """Fields such as a view sends. The rules may well refuse them."""
    pick = rng.choice
    player = pick(game.position.players or COLOURS)
    worm = state["scene"]["worms"].get(state["prompt"]["colour"] or player) or [(0, 0)]

    def near(x, y):
        return [round(x + rng.uniform(-3, 4), 2), round(y + rng.uniform(-3, 3), 2)]

    face = pick(game.position.rules.faces)
    values = {
        "player": pick([player] * 3 + COLOURS),
        "face": face,
        "heading": rng.randrange(-90, 90),
        "path": [near(*worm[0]), near(*worm[0])],
        "points": [near(*at) for at in (worm if kind == "bend-worm" else worm[:1] * 2)],
        "ends": [near(*worm[0]), near(*worm[0])],
        "node": pick([*game.study.nodes, 10**6]),
        "text": pick(["", "**Why** $x^2$", "<b>虫</b>"]),
        "hold": pick("AB"),
        "degrees": rng.randrange(360),
        "rule": pick(["clash", "rest"]),
        "what": pick(["py", "svg", "wormup.json"]),
        "bot": pick([None, None, "greedy", "random"]),
        "way": pick(get_args(intents.Way)),
        "round": rng.uniform(-2, 9),
        "mode": pick(["play", *get_args(intents.Mode)]),
        "tool": pick(get_args(intents.Tool)),
        "kind": pick(get_args(intents.PieceKind)),
        "part": pick(get_args(intents.Part)),
        "by": pick([-0.25, 0.25]) if kind == "resize-piece" else near(0, 0),
        "to": near(28, 0),
        "headings": pick([[], [0, None], [10, 20]]),
        "number": rng.randrange(34),
        "perfectPlay": rng.random() < 0.3,
        **{name: rng.randrange(3) for name in ("piece", "post", "choice")},
        **{name: rng.random() < 0.7 for name in ("open", "keep", "accept", "advice", "news")},
        **dict.fromkeys(("file", "name"), "mine"),
        "fine": rng.random() < 0.3,
        "on": rng.random() < 0.7,
        "index": rng.randrange(-2, 30),
        "id": pick(["a", *(card.id for node in game.study.noted for card in node.notes.tasks)]),
    }
    if kind in AUTHORING:
        return {"id": values["id"], **pick(AUTHORING[kind])}
    if kind == "file":
        return {"name": pick(["a.json", "b.zip"]), "size": 3, "offset": 0, "data": "e30K"}
    if kind == "inspect":
        return {"task": pick([None, 0, 9])}
    if kind == "try":
        tried = pick(["crawl", "slide-worm", "bend-worm", "move-post", "move-piece"])
        values["change"] = {"type": tried, **well_formed(tried, game, state, rng)}
    if kind in ("bid", "set-rules"):
        return {"face": face} if kind == "bid" else pick(OPTIONS)
    return {name: values[name] for name in KINDS[kind].__struct_encode_fields__ if name != "at"}


def check(game):
    """The study is a tree that the engine would play again, and that a file can hold."""
    study, nodes = game.study, list(game.study.root.walk())
    assert {node.id: node for node in nodes} == study.nodes
    assert game.node in nodes
    assert all(child.parent is node for node in nodes for child in node.children)
    assert all(apply(n.parent.position, n.action) == n.position for n in nodes if n.parent)
    assert files.decode(files.encode(study), Path("s")) == study


def board(start, seed, **options):
    model = BoardModel(wu.Study(start, seed=seed).root, Services(storage=DiskStorage()), **options)
    return BoardApp(model), lambda: model.game


def lesson():
    app = LessonApp(wu.tutorial())
    return app, lambda: app._learner(OWNER).attempt.game


APPS = {
    "people": lambda: board(wu.Position.start(3), 1),
    "bots": lambda: board(wu.Position.custom(to_go={"blue": 9, "red": 8}), 2, bots="greedy"),
    "class": lambda: board(wu.Position.start(4), 3, mode="present"),
    "arcade": lambda: board(wu.Position.start(2, course="crossing").arcade(), 4),
    "lesson": lesson,
}


@pytest.mark.parametrize("name", APPS)
def test_two_thousand_intents_raise_nothing_and_corrupt_nothing(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, (app, game), seen = Random(name), APPS[name](), Counter()

    def look(viewer):
        return msgspec.json.decode(msgspec.json.encode(app.view(viewer).state))

    state = look(OWNER)
    for count in range(2000):
        viewer = rng.choice(VIEWERS)
        kind = ONWARD[state["prompt"]["kind"]] if rng.random() < 0.4 else rng.choice([*KINDS])
        intent = aimed(state, kind, **well_formed(kind, game(), state, rng))
        sort = rng.choices(["valid", "stale", "malformed"], [6, 1, 3])[0]
        if sort == "stale":
            intent["at"] = "long ago"
        elif sort == "malformed":
            field = rng.choice([key for key in intent if key != "at"])
            intent[field] = rng.choice(JUNK)
            if rng.random() < 0.2:
                del intent[field]
        before = game().study.revision, state["stamps"]
        reply = app.handle(viewer, intent)
        msgspec.json.encode(reply)
        if look(OWNER) is None:  # a lesson's results, which have no table
            for kind_there in rng.sample([*KINDS], 20):
                fields = well_formed(kind_there, game(), state, rng)
                assert app.handle(OWNER, aimed(state, kind_there, **fields)).error is None
            app.handle(OWNER, {"type": "back"})
        state, about = look(OWNER), (count, viewer, intent, reply)
        look(viewer)

        unread = reply.refusal and "cannot be read" in reply.refusal.text
        outcome = "unread" if unread else "refused" if reply.refusal else "done"
        outcome = "stale" if reply.stale else outcome
        seen[sort, outcome] += 1
        assert reply.error is None, about
        if unread:
            assert sort == "malformed", about
            assert field in reply.refusal.text, about
        if sort == "stale" and KINDS[kind].aimed_at:
            assert outcome != "done", about
        if outcome != "done" or viewer.role == "watcher":
            assert (game().study.revision, state["stamps"]) == before, about
        if count % 200 == 199:
            check(game())
    if game().study.autosaver:
        game().study.autosaver.retire("")
    for sort_and_outcome in ("valid done", "valid refused", "stale stale", "malformed unread"):
        assert seen[*sort_and_outcome.split()] >= 10, seen
