"""What an exported page and the Python in its worker say to each other."""

from typing import Any

from msgspec import Struct

from ...views.table.shapes import Data
from .replies import Reply


class _Request(Struct, tag_field="kind", rename="camel"):
    """The base of all that the page asks."""


class OpenProgress(_Request, tag="progress"):
    """Go on as the student whose progress is to be stored under `key`. Their parts open next.

    `saved` has each progress file that the browser holds for them, by its key.
    """

    key: str
    saved: dict[str, str]


class OpenPart(_Request, tag="open"):
    """Open a lesson, or a board from what was `saved` under `key` or from a student's `file`.

    Bots are `paused` after a restart, which one may have caused, and in another tab's game.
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
    """Another tab has saved this student's progress."""

    text: str


class MakeHandIn(_Request, tag="hand-in"):
    """Ask for the progress in every lesson, as a file."""

    id: str
    learner: str
    learner_id: str
    other_ids: list[str]


class ReadHandIn(_Request, tag="read-hand-in"):
    """Ask whose hand-in this is."""

    id: str
    data: bytes


class Idle(_Request, tag="idle"):
    """There is time to save, and for one job. If the student is `leaving`, saving cannot wait."""

    leaving: bool


PageRequest = (
    OpenProgress
    | OpenPart
    | SendIntent
    | SetLanguage
    | StoredElsewhere
    | MakeHandIn
    | ReadHandIn
    | Idle
)


class HandInText(Data):
    """A hand-in as text, and whose it is. One from release 0.1.0 has no `learner_id`."""

    learner: str
    learner_id: str | None
    other_ids: list[str]
    text: str


class PageFrame(Data):
    """News of one part. `view` has what has changed, and all of it if the part has just `opened`.

    `store` is a key and a text for the browser's storage.
    """

    part: int | None
    view: dict[str, Any] | None = None
    opened: bool = False
    reply: tuple[str, Reply] | None = None
    store: tuple[str, str] | None = None
    hand_in: HandInText | None = None
    fault: str = ""
