import json
import math

import pytest

from tests.engine.reference_search import STORED, fewest_segments, on_a_crowded_table
from tests.tables import crowded, laid
from wormup_widget import Bids, Move, Position, Reverse, Rules
from wormup_widget.engine.routing import route

FEWEST = json.loads(STORED.read_text("utf-8"))


def walk(position, actions):
    """Play Blue's route through the referee, while the other worms cancel."""
    rivals = dict.fromkeys(position.players[1:], 7)
    for action in actions:
        if position.phase == "bid":
            position = position.play(Bids(rivals, blue=position.legal_bids("blue")[0]))
        position = position.play(action)
    return position


def test_on_200_crowded_tables_it_is_within_one_segment_of_the_reference():
    detours = matched = 0
    for seed, reference in enumerate(FEWEST):
        position = crowded(seed)
        found = route(position, "blue")
        if found.arrives:
            assert walk(position, found.actions).winner == "blue", seed
        if reference is not None:
            assert found.arrives, seed
            assert found.segments <= reference + 1, seed
            matched += 1
        detours += found.segments > position.to_go("blue")
    # Otherwise the tables were too easy, or the reference too weak, to show anything.
    assert detours > 100
    assert matched > 170


def test_the_stored_answers_are_the_references():
    assert len(FEWEST) == 200
    assert [on_a_crowded_table(seed) for seed in range(0, 200, 40)] == FEWEST[::40]


def pocket():
    """Blue lies inside a U of three worms, facing its closed end and the line beyond."""
    worms = {
        "blue": laid((22, 0), 180),
        "red": laid((25, 3), 270),
        "yellow": laid((23.8, 3), 180),
        "green": laid((23.8, -3), 180),
    }
    return Position.custom(worms)


def test_it_gets_out_of_a_pocket():
    found = route(pocket(), "blue")
    assert found.segments <= fewest_segments(pocket(), "blue", found.segments + 1) + 1
    assert walk(pocket(), found.actions).winner == "blue"


def test_it_gets_out_of_a_pocket_to_a_point():
    found = route(pocket(), "blue", towards=(27, 0))
    assert math.dist(walk(pocket(), found.actions).worms["blue"][0], (27, 0)) <= 0.5


def test_moves_planned_a_turn_at_a_time_get_out_too():
    position = pocket()
    for bid in (5, 6, 5, 6, 5):
        if not position.winner:
            position = position.play(Bids(blue=bid, red=7, yellow=7, green=7), Move())
    assert position.winner == "blue"


def test_it_goes_round_a_post():
    position = Position.custom({"blue": laid((32, 8), 90)})
    assert route(position, "blue").segments == fewest_segments(position, "blue", 10) == 7


@pytest.mark.parametrize(("reverse", "reverses"), [("any", True), ("blocked", False)])
def test_it_reverses_only_where_the_rules_allow(reverse, reverses):
    position = Position.custom({"blue": laid((20, 0), 0)}, rules=Rules(reverse=reverse))
    assert (Reverse() in route(position, "blue").actions) == reverses
