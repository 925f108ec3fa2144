"""The judging of kept tries by a lesson's tasks as they are now."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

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
        if self._tasks[number].is_page:
            return score.solved_by == Try() if score.solved_by else None
        if self._tasks[number].ask:
            answer = None if score.answer is None else self._answer(number)
            return None if answer is None else answer == score.answer
        return self._passes(number, score.solved_by) if score.solved_by else None

    def as_marked_now(self, number: int, score: Score) -> Score:
        """A score, with a study's choices as they read today, marked by today's answer.

        It stands as it was if the question is now of another kind, or its right choice has gone.
        """
        task, tries = self._tasks[number], score.kept_tries
        labels, is_typed = task.choice_ids, task.within is not None
        fits = (each.within is not None if is_typed else each.ids for each in tries)
        if not ((labels or is_typed) and tries and all(fits)) or not (key := self._answer(number)):
            return score

        def reworded(made: Try) -> Try:
            picked = made.picked
            if made.ids and picked and len(made.ids) == len(picked):
                picked = plain_choices(map(labels.get, made.ids, picked))
            return replace(made, picked=picked, answer=[*key], within=task.within)

        if score.solved_by and not labels.keys() >= {*(score.solved_by.ids or ())}:
            return score
        tries = list(map(reworded, tries))
        k = next((k for k, each in enumerate(tries) if self._passes(number, each)), None)
        if k is None:
            return replace(score, solved=False, wrong_tries=tuple(tries), solved_by=None)
        count = score.tries if score.solved and k == len(tries) - 1 else k + 1
        return replace(
            score, solved=True, tries=count, wrong_tries=tuple(tries[:k]), solved_by=tries[k]
        )

    def passes_a_wrong_try(self, number: int, score: Score) -> bool:
        return any(self._passes(number, each) for each in score.wrong_tries or ())

    def is_all_words(self, number: int) -> bool:
        """Whether this is a question whose answer does not come from the table, as in a quiz."""
        if number not in self._in_words:
            task, self._in_words[number] = self._tasks[number], False
            with suppress(Exception):  # which a function that looks at its position raises
                if task.ask:
                    task.judge(None)  # type: ignore[arg-type]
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
            if (answer := self._answer(number)) and made.within is not None:
                return replace(made, answer=[*answer], within=task.within).is_near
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
