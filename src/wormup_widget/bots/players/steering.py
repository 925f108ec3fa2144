"""Steering in the arcade, by the eight headings of the arrow keys: a rival's, and a person's."""

from itertools import accumulate
from math import dist
from random import Random

from ...engine.arcade import GRACE, SHARPEST
from ...engine.fan import Fan, open_headings
from ...engine.geometry import ahead, between, distance_to
from ...engine.moving import facing, fan, in_the_way
from ...engine.pieces import Obstacle
from ...engine.position import Position
from ...engine.wayfinding import can_force, way_on
from ...engine.words import signed

# Segments that a heading may seem better or worse than it is, so that people can win.
STEERING_NOISE = 2.4
# Ticks for which a new segment stays on the table, where a patrol may run into it.
LOOKAHEAD_TICKS = 7
# Segments kept clear round a person's head. With single arrows, every turn is a sharp one.
ELBOW_ROOM = 5


def steer(position: Position, me: str, rng: Random, person: str | None = None) -> int:
    worm, now = position.worms[me], facing(position.worms[me])
    forcing = can_force(position, me)
    obstacles = () if forcing else position.obstacles
    clear = open_headings(worm, in_the_way(position, me), position.table, obstacles)
    measure = way_on(position, me)
    coming: list[Obstacle] = []
    for obstacle in obstacles:
        if obstacle.patrol and distance_to(obstacle.ends, worm[0]) < 8:
            coming += accumulate(
                range(LOOKAHEAD_TICKS), lambda was, _: was.advanced(), initial=obstacle
            )

    # It does not cut in on another worm, which would take the hit.
    noses = [
        (other[0], between(other[0], ahead(other[0], position.run[player].heading), 3))
        for player, other in position.worms.items()
        if player != me
    ]

    def cost(heading: int) -> float:
        head = ahead(worm[0], heading)
        danger = any(distance_to(each.ends, head) < each.reach for each in coming)
        danger = danger or any(distance_to(nose, head) < 1.2 for nose in noses)
        swerve = abs(signed(heading - now)) / 150
        crowding = 2 * max(0, ELBOW_ROOM - dist(head, position.worms[person][0])) if person else 0
        noise = 0 if forcing else STEERING_NOISE * rng.random()
        return measure(head) + swerve + 4 * danger + crowding + noise

    return min(_turns(clear, now), key=cost, default=now)


def ease_heading(position: Position, me: str, heading: int) -> int:
    """A person's heading. Just after a hit, a barred one becomes the nearest that is open.

    The only way out is often a diagonal, which a child with single arrows would never find.
    """
    if me not in position.players or position.round - position.run[me].hit > GRACE:
        return heading
    clear = fan(position, me)
    turns = () if heading in clear else _turns(clear, facing(position.worms[me]))
    return min(turns, key=lambda turn: abs(signed(turn - heading)), default=heading)


def _turns(clear: Fan, now: int) -> list[int]:
    return [h for h in range(0, 360, 45) if h in clear and abs(signed(h - now)) <= SHARPEST]
