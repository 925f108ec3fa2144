import math

import pytest

from tests.tables import COLOURS, blocked, laid
from wormup_widget import (
    Bids,
    Move,
    Pass,
    Pivot,
    Position,
    Reverse,
    Round,
    Rules,
    Step,
    Study,
    Take,
)
from wormup_widget.engine.routing import route
from wormup_widget.engine.tracing import follow


def recorded(position, *actions):
    return [node.action for node in Study(position).root.play(*actions).line()[1:]]


@pytest.mark.parametrize("players", range(1, 6))
def test_every_seat_has_33_to_go_and_33_suffice(players):
    start = Position.start(players)
    assert {start.to_go(p) for p in start.players} == {33}
    assert {route(start, p).segments for p in start.players} == {33}


def test_the_course_has_settings():
    position = Position.start(3, length=12, gate=8, line=4)
    assert position.finish == ((12, 2), (12, -2))
    assert [worm[0] for worm in position.worms.values()] == [(-0.75, 2), (-0.75, 0), (-0.75, -2)]
    assert position.table.edges == (-12, -18, 32, 18)


@pytest.mark.parametrize("counts", [(1,), (5, 4), (1, 37, 2), (3, 3, 3, 3), (1, 1, 9, 1, 6)])
@pytest.mark.parametrize("finish", [None, [(32, -3), (32, 3)]])
def test_a_table_made_from_to_go_can_be_won_in_just_that_many(counts, finish):
    position = Position.custom(to_go=dict(zip(COLOURS, counts, strict=False)), finish=finish)
    assert tuple(position.to_go(p) for p in position.players) == counts
    assert tuple(route(position, p).segments for p in position.players) == counts


def test_wurmeln():
    assert Rules.wurmeln() == Rules(numbers=[7, 6, 5, 4, 3], resting=["x", 7])


def test_with_no_resting_faces_any_bid_may_be_repeated():
    position = Position.start(2, Rules(resting=())).play(Round(blue=7, red="X"))
    assert position.resting == {}


def test_an_idle_x_that_pivots_then_rests():
    rules = Rules(numbers=(1, 2), idle_x_pivots=True)
    position = Position.start(3, rules).play(Round(blue="X", red=1, yellow=2, pivot=("A", 90)))
    assert position.finish == ((32, 3), (38, 3))
    assert position.resting == {"blue": "X", "red": 1, "yellow": 2}


def test_a_round_is_recorded_as_the_actions_that_it_stood_for():
    played = recorded(Position.start(2), Round(blue="X", red=5, take=4, pivot=Pivot("A", 45)))
    assert played[:2] == [Bids(blue="X", red=5), Take(4)]
    assert [type(action) for action in played[2:]] == [Step] * 4 + [Pivot] + [Step] * 5


def test_an_x_that_cannot_win_takes_the_highest_and_leaves_the_line():
    played = recorded(Position.start(2), Round(blue="X", red=7))
    assert (played[1], played[8]) == (Take(6), Pass())


def test_a_move_towards_a_point_stops_there():
    position = Position.start(1).play(Bids(blue=7), Move(towards=(2, 1)))
    assert math.dist(position.worms["blue"][0], (2, 1)) <= 0.5
    assert position.steps_left == 4


@pytest.mark.parametrize("point", [(-3, -1.67), (0, 5), (1e12, -1e12)])
def test_a_move_towards_a_spot_that_is_taken_goes_near_it(point):
    before = Position.start(2).play(Bids(blue=6, red=7))
    head = before.play(Move(towards=point)).worms["blue"][0]
    assert math.dist(head, point) < math.dist(before.worms["blue"][0], point) - 1


def test_a_blocked_move_reverses_if_it_may_and_otherwise_passes():
    assert [type(a) for a in recorded(blocked(), Move())] == [Reverse] + [Step] * 4
    assert recorded(blocked(both_ends=True), Move()) == [Pass()]


def test_a_worm_with_no_way_to_the_line_still_lays_its_segments():
    worms = {"blue": laid((27, 0), 180), "red": laid((30.9, 3), 270), "green": laid((33.1, 3), 270)}
    position = Position.custom(worms).play(Bids(blue=6, red=7, green=7))
    assert not route(position, "blue").arrives
    assert [type(action) for action in recorded(position, Move())] == [Step] * 6


def test_a_drawn_path_is_followed_round_its_corners():
    position = Position.custom({"blue": laid((10, 0), 180)}).play(Bids(blue=7))
    record = follow(position, [(7, 0), (10, 0), (12, 0), (12, 3), (14, 3)])
    assert record.actions == [Step(0)] * 2 + [Step(90)] * 3 + [Step(0)] * 2


def test_a_drawn_path_goes_round_a_post():
    position = Position.custom({"blue": laid((-2.5, 5), 180)}).play(Bids(blue=7))
    assert math.dist(follow(position, [(-2.5, 5), (3, 5)]).position.worms["blue"][0], (3, 5)) <= 0.5


def test_a_click_just_short_of_the_line_means_the_line():
    position = Position.custom(to_go={"blue": 4}).play(Bids(blue=4))
    assert follow(position, [(31.4, 0)]).position.winner == "blue"
