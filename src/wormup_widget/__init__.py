"""Play and teach Worm Up! in Jupyter. Start with `tutorial()`, or with `Board(4)`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import plots
    from .analysis.advice import advice
    from .analysis.chances import win_chances
    from .analysis.class_bids import class_bids
    from .analysis.odds import bid_worth, equilibrium
    from .analysis.review import review
    from .analysis.solution import solve
    from .bots.bot import Bot
    from .bots.game import play_game
    from .bots.submissions import load_bots
    from .bots.tournament import tournament
    from .engine.actions import Bids, Move, Pass, Pivot, Reverse, Round, SetUp, Step, Take, Tick
    from .engine.courses import COURSES
    from .engine.errors import IllegalAction, InvalidPosition
    from .engine.pieces import Obstacle, PowerUp
    from .engine.position import Position
    from .engine.rules import Rules
    from .export.rules_sheet import rules_sheet
    from .hosts.jupyter.arcade import Arcade
    from .hosts.jupyter.board import Board
    from .hosts.jupyter.rule_card import explain
    from .hosts.server.room import Room
    from .lessons.hand_ins import class_results
    from .lessons.lesson import Lesson
    from .lessons.task import Task
    from .lessons.tutorial import tutorial
    from .study.errors import StudyFileError
    from .study.marks import Arrow, Label, Ring
    from .study.tree import Study
    from .text.languages import set_language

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
    "Room",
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
    "class_results",
    "equilibrium",
    "explain",
    "load_bots",
    "play_game",
    "plots",
    "review",
    "rules_sheet",
    "set_language",
    "solve",
    "tournament",
    "tutorial",
    "win_chances",
]

# Each name is loaded on first use, so that the game itself needs none of Jupyter, Bokeh and NumPy.
_MODULES = {
    "analysis.advice": ["advice"],
    "analysis.chances": ["win_chances"],
    "analysis.class_bids": ["class_bids"],
    "analysis.odds": ["bid_worth", "equilibrium"],
    "analysis.review": ["review"],
    "analysis.solution": ["solve"],
    "bots.bot": ["Bot"],
    "bots.game": ["play_game"],
    "bots.submissions": ["load_bots"],
    "bots.tournament": ["tournament"],
    "engine.actions": [
        "Bids",
        "Move",
        "Pass",
        "Pivot",
        "Reverse",
        "Round",
        "SetUp",
        "Step",
        "Take",
        "Tick",
    ],
    "engine.courses": ["COURSES"],
    "engine.errors": ["IllegalAction", "InvalidPosition"],
    "engine.pieces": ["Obstacle", "PowerUp"],
    "engine.position": ["Position"],
    "engine.rules": ["Rules"],
    "lessons.hand_ins": ["class_results"],
    "lessons.lesson": ["Lesson"],
    "lessons.task": ["Task"],
    "lessons.tutorial": ["tutorial"],
    "study.errors": ["StudyFileError"],
    "study.marks": ["Arrow", "Label", "Ring"],
    "study.tree": ["Study"],
    "text.languages": ["set_language"],
    "export.rules_sheet": ["rules_sheet"],
    "hosts.jupyter.arcade": ["Arcade"],
    "hosts.jupyter.board": ["Board"],
    "hosts.jupyter.rule_card": ["explain"],
    "hosts.server.room": ["Room"],
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return globals()[name]
        if name.isidentifier() and find_spec(f"{__name__}.{name}"):
            return import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
