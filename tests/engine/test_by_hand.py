"""Positions changed by hand, and as plain data."""

import json

import pytest

from tests.tables import laid
from wormup_widget import Bids, InvalidPosition, Position, Round, Rules, SetUp, Step

MOVING = Position.start(2).play(Bids(blue=4, red=6), Step(0))


def test_swinging_by_hand_keeps_the_turn():
    swung = MOVING.swung("a", 90)
    assert (swung.finish, swung.mover, swung.steps_left) == (((32, 3), (38, 3)), "blue", 3)
    assert MOVING.play(SetUp(swung)) == swung


def test_replace_moves_only_the_worms_that_it_names():
    moved = MOVING.replace(worms={"red": laid((20, 0), 180)}, resting={})
    assert (moved.worms["blue"], moved.to_go("red"), moved.resting) == (
        MOVING.worms["blue"],
        12,
        {},
    )


def test_new_players_or_rules_start_the_next_round():
    assert MOVING.replace(players=5).players == Position.start(5).players
    alone = MOVING.replace(players=["red"], rules=Rules.wurmeln())
    assert (alone.phase, alone.round, alone.bids, alone.resting) == ("bid", 2, {}, {})


def test_swinging_the_line_off_a_winner_lets_play_go_on():
    over = Position.custom(to_go={"blue": 2}).play(Round(blue=4))
    assert over.swung("A", 90).phase == "bid"


def test_a_refusal_locates_the_pieces_at_fault():
    with pytest.raises(InvalidPosition, match="Blue's segment 1 and the upper start") as fault:
        Position.start(1).replace(start_posts=[(0, 0), (0, -5)])
    assert fault.value.spots == ((-0.75, 0), (0, 0))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"steps_left": 5}, "do not fit the phase"),
        ({"phase": "dance"}, "do not fit the phase"),
        ({"mover": "green"}, "do not fit the phase"),
        ({"taken": 5}, "cannot have taken 5"),
        ({"bids": {"blue": 4}}, "one face of the die for each player"),
        ({"winner": "red"}, "has won, but does not touch"),
        ({"round": "2"}, "round cannot be '2'"),
        ({"rules": {"dice": 2}}, "rules cannot be read"),
        ({"players": ["blue"]}, "each worm a player"),
        ({"colour": 1}, "cannot have 'colour'"),
    ],
)
def test_data_that_no_game_could_reach_is_refused(change, cause):
    with pytest.raises(InvalidPosition, match=cause):
        Position.from_dict(json.loads(json.dumps(MOVING.to_dict())) | change)
