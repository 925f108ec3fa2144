"""The `"steady"` bot: the player that `win_chances` plays out. It moves by the shortest way."""

from random import Random

from ...engine.actions import Pass, Pivot
from ...engine.position import Position
from ...engine.values import Face


def steady_bid(position: Position, me: str, rng: Random) -> Face:
    from ...analysis.simulation.one_table import face_weights  # NumPy is slow to import

    return rng.choices(position.rules.faces, face_weights(position, me))[0]


def steady_take(position: Position, me: str, rng: Random) -> int:
    from ...analysis.simulation.one_table import number_to_take

    return number_to_take(position)


def steady_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    from ...analysis.simulation.one_table import swing_to_make

    return swing_to_make(position)
