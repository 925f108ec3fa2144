"""Plots by name, and any Bokeh figure as data that a page can embed with no network."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from inspect import isfunction
from typing import Any, NamedTuple

from ...engine.values import read_items
from ...study.node import Node
from ...text import Message
from ..table.shapes import BokehItem, EmbeddedPlot
from .context import PlotContext, Sources
from .moment_data import equilibrium_data, pivot_data, swing_data, worth_data
from .round_data import bids_data, chances_data, race_data, review_data

NAMES = ("race", "bids", "chances", "bid_worth", "equilibrium", "pivot", "swing", "solve")
_BUNDLES = ("bokeh", "bokeh-gl", "bokeh-widgets", "bokeh-tables", "bokeh-mathjax")
_REMEMBERED = 64  # figures
_embedded: dict[object, EmbeddedPlot] = {}


class Chart(NamedTuple):
    """One of our plots. With `by_round` it shows the whole line, and otherwise one moment.

    `name` is short enough for a tab, and `title` says what the plot shows.
    """

    id: str
    name: Message
    title: Message
    data: Callable[[PlotContext], Sources]
    by_round: bool

    @property
    def of_bidding(self) -> bool:
        """Whether it shows the next bids to be made, from the faces that are not resting."""
        return self.id in ("bid_worth", "equilibrium")

    def figure(self, context: PlotContext, sources: Sources, height: int | None) -> Any:
        # Bokeh is slow to import.
        from . import chance_charts, game_charts, moment_charts, swing_charts

        makers = {
            "race": game_charts.race_figure,
            "bids": game_charts.bids_figure,
            "chances": chance_charts.chances_figure,
            "review": chance_charts.review_figure,
            "bid_worth": moment_charts.worth_figure,
            "equilibrium": moment_charts.equilibrium_figure,
            "pivot": swing_charts.pivot_figure,
            "swing": swing_charts.swing_figure,
        }
        return makers[self.id](context, sources, height)

    def build_figure(self, context: PlotContext, height: int) -> Any:
        return self.figure(context, self.data(context), height)

    def shape(self, context: PlotContext, sources: Sources) -> str:
        """All that the figure depends on, but for team names. The rest can be poured into it."""
        position = (context.line[-1] if self.by_round else context.node).position
        depends = {
            "race": context.line[0].position.beat,
            "chances": None,
            "review": None,
            "pivot": None,
            "swing": None,
        }.get(self.id, position.rules.faces)
        columns = {label: list(columns) for label, columns in sources.items()}
        return repr((self.id, context.say.language, columns, depends))

    def embed_live(self, context: PlotContext, sources: Sources, *, keyed: bool) -> EmbeddedPlot:
        """For a page to embed, and then feed with fresh sources.

        Bokeh takes a tenth of a second over a figure, and most boards begin with the same one.
        """
        say = context.say
        key = self.shape(context, sources), repr(sources), say, keyed
        if not (embedded := _embedded.get(key)):
            figure = self.figure(context, sources, None)
            if not keyed:
                figure.above = [part for part in figure.above if part not in figure.legend]
            embedded = embed_figure(
                figure, name=say(self.name), title=say(self.title), by_round=self.by_round
            )
            if len(_embedded) >= _REMEMBERED:
                _embedded.clear()
            _embedded[key] = embedded
        return embedded


CHARTS = {
    chart.id: chart
    for chart in (
        Chart(
            "race", Message("Race"), Message("Race plot: segments to go, by round"), race_data, True
        ),
        Chart("bids", Message("Bids"), Message("Who bid what, by round"), bids_data, True),
        Chart(
            "chances", Message("Chances"), Message("Chances to win, by round"), chances_data, True
        ),
        Chart(
            "review", Message("Review"), Message("The review: chances by round"), review_data, True
        ),
        Chart("bid_worth", Message("Worth"), Message("What each bid is worth"), worth_data, False),
        Chart(
            "equilibrium",
            Message("Equilibrium"),
            Message("The equilibrium"),
            equilibrium_data,
            False,
        ),
        Chart(
            "pivot", Message("Swing"), Message("Segments to go, by the swing"), pivot_data, False
        ),
        Chart(
            "swing",
            Message("Swing chances"),
            Message("Chances to win, by the swing"),
            swing_data,
            False,
        ),
    )
}


def is_figure(plot: object) -> bool:
    from bokeh.models.ui.ui_element import UIElement

    return isinstance(plot, UIElement)


def read_plots(plots: Iterable[object]) -> list[Any]:
    """Each is one of `NAMES`, a Bokeh figure, or a function of the node."""
    alone = isinstance(plots, str) or is_figure(plots) or callable(plots)
    items = [plots] if alone else read_items(plots, "plots must be a list", ValueError)
    return [_read_plot(item) for item in items]


def _read_plot(item: Any) -> Any:
    if isfunction(item) and item.__module__ == "wormup_widget.plots":
        return item.__name__
    plot = getattr(item, "figure", item)  # what `wu.plots` returns stands for its figure
    if is_figure(plot) or callable(plot) or (isinstance(plot, str) and plot in NAMES):
        return plot
    known = ", ".join(map(repr, NAMES))
    raise ValueError(
        f"{plot!r} is not a plot. Give {known}, a Bokeh figure, or a function that returns one."
    )


def figure_at(plot: Any, node: Node) -> Any:
    """A user's figure, or the one that their function makes of a node."""
    made = plot if is_figure(plot) else plot(node)
    if not is_figure(figure := getattr(made, "figure", made)):
        raise TypeError(f"The function has to return a Bokeh figure, not {type(made).__name__}.")
    return figure


def embed_figure(
    figure: Any, *, name: str = "", title: str = "", caption: str = "", by_round: bool = False
) -> EmbeddedPlot:
    """A figure as JSON, for a page. Only our own figures are given a `title`."""
    from bokeh import __version__
    from bokeh.embed.bundle import _use_mathjax  # Bokeh has no public way to ask
    from bokeh.embed.util import OutputDocumentFor
    from bokeh.models.widgets.tables import TableWidget
    from bokeh.models.widgets.widget import Widget

    models = figure.references()
    needs = (
        True,
        any(getattr(model, "output_backend", None) == "webgl" for model in models),
        any(isinstance(model, Widget) for model in models),
        any(isinstance(model, TableWidget) for model in models),
        _use_mathjax(models),
    )
    bundles = [bundle for bundle, needed in zip(_BUNDLES, needs, strict=True) if needed]
    # `json_item` would keep the figure in a document for good, and Bokeh allows it only one.
    with OutputDocumentFor([figure], always_new=True) as document:
        doc = document.to_json(deferred=False)
    item = BokehItem(version=__version__, root_id=figure.id, target_id=None, doc=doc)
    return EmbeddedPlot(item, bundles, bool(title), title, caption, by_round, name)


def bokeh_js(bundle: object) -> bytes:
    """One bundle of BokehJS, from the installed package."""
    if bundle not in _BUNDLES:
        raise ValueError(f"BokehJS has no bundle called {bundle!r}.")
    return files("bokeh").joinpath("server", "static", "js", f"{bundle}.min.js").read_bytes()
