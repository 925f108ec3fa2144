"""Setting a table up: the standard course, and a table that is given by hand."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from math import dist

from ..text import Message, numeral
from .errors import InvalidPosition
from .geometry import TOLERANCE, Line, Point, between
from .rules import Rules
from .table import INSIDE, SEGMENTS, Table, Worm, segments_to_go
from .values import (
    COLOURS,
    ByColour,
    Face,
    read_by_colour,
    read_colours,
    read_face,
    read_items,
    read_number,
    read_point,
    read_whole,
)
from .words import listing, name

LONGEST_COURSE = 1000


def read_players(value: object) -> tuple[str, ...]:
    """Colours in seat order, from a list of them or from a count."""
    if isinstance(value, str) or hasattr(value, "__iter__"):
        items = read_items(value, "players must be a number or a list of colours", InvalidPosition)
        _check_count(len(items))
        return read_colours(items, InvalidPosition)
    count = read_whole(value, "The number of players", InvalidPosition)
    _check_count(count)
    return COLOURS[:count]


def read_rules(value: object) -> Rules:
    if not isinstance(value, Rules | None):
        raise InvalidPosition(f"rules must be a Rules(...), not {value!r}.")
    return value or Rules()


def read_table(length: object, start_posts: object) -> Table:
    far = read_number(length, "length", InvalidPosition)
    if not 0 < far <= LONGEST_COURSE:
        raise InvalidPosition(f"length must be above 0 and at most {LONGEST_COURSE}, not {length}.")
    return Table(far, read_posts(start_posts, "start_posts"))


def read_gate(gate: object) -> Line:
    width = read_number(gate, "gate", InvalidPosition)
    if width <= 0:
        raise InvalidPosition(f"gate must be above 0, not {gate}.")
    return (0.0, width / 2), (0.0, -width / 2)


def read_posts(value: object, what: str) -> Line:
    posts = read_items(value, f"{what} must be two points", InvalidPosition)
    if len(posts) != 2:
        raise InvalidPosition(f"{what} must be two points, one for each post, not {value!r}.")
    a, b = (read_point(post, f"Each post of {what}", InvalidPosition) for post in posts)
    return a, b


def read_finish(value: object) -> Line:
    finish = read_posts(value, "finish")
    _check_line(dist(*finish), *finish)
    return finish


def read_worms(value: object) -> ByColour[Worm]:
    given = read_by_colour(value, "worms", InvalidPosition)
    _check_count(len(given))
    worms = {}
    for player, points in given.items():
        whose = f"{name(player)}'s"
        items = read_items(points, f"{whose} worm must be a list of points", InvalidPosition)
        if len(items) != SEGMENTS:
            raise InvalidPosition(f"{whose} worm needs {SEGMENTS} segments, not {len(items)}.")
        worms[player] = tuple(
            read_point(item, f"{whose} segment {k}", InvalidPosition)
            for k, item in enumerate(items, 1)
        )
    return ByColour(worms)


def read_resting(value: object, players: tuple[str, ...], rules: Rules) -> ByColour[Face]:
    resting = {}
    for player, given in read_by_colour(value, "resting", InvalidPosition, players).items():
        if given is None:
            continue
        face = read_face(given, f"{name(player)}'s resting bid", InvalidPosition)
        if face not in rules.resting:
            rest = f"only {listing(rules.resting)}" if rules.resting else "no face"
            raise InvalidPosition(f"{name(player)}'s {face} cannot be resting: {rest} can rest.")
        resting[player] = face
    return ByColour(resting)


def square_finish(table: Table, line: object) -> Line:
    """The finish line as it starts: across the middle of the course."""
    width = read_number(line, "line", InvalidPosition)
    _check_line(width)
    return (table.length, width / 2), (table.length, -width / 2)


def at_the_start(players: tuple[str, ...], table: Table) -> dict[str, Worm]:
    """Straight worms, evenly spaced behind the start line."""
    gate, lanes = dist(*table.start_posts), len(players) + 1
    if gate < 1.1 * lanes - TOLERANCE:
        raise InvalidPosition(
            f"The start gate must be at least {1.1 * lanes:g} for these players, not {gate:g}."
        )
    return {
        player: tuple((-0.75 - k, gate / 2 - gate * seat / lanes) for k in range(SEGMENTS))
        for seat, player in enumerate(players, 1)
    }


def short_of(finish: Line, to_go: object, table: Table) -> dict[str, Worm]:
    """Straight worms in lanes that face the line, each with the given segments to go."""
    given = read_by_colour(to_go, "to_go", InvalidPosition)
    _check_count(len(given))
    (ax, ay), (bx, by) = finish
    width, (mx, my) = dist(*finish), between(*finish, 0.5)
    bx, by = (by - ay) / width, (ax - bx) / width
    if bx * mx + by * my > 0:  # back must be the side that the start is on
        bx, by = -bx, -by
    spacing = max(1.1, min(2, (width - 2) / max(1, len(given) - 1)))

    worms = {}
    for seat, (player, value) in enumerate(given.items()):
        count = read_whole(value, f"{name(player)}'s segments to go", InvalidPosition)
        if not 1 <= count <= 2 * LONGEST_COURSE:
            raise InvalidPosition(f"{name(player)} cannot have {count} segments to go.")
        x, y = between(*finish, 0.5 + (seat - (len(given) - 1) / 2) * spacing / width)
        backs = (count - 0.25 + k for k in range(SEGMENTS))
        worm = worms[player] = tuple((x + bx * back, y + by * back) for back in backs)
        if table.room(worm[-1]) < INSIDE or segments_to_go(finish, worm[0]) != count:
            raise InvalidPosition(
                f"This table has no room for {name(player)} with {count} segments to go."
            )
    return worms


def free_lane(worms: Iterable[Worm], posts: Iterable[Point]) -> Worm:
    """A place behind the start for one more worm, as near the middle as there is room."""
    pieces = [*posts, *(segment for worm in worms for segment in worm)]
    heads = product((-0.75, 8.25, 17.25), sorted((k / 2 for k in range(-34, 35)), key=abs))
    lanes = (tuple((x - k, y) for k in range(SEGMENTS)) for x, y in heads)
    return next(lane for lane in lanes if all(dist(*pair) > 1.4 for pair in product(lane, pieces)))


def _check_count(count: int) -> None:
    if not 1 <= count <= len(COLOURS):
        raise InvalidPosition(f"A game has 1 to {len(COLOURS)} players, not {count}.")


def _check_line(width: float, *posts: Point) -> None:
    if width < 2 - TOLERANCE:
        why = Message(
            "The finish line must be at least 2 long, not {width}.", width=numeral(f"{width:.10g}")
        )
        raise InvalidPosition(why, *posts)
