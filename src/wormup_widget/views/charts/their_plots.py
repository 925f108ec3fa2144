"""A user's own plots on a board: Bokeh figures, and functions of the node that return one."""

from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakSet

from msgspec.structs import replace

from ...bots.bot import describe_error
from ...study.node import Node
from ..table.shapes import EmbeddedPlot
from .plots import embed_figure, figure_at, is_figure


class TheirPlots:
    """The user's plots by their place among a board's, and each as it was last `embedded`.

    `on_change` is called when Python changes one of the figures.
    """

    def __init__(self, plots: Sequence[object]) -> None:
        self.plots: dict[int, Any] = {k: p for k, p in enumerate(plots) if not isinstance(p, str)}
        self.embedded: dict[int, EmbeddedPlot] = {}
        self.on_change: Callable[[], None] = lambda: None
        self._drawn_at: dict[int, Node] = {}
        self._changed = {place for place, plot in self.plots.items() if is_figure(plot)}

    def behind(self, node: Node) -> list[int]:
        """The places of those that have to be drawn again, for a board at this node."""
        return [
            place
            for place, plot in self.plots.items()
            if (
                place in self._changed if is_figure(plot) else self._drawn_at.get(place) is not node
            )
        ]

    def redraw(self, node: Node) -> None:
        """This is slow, and runs the user's code."""
        for place in self.behind(node):
            plot = self.plots[place]
            self._changed.discard(place)
            self.embedded[place] = self._embed(plot, node, self.embedded.get(place))
            self._drawn_at[place] = node

    def retry_failures(self) -> None:
        """The user may since have defined whatever a function lacked."""
        for place, embedded in self.embedded.items():
            if embedded.fault:
                self._drawn_at.pop(place, None)

    def figure_changed(self, model: object) -> None:
        self._changed |= {
            place
            for place, plot in self.plots.items()
            if is_figure(plot) and model in plot.references()
        }
        self.on_change()

    def _embed(self, plot: Any, node: Node, last: EmbeddedPlot | None) -> EmbeddedPlot:
        if is_figure(plot):
            for model in plot.references():
                _Followers.of(model).plots.add(self)
        try:
            embedded = embed_figure(figure_at(plot, node))
        except Exception as error:
            from bokeh.models.layouts import Spacer

            # The last figure stays behind the words, so that its zoom outlasts the error.
            embedded = replace(last or embed_figure(Spacer()), fault=describe_error(error))
        if is_figure(plot):
            return embedded
        name = getattr(plot, "__name__", "").replace("<lambda>", "").replace("_", " ").strip()
        return replace(embedded, name=name[:1].upper() + name[1:], node=node.id)


class _Followers:
    """A stand-in for a Bokeh model's `trigger`, which also tells the boards that show the model.

    With `on_change`, Bokeh would warn of Python callbacks whenever the user showed the figure.
    """

    def __init__(self, model: Any) -> None:
        self._model = model
        self.plots: WeakSet[TheirPlots] = WeakSet()

    @classmethod
    def of(cls, model: Any) -> "_Followers":
        followers: _Followers = vars(model).setdefault("trigger", cls(model))
        return followers

    def __call__(self, *arguments: Any, **options: Any) -> None:
        type(self._model).trigger(self._model, *arguments, **options)
        for plots in list(self.plots):
            plots.figure_changed(self._model)
