"""A plot in a cell of its own."""

from typing import Any

from ...analysis.solution import Solution
from ...app.cards import looks
from ...app.interface import FixedApp
from ...app.protocol import views
from ...text import Translator
from ...views.plots import embed_figure
from .widget import BaseWidget


class Plot(BaseWidget):
    """One of our plots, which shows itself in a cell. `figure` is the Bokeh figure."""

    def __init__(self, figure: Any, title: str, caption: str = "") -> None:
        self.figure, self._title, self._caption = figure, title, caption
        super().__init__(FixedApp(self._build_view))

    def _build_view(self, say: Translator) -> views.View:
        plot = embed_figure(self.figure, title=self._title, caption=self._caption)
        return views.View(views.Settings(looks(say)), plots=[plot], payoffs=self._payoff_table(say))

    def _payoff_table(self, say: Translator) -> views.Payoffs | None:
        return None

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._publish()  # so that what the user has done to the figure shows
        return super()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return self._caption or f"<Plot: {self._title}>"


class SolutionPlot(Plot):
    """A solution's mixes, with its table of payoffs beside them."""

    def __init__(self, figure: Any, solution: Solution) -> None:
        self._solution = solution
        super().__init__(figure, "The mix that each player should bid", solution.assumes)

    def _payoff_table(self, say: Translator) -> views.Payoffs:
        rows, players = self._solution.payoff_table(), self._solution.position.players
        cells = [[views.Cell(say(a), say(b), payoff) for a, b, payoff in row] for row in rows]
        return views.Payoffs(
            cells, [players[0]] * len(rows[1:]) if len(players) == 2 else [*players]
        )

    def __repr__(self) -> str:
        return repr(self._solution)
