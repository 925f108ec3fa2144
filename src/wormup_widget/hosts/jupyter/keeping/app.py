"""A widget's app, with the keeping of what its owner makes by hand."""

from abc import abstractmethod
from collections.abc import Callable

from ....app.interface import App, Callback, Subscribers, answer
from ....app.protocol import intents, views
from ....app.protocol.earlier_work import EarlierWork
from ....app.protocol.replies import Reply
from ....app.viewers import Viewer
from ....text import Translator
from ...earlier_work import EarlierFiles


class Keeper(EarlierFiles):
    """The earlier work of one widget, and the start of the keeping of its own."""

    @property
    @abstractmethod
    def has_chosen_file(self) -> bool:
        """Whether somebody has said where the work is kept, as with `path=`."""

    @abstractmethod
    def snapshot(self) -> object:
        """A value that changes whenever something is made."""

    def is_by_hand(self, intent: intents.AnyIntent) -> bool:
        return True

    @abstractmethod
    def keep(self) -> None:
        """Keep the work in a new file in the data folder, unless it is being kept already."""


class KeepingApp:
    """An app around an inner one, which opening a file may replace."""

    def __init__(self, inner: App, keeper: Keeper) -> None:
        self.inner, self._keeper = inner, keeper
        self._subscribers = Subscribers()
        self._stop_listening: Callable[[], None] | None = None

    def use(self, inner: App) -> None:
        self.inner = inner
        self._listen()

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        def route(read: intents.AnyIntent) -> Reply | None:
            if isinstance(read, intents.Earlier):
                self._keeper.handle(read)
                self._subscribers.notify()
                return None
            before = self._keeper.snapshot()
            reply = self.inner.handle(viewer, intent)
            if self._keeper.is_by_hand(read) and self._keeper.snapshot() != before:
                self._keeper.keep()
            return reply

        return answer(viewer, intent, Translator(viewer.language), route)

    def view(self, viewer: Viewer) -> views.View:
        return self.inner.view(viewer)

    def earlier_work(self, viewer: Viewer) -> EarlierWork | None:
        if self._keeper.has_chosen_file or not viewer.is_owner:
            return None
        return self._keeper.view(Translator(viewer.language))

    def subscribe(self, callback: Callback) -> Callback:
        remove = self._subscribers.add(callback)
        self._listen()

        def unsubscribe() -> None:
            remove()
            self._listen()

        return unsubscribe

    def _listen(self) -> None:
        """An app works in the background for its subscribers, so this is one only for its own."""
        if self._stop_listening:
            self._stop_listening()
        notify = self._subscribers.notify
        self._stop_listening = self.inner.subscribe(notify) if self._subscribers else None
