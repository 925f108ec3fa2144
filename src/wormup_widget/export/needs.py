"""What a page has to carry for the teacher's own code, and what no page can."""

import dis
import sys
from pathlib import Path
from types import CodeType
from typing import Any

from ..bots.bot import PARTS, Bot
from ..bots.roster import BOTS
from ..hosts.browser.parts import codes_in
from .errors import Unshippable

PACKAGES = "wormup_widget", "msgspec", "markdown_it", "mdit_py_plugins", "mdurl"

_NUMPY_BOTS = "equilibrium", "sharp", "expert"
_NUMPY_NAMES = {"solve", "advice", "review", "equilibrium", "bid_worth", "class_bids"}
_NO_NUMBA = "which needs Numba, and a browser has none"
_NO_FILES = "and the page has none of your files. Read the file in a cell, and use what was read"
_IMPOSSIBLE_NAMES = {
    "win_chances": _NO_NUMBA,
    **dict.fromkeys(("tournament", "load_bots"), "which starts processes"),
    **dict.fromkeys(("Board", "Arcade", "Room", "explain", "input"), "which needs Jupyter"),
    **dict.fromkeys(("open", "read_text", "read_bytes", "loadtxt"), _NO_FILES),
}
_NO_USE_IN_A_BROWSER = {
    *("concurrent", "curses", "multiprocessing", "socket", "ssl", "subprocess", "threading"),
    *("tkinter", "turtle", "webbrowser"),
}


class Needs:
    """Whether NumPy is needed, and the `modules` from beside the notebook, by their file's name."""

    def __init__(self, folder: Path, *, numpy: bool) -> None:
        self._folder, self.numpy = folder, numpy
        self.modules: dict[str, bytes] = {}

    def add_bot(self, bot: Bot) -> None:
        for name, built_in in BOTS.items():
            parts = [getattr(built_in, part) for part in PARTS]
            own = [part for part in parts if part.__name__.startswith(name)]  # not a default
            if any(getattr(bot, part) is each for part in PARTS for each in own):
                self.add_bot_name(name)

    def add_bot_name(self, name: object) -> None:
        if name == "steady":
            raise Unshippable(f'uses the "steady" bot, {_NO_NUMBA}. Try "sharp".')
        self.numpy |= name in _NUMPY_BOTS

    def add_definition(self, value: Any) -> None:
        """A function or a class that the page is to import."""
        self.add_module(value.__module__)
        if value.__module__.startswith("wormup_widget"):
            self._add_name(value.__name__)

    def add_code(self, code: CodeType) -> None:
        for step in (step for each in codes_in(code) for step in dis.get_instructions(each)):
            if step.opname == "IMPORT_NAME" and step.argval:
                self.add_module(step.argval)
            elif step.opname == "LOAD_CONST" and step.argval in _NUMPY_BOTS:
                self.numpy = True
            elif step.opcode in dis.hasname and step.opname.startswith(("LOAD", "IMPORT")):
                self._add_name(step.argval)

    def add_module(self, name: str) -> None:
        top = name.partition(".")[0]
        if files := [*self._folder.glob(f"{top}.py"), *self._folder.glob(f"{top}/**/*.py")]:
            self._add_own(files if top not in PACKAGES else [])
        elif top == "numpy":
            self.numpy = True
        elif top in _NO_USE_IN_A_BROWSER or top not in (*sys.stdlib_module_names, *PACKAGES):
            raise Unshippable(
                f"has a goal or a bot that uses {top}, which the page does not have. It has "
                "wormup_widget, NumPy and the standard library, with no threads or network."
            )

    def _add_own(self, files: list[Path]) -> None:
        for file in files:
            if (name := file.relative_to(self._folder).as_posix()) not in self.modules:
                self.modules[name] = file.read_bytes()
                self.add_code(compile(self.modules[name], name, "exec"))

    def _add_name(self, name: str) -> None:
        if name in _IMPOSSIBLE_NAMES:
            raise Unshippable(f"has a goal or a bot that calls {name}, {_IMPOSSIBLE_NAMES[name]}.")
        self.numpy |= name in _NUMPY_NAMES
