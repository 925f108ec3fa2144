import math
from itertools import product

import nashpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import nnls

import wormup_widget as wu
from tests.tables import COLOURS


def paid(mine, others, numbers):
    """The rules of a round once more, written without the engine."""
    if mine in others:
        return 0
    return max(set(numbers) - set(others), default=0) if mine == "X" else mine


def expected(face, mixes, numbers, pay=paid):
    return sum(
        math.prod(share for _, share in theirs) * pay(face, [bid for bid, _ in theirs], numbers)
        for theirs in product(*(mix.items() for mix in mixes))
    )


@st.composite
def tables(draw, most=5):
    rules = wu.Rules(draw(st.lists(st.integers(1, 9), min_size=2, max_size=6, unique=True)))
    resting = draw(st.lists(st.sampled_from([None, *rules.faces]), min_size=2, max_size=most))
    start = wu.Position.start(len(resting), rules)
    return start.replace(resting=dict(zip(COLOURS, resting, strict=False)))


@pytest.mark.parametrize(
    ("players", "mix", "value"),
    [
        (2, [0, 0.0958, 0.2465, 0.3541, 0.3036], 4.5210),
        (3, [0.0642, 0.1630, 0.2359, 0.2926, 0.2443], 3.5029),
        (4, [0.1146, 0.1780, 0.2265, 0.2652, 0.2157], 2.7767),
        (5, [0.1420, 0.1885, 0.2247, 0.2540, 0.1909], 2.1682),
    ],
)
def test_the_standard_die(players, mix, value):
    found = wu.equilibrium(players)
    assert list(found.mix) == [4, 5, 6, 7, "X"]
    assert [*found.mix.values(), found.value] == pytest.approx([*mix, value], abs=5e-5)
    assert "ignores the finish line" in repr(found)


@settings(max_examples=150)
@given(tables())
def test_nobody_gains_by_another_bid_on_any_die_with_anything_resting(position):
    found = wu.equilibrium(position)
    for player, mix in found.mixes.items():
        others = [theirs for p, theirs in found.mixes.items() if p != player]
        worth = {
            f: expected(f, others, position.rules.numbers) for f in position.legal_bids(player)
        }
        assert sum(mix[face] for face in worth) == pytest.approx(1)
        assert min(mix.values()) >= 0
        assert found.values[player] == pytest.approx(sum(mix[f] * worth[f] for f in worth))
        assert max(worth.values()) - found.values[player] < 1e-6


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # Nashpy's, of a degenerate game
@pytest.mark.parametrize("resting", [(None, None), (7, None), (7, 7), (6, "X"), (4, 5), ("X", 7)])
def test_two_players_agree_with_nashpy(resting):
    position = wu.Position.start(2).replace(resting=dict(zip(COLOURS, resting, strict=False)))
    blue, red = map(position.legal_bids, position.players)
    payoffs = [
        [[paid(b, [r], (4, 5, 6, 7)) for r in red] for b in blue],
        [[paid(r, [b], (4, 5, 6, 7)) for r in red] for b in blue],
    ]
    game, mixes = nashpy.Game(*map(np.array, payoffs)), wu.equilibrium(position).mixes
    values = list(wu.equilibrium(position).values.values())
    ours = [mixes["blue"][face] for face in blue] + [mixes["red"][face] for face in red]
    theirs = [np.concatenate(pair) for pair in game.vertex_enumeration()]
    # Where bids tie, Nashpy gives only the corners of a set of equilibria.
    assert nnls(np.array(theirs).T, np.array(ours))[1] < 1e-6
    assert any(np.allclose(game[pair], values, atol=1e-6) for pair in game.vertex_enumeration())


def test_mixes_that_differ_have_to_be_asked_for_by_colour():
    found = wu.equilibrium(wu.Position.start(2).replace(resting={"red": 7}))
    with pytest.raises(ValueError, match=r"differ here. Use \.mixes\['blue'\]"):
        _ = found.mix


def test_each_faces_odds_against_uneven_rivals():
    rivals = [{7: 0.5, "X": 0.5}, {4: 0.25, 5: 0.75}, {6: 1}, {4: 0.1, 7: 0.9}]
    worth = wu.bid_worth([{7: 3, "x": 3}, rivals[1], 6, rivals[3]])
    for face, (moves, segments) in worth.items():
        assert segments == pytest.approx(expected(face, rivals, (4, 5, 6, 7)))
        assert moves == pytest.approx(expected(face, rivals, (4, 5, 6, 7), lambda *a: paid(*a) > 0))


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: wu.equilibrium(6), "2 to 5 players, not 6"),
        (lambda: wu.bid_worth({7: 1}), "rivals must be a list"),
        (lambda: wu.bid_worth([3]), "no 3 on the die"),
        (lambda: wu.bid_worth([{7: -1}]), "cannot be -1"),
        (lambda: wu.bid_worth([{}]), "a share above 0"),
        (lambda: wu.bid_worth([7] * 5), "at most 4 rivals"),
    ],
)
def test_bad_input_is_named(call, why):
    with pytest.raises(ValueError, match=why):
        call()
