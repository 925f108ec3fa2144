"""The three methods that every app has, and the checks that every intent meets first."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol, TypeVar

import msgspec

from ..bots.seats import BotFailure
from ..engine.errors import IllegalAction, InvalidPosition
from ..text import Message, Text, Translator
from .protocol import intents, views
from .protocol.replies import Reply
from .viewers import Viewer

Callback = Callable[[], None]

T = TypeVar("T")


class App(Protocol):
    """Something that people do on a screen, whoever hosts it."""

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        """Carry out an intent, typed or as plain data. The reply is for that viewer alone."""

    def view(self, viewer: Viewer) -> views.View:
        """All that this viewer may see, in their language."""

    def subscribe(self, callback: Callback) -> Callback:
        """Have a function called when any view may have changed. Returns the way to stop."""


class Subscribers(list[Callback]):
    """The functions that an app calls when something has changed."""

    def add(self, callback: Callback) -> Callback:
        self.append(callback)
        return lambda: self.remove(callback)

    def notify(self) -> None:
        for callback in tuple(self):
            callback()


class Stale(Exception):
    """An intent was aimed at something that has since changed, so it is dropped."""


def refusal(why: Text, rule: str = "") -> IllegalAction:
    return IllegalAction(rule, why)


def not_here() -> IllegalAction:
    """The refusal of an intent that this app, or its host, has no way to carry out."""
    return refusal(Message("That cannot be done here."))


def check_aim(intent: intents.Intent, stamps: views.Stamps) -> None:
    if intent.aimed_at and intent.at != getattr(stamps, intent.aimed_at):
        raise Stale


def answer(
    viewer: Viewer,
    message: object,
    say: Translator,
    carry_out: Callable[[Any], T | None],
    kind: object = intents.AnyIntent,
) -> T | Reply:
    """Read an intent, check the sender's role, carry it out, and put any refusal into words.

    `kind` is the union of the intents that the app takes.
    """
    try:
        intent = _read(kind, message)
        if not viewer.has_role(intent.role):
            watching = Message("You are watching, so you cannot do that.")
            owners = Message("Only the person who runs this board can do that.")
            raise refusal(owners if intent.role == "owner" else watching)
        return carry_out(intent) or Reply()
    except Stale:
        return Reply(stale=True)
    except IllegalAction as refused:
        return Reply(refusal=views.Sentence(say(refused.message), refused.rule))
    except InvalidPosition as fault:
        return Reply(refusal=views.Sentence(say(fault.message), "setup"))
    except BotFailure as failure:
        return Reply(error=say(failure.message))


@cache
def _envelope(kind: Any) -> Any:
    """An intent's holder. msgspec works out how to read a Struct once, but a union each time."""
    return msgspec.defstruct("Envelope", [("intent", kind)])


def _read(kind: object, message: object) -> Any:
    try:
        # A typed intent goes through too, since a Struct does not check what it is made from.
        data = msgspec.to_builtins(message) if isinstance(message, intents.Intent) else message
        return msgspec.convert({"intent": data}, _envelope(kind)).intent
    except msgspec.ValidationError as error:
        why = str(error)
    except UnicodeEncodeError as error:
        # msgspec cannot say where it met half a surrogate pair.
        fields = message.items() if isinstance(message, dict) else ()
        field = next((key for key, value in fields if value is error.object), "")
        why = f"Invalid text - at `$.intent.{field}`"
    raise refusal(Message("The page sent something that cannot be read. {reason}", reason=why))


class FixedApp:
    """An app that only shows something, such as a rule card or a plot."""

    def __init__(self, build_view: Callable[[Translator], views.View]) -> None:
        self._build_view = build_view

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        def refuse(_: object) -> None:
            raise not_here()

        return answer(viewer, intent, Translator(viewer.language), refuse)

    def view(self, viewer: Viewer) -> views.View:
        return self._build_view(Translator(viewer.language))

    def subscribe(self, callback: Callback) -> Callback:
        return lambda: None
