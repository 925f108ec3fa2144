"""A table of payoffs, as a page draws it."""

from collections.abc import Sequence

from ....analysis.solver.solution import PayoffEntry
from ....engine.position import Position
from ....text import Message, Translator
from ...analysis import Analysis
from ...problems import PayoffsProblem, SolvedPayoffs
from ...protocol import views


def payoffs_view(
    position: Position, rows: list[list[PayoffEntry]], say: Translator
) -> views.Payoffs:
    players = position.players
    cells = [[views.PayoffCell(say(a), say(b), payoff) for a, b, payoff in row] for row in rows]
    colours = [players[0]] * len(rows[1:]) if len(players) == 2 else [*players]
    return views.Payoffs(cells, colours)


def payoffs_pane(
    problems: Sequence[PayoffsProblem], analysis: Analysis, place: int, say: Translator
) -> views.Payoffs:
    """For a board that has the plot called "solve"."""
    if solved := analysis.first(problems, SolvedPayoffs):
        table = payoffs_view(problems[0].position, solved.rows, say)
        return views.Payoffs(table.cells, table.colours, say(solved.legend or ""), place)
    not_now = Message("The payoffs show when a round is about to be bid.")
    return views.Payoffs([], [], say(analysis.waiting_for(problems) or not_now), place)
