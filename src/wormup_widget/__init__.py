"""Play and teach Worm Up! in Jupyter. Start with `Board(4, bots={"red": "greedy"})`."""

from .engine.actions import Bids, Move, Pass, Pivot, Reverse, Round, Step, Take
from .engine.errors import IllegalAction, InvalidPosition
from .engine.position import Position
from .engine.rules import Rules
from .study.tree import Study
from .widget.board import Board

__all__ = [
    "Bids",
    "Board",
    "IllegalAction",
    "InvalidPosition",
    "Move",
    "Pass",
    "Pivot",
    "Position",
    "Reverse",
    "Round",
    "Rules",
    "Step",
    "Study",
    "Take",
]
