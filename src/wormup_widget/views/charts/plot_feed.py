"""A board's plots, made again only when they have to be."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial

from ..table.shapes import EmbeddedPlot
from .context import PlotContext, Sources
from .plots import CHARTS, Chart, embed_figure, read_plots

Embed = Callable[[Chart, PlotContext, Sources], EmbeddedPlot | None]
"""Gives the figure for one of our charts, or None if there is none to be had."""


class PlotFeed:
    """A cache of a board's plots, with the figure and the data that each was last drawn with.

    `plots` has a name for each of ours, and `theirs` has the user's own, by their place in it.
    """

    def __init__(
        self, plots: Sequence[object], theirs: dict[int, EmbeddedPlot], embed: Embed
    ) -> None:
        self.plots, self.theirs, self._embed = plots, theirs, embed
        self.forget()

    def forget(self) -> None:
        """Let our own figures go, until they are next asked for."""
        self._embedded: dict[int, EmbeddedPlot | None] = dict(self.theirs)
        self._made: dict[int, tuple[Hashable, object, Sources]] = {}
        self._sources: Sources = {}

    def draw(
        self, context: PlotContext, answer_count: int = 0
    ) -> tuple[list[EmbeddedPlot], Sources]:
        """Data changes with the line or the moment, and a figure only with the players or the die.

        `answer_count` counts the chances that have come in.
        """
        changed, wanted = False, {-1: "review"} if context.review else dict(enumerate(self.plots))
        for k, name in wanted.items():
            if not isinstance(name, str):
                continue
            chart, (seen, shape, _) = CHARTS[name], self._made.get(k, (None, None, None))
            ends = context.line[-1], context.other[-1] if context.other else None
            shown = (ends, name == "chances" and answer_count) if chart.by_round else context.node
            now = context.review or shown, context.say
            if now == seen:
                continue
            sources, changed = chart.data(context), True
            if (fresh := (chart.shape(context, sources), context.say)) != shape:
                self._embedded[k] = self._embed(chart, context, sources)
            self._made[k] = now, fresh, sources
        if changed:
            self._sources = {k: v for *_, made in self._made.values() for k, v in made.items()}
        return [plot for k in wanted if (plot := self._embedded[k])], self._sources


def bokeh_feed(plots: Iterable[object], *, keyed: bool = False) -> PlotFeed:
    """A feed that has Bokeh make its figures.

    With `keyed`, each plot has a key, as it must where no seats show who is which colour.
    """
    read = read_plots(plots)
    theirs = {k: embed_figure(plot) for k, plot in enumerate(read) if not isinstance(plot, str)}
    return PlotFeed(read, theirs, partial(Chart.embed_live, keyed=keyed))
