"""What a page has to carry for the teacher's own code, and what no page can."""

import sys
from collections.abc import Mapping
from pathlib import Path
from types import CodeType
from typing import Any

from ....bots.bot import PARTS, Bot
from ....bots.roster import BOTS, NUMPY_BOTS
from ..browser.parts import codes_in
from .errors import Unshippable
from .references import Reference, references

PACKAGES = "wormup_widget", "lazy_loader", "msgspec", "markdown_it", "mdit_py_plugins", "mdurl"

_NUMPY_NAMES = {
    "solve",
    "advice",
    "review",
    "equilibrium",
    "bid_worth",
    "class_bids",
    "win_chances",
}
_NO_FILES = "and the page has none of your files. Read the file in a cell, and use what was read"
_NO_JUPYTER = "which needs Jupyter"
_IMPOSSIBLE_NAMES = {
    "wormup_widget": {
        **dict.fromkeys(("tournament", "load_bots", "Submission"), "which starts processes"),
        **dict.fromkeys(("Board", "Arcade", "Room", "explain"), _NO_JUPYTER),
        **dict.fromkeys(("parallel_env", "policy_bot", "PolicyBid"), "which the page leaves out"),
    },
    "builtins": {"input": _NO_JUPYTER, "open": _NO_FILES},
    "numpy": {"loadtxt": _NO_FILES},
    "pathlib": dict.fromkeys(("open", "read_text", "read_bytes"), _NO_FILES),
    **{module: {"open": _NO_FILES} for module in ("io", "_io", "os", "codecs", "gzip")},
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
        self.numpy |= name in NUMPY_BOTS

    def add_definition(self, value: Any) -> None:
        """A function or a class that the page is to import."""
        self.add_module(value.__module__)
        self._add_name(Reference(value.__module__, value.__name__))

    def add_code(self, code: CodeType, known: Mapping[str, object]) -> None:
        """`known` has the values of the variables that the code takes from outside itself."""
        for reference in references(code, known):
            if reference.name:
                self._add_name(reference)
            elif reference.module:  # a relative import has none
                self.add_module(reference.module)
        words = *NUMPY_BOTS, "best"  # as in `Round(pivot="best")`
        self.numpy |= any(word in each.co_consts for each in codes_in(code) for word in words)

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
                self.add_code(compile(self.modules[name], name, "exec"), {})

    def _add_name(self, reference: Reference) -> None:
        package, name = reference.module.partition(".")[0], reference.name
        if why := _IMPOSSIBLE_NAMES.get(package, {}).get(name):
            raise Unshippable(f"has a goal or a bot that calls {name}, {why}.")
        self.numpy |= name in _NUMPY_NAMES and package in ("wormup_widget", "")
