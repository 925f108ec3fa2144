"""What a page can lend to an app: its files, its bots, and its solver."""

import time
from importlib.util import find_spec
from itertools import count
from typing import NoReturn

from ....analysis.solver.method import Method
from ....app.interface import not_here
from ....app.problems import Answer, Problem
from ....app.protocol.intents import Format
from ....bots.roster import BOTS, NUMPY_BOTS
from ....study.node import Node
from ....study.tree import Study
from ....text import Translator
from ....views.documents.downloads import build_download

STINT = 0.1  # seconds


def has_numpy() -> bool:
    return find_spec("numpy") is not None


def playable_bots() -> list[str]:
    return [*BOTS] if has_numpy() else [name for name in BOTS if name not in NUMPY_BOTS]


class PageStorage:
    """Files that last as long as the worker. The page copies them into the browser's storage."""

    formats: tuple[Format, ...] = "py", "svg", "wormup.json"
    keeps_every_study = True

    def start_autosave(self, study: Study) -> None:
        raise not_here()

    def make_page(self, *_: object) -> NoReturn:
        raise not_here()

    def download(self, suffix: str, node: Node, say: Translator) -> tuple[str, bytes]:
        return build_download(suffix, node, (), say)


class PageSolver:
    """The solver's network, on the page's only thread. The page itself waits for a quiet moment.

    A long problem is put down now and then, so that clicks get in. The solver remembers the rounds
    that it has solved, so taking it up again repeats little.
    """

    settling_time, holds_up_clicks = 0.0, True

    def __init__(self) -> None:
        self._put_down: Problem | None = None
        self._stint = STINT

    def answer(self, problem: Problem) -> Answer | None:
        # Each stint is longer, so even a problem too large to be remembered comes to an end.
        self._stint = self._stint * 1.2 if problem == self._put_down else STINT
        until, solves = time.monotonic() + self._stint, count()

        def carry_on() -> None:
            if next(solves) and time.monotonic() > until:
                raise _PutDown

        try:
            return problem.solve(Method(before_each=carry_on))
        except _PutDown:
            self._put_down = problem
            return None

    def give_up(self, problem: Problem) -> None:
        """No click comes in while a problem is being solved, so there is nothing to stop."""


class _PutDown(Exception):
    """A problem has had its stint."""
