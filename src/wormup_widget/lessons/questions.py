"""A prediction: the answer that the engine gives, and the choices to offer beside it."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from ..engine.position import Position
from ..engine.values import COLOURS, X
from ..engine.words import listing, name
from .task import Task


class Question(NamedTuple):
    """With `several`, the learner has to pick every right choice, which may be none."""

    choices: list[object]
    right: list[object]
    several: bool

    def in_words(self, picked: Iterable[object]) -> str:
        words = [label(choice) for choice in self.choices if choice in picked]
        return listing(words) if words else "none of them"


def question(task: Task, position: Position, answer: object) -> Question:
    several = isinstance(answer, Iterable) and not isinstance(answer, str)
    right = list(answer) if several and isinstance(answer, Iterable) else [answer]
    right = [_plain(value) for value in right]
    if task.choices is None:
        choices = _usual_choices(task, position, right, several=several, answer=answer)
    else:
        choices = [_plain(choice) for choice in task.choices]
    if missing := [value for value in right if value not in choices]:
        raise ValueError(f"The answer is {missing[0]!r}. Give choices= that include it.")
    return Question(choices, right, several)


def label(choice: object) -> str:
    if choice is None or isinstance(choice, bool):
        return {None: "Nobody", True: "Yes", False: "No"}[choice]
    return name(str(choice)) if choice in COLOURS else str(choice)


def _plain(value: object) -> object:
    """Colours and X in either letter case, and NumPy's numbers as Python's."""
    if isinstance(value, str):
        return X if value.upper() == X else value.lower() if value.lower() in COLOURS else value
    return value.item() if hasattr(value, "item") else value


def _usual_choices(
    task: Task, position: Position, right: list[object], *, several: bool, answer: object
) -> list[object]:
    if right and all(isinstance(value, bool) for value in right):
        return [True, False]
    if isinstance(answer, Mapping) or all(value in (*position.players, None) for value in right):
        return [*position.players, *([] if several else [None])]
    if all(value in position.rules.faces for value in right):
        return list(position.rules.faces)
    if not several and isinstance(right[0], int):
        # The answer must not always be the middle one.
        lowest = max(min(0, right[0]), right[0] - Random(task.title).randrange(5))
        return list(range(lowest, lowest + 5))
    return []
