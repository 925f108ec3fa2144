"""A page's Python, run in this one."""

import json
import pickle
from base64 import b64decode, b64encode
from itertools import islice
from pathlib import Path

import pytest

import wormup_widget as wu
from tests.hosts.page.pages import OLD_STORAGE, contents_of, write_notebook, write_own_lesson
from wormup_widget.app.problems import AdviceProblem
from wormup_widget.hosts.page.browser.page import Page
from wormup_widget.hosts.page.browser.services import PageSolver
from wormup_widget.hosts.page.export import whole_game as game
from wormup_widget.hosts.page.export.contents import Contents

QUESTION = """import wormup_widget as wu
wu.Lesson({title!r}, [wu.Task("Look.", wu.Position.start(2), ask="Who moves first?",
    answer=lambda p: p.mover, solution=wu.Bids(blue=7, red={red}), rivals={{"red": {red}}})])"""


class Tab:
    """Stands for the browser. `stored` has all that the page has asked it to keep."""

    def __init__(self, parts, folder):
        self.parts, self.stored = parts, {}
        files = {k: part.pickled for k, part in enumerate(self.parts)}
        files |= {"figures": pickle.dumps(self.parts.figures()), "notes": pickle.dumps({})}
        folder.mkdir()
        for name, data in files.items():
            (folder / f"{name}.pickle").write_bytes(data)
        self.page = Page(str(folder))

    def ask(self, kind, **fields):
        frames = json.loads(self.page.answer(json.dumps({"kind": kind, **fields})))
        for view in (frame["view"] for frame in frames if "state" in (frame["view"] or ())):
            self.stamp = view["state"]["stamps"]["moment"]
        self.stored |= dict(frame["store"] for frame in frames if frame["store"])
        return frames

    def open(self, part, saved=None, file=""):
        saved = saved if saved is None else b64encode(saved).decode()
        return self.ask("open", part=part, key="game", saved=saved, file=file, paused=False)

    def begin(self, saved, key="progress"):
        """Open the first part, a lesson, for a student with these progress files."""
        self.ask("progress", key=key, saved=saved)
        return self.open(0)[-1]

    def pick(self, choice):
        for intent in ({"type": "retry"}, {"type": "pick", "choice": choice}):
            self.ask("intent", part=0, id="1", intent=intent | {"at": self.stamp})

    def hand_in(self, name="Otter"):
        (frame,) = self.ask("hand-in", id="1", learner=name, learnerId="abc", otherIds=[])
        return frame

    def tasks(self):
        return json.loads(self.hand_in()["handIn"]["text"])["lessons"][0]["tasks"]

    def scores(self):
        return [(task["score"]["solved"], task["score"]["tries"]) for task in self.tasks()]

    def read(self, data):
        (frame,) = self.ask("read-hand-in", id="1", data=b64encode(data).decode())
        return frame["handIn"] or frame["fault"]


@pytest.fixture
def homework(tmp_path):
    """Opens a page that has one question."""
    count = iter(range(99))

    def opened(title="Homework", red=4):
        notebook = write_notebook(tmp_path / "n.ipynb", QUESTION.format(title=title, red=red))
        return Tab(contents_of(notebook).parts, tmp_path / f"page-{next(count)}")

    return opened


@pytest.fixture(scope="module")
def game_parts(tmp_path_factory):
    parts = Contents(tmp_path_factory.mktemp("game"), numpy=True).parts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game, "FIRST_PUZZLES", 1)
        parts.extend(game.whole_game(parts))
    assert [part.screen for part in parts][:5] == ["learn", "play", "arcade", "puzzles", "classics"]
    return parts


@pytest.fixture
def whole_game(game_parts, tmp_path):
    return Tab(game_parts, tmp_path / "page")


def test_the_whole_game_opens_what_its_first_release_stored(whole_game):
    stored = json.loads(Path(__file__).with_name("storage-whole-game-0.1.0.json").read_bytes())
    work = {key.rpartition("/")[2]: text for key, text in stored.items()}
    progress = {key: text for key, text in work.items() if key.startswith("lesson ")}
    whole_game.ask("progress", key="progress", saved=progress)

    def opened(number):
        saved = work.get(whole_game.parts[number].key)
        (frame,) = whole_game.open(number, saved and saved.encode())
        assert frame["fault"] == ""
        return frame["view"]

    def solved(view):
        return [t["name"] for each in view["chapters"] for t in each["tasks"] if t["solved"]]

    assert solved(opened(0)) == ["First steps", "Every segment"]
    assert solved(opened(4)) == ["From last place"]
    game = opened(1)["state"]
    assert ([seat["bot"] for seat in game["seats"]], game["round"]) == ([None, *["greedy"] * 3], 2)
    assert opened(2)["state"]["run"]["seconds"] > 0


def test_puzzles_are_looked_for_only_while_they_are_in_use(whole_game, monkeypatch):
    monkeypatch.setattr("wormup_widget.hosts.page.browser.page.SETTLE", 0)
    kept, opened = whole_game.open(3, b'{"format": "wormup-puzzles", "version": 2}')
    assert (kept["store"][0], "starts afresh" in opened["fault"]) == ("game damaged", True)
    assert opened["view"]["state"]["prompt"]["kind"] != "wait"
    whole_game.ask("idle", leaving=False)
    whole_game.ask("idle", leaving=True)
    assert json.loads(whole_game.stored["game"])["games"] > 0
    whole_game.open(0)
    whole_game.ask("idle", leaving=True)
    assert whole_game.page.next_pause() is None


