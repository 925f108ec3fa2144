"""One class after another at a projector, and carrying on after a restart."""

import re

import pytest

import wormup_widget as wu
from tests.hosts.jupyter.test_keeping import restart_kernel
from tests.page import Page
from tests.tables import blocked
from wormup_widget import Bids, Round

TEAMS = {"blue": "Frogs", "red": "Table 2"}


def click_round(page, *faces):
    """Type the bids, and leave the rest to the clicker."""
    page.bid(*faces)
    for _ in range(12):
        page.send("walk", way="forward")
    assert page.board.position.phase in ("bid", "over")


def listed(page):
    """The rows at the first fork of the outline."""
    page.send("mode", mode="play")
    page.send("panel", open=True)
    return {row["label"]: row for row in page.outline["rounds"][1]["forks"][0]["branches"]}


def bids_of(page, row):
    page.send("branch", node=row["id"])
    page.send("walk", way="last")
    return [(*n.action.faces.values(),) for n in page.board.node.line() if type(n.action) is Bids]


@pytest.mark.parametrize(
    "second",
    [[(4, 5), (6, 4)], [(4, 5), (7, 6)], [(4, 5)], [(4, 5), (7, 6), (4, 5)]],
    ids=["parting", "identical", "shorter", "longer"],
)
@pytest.mark.parametrize("note", ["", "Welcome"])
def test_a_class_that_opens_as_the_last_did_is_a_game_of_its_own(tmp_path, second, note):
    page = Page(2, mode="present", path=tmp_path / "c.json")
    page.board.annotate(note)
    for game in ([(4, 5), (7, 6)], second):
        for faces in game:
            click_round(page, *faces)
        assert page.board.position.round == len(game) + 1
        page.send("new-class")
    assert page.notices == ["The last game is kept in the study, as “Class 2”."]
    restart_kernel()
    page = Page(path=tmp_path / "c.json")
    rows = listed(page)
    assert bids_of(page, rows["Class 1"])[:2] == [(4, 5), (7, 6)]
    assert bids_of(page, rows["Class 2"])[: len(second)] == second
    for row in (row for row in rows.values() if row["named"] and not row["ends"]):
        named = [node.name for node in page.board.study.nodes[row["id"]].line() if node.name]
        assert named == [row["label"]]


def test_deleting_one_class_leaves_the_other_that_opened_alike():
    page = Page(2, mode="present")
    for faces in ((7, 6), (6, 4)):
        click_round(page, 4, 5)
        click_round(page, *faces)
        page.send("new-class")
    page.send("delete", node=listed(page)["Class 1"]["id"])
    assert "Class 1" not in listed(page)
    assert bids_of(page, listed(page)["Class 2"]) == [(4, 5), (6, 4)]


def test_the_clicker_moves_the_worms_of_a_class_that_repeats_a_prepared_line():
    study = wu.Study(wu.Position.start(2))
    study.root.play(Round(blue=4, red=5), Round(blue=7, red=7)).annotate("Later")
    page = Page(study, mode="present")
    page.bid(4, 5)
    said = []
    for _ in range(6):
        page.send("walk", way="forward")
        said.append(page.state["said"]["text"])
    assert said[-2:] == ["Blue crawls 4 segments.", "Red crawls 5 segments."]


@pytest.mark.parametrize("sealed", [(), (6,), (6, 7)])
def test_new_class_can_be_undone(sealed):
    page = Page(2, mode="present")
    page.board.names = TEAMS
    click_round(page, 4, 5)
    page.bid(*sealed)
    before = page.state
    page.send("new-class")
    assert (page.board.index, page.board.names, page.state["undo"]) == (0, {}, True)
    page.send("undo")
    assert page.state == before | {"trail": page.state["trail"]}
    assert not any(node.name for node in page.board.study.root.walk())
    page.send("new-class")
    assert "“Class 1: Frogs, Table 2”" in page.notices[0]


def test_play_again_shows_no_old_notice_and_can_be_undone():
    page = Page(wu.Position.custom(to_go={"blue": 4, "red": 20}), mode="present")
    click_round(page, 7, 7)
    page.send("new-class")
    click_round(page, 4, 5)
    page.send("again")
    assert (page.board.index, page.notices) == (0, [])
    page.send("undo")
    assert page.board.position.winner == "blue"


def test_undo_goes_back_through_every_stage_and_enter_takes_xs_number():
    page, said = Page(4, mode="present"), []
    page.bid(7, 7, "X", 5)
    for _ in range(5):
        said.append(page.prompt["text"])
        page.send("stage")
    assert (page.board.position.taken, page.prompt["kind"]) == (6, "move")
    for text in reversed(said):
        page.send("undo")
        assert page.prompt["text"] == text
    assert [seat["die"] for seat in page.state["seats"]] == ["sealed"] * 4


