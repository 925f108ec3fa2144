"""Play and teach Worm Up! in Jupyter. Start with `Board(4, bots={"red": "greedy"})`."""

from . import plots
from .engine.actions import Bids, Move, Pass, Pivot, Reverse, Round, SetUp, Step, Take
from .engine.errors import IllegalAction, InvalidPosition
from .engine.position import Position
from .engine.rules import Rules
from .study.errors import StudyFileError
from .study.marks import Arrow, Label, Ring
from .study.tree import Study
from .widget.board import Board

__all__ = [
    "Arrow",
    "Bids",
    "Board",
    "IllegalAction",
    "InvalidPosition",
    "Label",
    "Move",
    "Pass",
    "Pivot",
    "Position",
    "Reverse",
    "Ring",
    "Round",
    "Rules",
    "SetUp",
    "Step",
    "Study",
    "StudyFileError",
    "Take",
    "plots",
]
