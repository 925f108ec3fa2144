"""Run All changes nothing, whether the moves were clicked or played from cells."""

import copy
import itertools
import shutil
import sys
from pathlib import Path
from random import Random

import pytest
from IPython.core.events import EventManager, available_events

import wormup_widget as wu
from tests.hosts.jupyter.test_keeping import restart_kernel
from tests.page import Page
from wormup_widget.hosts.jupyter import cells

HOSTS = ["cells with ids", "cells without ids", "no cells"]

# The sample was made by these cells, with a round clicked before the second and before the third.
SAVED = Path(__file__).with_name("bookmarks.wormup.json")
SAVED_CELLS = [
    "board.play(Round(blue=4, red=6)); board.back(); board.forward(); board.annotate('First')",
    "board.node.annotate('Read'); board.play(Bids(blue=7, red=7))",
    "board.what_if(round=1, red=5); board.annotate('Last')",
]


class Notebook:
    """Runs cells as a kernel would, and clicks as a page would."""

    def __init__(self, monkeypatch, path, host="cells with ids", options=""):
        self.host, self.request, self.requests = host, {}, itertools.count()
        self.cells = [f"page = Page(2, path=path, seed=1, plots=[]{options}); board = page.board"]
        self.names = {"wu": wu, "Page": Page, "path": path}
        exec("from wormup_widget import *", self.names)
        self.events = EventManager(self, available_events)
        monkeypatch.setattr(cells, "get_ipython", lambda: self)
        self.run(0)

    def get_parent(self):
        return self.request

    def showtraceback(self):
        """IPython's events would only print what a callback raises."""
        raise sys.exception()

    @property
    def page(self):
        return self.names["page"]

    @property
    def shown(self):
        return self.page.board._game.node

    @property
    def study(self):
        return self.page.board.study

    def run(self, k):
        if self.host != "no cells":
            metadata = {"cellId": f"cell {k}"} if self.host == "cells with ids" else {}
            header = {"msg_id": str(next(self.requests))}
            self.request = {"header": header, "metadata": metadata}
            self.request["content"] = {"code": self.cells[k]}
        try:
            self.events.trigger("pre_run_cell", None)
            exec(self.cells[k], self.names)
        finally:
            self.request = {}

    def add(self, source):
        self.cells.append(source)
        self.run(len(self.cells) - 1)

    def run_all(self, *, restart=True):
        if restart:
            restart_kernel()
        for k in range(len(self.cells)):
            self.run(k)

    def click_round(self, *faces):
        self.page.bid(*faces)
        while (kind := self.page.prompt["kind"]) in ("take", "move", "pivot", "bot"):
            fields = {"face": self.page.prompt["faces"][0]["face"]} if kind == "take" else {}
            assert self.page.send({"pivot": "pass"}.get(kind, kind), **fields) == {}

    def notes(self):
        return {way(node): node.note for node in self.study.root.walk() if node.note}


def way(node):
    return tuple(each.action for each in node.line()[1:])


@pytest.fixture
def opened(monkeypatch, tmp_path):
    return lambda *more: Notebook(monkeypatch, tmp_path / "game.wormup.json", *more)


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("seed", range(12))
def test_every_note_is_there_once_in_its_place(opened, host, seed):
    rng, bots = Random(f"{host} {seed}"), seed % 3 == 0
    book = opened(host, ", bots={'red': 'random'}" if bots else "")
    expected, given = {}, {}
    people = ["blue"] if bots else ["blue", "red"]

    def bids():
        return {player: rng.choice(book.shown.position.legal_bids(player)) for player in people}

    for step in range(40):
        here, phase = book.shown, book.shown.position.phase
        what = rng.choice(
            ["click"] * 3
            + ["look", "look", "promote", "type", "play", "play", "step", "what if"]
            + ["note"] * 3
            + ["run all", "restart"]
        )
        if what == "click" and phase == "bid":
            book.click_round(*bids().values())
        elif what == "look":
            stops = [node for node in book.study.root.walk() if node.position.phase == "bid"]
            book.page.send("go", node=rng.choice(stops).id)
        elif what == "promote":
            book.page.send("promote", node=here.id)
        elif what == "type":
            book.page.send("note", node=here.id, text=f"Typed {step}")
            expected[way(here)] = f"Typed {step}"
        elif what == "play" and phase == "bid":
            book.add(f"board.play(Round({bids()}))")
        elif what == "step":
            book.add(rng.choice(["board.back()", "board.forward()", "board.index = 3"]))
        elif what == "what if" and here.reveals:
            book.add(f"board.what_if(round=1, blue={rng.randint(4, 7)}).rename('If {step}')")
        elif what == "note":
            text = rng.choice([f"Note {step}", f"Note {step}", "Good move"])
            if text not in given.setdefault(way(here), set()):
                direct = host != "no cells" and rng.random() < 0.3
                book.add(f"board{'.node' * direct}.annotate({text!r}, [Ring('A')])")
                given[way(here)].add(text)
                expected[way(here)] = text
        elif what in ("run all", "restart"):
            before = copy.deepcopy(book.study)
            replaced = [node.notes.replaced for node in before.root.walk()]
            book.run_all(restart=what != "run all")
            assert book.study == before, book.cells
            assert [node.notes.replaced for node in book.study.root.walk()] == replaced
        assert book.notes() == expected, book.cells
    book.page.board.close()
    assert wu.Study.load(book.names["path"]) == book.study