def words(value):
    """Every string in a view."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from words(each)
    elif isinstance(value, str):
        yield value


def test_team_names_are_everywhere_in_sentences_that_suit_any_name():
    names, said = {"blue": "Frogs", "red": "Owls", "yellow": "Bees"}, set()

    def do(kind, /, **fields):
        reply = page.send(kind, **fields)
        said.update(words([reply, page.state, page.outline, page.sources]))
        said.update(f"{seat['name']} {seat['note']}" for seat in page.state["seats"])

    page = Page(3, length=10, names=names, plots=["bids"], bots={"yellow": "greedy"}, seed=1)
    do("panel", open=True)
    for mode in ("present", "play"):
        do("mode", mode=mode)
        while (kind := page.prompt["kind"]) != "over":
            do("step", heading=180)
            for each in reversed(page.prompt.get("faces", [])):
                if page.prompt["kind"] == kind:
                    do(kind, face=each["face"])
            if kind not in ("bid", "take"):
                do(kind, **({"hold": "A", "degrees": 350} if kind == "pivot" else {}))
        end = page.board.node
        do("what-if", node=end.line()[1].id, player="red", face=4)
        do("compare", node=end.id)
        do("again")
    do("mode", mode="setup")
    do("slide-worm", player="blue", by=[0, -2.5])
    page = Page(blocked(), names=names)
    for kind in ("pass", "undo", "reverse", "reverse", "move"):
        do(kind)

    team = "(Frogs|Owls|Bees)"
    assert sum(bool(re.search(team, text)) for text in said) > 80
    assert [text for text in said if re.search(r"\b(Blue|Red|Yellow)\b", text)] == []
    agreeing = rf"(?<!of ){team}('s| (now )?(\w+s|are|have|was|were)\b)"
    assert [text for text in said if re.search(agreeing, text)] == []


@pytest.fixture
def path(tmp_path):
    return tmp_path / "class.wormup.json"


def carry_on(page):
    (notice,) = page.editor["notices"]
    assert page.post(notice["action"]["intent"]) == {}


@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize("prepared", [True, False])
def test_a_class_carries_on_with_its_names_and_its_bots(path, restart, prepared):
    def run_the_cell():
        start = wu.Study(wu.Position.start(3), seed=1) if prepared else 3
        return Page(start, path=path, names={"blue": "Table 1"}, seed=1)

    page = run_the_cell()
    page.send("seat", player="yellow", bot="greedy")
    page.send("mode", mode="present")
    page.send("name", player="red", text="Owls")
    click_round(page, 4, 5)
    before = page.state["seats"], page.board.position
    page.bid(6)
    for _ in range(2):  # looking at the offer does not use it up
        restart_kernel() if restart else None
        page = run_the_cell()
        page.send("walk", way="forward")
        assert page.notices == ["This file was left in round 2, with Table 1 and Owls."]
    carry_on(page)
    assert (page.state["seats"], page.board.position) == before
    assert (page.board.mode, page.notices, page.state["trail"]["beats"]) == ("present", [], [])
    page.send("new-class")
    assert page.board.study.root.next.name == "Class 1: Table 1, Owls"


def test_a_file_cannot_bring_a_users_own_bot_back_but_the_cell_can(path):
    def greedy(position, me, rng):
        return position.legal_bids(me)[0]

    wu.Board(2, path=path, bots={"red": greedy}).play(Round(blue=7))
    for bots, expected in (({"red": greedy}, ["red"]), (None, [])):
        restart_kernel()
        page = Page(path=path, bots=bots)
        assert ("give it in bots=" in page.notices[0]) == (bots is None)
        carry_on(page)
        assert (page.board.position.round, [*page.board.bots]) == (2, expected)
        assert "greedy" not in page.board.bots.values()


def test_the_offer_stands_until_it_is_answered(path):
    wu.Board(2, path=path).play(Round(blue=7, red=4))
    page = Page(path=path)
    page.bid(5, 6)
    assert page.notices == ["This file was left in round 2."]
    carry_on(page)
    assert (page.notices, page.board.position.to_go("blue")) == ([], 26)
    Page(path=path).bid(6, 5)
    page = Page(path=path)
    assert page.notices == ["This file was left in round 1."]
    page.post(page.editor["notices"][0]["dismiss"])
    assert (page.notices, page.board.index, Page(path=path).notices) == ([], 0, [])


@pytest.mark.parametrize("instead", ["new class", "declining", "playing", "playing, and then not"])
def test_a_class_that_is_not_carried_on_with_is_filed_under_its_teams_names(path, instead):
    page = Page(2, path=path, mode="present")
    for player, name in TEAMS.items():
        page.send("name", player=player, text=name)
    click_round(page, 4, 5)
    restart_kernel()
    page = Page(2, path=path, mode="present")
    if instead == "new class":
        page.send("new-class")
        assert page.notices == ["The last game is kept in the study, as “Class 1: Frogs, Table 2”."]
    elif instead == "declining":
        page.post(page.editor["notices"][0]["dismiss"])
    else:
        click_round(page, 7, 6)
    if instead == "playing, and then not":
        carry_on(page)
        assert (page.board.names, page.board.study.class_games) == (TEAMS, [])
        page.send("new-class")
    restart_kernel()
    study = wu.Study.load(path)
    assert [game.name for game in study.class_games] == ["Class 1: Frogs, Table 2"]
    assert (study.root.next.name, page.board.names) == ("Class 1: Frogs, Table 2", {})


def test_only_looking_through_a_file_does_not_write_it(path):
    wu.play_game(["greedy"] * 2, seed=1).save(path)
    saved, page = path.read_bytes(), Page(path=path)
    page.send("walk", way="last")
    page.board.close()
    assert path.read_bytes() == saved
