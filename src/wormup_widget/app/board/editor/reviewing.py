"""The review of a game that a board has open."""

from typing import cast

from ....analysis.solver.judging import JudgedMoment
from ....reviews.highlights import Mistake
from ....reviews.review import Review, in_points, list_decisions
from ....study.lines import Line
from ....study.node import Node
from ....text import Player, Plural, Translator
from ...analysis import Analysis
from ...problems import ReviewProblem
from ...protocol import views


class Reviewing:
    """One game under review. `review` is there once the solver has judged all of it."""

    def __init__(self, game: Line, review: Review | None = None) -> None:
        self.end, self.review, self.is_written = game[-1], review, False
        self._decisions = list_decisions(game)
        self._problems = [
            ReviewProblem(node.position, actions) for node, actions in self._decisions
        ]

    @property
    def problems(self) -> list[ReviewProblem]:
        return [] if self.review else self._problems

    def collect(self, analysis: Analysis) -> None:
        if self.problems and not analysis.waiting_for(self._problems):
            moments = [cast(JudgedMoment, analysis.answer(problem)) for problem in self._problems]
            self.review = Review(self._decisions, moments)

    def mistakes_at(self, node: Node) -> list[Mistake]:
        return [each for each in self.review.mistakes if each.node is node] if self.review else []


def review_view(
    reviewing: Reviewing, at: Node, analysis: Analysis, say: Translator
) -> views.ReviewView:
    if not (review := reviewing.review):
        done = sum(analysis.answer(problem) is not None for problem in reviewing.problems)
        return views.ReviewView(
            done / len(reviewing.problems), say(analysis.waiting_for(reviewing.problems))
        )
    return views.ReviewView(
        progress=1,
        status="" if review.mistakes else say(review.summary),
        players=[_player(review, player, say) for player in review.players],
        moments=[
            views.ReviewMoment(
                each.node.id,
                each.player,
                say(each.text),
                isinstance(each, Mistake),
                each.node is at,
            )
            for each in review.highlights
        ],
        written=reviewing.is_written,
        assumes=say(review.assumptions),
    )


def _player(review: Review, player: str, say: Translator) -> views.ReviewPlayer:
    choice, luck = map(in_points, review.totals(player))
    practise = Plural(
        "Practise {count} mistake by {player}",
        "Practise {count} mistakes by {player}",
        count=len(review.mistakes_by(player)),
        player=Player(player),
    )
    return views.ReviewPlayer(player, choice, luck, say(practise) if practise.count else "")
