"""The problems that a board puts to the solver. No sealed bid can be in one.

`solve` is given a method that holds the host's way to give up.
"""

from dataclasses import dataclass, replace

from ..analysis.solver.advice import Advice, rank_choices
from ..analysis.solver.forecast import Forecast
from ..analysis.solver.method import USUAL_SLIPS, Method
from ..analysis.solver.solution import chances_at
from ..engine.actions import Action
from ..engine.position import Position
from ..reviews.judging import JudgedMoment, judge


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


Problem = ChancesProblem | AdviceProblem | ReviewProblem
Answer = Forecast | Advice | JudgedMoment | BaseException
