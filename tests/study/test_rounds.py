import math

import pandas as pd

import wormup_widget as wu
from tests.page import Page
from wormup_widget import Bids, Position, Round


def seven(position, me, rng):
    return 7


def test_a_games_bids_are_rows():
    study = wu.Study(Position.start(2))
    study.root.play(Round(blue=7, red=7), Round(blue="X", red=6, take=4), Bids(blue=4, red=5))
    rows = pd.DataFrame(study.rounds)
    assert list(rows) == ["round", "player", "bid", "clashed", "taken", "moved", "to_go"]
    assert [list(row.values()) for row in study.rounds] == [
        [1, "blue", 7, True, None, 0, 33],
        [1, "red", 7, True, None, 0, 33],
        [2, "blue", "X", False, 4, 4, 29],
        [2, "red", 6, False, None, 6, 27],
        [3, "blue", 4, False, None, 0, 29],
        [3, "red", 5, False, None, 0, 27],
    ]


def test_a_bot_sees_the_rounds_so_far_and_never_a_sealed_bid():
    def knowing(position, me, rng, rounds):
        assert [row["round"] for row in rounds] == sorted([*range(1, position.round)] * 2)
        seen.append(rounds)
        return position.legal_bids(me)[0]

    seen = []
    game = wu.play_game(["random", knowing], 1)
    assert seen[-1] == game.rounds[:-2]

    page = Page(2, bots={"red": knowing}, plots=[])
    page.bid(7)
    page.watch_bots()
    page.send("move")
    page.bid(6)
    assert [row["bid"] for row in seen[-1]] == [7, 4]

    result = wu.tournament([knowing, "greedy"], players=2, games=2, progress=False)
    assert result.errors == {}


def test_a_fourth_parameter_with_a_default_is_left_alone():
    def favourite(position, me, rng, face=5):
        return face if face in position.legal_bids(me) else 4

    assert wu.play_game([favourite, "greedy"], 1).rounds[0]["bid"] == 5


def test_a_board_explains_a_standoff_and_its_bots_stop():
    people = Page(2, plots=[])
    for _ in range(3):
        assert "standoff" not in people.prompt["hint"]
        people.bid(7, 7)
    assert "This is a standoff: every bid has cancelled for 3 rounds" in people.prompt["hint"]

    bots = Page(2, bots={"blue": seven, "red": seven}, plots=[])
    bots.send("resume")
    bots.watch_bots()
    assert (bots.board.position.round, bots.prompt["kind"]) == (16, "over")
    assert "standoff" in bots.prompt["hint"]


def test_worms_that_are_held_off_near_the_line_are_a_standoff_too():
    page = Page(Position.custom(to_go={"blue": 8, "red": 9}), plots=[])
    for k in range(12):
        assert "standoff" not in page.prompt["hint"]
        page.board.play(Bids(blue=4 + k % 2, red=6 + k % 2))
        while mover := page.board.position.mover:  # each goes round in a ring
            (x, y), (a, b) = page.board.position.worms[mover][:2]
            turn = 45 if mover == "blue" else -45
            page.board.play(wu.Step(round(math.degrees(math.atan2(y - b, x - a))) + turn))
    assert "for 12 rounds a worm has been within two moves" in page.prompt["hint"]
