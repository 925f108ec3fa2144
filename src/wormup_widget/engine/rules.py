"""The options that a game is played under."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..text import Message
from .values import Face, X, read_face, read_items, read_whole
from .words import listing


@dataclass(frozen=True, init=False)
class Rules:
    """The options. The defaults are the English dice edition.

    numbers: the numbers on the die, 2 to 6 of them from 1 to 9. X is always there too.
    resting: the faces that rest after they succeed. None means every face.
    reverse: "blocked" lets only a blocked worm reverse, and "any" lets any worm.
    idle_x_pivots: an X with no free number still gets a turn, last, to pivot.
    swing_wins: a player may win by swinging the line onto their own worm.

    >>> Rules(numbers=(1, 2, 3), resting=["x"]).faces
    (1, 2, 3, 'X')
    """

    numbers: tuple[int, ...]
    resting: tuple[Face, ...]
    reverse: Literal["blocked", "any"]
    idle_x_pivots: bool
    swing_wins: bool

    def __init__(
        self,
        numbers: Iterable[int] = (4, 5, 6, 7),
        resting: Iterable[int | str] | None = None,
        reverse: Literal["blocked", "any"] = "blocked",
        idle_x_pivots: bool = False,
        swing_wins: bool = False,
    ) -> None:
        if reverse not in ("blocked", "any"):
            raise ValueError(f'reverse must be "blocked" or "any", not {reverse!r}.')
        switches = {"idle_x_pivots": idle_x_pivots, "swing_wins": swing_wins}
        for option, value in switches.items():
            if not isinstance(value, bool):
                raise ValueError(f"{option} must be True or False, not {value!r}.")
        vars(self).update(numbers=_read_numbers(numbers), reverse=reverse, **switches)
        vars(self).update(resting=_read_resting(resting, self.faces))

    @classmethod
    def wurmeln(cls) -> "Rules":
        """The bidding of Würmeln, the 1994 German edition: 3 to 7, and only 7 and X rest."""
        return cls(numbers=(3, 4, 5, 6, 7), resting=(7, X))

    @property
    def faces(self) -> tuple[Face, ...]:
        """Every face of the die."""
        return (*self.numbers, X)


def _read_numbers(value: object) -> tuple[int, ...]:
    items = read_items(value, "numbers must be a list such as (4, 5, 6, 7)", ValueError)
    numbers = sorted(read_whole(item, "A number on the die", ValueError) for item in items)
    if not 2 <= len(numbers) <= 6:
        raise ValueError(Message("The die takes 2 to 6 numbers, not {count}.", count=len(numbers)))
    for number in numbers:
        if not 1 <= number <= 9:
            raise ValueError(f"The die's numbers run from 1 to 9, so {number} cannot be on it.")
        if numbers.count(number) > 1:
            raise ValueError(f"{number} is on the die twice.")
    return tuple(numbers)


def _read_resting(value: object, faces: tuple[Face, ...]) -> tuple[Face, ...]:
    if value is None:
        return faces
    items = read_items(value, 'resting must be a list such as (7, "X")', ValueError)
    resting = [read_face(item, "A resting face", ValueError) for item in items]
    for face in resting:
        if face not in faces:
            raise ValueError(f"{face} cannot rest, because the die has only {listing(faces)}.")
    return tuple(face for face in faces if face in resting)