@pytest.mark.parametrize("host", HOSTS)
def test_a_note_on_clicked_moves_stays_there_and_leaves_a_typed_one_alone(opened, host):
    book = opened(host)
    book.page.send("note", node=book.shown.id, text="Typed")
    book.click_round(4, 6)
    book.add("board.annotate('Red is ahead', marks=[Ring('red')])")
    notes, here = book.notes(), way(book.shown)
    book.page.board.study.autosaver.flush()
    saved = book.names["path"].read_bytes()
    book.run_all()
    book.page.board.close()
    assert (book.notes(), way(book.shown), book.study.root.marks) == (notes, here, ())
    assert book.names["path"].read_bytes() == saved


def test_a_corrected_note_goes_where_the_old_one_was(opened):
    book = opened()
    book.click_round(4, 6)
    book.add("board.annotate('Red is ahaed')")
    here = way(book.shown)
    book.cells[1] = "board.annotate('Red is ahead')"
    book.run_all()
    assert book.notes() == {here: "Red is ahead"}
    assert book.shown.notes.replaced == "Red is ahaed"


@pytest.mark.parametrize("host", HOSTS)
def test_a_new_note_or_a_moved_board_means_the_moment_shown(opened, host):
    book = opened(host)
    book.click_round(4, 6)
    book.add("board.annotate('Good move')")
    for move in ("board.annotate('New')", "board.index = 1; board.annotate('Good move')"):
        restart_kernel()
        book.run(0)
        book.add(move)
    assert list(book.notes().values()) == ["New", "Good move", "Good move"]


@pytest.mark.parametrize("host", HOSTS)
def test_a_corrected_bid_takes_its_notes_along(opened, host):
    book = opened(host)
    book.add("board.play(Round(blue=4, red=6))")
    book.page.send("walk", way="first")
    book.page.send("walk", way="last")
    book.add("board.play(Round(blue=5, red=7)); board.annotate('Here')")
    book.cells[1] = "board.play(Round(blue=4, red=5))"
    book.run_all()
    assert (book.shown.note, book.shown.position.to_go("red")) == ("Here", 21)


def test_a_cell_that_is_run_again_and_again_plays_on(opened):
    book = opened()
    book.click_round(4, 6)
    book.add("board.play(Bids(blue=7, red=7))")
    book.run(1)
    book.run(1)
    assert book.shown.position.round == 5


def test_a_note_stays_when_the_cell_that_led_to_it_is_gone(opened):
    book = opened()
    book.add("board.play(Round(blue=4, red=6))")
    book.add("board.annotate('Good move')")
    notes, play = book.notes(), book.cells.pop(1)
    book.run_all()
    assert book.notes() == notes
    book.cells += [play, "board.annotate('Good move')"]
    book.run_all()
    assert book.notes() == {(): "Good move", **notes}


@pytest.mark.parametrize("host", HOSTS)
def test_a_note_that_was_deleted_with_its_moment_does_not_turn_up_elsewhere(opened, host):
    book = opened(host)
    book.click_round(4, 6)
    book.add("board.annotate('Gone'); board.play(Round(blue=5, red=7))")
    book.page.send("delete", node=book.study.root.children[0].id)
    book.run_all()
    assert (book.notes(), len(book.study.nodes)) == ({}, 1)


def test_two_boards_on_one_study_keep_their_own_places(opened):
    book = opened()
    book.add("other = Page(board.study).board")
    book.click_round(4, 6)
    book.add("other.node.annotate('Start'); board.node.annotate('Later')")
    notes = book.notes()
    book.run_all()
    assert book.notes() == notes


def test_a_cell_moves_only_the_board_that_it_used(opened):
    book = opened()
    book.add("second = Page(board.study); other = second.board")
    book.names["second"].bid(4, 6)
    book.add("other.node.annotate('Revealed')")
    notes = book.notes()
    for restart in (False, True):
        book.run_all(restart=restart)
        assert (book.notes(), book.shown.index, book.names["other"].index) == (notes, 0, 1)


