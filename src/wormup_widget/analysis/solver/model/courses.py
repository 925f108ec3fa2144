"""Obstacles in the quick model: a worm that has to go round them is that much further back."""

import math

from ....engine.geometry import gap_between, nearest_on, shortened
from ....engine.position import Position
from ....engine.wayfinding import can_force, key_for, way_round

SHUT_OUT = 60.0  # segments that are added for a worm with no way at all
GRID_EXCESS = 1.03  # a way on the map keeps to eight directions, so it is a little too long


def setback(position: Position, player: str) -> float:
    """The segments that obstacles add to a worm's way. It is 0 if none stands before it."""
    head = position.worms[player][0]
    aim = nearest_on(shortened(position.finish, 1), head)
    standing = (each for each in position.obstacles if not each.patrol)
    if not any(gap_between(each.ends, (head, aim)) < each.reach for each in standing):
        return 0
    ways = [way_round(position)(head) / GRID_EXCESS]
    if can_force(position, player):
        ways.append(math.dist(head, aim))
    elif key := key_for(position, player):
        ways.append(math.dist(head, key) + math.dist(key, aim) + 1)
    return min(SHUT_OUT, max(0, min(ways) - math.dist(head, aim)))
