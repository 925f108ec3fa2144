"""The typed data that painters are given: a scene, the trail that leads to it, and a plot."""

from typing import Literal, TypedDict

from msgspec import Struct

from ...engine.geometry import Line, Point

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

Post = Literal["A", "B"]

Sign = tuple[str, str]
"""A power-up's colour, and its SVG path."""


class Data(Struct, rename="camel", gc=False):
    """The base of everything that is sent to a page, where its fields are in camelCase."""


class Mark(Data):
    """An arrow, a ring or a label, at its points on the table.

    A label that is fixed to a piece has that piece as its second point.
    """

    kind: Literal["arrow", "ring", "label"]
    points: list[Point]
    text: str = ""


class ObstacleShape(Data):
    """A rock or a wall. `look` is its top and its edge. A patrol has a track, and a next place."""

    ends: Line
    radius: float
    look: tuple[str, str]
    track: Line | None
    next: Line | None


class PowerUpShape(Data):
    """A power-up that is still on the table."""

    at: Point
    kind: str
    look: Sign


class Effect(Data):
    """A power-up that a worm has collected, with the segments that it still lasts for."""

    colour: str
    kind: str
    left: int
    look: Sign


class Pieces(Data):
    """Everything on the table that can move."""

    worms: dict[str, list[Point]]
    finish: Line
    obstacles: list[ObstacleShape]


class Scene(Pieces):
    """A whole table. `everything` frames all of it, and `action` the part that matters now.

    `worms_near` frames the worms and where they go next, for a screen that needs them large.
    """

    power_ups: list[PowerUpShape]
    effects: list[Effect]
    start: Line
    edges: Box
    everything: Box
    worms_near: Box
    action: Box
    marks: list[Mark]
    ghosts: Pieces | None


class StepBeat(Data, tag_field="kind", tag="step"):
    """One segment laid. `worm` is the worm afterwards."""

    colour: str
    worm: list[Point]


class ReverseBeat(Data, tag_field="kind", tag="reverse"):
    """A worm's head and tail swapped."""

    colour: str
    worm: list[Point]


class GlideBeat(Pieces, tag_field="kind", tag="glide"):
    """Every piece moved at once, as in a tick."""


class SwingBeat(Data, tag_field="kind", tag="swing"):
    """The finish line swung."""

    hold: Post
    degrees: int


Beat = StepBeat | ReverseBeat | GlideBeat | SwingBeat


class Trail(Data):
    """The beats that lead to a scene from the node `origin`. With no origin, the view jumps."""

    origin: int | None
    beats: list[Beat]


class BokehItem(TypedDict):
    """A figure as BokehJS's `embed_item` takes it. Only BokehJS reads its `doc`."""

    version: str
    root_id: str
    target_id: str | None
    doc: object


class EmbeddedPlot(Data):
    """A figure, and the bundles of BokehJS that it needs, in order.

    `ours` follow the game and the theme, and a user's own figure is left as they made it.
    With `by_round`, the x axis is the rounds, so it has a cursor and a tap goes to a round.
    `name` is for its tab. A user's function was last called at `node`, and may have had a `fault`.
    """

    item: BokehItem
    bundles: list[str]
    ours: bool
    title: str
    caption: str
    by_round: bool
    name: str
    node: int | None = None
    fault: str = ""
