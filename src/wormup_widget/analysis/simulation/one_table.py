"""The playouts' choices, made for one real table."""

import numpy as np

from ...engine.actions import Pass, Pivot
from ...engine.pivoting import POSTS, legal_swings
from ...engine.position import Position
from ..solver.model.swings import ANGLES, every_swing
from ..solver.model.turn_lists import resting_faces, turn_lists, turns_left
from ..solver.valuers import routed
from .playouts import list_after_the_bids
from .policy import bid_weights, near_needs, swing_gains


def face_weights(position: Position, me: str) -> list[float]:
    rules, players = position.rules, position.players
    needs = near_needs(routed([position]), rules.numbers[-1])
    resting = np.array([resting_faces(players, rules, position.resting)])
    weights: list[float] = bid_weights(needs, resting, rules)[0, players.index(me)].tolist()
    return weights


def number_to_take(position: Position) -> int:
    lists = turn_lists(position.rules, len(position.players))
    _, number = lists.examples[list_after_the_bids(position, routed([position]))]
    assert number is not None
    return number


def swing_to_make(position: Position) -> Pivot | Pass:
    """The best that the engine allows. The quick model knows of no obstacles or start posts."""
    tables, turns = routed([position]), turns_left([position])
    swings = every_swing(tables.worms, tables.posts, turns, swing_wins=position.rules.swing_wins)
    gains, (a, b) = swing_gains(tables, turns, swings)[0], tables.posts[0]
    for swing in np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > 0)]:
        landed_a, landed_b = swings.landed(np.array([0]), np.array([swing]))[0]
        hold, degrees = POSTS[swing // ANGLES], np.angle((landed_b - landed_a) / (b - a), deg=True)
        if round(degrees) % 360 in legal_swings(position, hold):
            return Pivot(hold, round(degrees))
    return Pass()
