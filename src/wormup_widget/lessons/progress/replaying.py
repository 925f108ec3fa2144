"""The judging of kept tries by a lesson's tasks as they are now."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...engine.shorthand import Record
from ...study.file.document import read_action
from ..tasks.grading import TaskFault, judge_position, prepare_question
from ..tasks.task import Task
from .scores import Choice, Score, Try, plain_choices


class Replayer:
    """It runs the author's functions, once for each try. Tasks go by their numbers.

    An answer of None means that nothing can be told, because no try was kept or a function failed.
    """

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._tasks = tasks
        self._passed: dict[tuple[int, str], bool | None] = {}
        self._answers: dict[int, set[Choice] | None] = {}
        self._in_words: dict[int, bool] = {}

    def confirms(self, number: int, score: Score) -> bool | None:
        """Whether the try that solved the task still does, or a question's answer is the same."""
        if self._tasks[number].ask:
            answer = None if score.answer is None else self._answer(number)
            return None if answer is None else answer == score.answer
        return self._passes(number, score.solved_by) if score.solved_by else None

    def passes_a_wrong_try(self, number: int, score: Score) -> bool:
        return any(self._passes(number, each) for each in score.wrong_tries or ())

    def is_all_words(self, number: int) -> bool:
        """Whether this is a question whose answer does not come from the table, as in a quiz."""
        if number not in self._in_words:
            task, self._in_words[number] = self._tasks[number], False
            with suppress(Exception):  # which a function that looks at its position raises
                if task.answer:
                    task.answer(None)  # type: ignore[arg-type]
                    self._in_words[number] = True
        return self._in_words[number]

    def _answer(self, number: int) -> set[Choice] | None:
        if number not in self._answers:
            try:
                self._answers[number] = {
                    *plain_choices(prepare_question(self._tasks[number]).right)
                }
            except TaskFault:
                self._answers[number] = None
        return self._answers[number]

    def _passes(self, number: int, made: Try) -> bool | None:
        if (key := (number, repr(made))) not in self._passed:
            self._passed[key] = self._judge(number, made)
        return self._passed[key]

    def _judge(self, number: int, made: Try) -> bool | None:
        task = self._tasks[number]
        if task.ask:
            answer = self._answer(number)
            return None if answer is None else answer == {*(made.picked or ())}
        try:
            end = Record(task.start).play(list(map(read_action, made.actions or ()))).position
            return bool(judge_position(task, end))
        except TaskFault:
            return None
        except ValueError:  # it cannot be played from this table
            return False

    def __reduce__(self) -> tuple[Any, ...]:
        return Replayer, (self._tasks,)  # what it has judged is some learner's work
