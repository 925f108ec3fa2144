"""The problems that a board puts to the solver. No sealed bid can be in one.

`solve` is given the host's way of solving: the cores that it may use, and its way to give up.
"""

from dataclasses import dataclass, replace

from ..analysis.solver.advice import Advice, rank_choices
from ..analysis.solver.method import Method
from ..analysis.solver.solution import Estimate, estimate
from ..engine.actions import Action
from ..engine.position import Position
from ..reviews.judging import JudgedMoment, judge, review_method


@dataclass(frozen=True)
class ChancesProblem:
    """Work out everyone's chances."""

    position: Position

    def solve(self, method: Method) -> Estimate:
        return estimate(self.position, method)


@dataclass(frozen=True)
class AdviceProblem:
    """Rank one player's choices."""

    position: Position
    player: str

    def solve(self, method: Method) -> Advice:
        return rank_choices(self.position, self.player, None, method)


@dataclass(frozen=True)
class ReviewProblem:
    """Judge one decision of a game."""

    position: Position
    actions: tuple[Action, ...]

    def solve(self, method: Method) -> JudgedMoment:
        ours = review_method(self.position)
        return judge(
            self.position, self.actions, replace(method, slips=ours.slips, playouts=ours.playouts)
        )


Problem = ChancesProblem | AdviceProblem | ReviewProblem
Answer = Estimate | Advice | JudgedMoment | BaseException
