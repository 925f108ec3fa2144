"""Setting a table up: the standard course, a table made by hand, and what makes one valid."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations, pairwise, product
from math import dist
from typing import TYPE_CHECKING

from .errors import InvalidPosition
from .geometry import TOLERANCE, Line, Point, between
from .rules import Rules
from .table import APART, CLEAR, INSIDE, SEGMENTS, Table, Worm, segments_to_go, touches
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

if TYPE_CHECKING:
    from .position import Position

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


def read_table(length: object, gate: object) -> Table:
    table = Table(
        read_number(length, "length", InvalidPosition), read_number(gate, "gate", InvalidPosition)
    )
    if not 0 < table.length <= LONGEST_COURSE:
        raise InvalidPosition(f"length must be above 0 and at most {LONGEST_COURSE}, not {length}.")
    if table.gate <= 0:
        raise InvalidPosition(f"gate must be above 0, not {gate}.")
    return table


def read_finish(value: object) -> Line:
    posts = read_items(value, "finish must be two points, for posts A and B", InvalidPosition)
    if len(posts) != 2:
        raise InvalidPosition(f"finish must be two points, for posts A and B, not {value!r}.")
    a = read_point(posts[0], "Post A", InvalidPosition)
    b = read_point(posts[1], "Post B", InvalidPosition)
    _check_line(dist(a, b))
    return a, b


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
    gate, lanes = table.gate, len(players) + 1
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


def checked(position: Position) -> Position:
    """The position, if its table could exist."""
    a, b = position.finish
    upper, lower = position.table.start_posts
    posts = {"post A": a, "post B": b, "the upper start post": upper, "the lower start post": lower}
    worms = {
        player: {f"{name(player)}'s segment {k}": point for k, point in enumerate(worm, 1)}
        for player, worm in position.worms.items()
    }
    for pieces in (posts, *worms.values()):
        _check_on_table(pieces, position.table)
    for player, worm in position.worms.items():
        _check_whole(player, worm)
        if any(touches(position.finish, segment) for segment in worm):
            raise InvalidPosition(f"{name(player)}'s worm already touches the finish line.")
        for one, other in combinations({**worms[player], **posts}.items(), 2):
            _check_apart(one, other, CLEAR)
    for worm_1, worm_2 in combinations(worms.values(), 2):
        for one, other in product(worm_1.items(), worm_2.items()):
            _check_apart(one, other, APART)
    return position


def _check_count(count: int) -> None:
    if not 1 <= count <= len(COLOURS):
        raise InvalidPosition(f"A game has 1 to {len(COLOURS)} players, not {count}.")


def _check_line(width: float) -> None:
    if width < 2 - TOLERANCE:
        raise InvalidPosition(f"The finish line must be at least 2 long, not {width:.10g}.")


def _check_on_table(pieces: Mapping[str, Point], table: Table) -> None:
    left, bottom, right, top = table.edges
    for piece, (x, y) in pieces.items():
        if table.room((x, y)) < INSIDE:
            raise InvalidPosition(
                f"At ({x:g}, {y:g}), {piece} is off the table. Keep 0.5 inside its edges: "
                f"x from {left:g} to {right:g}, and y from {bottom:g} to {top:g}."
            )


def _check_whole(player: str, worm: Worm) -> None:
    for k, pair in enumerate(pairwise(worm), 1):
        if abs((apart := dist(*pair)) - 1) > TOLERANCE:
            raise InvalidPosition(
                f"{name(player)}'s worm has {'a gap' if apart > 1 else 'an overlap'}: segments "
                f"{k} and {k + 1} are {apart:.10g} apart, and must be exactly 1."
            )


def _check_apart(one: tuple[str, Point], other: tuple[str, Point], least: float) -> None:
    if (apart := dist(one[1], other[1])) < least:
        raise InvalidPosition(
            f"Too close: {one[0]} and {other[0]} are {apart:.10g} apart, "
            f"and must be at least {least:.2g}."
        )
