"""Ten thousand seeded intents, valid, stale and malformed, against every kind of board."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import wormup_widget as wu
from tests.page import LessonPage, Page
from wormup_widget.engine.referee import apply
from wormup_widget.study import files
from wormup_widget.widget import intents, lesson_board, study_intents
from wormup_widget.widget.analyst import Analyst

PLAYING = [*intents.QUESTIONS, *intents._ON_ONES_TURN, *intents._AT_ANY_TIME]
JUNK = [None, True, -1, 7, 10**30, 0.5, 1e308, float("nan"), "", "X", "red", "\ud800", [], [[]], {}]
JUNK += [[1e9, -1e9], [[1e200, 0], [0, 0]], {"numbers": []}, "x" * 1000]
COLOURS = ["blue", "red", "yellow", "green", "purple"]
PIECES = ["rock", "wall", "patrol", "speed", "invincible", "push"]
OPTIONS = [{"numbers": [1, 2, 9]}, {"resting": []}, {"reverse": "any"}, {"swing_wins": True}]
# What moves the game on, by what the board offers.
ONWARD = {"bid": "bid", "take": "take", "move": "move", "pivot": "pivot", "bot": "bot"}
ONWARD |= {"paused": "resume", "over": "again", "ended": "again", "stage": "stage", "ask": "pick"}
ONWARD |= {"arcade": "tick", "verdict": "next", "setup": "draft", "annotate": "mark"}


def well_formed(kind, page, rng):
    """Fields such as a view sends. The rules may well refuse them."""
    game, state, pick = page.board._game, page.state, rng.choice
    player = pick(game.position.players or COLOURS)
    worm = state["scene"]["worms"].get(state["offer"]["colour"] or player) or [(0, 0)]

    def near(x, y):
        return [round(x + rng.uniform(-3, 4), 2), round(y + rng.uniform(-3, 3), 2)]

    node, face = pick([*game.study.nodes, 10**6]), pick(game.position.rules.faces)
    text = pick(["", "**Why** $x^2$", "<b>虫</b>"])
    swing = {"hold": pick("AB"), "degrees": rng.randrange(360)}
    drafts = [
        {"change": "slide", "player": player, "by": near(0, 0)},
        {"change": "bend", "player": player, "points": [near(*at) for at in worm]},
        {"change": "post", "post": rng.randrange(4), "to": near(28, 0)},
        {"change": "add", "piece": pick(PIECES)},
        {"change": "move-piece", "piece": 0, "part": pick(["body", 1, "track"]), "by": near(0, 0)},
        {"change": "size", "piece": 0, "by": pick([-0.25, 0.25])},
        {"change": "remove", "piece": 0},
        {"change": "player", "player": pick(COLOURS)},
        {"change": "resting", "player": player, "face": pick([None, face])},
        {"change": "rules", "rules": pick(OPTIONS)},
    ]
    return {
        **{name: {"face": face} for name in ("bid", "take")},
        **{name: {"heading": rng.randrange(-90, 90)} for name in ("step", "tick")},
        **{name: {"path": [near(*worm[0]), near(*worm[0])]} for name in ("crawl", "preview")},
        **{name: {"node": node} for name in ("go", "branch", "promote", "delete", "compare")},
        **{name: {"node": node, "text": text} for name in ("note", "rename")},
        **{name: {"player": player, "text": text} for name in ("name", "rebid")},
        **{name: {"open": rng.random() < 0.7} for name in ("panel", "chapters")},
        **{
            name: {"keep": rng.random() < 0.8, "node": node}
            for name in ("replaced", "leave-set-up", "copy")
        },
        "pivot": swing,
        "keep-swing": swing,
        "card": {"rule": pick(["clash", "rest"])},
        "seat": {"player": player, "bot": pick([None, None, "greedy", "random"])},
        "walk": {"way": pick(["first", "back", "forward", "last"]), "fine": rng.random() < 0.3},
        "jump": {"round": rng.uniform(-2, 9)},
        "mode": {"mode": pick(["play", "play", "present", "annotate", "setup"]), "advice": True},
        "what-if": {"node": node, "player": player, "face": face},
        "mark": {"tool": pick(["arrow", "ring", "label", "erase"]), "text": text}
        | {"points": [near(*worm[0]), near(*worm[0])]},
        "draft": pick(drafts),
        "task": {"number": rng.randrange(34)},
        "pick": {"choice": rng.randrange(3)},
    }.get(kind, {})


def check(page):
    """The study is a tree that the engine would play again, and the page can be told of it."""
    game = page.board._game
    study, nodes = game.study, list(game.study.root.walk())
    assert {node.id: node for node in nodes} == study.nodes
    assert game.node in nodes
    assert all(child.parent is node for node in nodes for child in node.children)
    assert all(apply(n.parent.position, n.action) == n.position for n in nodes if n.parent)
    assert files.decode(files.encode(study), Path("s")) == study


BOARDS = {
    "people": lambda: Page(3, seed=1),
    "bots": lambda: Page(
        wu.Position.custom(to_go={"blue": 9, "red": 8}), bots={"red": "greedy"}, seed=2
    ),
    "class": lambda: Page(4, mode="present", seed=3, plots=["race", "bids"]),
    "arcade": lambda: Page(wu.Position.start(2, course="crossing").arcade(), seed=4),
    "lesson": lambda: LessonPage(wu.tutorial()),
}


@pytest.mark.parametrize("name", BOARDS)
def test_two_thousand_intents_raise_nothing_and_corrupt_nothing(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Analyst, "want", lambda self, jobs: None)
    rng, page, seen, stamps = Random(name), BOARDS[name](), Counter(), ["none"]
    more = lesson_board._INTENTS if name == "lesson" else study_intents.BOARD_INTENTS
    kinds = [*PLAYING, *more]
    for count in range(2000):
        kind = ONWARD[page.state["offer"]["kind"]] if rng.random() < 0.4 else rng.choice(kinds)
        intent = {"type": kind, "at": page.state["at"], **well_formed(kind, page, rng)}
        sort = rng.choices(["valid", "stale", "malformed"], [6, 1, 3])[0]
        if sort == "stale":
            intent["at"] = rng.choice([at for at in stamps[-9:] if at != intent["at"]] or ["none"])
        elif sort == "malformed":
            field = rng.choice([key for key in intent if key != "at"])
            intent[field] = rng.choice(JUNK)
            if rng.random() < 0.2:
                del intent[field]
        study = page.board._game.study
        before = study.revision, page.state["at"]
        reply = page.post(intent)
        outcome = next((key for key in ("stale", "refusal", "error") if key in reply), "done")
        seen[sort, outcome] += 1

        assert outcome != "error" or sort == "malformed", (count, intent, reply)
        assert outcome == "stale" or sort != "stale" or kind in intents.TIMELESS
        if outcome != "done":
            assert (study.revision, page.state["at"]) == before, (count, intent, reply)
        json.dumps([page.heard, page.state], allow_nan=False, ensure_ascii=False).encode()
        page.heard.clear()
        stamps.append(page.state["at"])
        if count % 200 == 199:
            check(page)
    page.board.close()
    for sort_and_outcome in ("valid done", "valid refusal", "stale stale", "malformed error"):
        assert seen[*sort_and_outcome.split()] >= 10, seen
