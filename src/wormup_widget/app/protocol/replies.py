"""The answer to an intent, which goes only to the viewer that sent it."""

from ...engine.geometry import Line, Point
from ...views.table.shapes import Data
from .prompts import Swings
from .views import Card, Sentence


class RoutePreview(Data):
    """Where each segment of a previewed move would be laid."""

    points: list[Point]
    wins: bool


class Tape(Data):
    """A measurement. `way` is a worm on its way through the gap, unless that is `blocked`."""

    ends: Line
    way: list[Point]
    blocked: bool
    text: str
    verdict: str


class Download(Data):
    """A file for the viewer to keep."""

    name: str
    data: bytes


class Making(Data):
    """How far a file that takes a while has got, from 0 to 1."""

    share: float
    words: str


class Reply(Data, omit_defaults=True):
    """An empty reply means that the intent was carried out.

    A `refusal` is the sender's mistake, and an `error` is a failure in somebody's own code.
    """

    stale: bool = False
    refusal: Sentence | None = None
    error: str | None = None
    route: RoutePreview | None = None
    swings: Swings | None = None
    card: Card | None = None
    tape: Tape | None = None
    download: Download | None = None
    making: Making | None = None
    link: str | None = None
