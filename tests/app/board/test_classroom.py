import json

import pytest

import wormup_widget as wu
from tests.page import Page
from wormup_widget import Bids, Round


def dice(page):
    return [(seat["die"], seat["face"]) for seat in page.state["seats"]]


def stages(page):
    """What is said at each press of the one key."""
    said = []
    while page.prompt["kind"] == "stage":
        said.append(page.prompt["text"])
        page.send("stage")
    return said


def test_a_reveal_goes_a_stage_at_a_time():
    page = Page(4, mode="present")
    page.bid(4, 6, 7, "X")
    assert stages(page) == [
        "All the bids are in.",
        "Here are the bids.",
        "No bids cancel.",
        "Green may take 5 with X.",
        "Lowest first: Blue, then Green, then Red, then Yellow.",
    ]
    assert page.prompt["text"] == "Blue, lay 4 segments."


@pytest.mark.parametrize(
    ("faces", "last"),
    [
        ((7, 7), ["Blue and Red both bid 7, so neither moves.", "Nobody moves this round."]),
        (("X", "X"), ["Blue and Red both bid X, so neither moves.", "Nobody moves this round."]),
        ((4, 5, 6, 7, "X"), ["No number is free for X, so Purple will get no turn."]),
    ],
)
def test_reveals_in_which_somebody_does_not_move(faces, last):
    page = Page(len(faces), mode="present")
    page.bid(*faces)
    assert set(last) <= set(stages(page))
    assert page.board.node.action == Bids(
        dict(zip(page.board.position.players, faces, strict=True))
    )


def test_nothing_sent_before_the_reveal_depends_on_the_bids():
    def heard(*faces):
        page = Page(3, mode="present", seed=1)
        page.bid(*faces)
        assert len(page.board.study.nodes) == 1
        return json.dumps(page.heard)

    assert heard(4, 5, 6) == heard(7, 7, "X")


def test_a_bid_can_be_corrected_until_the_clashes_have_been_shown_and_leaves_no_branch():
    page = Page(3, mode="present")
    page.bid(4, 5)
    page.send("rebid", player="blue")
    assert dice(page) == [("blank", None), ("sealed", None), ("blank", None)]
    page.bid(5, 6)
    page.send("stage")
    page.send("stage")
    assert dice(page) == [("cancelled", 5), ("cancelled", 5), ("shown", 6)]
    page.send("rebid", player="red")
    page.bid(7)
    stages(page)
    assert [node.action for node in page.board.study.root.children] == [
        Bids(blue=5, red=7, yellow=6)
    ]


def test_bots_wait_for_the_stages():
    for seed in range(12):
        page = Page(3, bots={"red": "random", "yellow": "greedy"}, mode="present", seed=seed)
        page.bid(4)
        page.send("bot")
        page.send("stage")
        shown = [face for _, face in dice(page)]
        stages(page)
        assert list(page.board.position.bids.values()) == shown
        assert page.board.position.phase != "take"


def test_leaving_in_the_middle_reveals_nothing():
    page = Page(2, mode="present")
    page.bid(4, 5)
    page.board.mode = "play"
    assert page.prompt["text"] == "Red, choose your secret bid."


def prepared():
    study = wu.Study(wu.Position.start(2))
    first = study.root.annotate("Start").play(Round(blue=4, red=5))
    first.play(Round(blue=7, red=7)).annotate("Clash").play(Round(blue=7, red=6))
    study.root.play(Round(blue=6, red=5)).annotate("What if")
    return study


def test_a_clicker_walks_the_notes_of_every_line_and_the_plot_tells_no_future():
    page = Page(prepared(), mode="present")
    assert page.sources["race"]["round"] == [0]
    notes = []
    for way in ["forward"] * 3 + ["back"] * 3:
        page.send("walk", way=way)
        notes.append(page.board.node.note)
    assert notes == ["Clash", "What if", "What if", "Clash", "Start", "Start"]
    page.send("walk", way="forward", fine=True)
    assert page.board.index == 1


def test_a_clicker_runs_the_classes_own_game_and_loses_none_of_it():
    page = Page(prepared(), mode="present")
    page.bid(7, 6)
    for _ in range(6):
        page.send("walk", way="forward")
    end = page.board.node
    assert (end.position.round, end.position.to_go("blue")) == (2, 26)
    page.bid(4)
    page.send("walk", way="forward")
    assert dice(page)[0] == ("sealed", None)
    for way in ("back", "back", "forward"):
        page.send("walk", way=way)
    assert page.board.node is end


def test_team_names_are_on_the_seats_and_in_the_sentences_but_not_in_notes():
    names = {"Blue": r"Red \1 <b>", "red": "Owls"}
    page = Page(2, names=names)
    page.board.play(Round(blue=7, red=4))
    page.board.annotate("Blue is ahead")
    assert [seat["name"] for seat in page.state["seats"]] == list(names.values())
    assert page.state["said"]["text"] == r"Red \1 <b> crawled 7 segments."
    assert page.send("bid", face=7)["refusal"]["text"].startswith(r"Red \1 <b> must rest the 7")
    assert page.note["source"] == "Blue is ahead"
    page.send("name", player="blue", text="  ")
    assert page.board.names == {"red": "Owls"}
    with pytest.raises(ValueError, match="Green is not in this game"):
        wu.Board(2, names={"green": "Frogs"})


def test_each_new_class_starts_afresh_and_the_last_is_kept_by_name(tmp_path):
    page = Page(prepared(), mode="present", names={"blue": "Table 1"}, path=tmp_path / "c.json")
    page.send("name", player="red", text="Owls")
    for bids in (Round(blue=7, red=4), Round(blue=7, red=6)):
        page.board.play(bids)
        page.bid(4)
        page.send("new-class")
        assert (page.board.node.note, dice(page)) == ("Start", [("blank", None)] * 2)
    page.send("new-class")
    assert page.board.names == {"blue": "Table 1"}
    page.board.close()
    saved = wu.Study.load(tmp_path / "c.json")
    assert [n.name for n in saved.root.children] == ["", "", "Class 1: Table 1, Owls", "Class 2"]
    assert saved.main_line()[-1].position == prepared().main_line()[-1].position


def test_a_clicker_takes_xs_number_too():
    page = Page(4, mode="present")
    page.bid(7, 7, "X", 5)
    for _ in range(4):
        page.send("walk", way="forward")
    assert (page.board.position.taken, page.prompt["button"]) == (6, "Play on")


def test_a_what_if_says_so_on_the_projector():
    page = Page(prepared(), mode="present")
    titles = []
    for _ in range(2):
        page.send("walk", way="forward")
        titles.append(page.state["title"])
    assert ["in round 1." in title for title in titles] == [False, True]


def test_the_first_class_is_listed_by_name_though_it_is_the_only_line():
    page = Page(2, mode="present")
    page.board.play(wu.Round(blue=4, red=5))
    page.send("new-class")
    page.send("mode", mode="play")
    page.send("panel", open=True)
    (fork,) = page.outline["rounds"][1]["forks"]
    assert [branch["label"] for branch in fork["branches"]] == ["Class 1"]
