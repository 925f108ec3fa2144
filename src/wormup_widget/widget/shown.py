"""What every widget here shares: the bundle, and handing BokehJS to the page."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..study.node import Node
from ..views.plots import bokeh_js, embedded

_STATIC = Path(__file__).with_name("static")


class Shown(anywidget.AnyWidget):
    # Read as text, because anywidget would watch a path for changes on a thread of its own.
    _esm = (_STATIC / "board.js").read_text("utf-8")
    _css = (_STATIC / "board.css").read_text("utf-8")

    _plots = traitlets.List(traitlets.Dict()).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._receive)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget, and a picture for viewers that have no kernel."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        node = self._pictured()
        return {**data, **({"image/png": node._repr_png_()} if node else {})}, metadata

    def _pictured(self) -> Node | None:
        return None

    def _send_traits(self, traits: dict[str, Any]) -> None:
        """Tell the page, in one message."""
        with self.hold_sync():
            for trait, value in traits.items():
                if value is not getattr(self, trait):
                    setattr(self, trait, value)

    def _receive(self, _: object, message: Any, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        to = {"to": message.get("id")}
        try:
            if message.get("type") == "bokeh":
                # As a message, since a trait would be saved with the notebook.
                self.send(to, [bokeh_js(message.get("bundle"))])
            else:
                self._answer(message, to)
        except Exception as error:  # Jupyter would show it nowhere
            self.send(to | {"error": f"{type(error).__name__}: {error}"})

    def _answer(self, message: dict[str, Any], to: dict[str, Any]) -> None:
        raise ValueError(f"This widget does not know how to {message.get('type')!r}.")


class Plot(Shown):
    """One of our plots, which shows itself in a cell. `figure` is the Bokeh figure."""

    def __init__(self, figure: Any, title: str, caption: str = "") -> None:
        super().__init__()
        self.figure, self._about = figure, {"ours": True, "title": title, "caption": caption}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        # Only now, so that what the user has done to the figure shows.
        self._plots = [embedded(self.figure) | self._about]
        return super()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return str(self._about["caption"] or f"<Plot: {self._about['title']}>")
