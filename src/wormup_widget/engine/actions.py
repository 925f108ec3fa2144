"""What players do. An action checks its own form; the position decides whether it is legal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from .errors import IllegalAction
from .geometry import Point
from .values import (
    ByColour,
    Face,
    Fail,
    from_digits,
    read_by_colour,
    read_colour,
    read_colours,
    read_face,
    read_point,
    read_position,
    read_whole,
)
from .words import name

if TYPE_CHECKING:
    from .position import Position


def _citing(rule: str) -> Fail:
    return partial(IllegalAction, rule)


@dataclass(frozen=True, init=False)
class Bids:
    """Everyone's bid, revealed at once.

    >>> Bids(blue=4, red="x") == Bids({"Red": "X", "Blue": 4})
    True
    """

    faces: Mapping[str, Face]

    def __init__(self, faces: Mapping[str, int | str] | None = None, /, **named: int | str) -> None:
        fail = _citing("bid")
        given = _by_colour(faces, named, "The bids", fail)
        read = {colour: read_face(face, f"{name(colour)}'s bid", fail) for colour, face in given}
        object.__setattr__(self, "faces", ByColour(read))

    def __repr__(self) -> str:
        return f"Bids({_keywords(self.faces)})"


@dataclass(frozen=True)
class Take:
    """The number that a lone X takes.

    >>> from wormup_widget import Position
    >>> Position.start(2).play(Bids(blue="X", red=7), Take(5)).steps_left
    5
    """

    number: int

    def __post_init__(self) -> None:
        number = read_whole(
            from_digits(self.number), "The number that X takes", _citing("x-number")
        )
        object.__setattr__(self, "number", number)

    def __repr__(self) -> str:
        return f"Take({self.number})"


@dataclass(frozen=True)
class Step:
    """One segment, lifted from the tail and laid along a heading: 0 is right, and 90 is up.

    >>> Step(-90)
    Step(270)
    """

    heading: int

    def __post_init__(self) -> None:
        heading = read_whole(self.heading, "A heading", _citing("move"))
        object.__setattr__(self, "heading", heading % 360)

    def __repr__(self) -> str:
        return f"Step({self.heading})"


@dataclass(frozen=True)
class Reverse:
    """Swap a blocked worm's head and tail. Under `Rules(reverse="any")`, any worm may.

    >>> from wormup_widget import Position, Rules
    >>> Position.start(1, Rules(reverse="any")).play(Bids(blue=4), Reverse()).worms["blue"][0]
    (-6.75, 0.0)
    """


@dataclass(frozen=True)
class Pivot:
    """Hold post "A" or "B", and swing the other counter-clockwise by whole degrees.

    >>> Pivot("b", -45)
    Pivot('B', 315)
    """

    hold: str
    degrees: int

    def __post_init__(self) -> None:
        if not isinstance(self.hold, str) or self.hold.upper() not in ("A", "B"):
            raise IllegalAction("pivot", f'The post to hold is "A" or "B", not {self.hold!r}.')
        degrees = read_whole(self.degrees, "A swing, in degrees,", _citing("pivot"))
        object.__setattr__(self, "hold", self.hold.upper())
        object.__setattr__(self, "degrees", degrees % 360)

    def __repr__(self) -> str:
        return f"Pivot({self.hold!r}, {self.degrees})"


@dataclass(frozen=True)
class Pass:
    """Leave the finish line where it is, or give up a blocked worm's segments.

    >>> from wormup_widget import Position
    >>> Position.start(1).play(Bids(blue="X"), Take(4), Move(), Pass()).round
    2
    """


@dataclass(frozen=True, init=False)
class Tick:
    """One beat of an arcade run. Worms that are named take a new heading, and all crawl.

    >>> Tick(blue=-90) == Tick({"Blue": 270})
    True
    """

    headings: Mapping[str, int]

    def __init__(self, headings: Mapping[str, int] | None = None, /, **named: int) -> None:
        fail = _citing("arcade")
        given = _by_colour(headings, named, "The headings", fail)
        read = {colour: read_whole(heading, "A heading", fail) % 360 for colour, heading in given}
        object.__setattr__(self, "headings", ByColour(read))

    def __repr__(self) -> str:
        return f"Tick({_keywords(self.headings)})"


@dataclass(frozen=True)
class SetUp:
    """Put a position made by hand on the table, at any moment.

    >>> from wormup_widget import Position, Study
    >>> start = Position.start(2)
    >>> Study(start).root.play(SetUp(start.swung("A", 45))).explanation
    'Set up by hand: the finish line.'
    """

    position: Position

    def __post_init__(self) -> None:
        position = read_position(self.position, "SetUp takes", _citing("setup"))
        object.__setattr__(self, "position", position)


@dataclass(frozen=True)
class Move:
    """Shorthand for the rest of a turn, by the best route to the finish line.

    With `towards`, the worm heads for that point, and stops there if it has segments left.
    With `player`, the move is refused unless it is that player's turn.

    >>> from wormup_widget import Position
    >>> Position.start(1).play(Bids(blue=7), Move(towards=(2.25, 0))).steps_left
    4
    """

    player: str | None = None
    towards: Point | None = None

    def __post_init__(self) -> None:
        if isinstance(self.player, tuple | list):
            raise IllegalAction("move", f"To go to a point, write Move(towards={self.player!r}).")
        if self.player is not None:
            object.__setattr__(self, "player", read_colour(self.player, _citing("move")))
        if self.towards is not None:
            towards = read_point(self.towards, "towards", _citing("move"))
            object.__setattr__(self, "towards", towards)


@dataclass(frozen=True, init=False)
class Round:
    """Shorthand for a whole round: the bids, and every move by its best route.

    A lone X takes the number `take`. With none, or with "best", it takes the lowest free number
    that wins, or else the highest, as the bots do. It plays `pivot`, or else passes. With
    `pivot="best"`, it swings the line or leaves it as the solver would.

    >>> Round(blue=4, green="X", take=5, pivot=Pivot("A", 45))
    Round(blue=4, green='X', take=5, pivot=Pivot('A', 45))
    """

    bids: Bids
    take: int | Literal["best"] | None
    pivot: Pivot | Literal["best"] | None

    def __init__(
        self,
        faces: Mapping[str, int | str] | None = None,
        /,
        *,
        take: int | Literal["best"] | None = None,
        pivot: Pivot | tuple[str, int] | Literal["best"] | None = None,
        **named: int | str,
    ) -> None:
        if isinstance(pivot, tuple) and len(pivot) == 2:
            pivot = Pivot(*pivot)
        if not isinstance(pivot, Pivot | None) and pivot != "best":
            why = f'pivot must be "best", or like Pivot("A", 45), not {pivot!r}.'
            raise IllegalAction("pivot", why)
        if isinstance(from_digits(take), str) and take != "best":
            raise IllegalAction("x-number", f'take must be a number or "best", not {take!r}.')
        number = take if take is None or take == "best" else Take(take).number
        vars(self).update(bids=Bids(faces, **named), take=number, pivot=pivot)

    def __repr__(self) -> str:
        # Saved files hold fingerprints of this text, so it shows just what was given.
        return f"Round({_keywords({**self.bids.faces, 'take': self.take, 'pivot': self.pivot})})"


def _by_colour(
    in_a_dict: object, named: Mapping[str, object], what: str, fail: Fail
) -> Iterable[tuple[str, object]]:
    given = read_by_colour({} if in_a_dict is None else in_a_dict, what, fail)
    colours = read_colours([*given, *named], fail)
    return zip(colours, [*given.values(), *named.values()], strict=True)


def _keywords(values: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={value!r}" for key, value in values.items() if value is not None)


Action = Bids | Take | Step | Reverse | Pivot | Pass | Tick | SetUp
Playable = Action | Move | Round
