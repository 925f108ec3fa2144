"""A prediction: the answer that the engine gives, and the choices to offer beside it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ...engine.actions import Bids, Round
from ...engine.shorthand import Record
from ...engine.values import COLOURS, X, read_number
from ...text import Listing, Message, Player, Text, decimal
from .numbers import read_typed_number
from .task import Task

SAMPLE_BID_SETS = 8  # sets of them, which an answer is tried on


class Question(NamedTuple):
    """A prediction task's choices, and which of them are right.

    With `several`, the learner has to pick every right choice, which may be none. With
    `within`, there are no choices: the learner types a number, and `written` is the author's.
    """

    choices: list[object]
    right: list[object]
    several: bool
    bids: Bids | None  # those that the question is about, if its solution opens with some
    feedback: Mapping[object, str]
    ids: Mapping[object, str]  # of the choices, where a study has given them some
    within: float | None = None
    written: str = ""

    def is_right(self, picked: list[object]) -> bool:
        if self.within is not None:
            return is_near(picked[0], self.right[0], self.within)
        return all((choice in picked) == (choice in self.right) for choice in self.choices)

    def in_words(self, picked: Iterable[object]) -> Text:
        if self.within is not None:
            is_the_answer = self.written and picked == self.right
            return self.written if is_the_answer else Listing(map(choice_label, picked))
        words = [choice_label(choice) for choice in self.choices if choice in picked]
        return Listing(words) if words else Message("none of them")


def build_question(task: Task, solution: Record, answer: object) -> Question:
    first = next(iter(solution.actions), None)
    bids = first if isinstance(first, Bids) else None
    is_a_share = task.choices is None and isinstance(as_choice(answer), float)
    if task.within is not None or is_a_share:
        written = answer if isinstance(answer, str) else ""
        number = (
            read_typed_number(written) if written else read_number(answer, "answer", ValueError)
        )
        return Question([], [number], False, bids, {}, {}, task.within or 0, written)
    several = isinstance(answer, Iterable) and not isinstance(answer, str)
    right = _answer_values(answer)
    if task.choices is None:
        choices = _default_choices(task, solution, right, several=several, answer=answer)
        if not (choices or right):
            raise ValueError("The answer is an empty list, of no known kind. Give choices=.")
    else:
        choices = [as_choice(choice) for choice in task.choices]
    if missing := [value for value in right if value not in choices]:
        raise ValueError(f"The answer is {missing[0]!r}. Give choices= that include it.")
    feedback = {as_choice(choice): words for choice, words in task.feedback.items()}
    ids = {choice: id for id, choice in task.choice_ids.items()}
    return Question(choices, right, several, bids, feedback, ids)


def is_near(typed: Any, answer: Any, within: float) -> bool:
    return bool(abs(typed - answer) <= within + 1e-9)  # 0.29 - 0.27 is a hair over 0.02


def choice_label(choice: object) -> Text:
    if choice is None or isinstance(choice, bool):
        return {None: Message("Nobody"), True: Message("Yes"), False: Message("No")}[choice]
    if isinstance(choice, float):
        return decimal(choice, len(f"{choice:.12f}".rstrip("0").partition(".")[2]))
    return Player(str(choice)) if choice in COLOURS else str(choice)


def as_choice(value: object) -> object:
    """Colours and X in either letter case, and NumPy's numbers as Python's."""
    if isinstance(value, str):
        return X if value.upper() == X else value.lower() if value.lower() in COLOURS else value
    return value.item() if hasattr(value, "item") else value


def _answer_values(answer: object) -> list[object]:
    several = answer if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]
    return [as_choice(value) for value in several]


def _default_choices(
    task: Task, solution: Record, right: list[object], *, several: bool, answer: object
) -> list[object]:
    position = solution.position
    faces, numbers = position.rules.faces, position.rules.numbers
    if right and all(isinstance(value, bool) for value in right):
        return [True, False]
    # An empty list has no kind, and a 5 may be a bid or a count. Other tables tell which.
    unclear = not isinstance(answer, Mapping) and all(value in numbers for value in right)
    seen = [*right, *(_answers_elsewhere(task, solution) if unclear else ())]
    if isinstance(answer, Mapping) or (seen and all(v in (*position.players, None) for v in seen)):
        return [*position.players, *([] if several else [None])]
    seen = [value for value in seen if value is not None]
    if seen and all(value in faces for value in seen):
        return list(faces if X in seen else numbers)
    if not several and isinstance(right[0], int):
        # The answer must not always be the middle one.
        lowest = max(min(0, right[0]), right[0] - Random(task.title).randrange(5))
        return list(range(lowest, lowest + 5))
    return list(numbers) if right and unclear else []


def _answers_elsewhere(task: Task, solution: Record) -> Iterator[object]:
    """What the answer's function gives on the way to the solution's end, and after other bids."""
    tables, rng = [task.start, *(position for _, position in solution.played)], Random(0)
    for table in [table for table in tables if table.phase == "bid"][:1]:
        for k in range(SAMPLE_BID_SETS):
            bids = {player: rng.choice(table.legal_bids(player)) for player in table.players}
            if k < len(bids) and X in table.legal_bids(player := table.players[k]):
                bids[player] = X
            tables += table.play(Bids(bids)), table.play(Round(bids))
    for table in tables:
        with suppress(Exception):  # the function was written for one table, and may fail on others
            yield from _answer_values(task.judge(table))
