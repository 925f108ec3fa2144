"""How a rival steers in the arcade: by the same eight headings that the arrow keys give."""

from itertools import accumulate
from random import Random

from ..engine.arcade import SHARPEST, facing
from ..engine.fan import open_headings
from ..engine.geometry import ahead, between, distance_to
from ..engine.moving import in_the_way
from ..engine.pieces import Obstacle
from ..engine.position import Position
from ..engine.wayfinding import can_force, way_on
from ..engine.words import signed

STEERING_NOISE = (
    2.4  # segments that a heading may seem better or worse than it is, so that people can win
)
LOOKAHEAD_TICKS = (
    7  # ticks for which a new segment stays on the table, where a patrol may run into it
)


def steer(position: Position, me: str, rng: Random, wander: float = STEERING_NOISE) -> int:
    worm, now = position.worms[me], facing(position.worms[me])
    forcing = can_force(position, me)
    obstacles = () if forcing else position.obstacles
    clear = open_headings(worm, in_the_way(position, me), position.table, obstacles)
    options = [h for h in range(0, 360, 45) if h in clear and abs(signed(h - now)) <= SHARPEST]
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
        return measure(head) + swerve + 4 * danger + (0 if forcing else wander * rng.random())

    return min(options, key=cost, default=now)
