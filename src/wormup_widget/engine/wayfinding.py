"""How far the finish is from anywhere, going round the obstacles that stand still."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from .geometry import Line, Point, between, distance_to, shortened
from .pieces import NO_EFFECTS, Obstacle
from .table import Table

if TYPE_CHECKING:
    from .position import Position

CELL = 0.5
SQUEEZE = 0.15  # the grid is coarse, so it is lenient about narrow gaps

Measure = Callable[[Point], float]
_Cell = tuple[int, int]
_NEXT = [(dx, dy, CELL * math.hypot(dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def way_round(position: Position) -> Measure:
    """Infinite where there is no way. It ignores worms, patrols and power-ups."""
    return _flooded(_standing(position), position.finish, position.table)


def way_on(position: Position, player: str) -> Measure:
    """What a worm should lessen: the way round, or else the way to a power-up that makes one."""
    head, aim = position.worms[player][0], shortened(position.finish, 1)
    # A map takes a twentieth of a second, and one that is being pushed about would not last.
    if not (can_force(position, player) or any(e.push for e in position.effects.values())):
        if (measure := way_round(position))(head) < math.inf:
            return measure
        if key := key_for(position, player):
            return _flooded(_standing(position), (key, key), position.table)
    return lambda point: distance_to(aim, point)


def _standing(position: Position) -> tuple[Obstacle, ...]:
    return tuple(each for each in position.obstacles if not each.patrol)


def can_force(position: Position, player: str) -> bool:
    effects = position.effects.get(player, NO_EFFECTS)
    return bool(effects.invincible or effects.push)


def key_for(position: Position, player: str) -> Point | None:
    """The power-up that gets through obstacles, and that lies most nearly on the way."""
    head = position.worms[player][0]
    keys = [each.at for each in position.power_ups if each.kind != "speed"]
    middle = between(*position.finish, 0.5)
    return min(keys, key=lambda at: math.dist(head, at) + 3 * math.dist(at, middle), default=None)


def shut_out(position: Position) -> list[str]:
    """The worms that have no way to the finish, short of a power-up."""
    if not position.obstacles:
        return []
    measure = way_round(position)
    return [player for player, worm in position.worms.items() if measure(worm[0]) == math.inf]


def _cells_near(line: Line, reach: float) -> set[_Cell]:
    spans = [
        range(math.floor((min(ends) - reach) / CELL), math.ceil((max(ends) + reach) / CELL) + 1)
        for ends in zip(*line, strict=True)
    ]
    cells = itertools.product(*spans)
    return {(i, j) for i, j in cells if distance_to(line, (i * CELL, j * CELL)) < reach}


@lru_cache(maxsize=32)
def _flooded(obstacles: tuple[Obstacle, ...], finish: Line, table: Table) -> Measure:
    aim = shortened(finish, 1) if finish[0] != finish[1] else finish
    left, bottom, right, top = (round(edge / CELL) for edge in table.edges)
    unvisited = set(itertools.product(range(left + 1, right), range(bottom + 1, top)))
    for each in obstacles:
        unvisited -= _cells_near(each.ends, each.reach - SQUEEZE)
    frontier = sorted(
        (distance_to(aim, (i * CELL, j * CELL)), i, j) for i, j in _cells_near(aim, 1)
    )
    far: dict[_Cell, float] = {}  # for a cell that is still unvisited, the least so far
    while frontier:
        so_far, i, j = heapq.heappop(frontier)
        if (i, j) in unvisited:
            unvisited.remove((i, j))
            far[i, j] = so_far
            for di, dj, length in _NEXT:
                cell, further = (i + di, j + dj), so_far + length
                if cell in unvisited and further < far.get(cell, math.inf):
                    far[cell] = further
                    heapq.heappush(frontier, (further, *cell))

    def measure(point: Point) -> float:
        i, j = math.floor(point[0] / CELL), math.floor(point[1] / CELL)
        least = math.inf
        for cell in ((i, j), (i + 1, j), (i, j + 1), (i + 1, j + 1)):
            if cell in far:
                least = min(least, far[cell] + math.dist(point, (cell[0] * CELL, cell[1] * CELL)))
        return least

    return measure
