"""The route of fewest segments to the finish line or to a point, while all else stays put."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from .actions import Reverse, Step
from .errors import IllegalAction
from .fan import Disc, open_headings
from .geometry import Line, Point, ahead, bearing, between, nearest_on, shortened
from .moving import crawled, in_the_way, lay
from .obstacles import struck
from .pieces import Obstacle
from .table import INSIDE, POST_SHADOW, TOUCH, Table, Worm
from .values import ByColour
from .wayfinding import Measure, can_force, key_for, way_round

if TYPE_CHECKING:
    from .position import Position

SPREAD = 15  # degrees between the headings that the search tries
CELL = 0.5  # heads in one cell of this size count as the same place
TIGHT = 2.1  # a piece this near may bar a step, so cells are halved and headings told apart
EAGER = 1.03  # a slight lean to progress, or open table is full of routes that tie
PATIENCE = 12_000  # places tried before settling for the nearest approach
COURSE_PATIENCE = 1500

_Cell = tuple[float, float, int]


class Route(NamedTuple):
    """The steps and reverses that take a worm to a goal.

    If the goal is out of reach, `arrives` is false and the actions go as near as they can.
    """

    actions: tuple[Step | Reverse, ...]
    arrives: bool

    @property
    def segments(self) -> int:
        return sum(isinstance(action, Step) for action in self.actions)


class Goal(NamedTuple):
    """A line for the head to touch, and the part of it to aim at. A point is a short line."""

    target: Line
    aim: Line

    @classmethod
    def line(cls, finish: Line) -> Goal:
        # Aiming at the very end of the line would run into its post.
        return cls(shortened(finish, POST_SHADOW), shortened(finish, 1))

    @classmethod
    def point(cls, point: Point) -> Goal:
        return cls((point, point), (point, point))

    def left(self, head: Point) -> float:
        """The distance still to cover: 0 or less on arrival."""
        return math.dist(nearest_on(self.target, head), head) - TOUCH

    def heading(self, head: Point) -> int:
        return round(bearing(head, nearest_on(self.aim, head))) % 360


def route(
    position: Position, player: str, towards: Point | None = None, patience: int = PATIENCE
) -> Route:
    """The best route for a player, however many turns it takes."""
    if position.obstacles:
        return _on_a_course(position, player, towards, patience)
    return _searched(position, player, _goal(position, player, towards), patience)


def _searched(
    position: Position, player: str, goal: Goal, patience: int, round_about: Measure | None = None
) -> Route:
    discs, freely = in_the_way(position, player), position.rules.reverse == "any"
    search = _Search(goal, discs, position.table, freely, patience, position.obstacles, round_about)
    return search.find_route(
        position.worms[player], position.just_reversed and player == position.mover
    )


def _on_a_course(position: Position, player: str, towards: Point | None, patience: int) -> Route:
    """Round the obstacles as they stand, or straight through them while a power-up lasts."""
    worm, goal = position.worms[player], _goal(position, player, towards)
    routes = []
    if can_force(position, player):
        forced: list[Step] = []
        after = position
        with suppress(IllegalAction):
            while can_force(after, player) and goal.left(after.worms[player][0]) > 0:
                heading = goal.heading(after.worms[player][0])
                after = lay(after, player, heading)
                forced.append(Step(heading))
        if after.obstacles != position.obstacles:
            rest = route(replace(after, effects=ByColour()), player, towards, patience)
            routes.append(Route((*forced, *rest.actions), rest.arrives))
    round_about = None if towards else way_round(position)
    if round_about is None or round_about(worm[0]) < math.inf:
        # Worms may plug a gap for a while, and searching the whole table would not help.
        patience = min(patience, COURSE_PATIENCE)
        routes.append(_searched(position, player, goal, patience, round_about))
    elif not routes and not can_force(position, player) and (key := key_for(position, player)):
        routes.append(Route(route(position, player, key, patience).actions, False))
    return min(routes, key=lambda way: (not way.arrives, way.segments), default=Route((), False))


def _goal(position: Position, player: str, towards: Point | None) -> Goal:
    if towards is None:
        return Goal.line(position.finish)
    return Goal.point(_free_spot(towards, position, player))


def fits(point: Point, position: Position, player: str) -> bool:
    """Whether one of this worm's segments could lie here."""
    clear = all(math.dist(point, centre) >= gap for centre, gap in in_the_way(position, player))
    unbarred = can_force(position, player) or not struck(position, point)
    return clear and unbarred and position.table.room(point) >= INSIDE


