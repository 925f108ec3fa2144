"""What a board wants from the solver, the most pressing first."""

from collections.abc import Sequence
from typing import NamedTuple

from ....analysis.solver.method import USUAL_SLIPS
from ....engine.position import Position
from ....study.lines import parting
from ....views.charts.context import round_ends
from ...problems import AdviceProblem, ChancesProblem, LandingsProblem, PayoffsProblem, Problem
from ...viewers import OWNER
from ..model import BoardModel
from ..next_step import decisions_to_judge
from ..plotting import landings_problems, plotted_line, plotted_names


class WantedProblems(NamedTuple):
    """The problems behind each part of the screen. A part that is not on show has none."""

    trial: Sequence[ChancesProblem]
    bar: Sequence[ChancesProblem]
    checks: Sequence[Problem]
    watched: Sequence[Problem]
    tab: Sequence[Problem]
    best: Sequence[Problem]
    payoffs: Sequence[PayoffsProblem]
    review: Sequence[Problem]
    arcs: Sequence[LandingsProblem]
    compared: Sequence[Problem]
    plot: Sequence[Problem]
    swing_plot: Sequence[Problem]
    next_step: Sequence[Problem]

    @property
    def in_order(self) -> list[Problem]:
        """Better estimates for a swing are slow, and nobody is waiting for them."""
        problems = (problem for some in self for problem in some)
        return sorted(problems, key=lambda p: isinstance(p, LandingsProblem) and p.thorough)


def wanted_problems(model: BoardModel) -> WantedProblems:
    game, editor, live = model.game, model.editor, model.live
    shown, plots = model.shown_position, plotted_names(model, OWNER)
    tables = [shown] if shown and not shown.run else []
    slips = 0 if model.advises and editor.shows_perfect_play else USUAL_SLIPS
    barred = tables if model.shows_chances else []
    trial = live.trial.table if live.trial and barred else None
    advice = [AdviceProblem(each, player, slips) for each in barred if (player := advised(model))]
    can_swing = model.at_play and not model.setter.previewed
    other = editor.other_line
    line = plotted_line(model, OWNER) if other or "chances" in plots else []
    parted = parting(line, other) if other and not game.position.run else []
    return WantedProblems(
        trial=[ChancesProblem(trial, slips)] if trial else [],
        bar=[ChancesProblem(each, slips) for each in barred],
        checks=model.lesson_checks.problems if model.authors else [],
        watched=[ChancesProblem(each) for each in tables if live.watched],
        tab=[*(ChancesProblem(each, slips) for each in tables), *advice] if model.advises else [],
        best=advice if live.shows_best else [],
        payoffs=[PayoffsProblem(t) for t in tables if "solve" in plots and t.phase == "bid"],
        review=editor.reviewing.problems if editor.reviewing else [],
        arcs=landings_problems(model, slips) if barred and can_swing else [],
        compared=[ChancesProblem(node.position) for node in parted],
        plot=[*map(ChancesProblem, round_ends(line).values())] if "chances" in plots else [],
        swing_plot=landings_problems(model) if "swing" in plots else [],
        next_step=[*decisions_to_judge(game)] if model.mode == "play" else [],
    )


def advised(model: BoardModel) -> str | None:
    """Whose choice it is, on the table on show. Nobody is advised while a bot is about to act."""
    game, shown = model.game, model.shown_position
    if shown is None or shown.winner:
        return None
    if shown is not game.position:
        return _first_to_act(shown, model)
    return game.turn_of(OWNER) or (None if game.playing else shown.mover)


def _first_to_act(position: Position, model: BoardModel) -> str:
    return position.mover or next(iter(model.game.awaited_at(position)), position.players[0])
