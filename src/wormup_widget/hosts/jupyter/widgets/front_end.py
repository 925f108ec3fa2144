"""The page's code, and how it reaches each widget."""

import json
from pathlib import Path

import ipywidgets

from .. import cells

_STATIC = Path(__file__).parents[2] / "static"

# Read as text, because anywidget would watch a path for changes on a thread of its own.
LOADER, STYLES, BUNDLE = (
    (_STATIC / name).read_text("utf-8") for name in ("loader.js", "board.css", "board.js")
)

_shared: list[ipywidgets.Label] = []


def code_traits() -> dict[str, object]:
    """A notebook saves each widget's state, so where it can, one unseen widget holds the code.

    Only Jupyter's own pages are known to find a widget that they have never shown.
    """
    if not (cells.run_in_jupyter() or cells.run_without_a_page()):
        return {"_css": STYLES, "_bundle": BUNDLE, "_shared_code": None}
    if not (_shared and _shared[0].comm):
        style = f"{{textContent: {json.dumps(STYLES)}}}"
        styling = f'document.head.append(Object.assign(document.createElement("style"), {style}));'
        _shared[:] = [ipywidgets.Label(styling + BUNDLE)]
    return {"_css": "", "_bundle": "", "_shared_code": _shared[0]}
