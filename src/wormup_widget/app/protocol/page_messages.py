"""What an exported page and the Python in its worker say to each other."""

from typing import Any

from msgspec import Struct

from ...views.shapes import Data
from .replies import Reply


class _Request(Struct, tag_field="kind", rename="camel"):
    """The base of all that the page asks."""


class OpenPart(_Request, tag="open"):
    """Open a board or a lesson, from what was `saved` under `key`, or from a student's `file`.

    Bots are `paused` after a restart, since one of them may have caused it.
    """

    part: int
    key: str
    saved: bytes | None
    file: str
    paused: bool


class SendIntent(_Request, tag="intent"):
    """An intent for one part's app, which reads it."""

    part: int
    id: str
    intent: dict[str, Any]


class SetLanguage(_Request, tag="language"):
    """Speak this `language`, and show each of the `parts` in its own."""

    language: str
    parts: list[str]


class StoredElsewhere(_Request, tag="stored"):
    """Another tab has saved something."""

    key: str
    text: str


class HandIn(_Request, tag="hand-in"):
    """Ask for the progress in every lesson, as a file."""

    id: str
    name: str


class Idle(_Request, tag="idle"):
    """There is time to save, and for one job. If the student is `leaving`, saving cannot wait."""

    leaving: bool


PageRequest = OpenPart | SendIntent | SetLanguage | StoredElsewhere | HandIn | Idle


class PageFrame(Data):
    """News of one part. `view` has what has changed, and all of it if the part has just `opened`.

    `store` is a key and a text for the browser's storage.
    """

    part: int | None
    view: dict[str, Any] | None = None
    opened: bool = False
    reply: tuple[str, Reply] | None = None
    store: tuple[str, str] | None = None
    fault: str = ""
