"""The problems that an app puts to the solver. No sealed bid can be in one.

`solve` is given a method that holds the host's way to give up.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..analysis.solver.advice import Advice, rank_choices
from ..analysis.solver.forecast import Forecast
from ..analysis.solver.judging import JudgedMoment, judge
from ..analysis.solver.landings import Landings, estimate_landings
from ..analysis.solver.method import USUAL_SLIPS, Method
from ..analysis.solver.solution import PayoffEntry, Solution, chances_at
from ..engine.actions import Action
from ..engine.position import Position
from ..lessons.authoring.checking import Findings, check_task
from ..lessons.puzzles.search import PuzzleSearch, Searched, search_round
from ..lessons.tasks.task import Task
from ..text import Text
from .game.swings import swings
from .protocol.prompts import Swings


@dataclass(frozen=True)
class ChancesProblem:
    """Work out everyone's chances."""

    position: Position
    slips: float = USUAL_SLIPS

    def solve(self, method: Method) -> Forecast:
        return chances_at(self.position, replace(method, slips=self.slips))


@dataclass(frozen=True)
class AdviceProblem:
    """Rank one player's choices."""

    position: Position
    player: str
    slips: float = USUAL_SLIPS

    def solve(self, method: Method) -> Advice:
        return rank_choices(self.position, self.player, None, replace(method, slips=self.slips))


@dataclass(frozen=True)
class ReviewProblem:
    """Judge one decision of a game."""

    position: Position
    actions: tuple[Action, ...]

    def solve(self, method: Method) -> JudgedMoment:
        return judge(self.position, self.actions, method)


@dataclass(frozen=True, eq=False)
class SolvedLandings:
    """The chances after each swing, with the rest that a page needs to follow a dragged post."""

    landings: Landings
    swings: Swings


@dataclass(frozen=True)
class LandingsProblem:
    """Estimate the chances after every swing of the finish line."""

    position: Position
    slips: float = USUAL_SLIPS
    thorough: bool = False

    def solve(self, method: Method) -> SolvedLandings:
        method = replace(method, slips=self.slips)
        estimates = estimate_landings(self.position, method, thorough=self.thorough)
        return SolvedLandings(estimates, swings(self.position))


class SolvedPayoffs(NamedTuple):
    """A round's table of payoffs, and the words that say how to read it."""

    rows: list[list[PayoffEntry]]
    legend: Text | None


@dataclass(frozen=True)
class PayoffsProblem:
    """Work out the table of payoffs, for a round that is about to be bid."""

    position: Position

    def solve(self, method: Method) -> SolvedPayoffs:
        solution = Solution(self.position, method)
        return SolvedPayoffs(solution.payoff_table(), solution.legend)


@dataclass(frozen=True)
class TaskProblem:
    """Check a task that is being made. `key` stands for all of it that a check depends on."""

    key: str
    task: Task = field(compare=False)

    def solve(self, method: Method) -> Findings:
        return check_task(self.task)


@dataclass(frozen=True)
class PuzzleProblem:
    """Look through one round of a game for a puzzle."""

    search: PuzzleSearch

    def solve(self, method: Method) -> Searched:
        return search_round(self.search, method)


Problem = (
    PuzzleProblem
    | TaskProblem
    | ChancesProblem
    | AdviceProblem
    | ReviewProblem
    | LandingsProblem
    | PayoffsProblem
)
Answer = (
    Searched
    | Findings
    | Forecast
    | Advice
    | JudgedMoment
    | SolvedLandings
    | SolvedPayoffs
    | BaseException
)
