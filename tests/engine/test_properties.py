"""What holds in every position that play can reach."""

import copy
import json
import math
import pickle
import random
from itertools import combinations, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wormup_widget as wu
from tests.tables import blocked, crowded

EPS = 1e-9
EVERY_ACTION = [
    *map(wu.Take, range(11)),
    *map(wu.Step, range(360)),
    *(wu.Pivot(hold, degrees) for hold in "AB" for degrees in range(360)),
    wu.Reverse(),
    wu.Pass(),
]


@st.composite
def rules(draw):
    numbers = draw(st.sets(st.integers(1, 9), min_size=2, max_size=6))
    return wu.Rules(
        numbers=numbers,
        resting=draw(st.none() | st.sets(st.sampled_from([*sorted(numbers), "X"]))),
        reverse=draw(st.sampled_from(["blocked", "any"])),
        idle_x_pivots=draw(st.booleans()),
        swing_wins=draw(st.booleans()),
    )


def any_bids(position, rng):
    return wu.Bids({p: rng.choice(position.legal_bids(p)) for p in position.players})


def any_action(position, rng):
    """Leans to the ends of the runs of legal actions, where pieces only just fit."""
    if position.phase == "bid":
        return any_bids(position, rng)
    legal = position.legal_actions()
    angles = [getattr(a, "heading", getattr(a, "degrees", -9)) for a in legal]
    ends = [
        action
        for k, action in enumerate(legal)
        if angles[k - 1] != angles[k] - 1 or angles[(k + 1) % len(legal)] != angles[k] + 1
    ]
    return rng.choice(rng.choice([legal, ends]))


@st.composite
def games(draw):
    options, seed = draw(rules()), draw(st.integers(0, 10_000))
    starts = {
        "short": lambda: wu.Position.start(1 + seed % 5, options, length=6),
        "crowded": lambda: crowded(seed, options),
        "blocked": lambda: blocked(both_ends=seed % 2),
    }
    positions, rng = [starts[draw(st.sampled_from(list(starts)))]()], random.Random(seed)
    while len(positions) < 120 and not positions[-1].winner:
        positions.append(positions[-1].play(any_action(positions[-1], rng)))
    return positions


@given(games())
@settings(max_examples=60)
def test_worms_are_whole_and_apart_and_the_line_keeps_its_length(game):
    for position in game:
        assert math.dist(*position.finish) == pytest.approx(6, abs=EPS)
        left, bottom, right, top = position.table.edges
        for worm in position.worms.values():
            assert len(worm) == 7
            assert all(abs(math.dist(*pair) - 1) <= EPS for pair in pairwise(worm))
            solid = [*worm, *position.finish, (0, 5), (0, -5)]
            assert min(math.dist(*pair) for pair in combinations(solid, 2)) >= 1 - EPS
            assert min(min(x - left, right - x, y - bottom, top - y) for x, y in solid) >= 0.5 - EPS
        for one, other in combinations(position.worms.values(), 2):
            assert min(math.dist(*pair) for pair in product(one, other)) >= 1.1 - EPS


def accepts(position, action):
    try:
        position.play(action)
    except wu.IllegalAction:
        return False
    return True


@given(games())
@settings(max_examples=30)
def test_legal_actions_is_exactly_what_play_accepts(game):
    for position in [*game[::17], game[-1]]:
        accepted = [action for action in EVERY_ACTION if accepts(position, action)]
        assert sorted(position.legal_actions(), key=repr) == sorted(accepted, key=repr)


@given(games())
@settings(max_examples=30)
def test_legal_bids_is_exactly_what_play_accepts(game):
    for position in (p for p in game if p.phase == "bid"):
        others = {p: position.legal_bids(p)[0] for p in position.players}
        faces = [*range(11), "X"]
        accepted = [f for f in faces if accepts(position, wu.Bids({**others, "blue": f}))]
        assert tuple(accepted) == position.legal_bids("blue")


@given(games())
@settings(max_examples=30)
def test_play_can_go_on_until_someone_wins(game):
    position, rng = game[-1], random.Random(0)
    while not position.winner:
        assert position.round < 200
        action = wu.Move() if position.phase == "move" else any_action(position, rng)
        position = position.play(action)
    assert (position.phase, position.legal_actions()) == ("over", ())
    assert position.to_go(position.winner) == 0


@given(games())
@settings(max_examples=20)
def test_positions_compare_hash_copy_and_pickle(game):
    assert len(set(game)) == len(game)
    for position in game[::10]:
        twins = [copy.copy(position), copy.deepcopy(position), pickle.loads(pickle.dumps(position))]
        assert twins == [position] * 3
        assert {hash(twin) for twin in twins} == {hash(position)}


@given(games())
@settings(max_examples=20)
def test_every_position_survives_being_plain_data(game):
    for position in [*game[::3], game[-1]]:
        assert wu.Position.from_dict(json.loads(json.dumps(position.to_dict()))) == position
