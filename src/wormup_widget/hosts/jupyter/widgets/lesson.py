"""The widget that a lesson shows: a board with a task above it."""

import threading
import time

from ....app.lesson.app import LessonApp
from ....app.services import Services
from ....lessons.lesson import Lesson
from ....study.node import Node
from ....study.tree import Study
from ....text import translator_for
from ..keeping.app import KeepingApp
from ..keeping.earlier_lessons import EarlierLessons
from ..storage import DiskStorage
from .widget import BaseWidget


class LessonWidget(BaseWidget):
    """A lesson's app, for the one learner at the notebook."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._storage = lesson, DiskStorage()
        say = translator_for(lesson.language)
        keeper = EarlierLessons(lesson, say, lambda: self._keeping.use(self._lesson_app()))
        self._keeping: KeepingApp = KeepingApp(self._lesson_app(), keeper)
        super().__init__(self._keeping, threading.RLock(), lesson.language)

    def _lesson_app(self) -> LessonApp:
        return LessonApp(self._lesson, Services(time.monotonic, storage=self._storage))

    def __repr__(self) -> str:
        return repr(self._lesson)

    def _pictured(self) -> Node:
        return Study(self._lesson.tasks[self._lesson.progress.at].start).root

    def _answer(self, id: object, intent: object) -> None:
        progress = self._lesson.progress
        with self._view_lock:  # the app takes one call at a time
            fault = progress.fault
            super()._answer(id, intent)
            self._storage.flush()
            if progress.fault != fault:
                self._publish()
