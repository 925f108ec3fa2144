"""What a page can lend to an app: its files, its bots, and its solver."""

from importlib.util import find_spec
from typing import NoReturn

from ....analysis.solver.method import Method
from ....app.interface import not_here
from ....app.problems import Answer, Problem
from ....app.protocol.intents import Format
from ....bots.roster import BOTS
from ....study.node import Node
from ....study.tree import Study
from ....text import Translator
from ....views.documents.downloads import build_download


def has_numpy() -> bool:
    return find_spec("numpy") is not None


def playable_bots() -> list[str]:
    return [*BOTS] if has_numpy() else ["greedy", "random"]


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
    """The solver's network, on the page's only thread. The page itself waits for a quiet moment."""

    settling_time, holds_up_clicks = 0.0, True

    def answer(self, problem: Problem) -> Answer:
        return problem.solve(Method())

    def give_up(self, problem: Problem) -> None:
        """No click comes in while a problem is being solved, so there is nothing to stop."""
