"""The widget that a lesson shows: a board with a task above it."""

import threading
from typing import Any

import traitlets

from ..lessons.lesson import Lesson
from ..study.node import Node
from ..views.palette import looks
from .intents import QUESTIONS, TIMELESS, Handler, answer
from .lesson_state import chapters, lesson_state
from .shown import Shown, as_text
from .state import rule_words
from .tutor import Tutor

_INTENTS: dict[object, Handler[Tutor]] = {
    "task": lambda game, i: game.open(i["number"]),
    "next": lambda game, i: game.go_on(),
    "chapters": lambda game, i: game.list_chapters(i["open"]),
    "retry": lambda game, i: game.retry(),
    "hint": lambda game, i: game.hint(),
    "pick": lambda game, i: game.pick(i["choice"]),
    "check": lambda game, i: game.commit(),
}


class LessonBoard(Shown):
    _rulebook = traitlets.Dict().tag(sync=True)
    _chapters = traitlets.List(traitlets.Dict()).tag(sync=True)
    _state = traitlets.Dict().tag(sync=True, to_json=as_text)

    def __init__(self, lesson: Lesson) -> None:
        self._game = Tutor(lesson)
        self._game.judge()
        # Not the study's lock, since each try has a study of its own.
        self._busy = threading.Lock()
        fixed = {"looks": looks(), "bots": [], "timeless": TIMELESS, "title": lesson.title}
        super().__init__(_fixed=fixed, **self._painted(self._game.node, {}))

    def __repr__(self) -> str:
        return repr(self._game.lesson)

    def _pictured(self) -> Node:
        return self._game.node

    def _painted(self, shown: Node, reply: dict[str, Any]) -> dict[str, Any]:
        return {
            "_rulebook": rule_words(self._game.position.rules),
            "_chapters": chapters(self._game.lesson),
            "_state": lesson_state(self._game, shown, reply),
        }

    def _answer(self, message: dict[str, Any], to: dict[str, Any]) -> None:
        game, progress = self._game, self._game.lesson.progress
        with self._busy:
            shown, fault = game.node, progress.fault
            game.count_time()
            reply = to | answer(game, message, _INTENTS)
            if message.get("type") in QUESTIONS:
                self.send(reply)
                return
            game.judge()
            self._send_traits(self._painted(shown, reply))
            progress.save()  # after the page has its answer
            if progress.fault != fault:
                self._send_traits(self._painted(game.node, {}))
