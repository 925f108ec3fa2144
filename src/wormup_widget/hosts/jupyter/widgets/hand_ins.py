"""A class's hand-ins, in a cell."""

import threading

from ....app.lesson.hand_ins import HandInsApp
from ....lessons.gradebook.hand_ins import HandInResults
from .widget import BaseWidget


class HandInsWidget(BaseWidget):
    """The grid of students and tasks."""

    def __init__(self, results: HandInResults) -> None:
        self._results = results
        super().__init__(HandInsApp(results), threading.RLock(), results.language)

    def __repr__(self) -> str:
        return repr(self._results)
