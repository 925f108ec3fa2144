"""A refusal cites its rule and says what to do. A bad argument names its cause."""

import math
import pickle

import numpy as np
import pytest

import wormup_widget as wu
from tests.tables import blocked, laid
from wormup_widget import Bids, Move, Pass, Pivot, Position, Reverse, Round, Rules, Step, Take
from wormup_widget.engine.rulebook import rulebook

START = Position.start(2)
TAKING = Position.start(3).play(Bids(blue="X", red=7, yellow=7))
MOVING = START.play(Bids(blue=4, red=6))
NEAR = Position.custom({"blue": laid((25, 1), 180), "red": laid((22, -4), 180)})
PIVOTING = NEAR.play(Bids(blue="X", red=7), Take(4), *[Step(0)] * 4)
OVER = Position.custom(to_go={"blue": 2}).play(Round(blue=4))
RESTED = START.play(Round(blue=4, red=7))
AT_EDGE = Position.custom({"blue": laid((10, 17), 180)}).play(Bids(blue=4))
FACING_BACK = Position.custom({"blue": laid((10, 0), 0)}).play(Bids(blue=4))

REFUSALS = [
    (
        RESTED,
        Bids(blue=5, red=7),
        "rest",
        "Red's 7 is resting after last round's move. Red may bid 4, 5, 6 or X.",
    ),
    (START, Bids(blue=8, red=4), "bid", "no 8 on the die. Blue may bid 4, 5, 6, 7 or X."),
    (START, Bids(blue=4), "bid", "Give a bid for Red too."),
    (START, Bids(blue=4, red=5, green=6), "bid", "Green is not in this game."),
    (START, Step(0), "bid", "starts with a bid from Blue and Red."),
    (START, Move(), "bid", "starts with a bid"),
    (START, Round(blue=4, red=5, take=6), "x-number", "Leave out take="),
    (START, Round(blue="X", red="X", pivot=Pivot("A", 5)), "pivot", "Leave out pivot="),
    (TAKING, Take(7), "x-number", "even though they cancelled. Blue may take 4, 5 or 6."),
    (TAKING, Take(9), "x-number", "no 9 on the die"),
    (TAKING, Step(0), "x-number", "must first take 4, 5 or 6."),
    (MOVING, Step(180), "clear", "its own worm. Blue must steer another way: the nearest is"),
    (MOVING, Move("red"), "order", "It is Blue's move, not Red's."),
    (MOVING, Pass(), "move", "must lay 4 segments."),
    (MOVING, Reverse(), "blocked", "Blue can still move. Lay the next segment from the head."),
    (MOVING, Pivot("A", 5), "move", "Blue must first lay 4 segments."),
    (
        AT_EDGE,
        Step(80),
        "clear",
        "edge. Blue must steer another way: the nearest is 30°, to the worm's left.",
    ),
    (FACING_BACK, Step(350), "clear", "the nearest is 300°, to the worm's left."),
    (FACING_BACK, Step(10), "clear", "the nearest is 60°, to the worm's right."),
    (
        blocked(),
        Step(0),
        "no-touch",
        "touch Red's worm. The way is blocked, so Blue may reverse or pass.",
    ),
    (blocked(both_ends=True), Reverse(), "blocked", "cannot get out by the tail. It has to pass."),
    (PIVOTING, Pivot("A", -56), "pivot", "Blue's worm. The nearest swing that fits is -46°."),
    (PIVOTING, Pivot("A", 360), "pivot", "0° moves nothing"),
    (PIVOTING, Step(0), "pivot", "must first swing the finish line, or pass"),
    (OVER, Bids(blue=5), "win", "Blue won."),
]


@pytest.mark.parametrize(("position", "action", "rule", "words"), REFUSALS)
def test_a_refusal_teaches(position, action, rule, words):
    with pytest.raises(wu.IllegalAction) as refusal:
        position.play(action)
    assert words in str(refusal.value)
    assert refusal.value.rule == rule
    assert rule in rulebook(position.rules)


