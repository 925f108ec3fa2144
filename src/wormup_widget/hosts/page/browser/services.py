"""What a page can lend to an app: its files, its bots, and its solver."""

from importlib.util import find_spec

from ....analysis.solver.method import Method, network_applies
from ....app.interface import not_here
from ....app.problems import Answer, Problem
from ....app.protocol.intents import Format
from ....engine.position import Position
from ....study.node import Node
from ....study.tree import Study
from ....text import Message, Translator
from ....views.documents.downloads import build_download


def has_numpy() -> bool:
    return find_spec("numpy") is not None


def playable_bots(position: Position) -> list[str]:
    """The steady bot needs Numba, and so does the expert wherever its network does not apply."""
    stronger = ["equilibrium", "sharp", *["expert"] * network_applies(position)]
    return ["greedy", "random", *(stronger if has_numpy() else ())]


class PageStorage:
    """Files that last as long as the worker. The page copies them into the browser's storage."""

    formats: tuple[Format, ...] = "py", "svg", "wormup.json"
    keeps_every_study = True

    def start_autosave(self, study: Study) -> None:
        raise not_here()

    def download(self, suffix: str, node: Node, say: Translator) -> tuple[str, bytes]:
        return build_download(suffix, node, (), say)


class PageSolver:
    """The solver's network, on the page's only thread. The page itself waits for a quiet moment."""

    settling_time, is_compiling = 0.0, False

    def can_solve(self, position: Position) -> bool:
        return network_applies(position)

    def answer(self, problem: Problem) -> Answer:
        if not self.can_solve(problem.position):
            raise ValueError(Message("This page solves only the standard game."))
        return problem.solve(Method())

    def give_up(self, problem: Problem) -> None:
        """No click comes in while a problem is being solved, so there is nothing to stop."""
