"""Tables that several tests need."""

import math
import random

import wormup_widget as wu

COLOURS = ["blue", "red", "yellow", "green", "purple"]


def laid(head, *headings):
    """A worm from its head backwards. The last heading is repeated to make seven segments."""
    worm = [head]
    for k in range(6):
        angle = math.radians(headings[min(k, len(headings) - 1)])
        worm.append((worm[-1][0] + math.cos(angle), worm[-1][1] + math.sin(angle)))
    return worm


def cup(tip, opening):
    """A V-shaped worm, whose mouth opens along a heading."""
    return [*laid(tip, opening - 40)[3:0:-1], *laid(tip, opening + 40)[:4]]


def blocked(*, both_ends=False):
    """Blue, with 4 to lay and its nose in Red's cup."""
    yellow = cup((7.25, 0), 0) if both_ends else laid((5, 10), 180)
    worms = {"blue": laid((15, 0), 180), "red": cup((16.75, 0), 180), "yellow": yellow}
    return wu.Position.custom(worms).play(wu.Bids(blue=4, red=7, yellow=7))


def crowded(seed, rules=None):
    """Five bent worms thrown down close together, with four of them between Blue and the line."""
    rng = random.Random(seed)
    angle = math.radians(rng.choice([270, 270, rng.randrange(360)]))
    finish = (32, 3), (32 + 6 * math.cos(angle), 3 + 6 * math.sin(angle))
    worms = {}
    while len(worms) < 5:
        head = rng.uniform(*((23, 32) if worms else (20, 27))), rng.uniform(-4.5, 4.5)
        headings = [rng.uniform(0, 360)]
        for _ in range(5):
            headings.append(headings[-1] + rng.uniform(-50, 50))
        tried = {**worms, COLOURS[len(worms)]: laid(head, *headings)}
        try:
            position = wu.Position.custom(tried, finish, rules=rules)
        except wu.InvalidPosition:
            continue
        worms = tried
    return position