def _free_spot(point: Point, position: Position, player: str) -> Point:
    """The point, or the nearest that a segment could lie on, on the side of the head."""
    head, (left, bottom, right, top) = position.worms[player][0], position.table.edges
    x, y = point
    point = min(max(x, left + 0.5), right - 0.5), min(max(y, bottom + 0.5), top - 0.5)
    for quarters in itertools.count():
        ring = (between(point, ahead(point, h), quarters / 4) for h in range(0, 360, SPREAD))
        if free := [spot for spot in ring if fits(spot, position, player)]:
            break
    return min(free, key=lambda spot: math.dist(spot, head))


class _Place(NamedTuple):
    """A worm on its way, and how it got there. `heading` is None for a reverse."""

    worm: Worm
    laid: int
    heading: int | None
    before: _Place | None

    def then(self, heading: int | None) -> _Place:
        if heading is None:
            return _Place(self.worm[::-1], self.laid, None, self)
        return _Place(crawled(self.worm, heading), self.laid + 1, heading, self)

    def route(self, arrives: bool) -> Route:
        actions: list[Step | Reverse] = []
        place = self
        while place.before:
            actions.append(Reverse() if place.heading is None else Step(place.heading))
            place = place.before
        return Route(tuple(reversed(actions)), arrives)


class _Search(NamedTuple):
    """A* over the places that a head can reach."""

    goal: Goal
    discs: list[Disc]
    table: Table
    reverses_freely: bool
    patience: int
    obstacles: tuple[Obstacle, ...]
    round_about: Measure | None

    def find_route(self, worm: Worm, just_reversed: bool) -> Route:
        start = _Place(worm, 0, None if just_reversed else 0, None)
        if not self.reverses_freely and (straight := self._straight(start)):
            return straight.route(True)

        order, estimate = itertools.count(), self._estimator()
        # Few of these are ever taken up, so each holds only its heading and the place before it.
        frontier: list[tuple[float, int, _Cell, int | None, _Place | None]]
        frontier = [(0, next(order), (0, 0, -3), None, None)]
        best: dict[_Cell, float] = {}
        done: set[_Cell] = set()
        nearest, least = start, math.inf
        while frontier and len(done) < self.patience:
            _, _, cell, heading, before = heapq.heappop(frontier)
            if cell in done:
                continue
            done.add(cell)
            place = before.then(heading) if before else start
            if self.goal.left(place.worm[0]) <= 0:
                return place.route(True)
            if (left := estimate(place.worm[0])) < least - CELL / 2:
                nearest, least = place, left
            for heading, head, cell in self._onward(place):
                if cell in done:
                    continue
                cost = place.laid + (heading is not None) + EAGER * estimate(head)
                if cost < best.get(cell, math.inf):
                    best[cell] = cost
                    heapq.heappush(frontier, (cost, next(order), cell, heading, place))
        return nearest.route(False)

    def _estimator(self) -> Measure:
        """The distance still to cover, counting the way round walls where that is known."""
        left, round_about = self.goal.left, self.round_about
        return (lambda head: max(left(head), round_about(head) - 1)) if round_about else left

    def _straight(self, place: _Place) -> _Place | None:
        """Walk at the goal. If that meets the lower bound, no search is needed."""
        for _ in range(math.ceil(self.goal.left(place.worm[0]))):
            heading = self.goal.heading(place.worm[0])
            if heading not in open_headings(place.worm, self.discs, self.table, self.obstacles):
                return None
            place = place.then(heading)
        return place if self.goal.left(place.worm[0]) <= 0 else None

    def _onward(self, place: _Place) -> Iterator[tuple[int | None, Point, _Cell]]:
        """Each heading worth trying, with the head that it leads to and that head's cell."""
        worm, at = place.worm, place.worm[0]
        near = [disc for disc in self.discs if math.dist(at, disc[0]) < TIGHT]
        fan = open_headings(worm, near, self.table, self.obstacles)
        spread = set(fan.every(SPREAD, self.goal.heading(at)))
        # The fan's edges graze what is in the way, so they are what finds a narrow gap.
        for heading in spread.union(*fan.arcs()):
            x, y = head = ahead(at, heading)
            if near:
                yield heading, head, (2 * x // CELL, 2 * y // CELL, heading // 90)
            else:
                yield heading, head, (x // CELL, y // CELL, -1)
        may_reverse = place.heading is not None and (self.reverses_freely or not fan)
        if may_reverse and open_headings(worm[::-1], self.discs, self.table, self.obstacles):
            x, y = worm[-1]
            yield None, worm[-1], (x // CELL, y // CELL, -2)
