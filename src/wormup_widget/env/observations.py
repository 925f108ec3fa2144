"""What an agent sees. It is read from the position alone, which never holds a sealed bid."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.position import Position
from ..engine.values import COLOURS

Observation = dict[str, NDArray[Any]]

_TO_GO = 1  # the column that has a seat's segments to go


def observe(position: Position, me: str) -> Observation:
    """A row for each seat, from the agent's own onward, and a mask of the faces that it may bid.

    Empty seats have rows too, so the shape stays the same when a rival forfeits in a tournament.
    """
    faces, players, seat = position.rules.faces, position.players, position.players.index(me)
    rows = np.zeros((len(COLOURS), 2 + 2 * len(faces)), np.float32)
    for row, player in enumerate(players[seat:] + players[:seat]):
        resting = [face == position.resting.get(player) for face in faces]
        last_bid = [face == position.bids.get(player) for face in faces]
        rows[row] = [1, position.to_go(player), *resting, *last_bid]
    legal = position.legal_bids(me)
    mask = np.array([face in legal for face in faces], np.int8)
    return {"observation": rows, "action_mask": mask}


def upper_bounds(start: Position) -> NDArray[np.float32]:
    """The most that each number in the rows can be, on this table."""
    left, bottom, right, top = start.table.edges
    bounds = np.ones_like(observe(start, start.players[0])["observation"])
    bounds[:, _TO_GO] = math.ceil(math.hypot(right - left, top - bottom))
    return bounds
