"""Gets Bokeh onto the page with no network: the library from its package, and figures as JSON."""

from __future__ import annotations

from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bokeh.plotting import figure


def bokeh_js() -> bytes:
    """BokehJS. It goes as a message, since a trait would be saved with the notebook."""
    return files("bokeh").joinpath("server", "static", "js", "bokeh.min.js").read_bytes()


def embedded(plot: figure) -> dict[str, Any]:
    from bokeh.embed import json_item

    return dict(json_item(plot))
