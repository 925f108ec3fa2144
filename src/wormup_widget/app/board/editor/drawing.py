"""Drawing arrows, rings and labels on the table, and rubbing them out."""

import math
from dataclasses import replace

from ....engine.geometry import Point, distance_to
from ....engine.pivoting import POSTS
from ....study.marks import Anchor, Arrow, Label, Mark, Ring, locate
from ...game.game import Game
from ...handlers import handles
from ...protocol import intents

SNAP = 0.7  # a mark this near a head or a finish post is fixed to it
ERASER = 2  # a mark this near the eraser is rubbed out


class Drawing:
    """The drawing tools. They mark the moment that the game is at."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @handles(intents.Draw)
    def draw(self, tool: intents.Tool, points: tuple[Point, Point], text: str) -> None:
        start, end = map(self._anchor, points)
        if tool == "erase":
            self._erase(points[1])
        elif tool == "label":
            self._toggle(Label(end, text))
        else:
            self._toggle(Ring(end) if tool == "ring" or start == end else Arrow(start, end))

    def _anchor(self, point: Point) -> Anchor:
        position = self.game.position

        def away(anchor: str) -> float:
            return math.dist(locate(anchor, position), point)

        nearest = min((*position.players, *POSTS), key=away)
        return nearest if away(nearest) <= SNAP else point

    def _toggle(self, mark: Mark) -> None:
        """Drawing a mark again rubs it out."""
        node = self.game.node
        marks = tuple(m for m in node.marks if m != mark) + (mark,) * (mark not in node.marks)
        node.write(replace(node.notes, marks=node.notes.marks.edit(marks)))

    def _erase(self, point: Point) -> None:
        def away(mark: Mark) -> float:
            ends = [locate(anchor, self.game.position) for anchor in mark.anchors]
            return distance_to((ends[0], ends[-1]), point)

        nearest = min(self.game.node.marks, key=away, default=None)
        if nearest and away(nearest) <= ERASER:
            self._toggle(nearest)
