"""What the teacher's Python has given a class, which no file holds, and it will need again."""

from collections.abc import Callable
from contextlib import suppress

from ....engine.errors import IllegalAction
from ..agenda import Agenda

TeacherCall = Callable[[Agenda], None]
"""A call such as `room.teach(lesson)`, which starts an activity or goes back to it."""


class TeacherCalls:
    """The last call for each of a class's activities, in the order that they were made."""

    def __init__(self) -> None:
        self._calls: dict[int, TeacherCall] = {}

    def note(self, agenda: Agenda, call: TeacherCall) -> None:
        """This call is the one for the activity that is under way."""
        self._calls.pop(agenda.room.record.current, None)
        self._calls[agenda.room.record.current] = call

    def repeat_for(self, agenda: Agenda, its_own: "TeacherCalls") -> None:
        """Make the calls for a class. It stays where it was, unless the last is new to it."""
        record = agenda.room.record
        was, newest, is_new = record.current, record.last_number, False
        for call in list(self._calls.values()):
            if was:  # of several deals or askings, a call finds the one under way
                agenda.return_to(was)
            with suppress(IllegalAction):  # it was a question about another class's table
                call(agenda)
                its_own.note(agenda, call)
            is_new = record.current > newest
        if was and not is_new and record.current != was:
            agenda.return_to(was)
