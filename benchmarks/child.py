"""A simulation of a child at the gentle speed: python -m benchmarks.child [SEEDS]

The model presses one arrow at a time, sees the table 300 ms late, and aims imperfectly. It takes
patrols to be standing still. No real child has been measured.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import dist
from random import Random

import wormup_widget as wu
from benchmarks.targets import verdict
from wormup_widget.app.board.model import BoardModel
from wormup_widget.app.game.arcade import run_of
from wormup_widget.app.services import Services
from wormup_widget.bots.players.steering import ease_heading
from wormup_widget.engine.geometry import ahead, between, distance_to
from wormup_widget.engine.moving import in_the_way
from wormup_widget.engine.wayfinding import can_force, way_on
from wormup_widget.engine.words import signed

LOOKS_AHEAD = 4  # segments
MISJUDGES = 0.5  # segments: the spread of its error about where a thing is
WRONG_KEY = 0.05  # the share of its presses
PATIENCE = 360  # ticks, which is two minutes
TARGETS = {"garden": 0.9, "hedges": 0.75}
LEAST_TARGET = 0.3


def arrow_for(seen, rng):
    """The arrow that seems to lead on, with nothing just ahead."""
    x, y = seen.worms["blue"][0]
    head, now = (x + rng.gauss(0, MISJUDGES), y + rng.gauss(0, MISJUDGES)), seen.run["blue"].heading
    obstacles = () if can_force(seen, "blue") else seen.obstacles
    way, pieces = way_on(seen, "blue"), [*in_the_way(seen, "blue")]

    def cost(heading):
        path = [between(head, ahead(head, heading), k) for k in range(1, LOOKS_AHEAD + 1)]
        barred = (
            any(distance_to(each.ends, at) < each.reach for each in obstacles)
            or any(dist(centre, at) < 1 for centre, _ in pieces)
            or seen.table.room(at) < 0.5
            for at in path
        )
        free = next((k for k, hits in enumerate(barred) if hits), LOOKS_AHEAD)
        return min(way(path[1]), 999) + 2 * (LOOKS_AHEAD - free) + 0.7 * (heading != now)

    arrows = [heading for heading in (0, 90, 180, 270) if abs(signed(heading - now)) <= 90]
    best = min(arrows, key=cost)
    return rng.choice(arrows) if best != now and rng.random() < WRONG_KEY else best


def run(course, seed):
    start = wu.Position.start(3, course=course).arcade()
    model, rng = BoardModel(wu.Study(start, seed=seed).root, Services()), Random(seed)
    game, seen = model.game, start
    while game.waiting_for and game.position.round < PATIENCE:
        before = game.position
        tick = wu.Tick(blue=ease_heading(before, "blue", arrow_for(seen, rng)))  # as the board does
        model.run(partial(game.play, [tick]))
        # A tick takes 333 ms, so it sees the one before. After a hit, the clock waits for it.
        hit = game.position.run["blue"].lives < before.run["blue"].lives
        seen = game.position if hit else before
    if game.position.winner != "blue":
        return []
    return ["home", *["first"] * (not run_of(game).home)]


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 400
    with ProcessPoolExecutor() as cores:
        for course in wu.COURSES:
            ends = Counter(
                e for each in cores.map(partial(run, course), range(seeds)) for e in each
            )
            home, target = ends["home"] / seeds, TARGETS.get(course, LEAST_TARGET)
            print(
                f"{course:9} home {home:.0%}, first {ends['first'] / seeds:.0%}; "
                f"target {target:.0%}: {verdict(home >= target)}",
                flush=True,
            )
