"""A choice, and the rest of its round as a task would play it."""

from random import Random

from ...analysis.solver.method import Method
from ...engine.actions import Action, Playable
from ...engine.position import Position
from ...engine.shorthand import Record
from .rivals import PLAIN_RIVAL


def best_line(
    start: Position, me: str, first: Playable, method: Method
) -> tuple[list[Action], Position]:
    """The learner's actions, and where the round ends. A choice may depend on what follows it."""
    from ...analysis.solver.best_play import best_turn, whole_choice  # NumPy is slow to import

    record = Record(start).play([first])
    actions, position = list(record.actions), record.position
    while position.mover:
        if position.mover == me:
            record = whole_choice(position, best_turn(position, method).turn, method)
            actions += record.actions
        else:
            record = PLAIN_RIVAL.act(position, Random(0))
        position = record.position
    return actions, position
