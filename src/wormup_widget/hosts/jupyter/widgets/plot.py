"""A plot in a cell of its own."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from ....analysis.answers.class_results import ClassResult
from ....analysis.solver.solution import Solution
from ....app.board.chances.payoffs import payoffs_view
from ....app.cards import looks
from ....app.interface import FixedApp
from ....app.protocol import views
from ....text import Message, Text, Translator
from ....views.charts.plots import embed_figure
from .widget import BaseWidget

HEIGHT = 260  # pixels


class Plot(BaseWidget):
    """One of our plots, which shows itself in a cell. `draw` makes its figure, in any language."""

    def __init__(
        self,
        draw: Callable[[Translator], Any],
        title: Text,
        caption: Sequence[Text] = (),
        language: str | None = None,
    ) -> None:
        self._draw, self._title, self._caption = cache(draw), title, caption
        self._their_figure: Any = None
        super().__init__(FixedApp(self._build_view), language=language)

    @property
    def figure(self) -> Any:
        """The Bokeh figure. It may be changed, so from now on it stands for every language."""
        self._their_figure = self._figure_in(Translator(self._viewer.language))
        return self._their_figure

    @figure.setter
    def figure(self, figure: Any) -> None:
        self._their_figure = figure

    def _figure_in(self, say: Translator) -> Any:
        return self._draw(say) if self._their_figure is None else self._their_figure

    def _build_view(self, say: Translator) -> views.View:
        caption = "\n".join(map(say, self._caption))
        plot = embed_figure(self._figure_in(say), title=say(self._title), caption=caption)
        return views.View(views.Settings(looks(say)), plots=[plot], payoffs=self._payoff_table(say))

    def _payoff_table(self, say: Translator) -> views.Payoffs | None:
        return None

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._publish()  # so that what the user has done to the figure shows
        return super()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return "\n".join(map(str, self._caption)) or f"<Plot: {self._title}>"


class ClassResultPlot(Plot):
    """Something that a class has done, with its caption."""

    def __init__(self, result: ClassResult) -> None:
        from ....views.charts.class_charts import result_figure  # Bokeh is slow to import

        super().__init__(partial(result_figure, result, HEIGHT), result.title, result.caption)


class SolutionPlot(Plot):
    """A solution's mixes, with its table of payoffs beside them."""

    def __init__(self, solution: Solution) -> None:
        from ....views.charts.moment_charts import mixes_figure  # Bokeh is slow to import

        self._solution = solution
        draw = partial(mixes_figure, solution.mixes, solution.position.rules.faces, HEIGHT)
        title = Message("The mix that each player should bid")
        super().__init__(draw, title, [solution.summary, solution.reasons, solution.assumptions])

    def _payoff_table(self, say: Translator) -> views.Payoffs:
        return payoffs_view(self._solution.position, self._solution.payoff_table(), say)

    def __repr__(self) -> str:
        return repr(self._solution)
