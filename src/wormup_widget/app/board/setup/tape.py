"""What the measuring tool reads."""

from math import dist

from ....engine.geometry import Line
from ....engine.measuring import Measurement, measure
from ....engine.position import Position
from ....text import Message, Translator, decimal
from ....views.table.scene import round_points
from ...protocol.replies import Tape

WIDEST_SHOWN = 3  # segments; through a wider gap, the way needs no showing


def read_tape(table: Position, ends: Line, say: Translator) -> Tape:
    measured = measure(table, ends)
    (start, end), length = round_points(measured.tape), dist(*measured.tape)
    if measured.is_gap:
        text = Message("The gap is {length} segments.", length=decimal(length))
    else:
        text = Message("That is {length} segments.", length=decimal(length))
    return Tape(
        ends=(start, end),
        way=round_points(measured.way) if length <= WIDEST_SHOWN else [],
        blocked=measured.is_gap and not measured.way,
        text=say(text),
        verdict=say(_verdict(measured)),
    )


def _verdict(measured: Measurement) -> Message:
    if not measured.is_gap:
        return Message("On a real table, lay that many segments in a row.")
    if measured.is_tight:
        return Message("A worm only just fits: lay one segment before the gap, and one after it.")
    if measured.way:
        return Message("A worm fits through.")
    return Message("A worm does not fit through.")
