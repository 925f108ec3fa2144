"""What the teacher's Python has given a room, which no file holds, and another class will need."""

from collections.abc import Callable
from typing import Any

from .activities.activity import Activity
from .agenda import Agenda

TeacherCall = Callable[[Agenda], None]
"""A call such as `room.teach(lesson)`, which starts an activity or goes back to it."""


class TeacherCalls:
    """The last call for each activity, in the order that they were made."""

    def __init__(self) -> None:
        self._calls: dict[Activity[Any] | None, TeacherCall] = {}

    def note(self, agenda: Agenda, call: TeacherCall) -> None:
        """This call is the one for the activity that is under way."""
        self._calls.pop(agenda.current, None)
        self._calls[agenda.current] = call

    def repeat_for(self, agenda: Agenda) -> "TeacherCalls":
        """Make the calls for another class. It stays where it was, unless the last is new to it."""
        was, had, repeated = agenda.current, len(agenda.activities), TeacherCalls()
        is_new = False
        for call in self._calls.values():
            if was:  # of several deals or askings, a call finds the one under way
                agenda.return_to(was.number)
            call(agenda)
            repeated.note(agenda, call)
            is_new = bool(agenda.current and agenda.current.number > had)
        if was and not is_new:
            agenda.return_to(was.number)
        return repeated
