"""The widget that a lesson shows: a board with a task above it."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from ....app.lesson.app import LessonApp
from ....app.services import Services
from ....lessons.lesson import Lesson
from ....storage.autosave import Autosaver
from ....study.node import Node
from ....study.tree import Study
from ....text import translator_for
from ....views.charts.plot_feed import bokeh_feed
from ..keeping.app import KeepingApp
from ..keeping.earlier_lessons import EarlierLessons
from .widget import BaseWidget


class ProgressAutosaver(Autosaver):
    """The autosaver of a lesson's progress. It calls `show` when a fault comes or goes."""

    def __init__(
        self, lesson: Lesson, lock: AbstractContextManager[object], show: Callable[[], None]
    ) -> None:
        super().__init__()
        self._lesson, self._lock, self._show = lesson, lock, show

    def save(self) -> bool:
        with self._lock:
            progress = self._lesson.progress
            fault = progress.fault
            progress.save()
            if progress.fault != fault:
                self._show()
            return not progress.needs_saving


class LessonWidget(BaseWidget):
    """A lesson's app, for the one learner at the notebook."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, lock = lesson, threading.RLock()
        say = translator_for(lesson.language)
        keeper = EarlierLessons(lesson, say, lambda: self._keeping.use(self._lesson_app()))
        self._keeping: KeepingApp = KeepingApp(self._lesson_app(), keeper)
        super().__init__(self._keeping, lock, lesson.language)
        self._autosaver = ProgressAutosaver(lesson, lock, self._publish)

    def _lesson_app(self) -> LessonApp:
        return LessonApp(self._lesson, Services(time.monotonic, plotter=bokeh_feed([])))

    def __repr__(self) -> str:
        return repr(self._lesson)

    def _pictured(self) -> Node:
        return Study(self._lesson.tasks[self._lesson.progress.at].start).root

    def _answer(self, id: object, intent: object) -> None:
        with self._view_lock:  # the app takes one call at a time
            super()._answer(id, intent)
            self._autosaver.flush()  # the page has its answer by now
