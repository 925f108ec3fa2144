"""What a hand can do to one piece of a course: add it, move it and size it."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import cast

from ....engine.errors import InvalidPosition
from ....engine.geometry import Point, distance_to, shifted
from ....engine.pieces import Obstacle, PowerUp
from ....engine.position import Position
from ....text import Message
from ...protocol.intents import Part, PieceKind
from ...protocol.prompts import FormPiece

Piece = Obstacle | PowerUp

_MAKERS: dict[str, Callable[[float, float], Piece]] = {
    "rock": lambda x, y: Obstacle.rock((x, y), 1.25),
    "wall": lambda x, y: Obstacle.wall((x, y - 2), (x, y + 2)),
    "patrol": lambda x, y: Obstacle.rock((x, y + 2), patrol=(x, y - 2)),
}


def new(kind: str, table: Position) -> Piece:
    """As near the middle of the course as there is room for it."""
    make = _MAKERS.get(kind, lambda x, y: PowerUp(kind, (x, y)))
    discs = [*table.finish, *(s for worm in table.worms.values() for s in worm)]
    discs += [power_up.at for power_up in table.power_ups]
    taken = [(disc, disc) for disc in discs] + [obstacle.ends for obstacle in table.obstacles]
    middle = table.table.length / 2
    spots = product((middle + dx for dx in range(-12, 13, 2)), range(-6, 7, 3))
    near = sorted(spots, key=lambda spot: math.dist(spot, (middle, 0)))
    free = (spot for spot in near if all(distance_to(line, spot) > 4 for line in taken))
    return make(*next(free, near[0]))


def moved(piece: Piece, part: Part, slide: Point) -> Piece:
    if isinstance(piece, PowerUp):
        return replace(piece, at=shifted((piece.at, piece.at), slide)[0])
    slid, patrol = shifted(piece.ends, slide), piece.patrol
    if part == "body" and patrol:
        return Obstacle(slid, piece.radius, patrol._replace(track=shifted(patrol.track, slide)))
    start, end = (slid[k] if part in ("body", k) else piece.ends[k] for k in (0, 1))
    if not patrol:
        return Obstacle.wall(start, end, 2 * piece.radius)
    far = shifted(patrol.track, slide if part == "track" else (0, 0))[1]
    return Obstacle.wall(start, end, 2 * piece.radius, patrol=far, pace=patrol.pace)


def grown(piece: Piece, by: float) -> Piece:
    if isinstance(piece, PowerUp):
        raise InvalidPosition(Message("A power-up has one size."))
    return replace(piece, radius=min(8, max(0.25, piece.radius + by)))


def form_row(piece: Piece) -> FormPiece:
    if isinstance(piece, PowerUp):
        kind, (x, y) = piece.kind, piece.at
    else:
        kind, (x, y) = "patrol" if piece.patrol else piece.kind, piece.middle
    return FormPiece(cast(PieceKind, kind), (round(x), round(y)))
