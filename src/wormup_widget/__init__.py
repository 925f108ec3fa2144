"""Play and teach Worm Up! in Jupyter. Start with `tutorial()`, or with `Board(4)`."""

from . import plots
from .analysis.advice import advice
from .analysis.chances import win_chances
from .analysis.class_bids import class_bids
from .analysis.odds import bid_worth, equilibrium
from .bots.bot import Bot
from .bots.game import play_game
from .bots.tournament import tournament
from .engine.actions import Bids, Move, Pass, Pivot, Reverse, Round, SetUp, Step, Take, Tick
from .engine.courses import COURSES
from .engine.errors import IllegalAction, InvalidPosition
from .engine.pieces import Obstacle, PowerUp
from .engine.position import Position
from .engine.rules import Rules
from .lessons.lesson import Lesson
from .lessons.task import Task
from .lessons.tutorial import tutorial
from .study.errors import StudyFileError
from .study.marks import Arrow, Label, Ring
from .study.tree import Study
from .widget.arcade import Arcade
from .widget.board import Board
from .widget.rule_card import explain

__all__ = [
    "COURSES",
    "Arcade",
    "Arrow",
    "Bids",
    "Board",
    "Bot",
    "IllegalAction",
    "InvalidPosition",
    "Label",
    "Lesson",
    "Move",
    "Obstacle",
    "Pass",
    "Pivot",
    "Position",
    "PowerUp",
    "Reverse",
    "Ring",
    "Round",
    "Rules",
    "SetUp",
    "Step",
    "Study",
    "StudyFileError",
    "Take",
    "Task",
    "Tick",
    "advice",
    "bid_worth",
    "class_bids",
    "equilibrium",
    "explain",
    "play_game",
    "plots",
    "tournament",
    "tutorial",
    "win_chances",
]
