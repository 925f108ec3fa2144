"""Plots by name, and any Bokeh figure as data that a page can embed with no network."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, cast

from ..engine.values import read_items
from .scope import PlotContext, Sources
from .shapes import BokehItem, EmbeddedPlot

NAMES = ("race", "bids", "chances", "bid_worth", "equilibrium", "pivot")
_BUNDLES = ("bokeh", "bokeh-gl", "bokeh-widgets", "bokeh-tables", "bokeh-mathjax")
_REMEMBERED = 64  # figures
_embedded: dict[object, EmbeddedPlot] = {}


class Chart(NamedTuple):
    """One of our plots. With `by_round` it shows the whole line, and otherwise one moment.

    `name` is short enough for a tab, and `title` says what the plot shows.
    """

    name: str
    title: str
    data: Callable[[PlotContext], Sources]
    figure: Callable[[PlotContext, Sources, int | None], Any]
    by_round: bool

    def build_figure(self, context: PlotContext, height: int) -> Any:
        return self.figure(context, self.data(context), height)

    def embed_live(self, context: PlotContext, sources: Sources, *, keyed: bool) -> EmbeddedPlot:
        """For a page to embed, and then feed with fresh sources.

        Bokeh takes a tenth of a second over a figure, and most boards begin with the same one.
        """
        start = context.line[0].position
        key = self.title, repr(sources), start, context.node.position.rules, context.say, keyed
        if not (embedded := _embedded.get(key)):
            figure = self.figure(context, sources, None)
            if not keyed:
                figure.above = [part for part in figure.above if part not in figure.legend]
            embedded = embed_figure(
                figure, name=self.name, title=self.title, by_round=self.by_round
            )
            if len(_embedded) >= _REMEMBERED:
                _embedded.clear()
            _embedded[key] = embedded
        return embedded


@cache
def charts() -> dict[str, Chart]:
    from . import chance_charts as chance
    from . import game_charts as game
    from . import moment_charts as moment

    made = (
        Chart(
            "Race", "Race plot: segments to go, by round", game.race_data, game.race_figure, True
        ),
        Chart("Bids", "Who bid what, by round", game.bids_data, game.bids_figure, True),
        Chart(
            "Chances", "Chances to win, by round", chance.chances_data, chance.chances_figure, True
        ),
        Chart("Worth", "What each bid is worth", moment.worth_data, moment.worth_figure, False),
        Chart(
            "Equilibrium",
            "The equilibrium",
            moment.equilibrium_data,
            moment.equilibrium_figure,
            False,
        ),
        Chart(
            "Swing", "Segments to go, by the swing", moment.pivot_data, moment.pivot_figure, False
        ),
    )
    review = Chart(
        "Review", "The review: chances by round", chance.review_data, chance.review_figure, True
    )
    return dict(zip(NAMES, made, strict=True), review=review)


def read_plots(plots: Iterable[object]) -> list[Any]:
    from bokeh.models.ui.ui_element import UIElement

    alone = isinstance(plots, str | UIElement)
    items = [plots] if alone else read_items(plots, "plots must be a list", ValueError)
    # What `wu.plots` returns stands for its figure.
    read = [getattr(item, "figure", item) for item in items]
    for plot in read:
        if not (isinstance(plot, UIElement) or (isinstance(plot, str) and plot in NAMES)):
            known = ", ".join(map(repr, NAMES))
            raise ValueError(f"{plot!r} is not a plot. Give {known}, or a Bokeh figure.")
    return read


def embed_figure(
    figure: Any, *, name: str = "", title: str = "", caption: str = "", by_round: bool = False
) -> EmbeddedPlot:
    """A figure as JSON, for a page. Only our own figures are given a `title`."""
    from bokeh.embed import json_item
    from bokeh.embed.bundle import _use_mathjax  # Bokeh has no public way to ask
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
    item = cast(BokehItem, json_item(figure))
    return EmbeddedPlot(item, bundles, bool(title), title, caption, by_round, name)


def bokeh_js(bundle: object) -> bytes:
    """One bundle of BokehJS, from the installed package."""
    if bundle not in _BUNDLES:
        raise ValueError(f"BokehJS has no bundle called {bundle!r}.")
    return files("bokeh").joinpath("server", "static", "js", f"{bundle}.min.js").read_bytes()
