"""Plots by name, and any Bokeh figure as data that a page can embed with no network."""

from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from ..engine.values import read_items
from ..engine.words import listing

NAMES = ("race",)
_BUNDLES = ("bokeh", "bokeh-gl", "bokeh-widgets", "bokeh-tables")


def read_plots(plots: Iterable[object]) -> list[Any]:
    from bokeh.models.ui.ui_element import UIElement

    alone = isinstance(plots, str | UIElement)
    items = [plots] if alone else read_items(plots, "plots must be a list", ValueError)
    # What `wu.plots` returns stands for its figure.
    read = [getattr(item, "figure", item) for item in items]
    for plot in read:
        if not (isinstance(plot, UIElement) or (isinstance(plot, str) and plot in NAMES)):
            known = listing(map(repr, NAMES), "or")
            raise ValueError(f"{plot!r} is not a plot. Give {known}, or a Bokeh figure.")
    return read


def embedded(figure: Any) -> dict[str, Any]:
    """A figure as JSON, and the bundles of BokehJS that it needs, in order."""
    from bokeh.embed import json_item
    from bokeh.models.widgets.tables import TableWidget
    from bokeh.models.widgets.widget import Widget

    models = figure.references()
    needs = (
        True,
        any(getattr(model, "output_backend", None) == "webgl" for model in models),
        any(isinstance(model, Widget) for model in models),
        any(isinstance(model, TableWidget) for model in models),
    )
    bundles = [bundle for bundle, needed in zip(_BUNDLES, needs, strict=True) if needed]
    return {"item": dict(json_item(figure)), "bundles": bundles}


def bokeh_js(bundle: object) -> bytes:
    """One bundle of BokehJS, from the installed package."""
    if bundle not in _BUNDLES:
        raise ValueError(f"BokehJS has no bundle called {bundle!r}.")
    return files("bokeh").joinpath("server", "static", "js", f"{bundle}.min.js").read_bytes()
