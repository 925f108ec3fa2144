"""Worms laid out by hand, for the tutorial and the rules' examples."""

import math

from ...engine.actions import Bids, Move
from ...engine.geometry import Point, ahead
from ...engine.pieces import Obstacle, PowerUp
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.table import SEGMENTS


def race(resting: dict[str, int | str] | None = None, **to_go: int) -> Position:
    return Position.custom(to_go=to_go, resting=resting)


def straight_worm(head: Point, facing: int = 0) -> list[Point]:
    worm = [head]
    while len(worm) < SEGMENTS:
        worm.append(ahead(worm[-1], (facing + 180) % 360))
    return worm


def with_segments_to_lay(count: int, table: Position) -> Position:
    """This table, with Blue to lay some segments. A Red with a lower number has had its turn."""
    if "red" not in table.players:
        return table.play(Bids(blue=count))
    spare = next(number for number in table.rules.numbers if number != count)
    aside = table.replace(worms={"red": straight_worm((-3, 12))}).play(Bids(blue=count, red=spare))
    return (aside if aside.mover == "blue" else aside.play(Move())).replace(worms=table.worms)


def on_course(head: Point, *pieces: Obstacle | PowerUp, rules: Rules | None = None) -> Position:
    """Blue alone, with these pieces."""
    return Position.custom(
        {"blue": straight_worm(head)},
        rules=rules,
        obstacles=[piece for piece in pieces if isinstance(piece, Obstacle)],
        power_ups=[piece for piece in pieces if isinstance(piece, PowerUp)],
    )


def walled_off(key: PowerUp, rules: Rules | None = None) -> Position:
    """A long wall lies between Blue and the line."""
    return on_course((25.5, 0.5), key, Obstacle.wall((29.5, -6), (29.5, 6)), rules=rules)


def dead_end(head: Point, rules: Rules | None = None) -> Position:
    """Red is curled round Blue's head, so closely that Blue has no way forward."""
    (x, y), radius = head, 1.6
    turn = 2 * math.asin(0.5 / radius)
    cup = [
        (x + radius * math.cos(k * turn), y + radius * math.sin(k * turn)) for k in range(3, -4, -1)
    ]
    return Position.custom({"blue": straight_worm(head), "red": cup}, rules=rules)