@pytest.mark.parametrize("host", HOSTS[:2])
@pytest.mark.parametrize("restart", [False, True])
def test_a_board_is_placed_as_a_cell_starts_and_reading_it_moves_nothing(opened, host, restart):
    book = opened(host)
    book.click_round(4, 6)
    book.add("before = board.position; board.node.annotate('Here'); after = board.position")
    notes, position = book.notes(), book.shown.position
    book.run_all(restart=restart)
    assert (book.notes(), book.names["before"], book.names["after"]) == (notes, position, position)

    book.run(0)
    book.events.callbacks["pre_run_cell"].clear()
    book.run(1)
    assert book.shown is book.study.root


def test_a_cell_that_does_not_use_the_board_leaves_no_trace(opened):
    book = opened()
    book.click_round(4, 6)
    revision = book.study.revision
    book.add("1 + 1")
    assert (book.study.revision, book.study.bookmarks) == (revision, {})


def test_stepping_off_a_node_that_python_deleted_is_no_click(opened):
    book = opened()
    book.add("board.play(Bids(blue=7, red=7)); board.node.delete()")
    book.click_round(4, 6)
    book.add("board.node.annotate('Here')")
    notes = book.notes()
    book.run_all()
    assert book.notes() == notes


def test_the_bookmarks_in_a_saved_file_are_still_followed(opened):
    book = opened()
    book.cells += SAVED_CELLS
    restart_kernel()
    shutil.copyfile(SAVED, book.names["path"])
    book.run_all()
    book.page.board.close()
    assert book.shown.note == "Last"
    assert book.names["path"].read_bytes() == SAVED.read_bytes()


TWO_BRANCHES = """
study = Study(Position.start(2))
first, second = (study.root.play(Round(blue=blue, red=6)) for blue in (4, 5))
{}
page = Page(study, path=path)
"""


@pytest.mark.parametrize("restart", [False, True])
def test_a_promotion_added_to_a_cell_holds_until_a_person_overrules_it(opened, restart):
    book = opened()
    for more, main in [("", "first"), ("second.promote()", "second"), ("first.promote()", "first")]:
        book.cells = [TWO_BRANCHES.format(more)]
        book.run_all(restart=restart)
        assert book.study.main_line()[-1] is book.names[main]
    book.page.send("promote", node=book.names["second"].id)
    for _ in range(2):
        book.run_all(restart=restart)
        assert book.study.main_line()[-1] is book.names["second"]
    book.add("first.promote()")
    assert book.study.main_line()[-1] is book.names["first"]


@pytest.mark.parametrize("typed", ["", "Mine"])
def test_a_deletion_added_to_a_cell_holds_unless_a_person_has_written_there(opened, typed):
    book = opened()
    book.cells = [TWO_BRANCHES.format("")]
    book.run_all()
    book.page.send("note", node=book.names["second"].id, text=typed)
    book.cells = [TWO_BRANCHES.format("second.line()[1].delete()")]
    book.run_all()
    assert (len(book.study.root.children), [*book.notes().values()]) == (
        (2, ["Mine"]) if typed else (1, [])
    )


WRITING = """
study = Study(Position.start(2), "Old title")
study.root.annotate("Old note", [Label("red", "Old label")]).rename("Old name")
page = Page(study, path=path)
"""


@pytest.mark.parametrize("restart", [False, True])
def test_words_edited_in_the_file_are_kept_like_those_edited_on_the_board(opened, restart):
    book = opened()
    book.cells, path = [WRITING], book.names["path"]
    book.run_all()
    book.study.autosaver.flush()
    path.write_text(path.read_text("utf-8").replace("Old", "My"), "utf-8")
    for _ in range(2):
        book.run_all(restart=restart)
        assert book.study.title == "My title"
        assert book.study.root.notes.values == (
            "My note",
            (wu.Label("red", "My label"),),
            "My name",
        )
    book.cells = [WRITING.replace("Old", "New")]
    book.run_all(restart=restart)
    root = book.study.root
    assert (root.note, root.name, book.study.title) == ("New note", "New name", "New title")
    assert root.notes.replaced == "My note\n\nMy name\n\nMy title"
    assert {mark.text for mark in root.marks} == {"New label", "My label"}


@pytest.mark.parametrize("first", ["One", "One!"])
def test_two_notes_keep_their_places_when_their_cells_are_merged(opened, first):
    book = opened()
    for faces, text in (((4, 4), "One"), ((5, 5), "Two")):
        book.click_round(*faces)
        book.add(f"board.annotate({text!r})")
    places = [*book.notes()]
    book.cells[1:] = [f"board.annotate({first!r}); board.annotate('Two')"]
    for _ in range(2):
        book.run_all()
        assert book.notes() == dict(zip(places, [first, "Two"], strict=True))