BLUE = laid((10, 0), 180)
BAD_TABLES = [
    (lambda: Position.start(6), "1 to 5 players, not 6"),
    (lambda: Position.start([]), "1 to 5 players, not 0"),
    (lambda: Position.start(2.5), "whole number, not 2.5"),
    (lambda: Position.start(True), "whole number, not True"),
    (lambda: Position.start("blue"), "a number or a list of colours, not 'blue'"),
    (lambda: Position.start(["blue", "pink"]), "'pink' is not a worm's colour"),
    (lambda: Position.start(["blue", "BLUE"]), "Blue is named twice"),
    (lambda: Position.start(5, gate=6), "at least 6.6"),
    (lambda: Position.start(2, gate=40), "start post is off the table"),
    (lambda: Position.start(2, line=1), "at least 2 long, not 1"),
    (lambda: Position.start(2, length=math.nan), "length must be a finite number, not nan"),
    (lambda: Position.start(2, length=10**400), "length must be a finite number"),
    (lambda: Position.start(2, length=-3), "length must be above 0"),
    (lambda: Position.start(2, rules="wurmeln"), "must be a Rules"),
    (lambda: Position.custom(), "either worms= or to_go="),
    (lambda: Position.custom([BLUE]), "worms must be a dict"),
    (lambda: Position.custom({"blue": BLUE[:6]}), "needs 7 segments, not 6"),
    (lambda: Position.custom({"blue": [*BLUE[:6], (3, 0)]}), "a gap: segments 6 and 7 are 2 apart"),
    (lambda: Position.custom({"blue": [(math.nan, 0), *BLUE[1:]]}), "segment 1: x .* not nan"),
    (lambda: Position.custom({"blue": [(1, 2, 3), *BLUE[1:]]}), "segment 1 must be a point"),
    (lambda: Position.custom({"blue": laid((9, 0), 180, 10)}), "segment 1 and Blue's segment 3"),
    (lambda: Position.custom({"blue": BLUE, "red": laid((10, 1), 180)}), "at least 1.1"),
    (lambda: Position.custom({"blue": laid((3, 5), 180)}), "the upper start post"),
    (lambda: Position.custom({"blue": laid((32, 0), 180)}), "already be touching the finish line"),
    (lambda: Position.custom({"blue": laid((10, 18), 180)}), "off the table"),
    (lambda: Position.custom({"blue": BLUE}, [(20, 0)]), "two points"),
    (lambda: Position.custom({"blue": BLUE}, [(20, 0), (20, 0)]), "at least 2 long"),
    (lambda: Position.custom({"blue": BLUE}, resting={"red": 4}), "Red is not in this game"),
    (lambda: Position.custom({"blue": BLUE}, resting={"blue": 8}), "8 cannot be resting"),
    (lambda: Position.custom(to_go={"blue": 0}), "cannot have 0 segments to go"),
    (lambda: Position.custom(to_go={"blue": 38}), "no room for Blue with 38"),
]
BAD_ARGUMENTS = [
    (lambda: Bids(pink=4), "'pink' is not a worm's colour"),
    (lambda: Bids({"Blue": 4}, blue=5), "Blue is named twice"),
    (lambda: Bids(blue="four"), "not the text 'four'"),
    (lambda: Bids(blue=None), "Blue's bid must be a whole number"),
    (lambda: Take("X"), "must be a whole number"),
    (lambda: Step(math.nan), "not nan"),
    (lambda: Step(math.inf), "not inf"),
    (lambda: Step(1.5), "not 1.5"),
    (lambda: Pivot("C", 5), '"A" or "B", not \'C\''),
    (lambda: Move("pink"), "'pink'"),
    (lambda: Move(towards=(1, math.inf)), "towards: y must be a finite number"),
    (lambda: Round(blue=4, pivot=45), 'pivot must be "best", or like'),
    (lambda: Rules(numbers=(4,)), "2 to 6 numbers, not 1"),
    (lambda: Rules(numbers=(4, 4)), "4 is on the die twice"),
    (lambda: Rules(numbers=(0, 4)), "from 1 to 9"),
    (lambda: Rules(resting=(3,)), "3 cannot rest"),
    (lambda: Rules(resting=7), "resting must be a list"),
    (lambda: Rules(reverse="never"), "not 'never'"),
    (lambda: Rules(swing_wins="no"), "True or False"),
    (lambda: START.to_go("green"), "Green is not in this game. Use blue or red."),
    (lambda: START.legal_bids(3), "3 is not a worm's colour"),
]


@pytest.mark.parametrize(("call", "cause"), BAD_TABLES)
def test_a_table_that_cannot_be(call, cause):
    with pytest.raises(wu.InvalidPosition, match=cause):
        call()


@pytest.mark.parametrize(("call", "cause"), BAD_ARGUMENTS)
def test_a_bad_argument(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize(
    ("value", "cause"),
    [(Move, "needs its brackets"), ([Move()], r"play\(\*actions\)"), (4, "4 is not an action")],
)
def test_something_that_is_no_action(value, cause):
    with pytest.raises(TypeError, match=cause):
        MOVING.play(value)


def test_any_letter_case_and_any_kind_of_whole_number_is_read():
    position = Position.start(["Blue", "RED"]).play(Bids(BLUE="x", red=np.int64(6)), Take(4.0))
    assert position == START.play(Bids(blue="X", red=6), Take(4))
    assert position.worms["Blue"] == position.worms["blue"]
    assert type(Step(np.float64(15)).heading) is int
    assert Position.custom({"blue": np.array(BLUE)}) == Position.custom({"blue": BLUE})


def test_a_position_cannot_be_changed():
    with pytest.raises(TypeError, match="never change"):
        START.resting["blue"] = 4
    with pytest.raises(AttributeError):
        START.round = 2


def test_a_refusal_pickles():
    copy = pickle.loads(pickle.dumps(wu.IllegalAction("rest", "Why.")))
    assert (copy.rule, str(copy)) == ("rest", "Why.")
