"""The bar of chances over the table, and the figures that it needs in order to follow a hand."""

from functools import lru_cache
from typing import cast

from ....analysis.solver.advice import Advice
from ....analysis.solver.forecast import Forecast
from ....text import Message, Translator
from ....views.table.shapes import Post
from ...analysis import Analysis
from ...game.swings import by_degree
from ...problems import SolvedLandings
from ...protocol import views
from ..model import BoardModel
from .advice import IMPOSSIBLE, choice_view, shares
from .wanted import WantedProblems, advised


def chances_bar(
    model: BoardModel, problems: WantedProblems, analysis: Analysis, say: Translator
) -> views.ChancesBar:
    shown, trial = model.shown_position, model.live.trial
    players = (shown or model.setter.draft.table).players
    forecast = analysis.first(problems.bar, Forecast)
    advice = analysis.first(problems.best, Advice)
    arcs = analysis.first(reversed(problems.arcs), SolvedLandings)
    player = (shown and shown.mover) or advised(model) or players[0]
    tried = None
    if trial:
        is_done = all(analysis.answer(each) is not None for each in problems.trial)
        tried = views.Tried(trial.id, is_done, shares(analysis.first(problems.trial, Forecast)))
    best = None
    if advice and shown:
        best = views.BestChoice(
            advice.player, choice_view(shown, advice, advice.best, say), say(advice.reasons)
        )
    is_usual = all(each.slips for each in problems.bar)
    return views.ChancesBar(
        title=say(Message("Chance to win") if is_usual else Message("Perfect play")),
        status=say(analysis.waiting_for(problems.bar) if shown else IMPOSSIBLE),
        is_working=any(analysis.answer(each) is None for each in problems.bar),
        players=list(players),
        chances=shares(forecast),
        tried=tried,
        arcs=_arcs(arcs, player) if arcs else None,
        offers_best=advised(model) is not None,
        shows_best=bool(problems.best),
        best=best,
        best_status=say(analysis.waiting_for(problems.best)),
    )


@lru_cache(maxsize=4)  # each repaint sends them again
def _arcs(solved: SolvedLandings, player: str) -> views.ShadedArcs:
    def about(hold: str) -> views.ShadedArc:
        chances = solved.landings.chances[hold]
        per_cents = by_degree(sorted(chances), lambda d: [round(100 * c) for c in chances[d]])
        return views.ShadedArc(per_cents, solved.landings.best(hold, player))

    return views.ShadedArcs(player, solved.swings, {cast(Post, hold): about(hold) for hold in "AB"})
