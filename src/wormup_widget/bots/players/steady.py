"""The `"steady"` bot: the player that `win_chances` plays out. `simulation/loop.py` is its twin."""

from functools import partial
from random import Random

from ...analysis.simulation import slow_playouts
from ...analysis.simulation.policy import on_a_course, playout_bid, playout_swing, playout_take
from ...engine.actions import Pass, Pivot, Reverse, Step
from ...engine.position import Position
from ...engine.values import Face


def _segments_to_win(position: Position, player: str) -> float:
    if on_a_course(position):
        return slow_playouts.segments_to_win(position, player)
    from ...analysis.simulation.playouts import segments_to_win  # Numba is slow to import

    return segments_to_win(position, player)


def steady_bid(position: Position, me: str, rng: Random) -> Face:
    return playout_bid(
        position, me, rng, min(_segments_to_win(position, p) for p in position.players)
    )


def steady_take(position: Position, me: str, rng: Random) -> int:
    return playout_take(position, partial(_segments_to_win, position))


def steady_move(position: Position, me: str, rng: Random) -> list[Step | Reverse | Pass]:
    if on_a_course(position):
        return [slow_playouts.choose_step(position)]
    from ...analysis.simulation.playouts import plan_move

    return plan_move(position)


def steady_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    return playout_swing(position)
