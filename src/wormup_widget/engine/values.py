"""The door: reads what callers pass as colours, faces, numbers and points, or says what is wrong.

Each reader takes `fail`, which makes the error that suits its caller from a message.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Final, Literal, NoReturn, Protocol, TypeVar, cast, get_args

from ..text import Phrase
from .geometry import Point
from .words import listing, name

if TYPE_CHECKING:
    from .position import Position

X: Final = "X"
Colour = Literal["blue", "red", "yellow", "green", "purple"]
COLOURS: tuple[str, ...] = get_args(Colour)

Face = int | Literal["X"]
Fail = Callable[[str], Exception]
V = TypeVar("V")


class ByColour(dict[str, V]):
    """A dict that cannot change, so that the positions that hold one can be shared and hashed."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[str, V]]]:
        return type(self), (dict(self),)

    def __missing__(self, key: str) -> V:
        if isinstance(key, str) and key.lower() in self:
            return self[key.lower()]
        raise KeyError(key)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("Positions and actions never change. Use play() or replace().")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class HasPosition(Protocol):
    """A node or a board. Either will do wherever a position is taken."""

    @property
    def position(self) -> "Position": ...


def position_of(value: object) -> "Position | None":
    """The value if it is a position, or else the position that it shows, if it shows one."""
    from .position import Position  # which needs this module first

    shown = getattr(value, "position", value)
    return shown if isinstance(shown, Position) else None


def read_position(value: object, what: str = "This takes", fail: Fail = TypeError) -> "Position":
    if (position := position_of(value)) is None:
        hint = " For a study, give study.root, or another node." * hasattr(value, "root")
        raise fail(f"{what} a Position, a node or a board, not {value!r}.{hint}")
    return position


def read_colour(value: object, fail: Fail, players: Iterable[str] = COLOURS) -> str:
    colour = value.lower() if isinstance(value, str) else None
    if colour is None or colour not in COLOURS:
        raise fail(f"{value!r} is not a worm's colour. Use {listing(players, 'or')}.")
    if colour not in players:
        raise fail(f"{name(colour)} is not in this game. Use {listing(players, 'or')}.")
    return colour


def read_colours(
    values: Iterable[object], fail: Fail, players: Iterable[str] = COLOURS
) -> tuple[str, ...]:
    colours = tuple(read_colour(value, fail, players) for value in values)
    for colour in colours:
        if colours.count(colour) > 1:
            raise fail(f"{name(colour)} is named twice. Each colour has one worm.")
    return colours


def read_by_colour(
    value: object, what: str, fail: Fail, players: Iterable[str] = COLOURS
) -> dict[str, object]:
    if not isinstance(value, Mapping):
        raise fail(f"{what} must be a dict with colours for keys, not {value!r}.")
    return dict(zip(read_colours(value, fail, players), value.values(), strict=True))


def read_items(value: object, what: str, fail: Fail) -> list[object]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise fail(f"{what}, not {value!r}.")
    return list(value)


def read_number(value: object, what: str, fail: Fail) -> float:
    # The bound also turns away NaN, and ints too large to be floats.
    if (
        isinstance(value, bool)
        or not isinstance(value, Real)
        or not -1e300 < cast(float, value) < 1e300
    ):
        raise fail(f"{what} must be a finite number, not {value!r}.")
    return float(value)


def read_whole(value: object, what: str, fail: Fail) -> int:
    if type(value) is int:  # every step comes through here, and asking about Real is slow
        return value
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0:
        raise fail(f"{what} must be a whole number, not {value!r}.")
    return int(math.floor(value))  # noqa: RUF046 (NumPy's floor is not an int)


def read_face(value: object, what: str, fail: Fail) -> Face:
    """A number or X, either of which may come as text, as it does from a form."""
    if isinstance(value := from_digits(value), str):
        if value.strip().upper() != X:
            raise fail(f'{what} must be a whole number or "X", not the text {str(value)!r}.')
        return X
    return read_whole(value, what, fail)


def from_digits(value: object) -> object:
    """The number that some text spells, or else the value as it is."""
    return int(value) if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value) else value


def read_text(value: object, what: str, fail: Fail) -> str:
    if not isinstance(value, str):
        raise fail(f"{what} must be text, not {value!r}.")
    if isinstance(value, Phrase):
        return value
    # Half a surrogate pair, as a browser may send, cannot be written to a file.
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read_point(value: object, what: str, fail: Fail) -> Point:
    pair = read_items(value, f"{what} must be a point (x, y)", fail)
    if len(pair) != 2:
        raise fail(f"{what} must be a point (x, y), not {value!r}.")
    x, y = (read_number(n, f"{what}: {axis}", fail) for axis, n in zip("xy", pair, strict=True))
    return x, y
