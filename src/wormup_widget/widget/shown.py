"""What every widget here shares: the bundle, BokehJS, and leaving when its cell has moved on."""

import base64
import gzip
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import msgspec
import traitlets

from ..study.node import Node
from ..views.picture import stand_in
from ..views.plots import bokeh_js
from . import cells

_STATIC = Path(__file__).with_name("static")


def as_text(value: object, widget: object) -> str:
    """For a trait that goes at each click: ipywidgets would search all of a dict for buffers."""
    return msgspec.json.encode(value).decode()


@cache
def _store_bokeh_js(bundle: str) -> str:
    """Put a bundle of BokehJS in a widget that is never shown, and return that widget's id.

    A published page holds the state of every widget, so all its plots can share this one copy.
    """
    packed = base64.b64encode(gzip.compress(bokeh_js(bundle), 6, mtime=0)).decode()
    return str(ipywidgets.Label(packed).model_id)


class Shown(anywidget.AnyWidget):
    # Read as text, because anywidget would watch a path for changes on a thread of its own.
    _esm = (_STATIC / "loader.js").read_text("utf-8")
    _css = (_STATIC / "board.css").read_text("utf-8")
    _bundle = traitlets.Unicode((_STATIC / "board.js").read_text("utf-8")).tag(sync=True)

    _fixed = traitlets.Dict().tag(sync=True)
    _plots = traitlets.List(traitlets.Dict()).tag(sync=True)
    _stored_bokeh = traitlets.Dict().tag(sync=True)

    _asleep = False

    if hasattr(anywidget.AnyWidget, "_ipython_display_"):
        # IPython would prefer this method of ipywidgets 7, which leaves the picture out.
        _ipython_display_ = None

    def __init__(self, **traits: Any) -> None:
        self._views: set[str] = set()
        # With one id, the page keeps one copy of the styles for every kind of widget.
        super().__init__(_anywidget_id="wormup_widget", **traits)
        self._own_layout = self.layout
        self.on_msg(self._receive)
        cells.claim(self)
        # Jupyter holds a widget until it is closed, so a cell that is run often would pile them up.
        for earlier in cells.superseded():
            if not earlier._views:
                earlier._sleep()

    @property
    def model_id(self) -> str:
        """Whatever is about to show the widget asks for this, be it a cell or a box."""
        if self._asleep:
            self._wake()
        cells.claim(self)
        return str(super().model_id)

    @property
    def closed(self) -> bool:
        return self.comm is None and not self._asleep

    def close(self) -> None:
        # ipywidgets also calls this on a widget whose arguments were refused.
        if self.comm is not None:
            self._leave()
        self._asleep = False

    def _leave(self) -> None:
        super().close()
        # ipywidgets 8 blanks this method on closing, and ipywidgets 7 does not.
        self.__dict__.pop("_repr_mimebundle_", None)
        self._own_layout.close()
        cells.forget(self)

    def _sleep(self) -> None:
        """Leave the page, until it is shown again. It goes on working from Python."""
        self._leave()
        self._asleep = True

    def _wake(self) -> None:
        self._asleep = False
        self._own_layout.open()
        self.open()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget, and a picture for viewers that have no kernel."""
        if self.closed:
            return None
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        node = self._pictured()
        return {**data, **({"image/png": stand_in(node)} if node else {})}, metadata

    def _pictured(self) -> Node | None:
        return None

    @traitlets.observe("_plots")
    def _store_bokeh_for_publishing(self, _: traitlets.Bunch) -> None:
        if cells.run_without_a_page():
            bundles = {bundle for plot in self._plots for bundle in plot["bundles"]}
            self._stored_bokeh = {bundle: _store_bokeh_js(bundle) for bundle in sorted(bundles)}

    def _send_traits(self, traits: dict[str, Any]) -> None:
        """Tell the page, in one message."""
        with self.hold_sync():
            for trait, value in traits.items():
                if value is not getattr(self, trait):
                    setattr(self, trait, value)

    def _receive(self, _: object, message: Any, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        kind, to = message.get("type"), {"to": message.get("id")}
        try:
            if kind == "view-opened":
                self._views.add(str(message["view"]))
                self.send(to)  # so that the view knows that it is live
            elif kind == "view-closed":
                self._views.discard(str(message["view"]))
            elif kind == "bokeh":
                # As a message, since a trait would be saved with the notebook.
                self.send(to, [bokeh_js(message.get("bundle"))])
            else:
                self._answer(message, to)
        except Exception as error:  # Jupyter would show it nowhere
            self.send(to | {"error": f"{type(error).__name__}: {error}"})

    def _answer(self, message: dict[str, Any], to: dict[str, Any]) -> None:
        raise ValueError(f"This widget does not know how to {message.get('type')!r}.")
