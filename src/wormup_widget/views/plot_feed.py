"""A board's plots, made again only when they have to be."""

from collections.abc import Hashable, Iterable

from .plots import charts, embed_figure, read_plots
from .scope import PlotContext, Sources
from .shapes import EmbeddedPlot


class PlotFeed:
    """A cache of a board's plots, with the figure and the data that each was last drawn with.

    With `keyed`, each plot has a key, as it must where no seats show who is which colour.
    """

    def __init__(self, plots: Iterable[object], *, keyed: bool = False) -> None:
        self.plots, self._keyed = read_plots(plots), keyed
        self._embedded = {
            k: embed_figure(p) for k, p in enumerate(self.plots) if not isinstance(p, str)
        }
        self._sources: Sources = {}
        self._made: dict[int, tuple[Hashable, object, Sources]] = {}

    def forget(self) -> None:
        """Let our own figures go, until they are next asked for."""
        self._embedded = {k: plot for k, plot in self._embedded.items() if k not in self._made}
        self._made, self._sources = {}, {}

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
            chart, (seen, shape, _) = charts()[name], self._made.get(k, (None, None, None))
            ends = context.line[-1], context.other[-1] if context.other else None
            shown = (ends, name == "chances" and answer_count) if chart.by_round else context.node
            now = context.review or shown, context.say
            if now == seen:
                continue
            sources, changed = chart.data(context), True
            last = context.line[-1] if chart.by_round else context.node
            fresh = (
                {label: list(columns) for label, columns in sources.items()},
                last.position.rules,
                context.say,
            )
            if fresh != shape:
                self._embedded[k] = chart.embed_live(context, sources, keyed=self._keyed)
            self._made[k] = now, fresh, sources
        if changed:
            self._sources = {k: v for *_, made in self._made.values() for k, v in made.items()}
        return [self._embedded[k] for k in wanted], self._sources
