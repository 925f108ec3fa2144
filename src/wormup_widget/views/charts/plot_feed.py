"""A board's plots, made again only when they have to be."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from ..table.shapes import EmbeddedPlot
from .context import PlotContext, Sources
from .plots import CHARTS, Chart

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
        self._embedded: dict[int, EmbeddedPlot | None] = {}
        self._made: dict[int, tuple[Hashable, object, Sources]] = {}
        self._sources: Sources = {}
        self._last_drawn: dict[int, str] = {}

    def draw(
        self, context: PlotContext, answer_count: int = 0
    ) -> tuple[list[EmbeddedPlot], Sources]:
        """Data changes with the line or the moment, and a figure only with the players or the die.

        `answer_count` counts the chances that have come in.
        """
        only = "review" if context.review else context.only
        places = {-1 - [*CHARTS].index(only): only} if only else dict(enumerate(self.plots))
        ours = {
            k: name
            for k, name in places.items()
            if isinstance(name, str) and name in CHARTS and name not in context.hidden
        }
        changed = ours != self._last_drawn
        self._last_drawn = ours
        for k, name in ours.items():
            chart, (seen, shape, _) = CHARTS[name], self._made.get(k, (None, None, None))
            ends = context.line[-1], context.other[-1] if context.other else None
            shown = ends if chart.by_round else context.node
            known = name == "swing" and context.landings(context.node.position)
            now = context.review or shown, name == "chances" and answer_count, known, context.say
            if now == seen:
                continue
            sources, changed = chart.data(context), True
            if (fresh := (chart.shape(context, sources), context.say)) != shape:
                self._embedded[k] = self._embed(chart, context, sources)
            self._made[k] = now, fresh, sources
        if changed:
            self._sources = {name: data for k in ours for name, data in self._made[k][2].items()}
        drawn = {**self.theirs, **{k: self._embedded[k] for k in ours}}
        return [plot for k in places if (plot := drawn.get(k))], self._sources


def bokeh_feed(
    plots: Sequence[object], theirs: dict[int, EmbeddedPlot] | None = None, *, keyed: bool = False
) -> PlotFeed:
    """A feed that has Bokeh make its figures, for plots that have been read.

    With `keyed`, each plot has a key, as it must where no seats show who is which colour.
    """
    return PlotFeed(plots, {} if theirs is None else theirs, partial(Chart.embed_live, keyed=keyed))
