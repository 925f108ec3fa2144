"""The base of every widget here: it carries one app's view to the page, and intents back."""

import base64
import gzip
import threading
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import anywidget
import ipywidgets
import msgspec
import traitlets
from msgspec.structs import asdict

from ....app.interface import App
from ....app.protocol.encoding import to_json
from ....app.protocol.replies import Reply
from ....app.protocol.views import PARTS, HostParts
from ....app.viewers import OWNER, Viewer
from ....study.node import Node
from ....text import Translator, read_language
from ....views.charts.plots import bokeh_js
from ....views.table.picture import placeholder_png
from ...words import page_words
from .. import cells
from ..keeping.app import KeepingApp
from .front_end import LOADER, code_traits


def _json_trait() -> Any:
    """A trait that goes as JSON text, since ipywidgets would search all of a dict for buffers."""
    return traitlets.Any().tag(sync=True, to_json=lambda value, _: to_json(value))


@cache
def _store_bokeh_js(bundle: str) -> str:
    """Put a bundle of BokehJS in a widget that is never shown, and return that widget's id.

    A published page holds the state of every widget, so all its plots can share this one copy.
    """
    packed = base64.b64encode(gzip.compress(bokeh_js(bundle), 6, mtime=0)).decode()
    return str(ipywidgets.Label(packed).model_id)


def view_parts(app: App, viewer: Viewer) -> dict[str, object]:
    """The parts of an app's view, and the host's own beside them, by name."""
    earlier = app.earlier_work(viewer) if isinstance(app, KeepingApp) else None
    return asdict(app.view(viewer)) | asdict(HostParts(page_words(viewer.language), earlier))


class _Answering(threading.local):
    """Whether this thread is handling an intent, the app has changed, and the reply has gone."""

    active = changed = sent = False


class BaseWidget(anywidget.AnyWidget):
    """An app in a notebook, whose one viewer is the owner.

    Each part of its view is a trait, so a reloaded page or a second view needs nothing else.
    `view_lock` is held from building a view to sending it, so that views arrive in order.
    """

    _esm = LOADER
    _css, _bundle = traitlets.Unicode().tag(sync=True), traitlets.Unicode().tag(sync=True)
    _shared_code = traitlets.Any().tag(sync=True, **ipywidgets.widget_serialization)

    _settings, _rulebook, _state = _json_trait(), _json_trait(), _json_trait()
    _note, _outline, _advice = _json_trait(), _json_trait(), _json_trait()
    _authoring = _json_trait()
    _chapters, _card, _plots, _sources = _json_trait(), _json_trait(), _json_trait(), _json_trait()
    _payoffs, _grid, _earlier, _words = _json_trait(), _json_trait(), _json_trait(), _json_trait()
    # A reply goes with the view that it changed, since a message of its own slows each click.
    _reply = _json_trait()
    _stored_bokeh = traitlets.Dict().tag(sync=True)

    _asleep = False

    if hasattr(anywidget.AnyWidget, "_ipython_display_"):
        # IPython would prefer this method of ipywidgets 7, which leaves the picture out.
        _ipython_display_ = None

    def __init__(
        self,
        app: App,
        view_lock: AbstractContextManager[object] | None = None,
        language: str | None = None,
    ) -> None:
        self._viewer = OWNER._replace(language=read_language(language))
        self._app, self._view_lock = app, view_lock or nullcontext()
        self._answering = _Answering()
        self._views: set[str] = set()
        # With one id, the page keeps one copy of the styles for every kind of widget.
        with self._view_lock:
            super().__init__(_anywidget_id="wormup_widget", **code_traits(), **self._build_traits())
            self._unsubscribe = app.subscribe(self._on_change)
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
        self._unsubscribe()
        super().close()
        # ipywidgets 8 blanks this method on closing, and ipywidgets 7 does not.
        self.__dict__.pop("_repr_mimebundle_", None)
        self._own_layout.close()
        cells.forget(self)

    def _sleep(self) -> None:
        """Leave the page, until it is shown again. It goes on working from Python."""
        self._leave()
        self._asleep = True
        # IPython keeps each cell's value in `Out`, so what can be built again is let go.
        self._set_traits(dict.fromkeys(f"_{part}" for part in PARTS))

    def _wake(self) -> None:
        with self._view_lock:
            self._asleep = False
            self._set_traits(code_traits() | self._build_traits())
            self._own_layout.open()
            self.open()
            self._unsubscribe = self._app.subscribe(self._on_change)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The widget, and a picture for viewers that have no kernel."""
        if self.closed:
            return None
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        node, say = self._pictured(), Translator(self._viewer.language)
        return {**data, **({"image/png": placeholder_png(node, say)} if node else {})}, metadata

    def _pictured(self) -> Node | None:
        return None

    @traitlets.observe("_plots")
    def _store_bokeh_for_publishing(self, _: traitlets.Bunch) -> None:
        if cells.run_without_a_page():
            bundles = {bundle for plot in self._plots or () for bundle in plot.bundles}
            self._stored_bokeh = {bundle: _store_bokeh_js(bundle) for bundle in sorted(bundles)}

    def _build_traits(self) -> dict[str, object]:
        parts = view_parts(self._app, self._viewer)
        return {f"_{part}": value for part, value in parts.items()}

    def _set_traits(self, traits: dict[str, object]) -> None:
        """Tell the page, in one message."""
        with self.hold_sync():
            for trait, value in traits.items():
                if value is not getattr(self, trait):
                    setattr(self, trait, value)

    def _publish(self, **more: object) -> None:
        with self._view_lock:
            if self.comm is not None:
                self._set_traits(self._build_traits() | more)

    def _on_change(self) -> None:
        if self._answering.active and not self._answering.sent:
            self._answering.changed = True
        else:
            self._publish()
            self._after_change()

    def _after_change(self) -> None:
        """Called once the page has been told of a change."""

    def _is_answering(self) -> bool:
        return self._answering.active

    def _receive(self, _: object, message: Any, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        kind, id = message.get("kind"), message.get("id")
        try:
            if kind == "view-opened":
                self._views.add(str(message["view"]))
                self.send({"id": id})  # so that the view knows that it is live
            elif kind == "view-closed":
                self._views.discard(str(message["view"]))
            elif kind == "bokeh":
                # As a message, since a trait would be saved with the notebook.
                self.send({"id": id}, [bokeh_js(message.get("bundle"))])
            else:
                self._answer(id, message.get("intent"))
        except Exception as error:  # such as an observer's, which Jupyter would show nowhere
            self._publish()
            self._send_reply(id, Reply(error=f"{type(error).__name__}: {error}"))

    def _answer(self, id: object, intent: object) -> None:
        answering = self._answering
        answering.active, answering.changed, answering.sent = True, False, False
        try:
            reply = self._app.handle(self._viewer, intent)
            answering.sent = True
            if answering.changed:
                self._publish(_reply={"id": id, "reply": reply})
                self._after_change()
            else:
                self._send_reply(id, reply)
        finally:
            answering.active = False

    def _send_reply(self, id: object, reply: Reply) -> None:
        self.send({"id": id, "reply": msgspec.to_builtins(reply)})