def test_a_problem_that_is_put_down_for_clicks_comes_to_the_same_answer(monkeypatch):
    monkeypatch.setattr("wormup_widget.hosts.page.browser.services.STINT", 0)
    position = wu.Position.start(2, length=11.37).play(wu.Bids(blue="X", red=7))
    solver, problem = PageSolver(), AdviceProblem(position, "blue")
    answers = list(islice(iter(lambda: solver.answer(problem), object()), 200))
    assert answers[0] is None
    assert answers[-1] == wu.advice(position)


def test_a_pages_python_advises_between_clicks_and_keeps_what_it_cannot_read(
    whole_game, monkeypatch
):
    monkeypatch.setattr("wormup_widget.hosts.page.browser.page.SETTLE", 0)
    kept, opened = whole_game.open(1, b'{"cut')
    assert (kept["store"], "starts afresh" in opened["fault"]) == (["game damaged", '{"cut'], True)
    bots = opened["view"]["settings"]["bots"]
    assert (bots[:5], len(bots)) == (["sleepy", "hasty", "wary", "sharp", "expert"], 9)
    ask = whole_game.ask
    ask("intent", part=1, id="1", intent={"type": "panel", "open": True})
    ask("intent", part=1, id="2", intent={"type": "mode", "mode": "play", "advice": True})
    frames = []
    while whole_game.page.next_pause() is not None:
        frames += ask("idle", leaving=True)
    assert len(frames[-1]["view"]["advice"]["tab"]["choices"]) == 5

    assert "starts afresh" in whole_game.begin({"progress": '{"cut'})["fault"]
    assert whole_game.stored["progress damaged"] == '{"cut'


def test_a_german_page_hands_in_and_refuses_files_in_german(whole_game):
    whole_game.begin({})
    whole_game.ask("language", language="de", parts=["de"] * len(whole_game.parts))
    file = whole_game.hand_in()["reply"][1]["download"]
    assert file["name"] == "Otter - Lerne Worm Up!.json"
    refusals = {
        b"Worms are long.": "Das ist kein gespeichertes Spiel.",
        b" ": "Das ist leer.",
        b64decode(file["data"]): "Das ist eine Abgabe und kein gespeichertes Spiel.",
        b'{"format": "wormup-study", "ver': "Das ist beschädigt, oder ein Teil davon fehlt.",
        b'{"format": "wormup-study", "version": 99}': (
            "Das wurde mit einer neueren Seite gespeichert. Öffne es dort."
        ),
    }
    assert {data: whole_game.open(1, data, "a.json")[-1]["fault"] for data in refusals} == refusals


def test_what_the_first_release_stored_is_found_on_every_visit(tmp_path):
    tab = Tab(contents_of(write_own_lesson(tmp_path)).parts, tmp_path / "page")
    assert f"wormup/sd3doqaapo/{tab.parts[1].key}" in OLD_STORAGE
    saved = {"lesson Dashes": OLD_STORAGE["wormup/sd3doqaapo/lesson Dashes"]}
    tab.begin(saved)
    assert (tab.scores(), tab.stored) == ([(True, 2), (False, 0), (False, 0)], {})
    tab.pick(0)
    tab.ask("intent", part=0, id="1", intent={"type": "task", "number": 2, "at": tab.stamp})
    for visit in range(2):
        tab.begin({}, key=f"somebody else {visit}")
        assert tab.scores() == [(False, 0)] * 3
        tab.begin(saved | tab.stored)
        assert tab.scores() == [(True, 2), (False, 1), (False, 0)]
        assert tab.tasks()[2]["current"]


def test_one_file_has_a_students_work_from_every_page_whatever_its_title(homework):
    first, next_week, corrected = homework("Homwork"), homework("Homwork", red=5), homework()
    first.begin({})
    first.pick(1)
    next_week.begin(first.stored)
    assert next_week.scores() == [(False, 0)]
    next_week.pick(0)
    corrected.begin(next_week.stored)
    assert (corrected.scores(), list(next_week.stored)) == ([(True, 1)], ["progress"])


def test_another_tabs_work_is_added_once(homework):
    here, there = homework(), homework()
    here.begin({})
    there.begin({})
    there.pick(0)
    for _ in range(2):
        here.ask("stored", text=there.stored["progress"])
    here.ask("idle", leaving=True)
    assert here.stored == {}
    here.pick(1)
    there.ask("stored", text=here.stored["progress"])
    assert here.scores() == there.scores() == [(True, 2)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_pasted_hand_in_is_read_by_the_teacher_and_by_a_page(homework, tmp_path, encoding):
    tab = homework()
    tab.begin({})
    tab.pick(1)
    pasted = f"\r\n{tab.hand_in('Thủy <3 & co')['handIn']['text']} \r\n".encode(encoding)
    (folder := tmp_path / "in").mkdir()
    (folder / "pasted.txt").write_bytes(pasted)
    assert [(r["student"], r["solved"]) for r in wu.class_results(folder).rows] == [
        ("Thủy <3 & co", True)
    ]
    found = tab.read(pasted)
    assert (found["learner"], found["learnerId"]) == ("Thủy <3 & co", "abc")
    tab.begin({"added": found["text"]}, key="another device")
    assert tab.scores() == [(True, 1)]
    assert tab.read(pasted[:200]) == "That is damaged, or a part of it is missing."


def test_only_one_students_named_work_is_opened_as_a_hand_in(homework):
    tab, old = homework(), json.loads(OLD_STORAGE["wormup/sd3doqaapo/lesson Dashes"])

    def read(*names):
        lessons = [old["lessons"][0] | {"learner": name} for name in names]
        return tab.read(json.dumps(old | {"lessons": lessons}).encode())

    assert (read("Wren")["learner"], read("Wren")["learnerId"]) == ("Wren", None)
    assert read(None) == "That has no student's name in it."
    assert read("Wren", "Otter") == "That has the work of more than one student."
    assert tab.read(b'{"format": "wormup-study"}') == "That is a saved game, and not a hand-in."
