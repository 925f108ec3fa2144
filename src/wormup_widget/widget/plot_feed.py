"""A board's plots, made again only when they have to be."""

from collections.abc import Hashable, Iterable
from typing import Any

from ..views.plots import charts, embedded, read_plots
from ..views.scope import Scope, Sources


class PlotFeed:
    """With `keyed`, each plot has a key, as it must where no seats show who is which colour."""

    def __init__(self, plots: Iterable[object], *, keyed: bool = False) -> None:
        self.plots, self._keyed = read_plots(plots), keyed
        self._embedded = [{} if isinstance(plot, str) else embedded(plot) for plot in self.plots]
        self._sources: Sources = {}
        self._made: dict[int, tuple[Hashable, object, Sources]] = {}

    def forget(self) -> None:
        """Let our own figures go, until they are next asked for."""
        self._embedded = [{} if k in self._made else plot for k, plot in enumerate(self._embedded)]
        self._made = {}

    def traits(self, scope: Scope, answers: int = 0) -> dict[str, Any]:
        """Data changes with the line or the moment, and a figure only with the players or the die.

        `answers` counts the chances that have come in.
        """
        changed = False
        for k, name in enumerate(self.plots):
            if not isinstance(name, str):
                continue
            chart, (seen, shape, _) = charts()[name], self._made.get(k, (None, None, None))
            ends = scope.line[-1], scope.other[-1] if scope.other else None
            now = (ends, name == "chances" and answers) if chart.by_round else scope.node
            if now == seen:
                continue
            sources, changed = chart.data(scope), True
            last = scope.line[-1] if chart.by_round else scope.node
            fresh = (
                {label: list(columns) for label, columns in sources.items()},
                last.position.rules,
            )
            if fresh != shape:
                self._embedded = [*self._embedded]
                self._embedded[k] = chart.live(scope, sources, keyed=self._keyed)
            self._made[k] = now, fresh, sources
        if changed:
            self._sources = {k: v for *_, made in self._made.values() for k, v in made.items()}
        return {"_sources": self._sources, "_plots": self._embedded}
