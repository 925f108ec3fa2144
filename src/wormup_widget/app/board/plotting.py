"""What a board's plots are drawn from, for one viewer."""

from ...analysis.solver.forecast import Forecast
from ...analysis.solver.landings import Landings, is_near_the_end
from ...analysis.solver.method import USUAL_SLIPS
from ...engine.position import Position
from ...study.lines import Line
from ...text import Translator
from ...views.charts.context import PlotContext
from ..problems import ChancesProblem, LandingsProblem, SolvedLandings
from ..viewers import Viewer
from .model import BoardModel

_SPOILERS = {"swing", "solve"}  # they say what to play, so a class sees them only when it is asked


def plotted_names(model: BoardModel, viewer: Viewer) -> set[str]:
    """Those of our own plots that this viewer is shown."""
    plots = model.services.plotter.plots if model.services.plotter else ()
    return {plot for plot in plots if isinstance(plot, str)} - _hidden(model, viewer)


def plotted_line(model: BoardModel, viewer: Viewer) -> Line:
    game = model.game
    if model.mode == "present" or not viewer.is_owner:  # a class must not see what is to come
        return game.line[: game.node.depth + 1]
    return game.line


def landings_problems(model: BoardModel, slips: float = USUAL_SLIPS) -> list[LandingsProblem]:
    """For the table on show: quick estimates and then, where it matters, better ones."""
    shown, solver = model.shown_position, model.services.solver
    if not shown or shown.run or shown.winner:
        return []
    quick = LandingsProblem(shown, slips)
    if (shown.phase == "pivot" or is_near_the_end(shown)) and solver and not solver.holds_up_clicks:
        return [quick, LandingsProblem(shown, slips, thorough=True)]
    return [quick]


def plot_context(model: BoardModel, viewer: Viewer, say: Translator) -> PlotContext:
    analysis, owner = model.analysis, viewer.is_owner

    def chances(position: Position) -> Forecast | None:
        return analysis.first([ChancesProblem(position)], Forecast) if analysis else None

    def landings(position: Position) -> Landings | None:
        best_first = [each for each in landings_problems(model)[::-1] if each.position == position]
        answer = analysis.first(best_first, SolvedLandings) if analysis else None
        return answer.landings if answer else None

    reviewing = model.editor.reviewing if owner else None
    return PlotContext(
        plotted_line(model, viewer),
        model.shown_node if owner else model.game.node,
        model.editor.other_line if owner else None,
        chances,
        say,
        reviewing.review if reviewing else None,
        landings,
        _hidden(model, viewer),
    )


def _hidden(model: BoardModel, viewer: Viewer) -> set[str]:
    is_alone = viewer.is_owner and (model.mode != "present" or model.live.projected)
    return set() if is_alone else _SPOILERS
