"""One thing for a learner to read, to do or to answer."""

from collections.abc import Callable, Iterable, Mapping
from textwrap import shorten
from types import MappingProxyType
from typing import Any, Literal, get_args

from ...bots.roster import read_bot
from ...engine.actions import Playable, Round, SetUp
from ...engine.position import Position
from ...engine.rulebook import read_rule
from ...engine.values import (
    HasPosition,
    read_colours,
    read_items,
    read_number,
    read_position,
    read_text,
    read_whole,
)
from ...engine.words import listing
from ...study.marks import Mark, Ring
from ...study.node import Node
from ...study.notes import read_marks
from .goals import NamedGoal, PlainAnswer, PlainGoal
from .rivals import Script
from .wrong_lines import WrongLine

Rivals = Mapping[str, int | str] | Round
BoardPart = Literal["seats", "to_go", "bids", "round", "rule"]
PAGE_PLOTS = "race", "bids", "chances"


class Task:
    """Something to do, with `goal`; a question, with `ask` and `answer`; or else a page to read.

    text: what the learner is told, in Markdown.
    start: the table as the task begins: a position, a node or a board.
    you: the learner's colour, or colours. By default, whoever is to act, or the first seat.
    rivals: a dict or a `Round` for each round, with each rival's bid, or the name of a bot.
    goal: "win", "survive", "lead", "sound", a `Ring` to reach, or a function. It is judged on the
        position after `rounds` rounds, or at the game's end.
    rounds: None plays on to the end of the game.
    ask, answer: a question, and its answer or a list of them. The answer may be a function of the
        position that `solution` reaches.
    choices: the answers to offer, if they are not colours, faces, or yes and no. In a dict, each
        has its feedback.
    within: the learner types a number, which is right if it is within this of the answer.
    hints: from a nudge to nearly telling. After the last, the solution can be shown.
    solution: actions that meet the goal, or the name of a bot that does. A page shows them next.
    right, wrong: words for after a try.
    marks: drawn on the table. rule: the id of the rule that the task teaches.
    plot: for a page, "race", "bids" or "chances", of the game up to `start`.
    hide: parts of the board to leave out: "seats", "to_go", "bids", "round" or "rule".
    chapter: tasks in a row with the same one are listed together.
    name: a short title.
    id: what progress is kept by. Without one, a task is known by what the learner faces.

    >>> dash = Position.custom(to_go={"blue": 5, "red": 6})
    >>> Task("Win.", start=dash, rivals=[{"red": 7}], goal="win")
    <Task: Win.>
    """

    # What only a study's card gives: each choice by its id, and the notes on wrong tries.
    choice_ids: Mapping[str, object] = MappingProxyType({})
    wrong_lines: tuple[WrongLine, ...] = ()

    def __init__(
        self,
        text: str,
        start: Position | HasPosition,
        *,
        you: str | Iterable[str] | None = None,
        rivals: Rivals | Iterable[Rivals] = (),
        goal: NamedGoal | Ring | Callable[[Position], object] | None = None,
        rounds: int | None = 1,
        ask: str = "",
        answer: object = None,
        choices: Iterable[object] | None = None,
        within: float | None = None,
        hints: str | Iterable[str] = (),
        solution: Playable | Iterable[Playable] | str | None = None,
        right: str = "",
        wrong: str = "",
        marks: Iterable[Mark] = (),
        rule: str = "",
        plot: str = "",
        chapter: str = "",
        name: str = "",
        id: str = "",
        hide: BoardPart | Iterable[BoardPart] = (),
    ) -> None:
        self.text, self.ask = _read_text(text, "A task's text"), _read_text(ask, "ask")
        self.right, self.wrong = _read_text(right, "right"), _read_text(wrong, "wrong")
        self.chapter, self.name = _read_text(chapter, "chapter"), _read_text(name, "name")
        self.id = _read_text(id, "id")
        given_start = getattr(start, "node", start)
        start = read_position(start, "start must be", ValueError)
        if start.run:
            raise ValueError("A task is set in the bidding game, and this start is an arcade run.")
        if bool(ask) != (answer is not None) or (ask and goal is not None):
            raise ValueError(
                "A task takes either goal=, or both ask= and answer=. A page has none."
            )
        self.start, self.goal, self.answer = start, goal, answer
        self.is_page = goal is None and not ask
        self.rounds = None if rounds is None else read_whole(rounds, "rounds", ValueError)
        if self.rounds is not None and self.rounds < 1:
            raise ValueError(f"rounds must be at least 1, or None for a whole game, not {rounds}.")

        self.script = Script(_one_or_more(rivals, Mapping | Round, "rivals"), start)
        if you is None:
            free = [p for p in (start.mover, *start.players) if p and p not in self.script.players]
            you = () if goal is None else free[:1]
        self.you = read_colours(_one_or_more(you, str, "you"), ValueError, start.players)
        if goal is not None and not self.you:
            raise ValueError("The learner needs a worm. Leave one out of rivals=.")
        if both := [player for player in self.you if player in self.script.players]:
            raise ValueError(f"{both[0]!r} is the learner's worm, so leave it out of rivals=.")

        self.judge: Callable[[Position], object]
        if goal is None:
            self.judge = answer if callable(answer) else PlainAnswer(answer)
        else:
            self.judge = goal if callable(goal) else PlainGoal(goal, start, self.you)
        if goal == "sound" and self.rounds != 1:
            raise ValueError('goal="sound" judges one choice, so leave rounds= out.')

        self.hints = tuple(_read_text(hint, "A hint") for hint in _one_or_more(hints, str, "hints"))
        feedback = choices if isinstance(choices, Mapping) else {}
        self.feedback = {each: _read_text(words, "Feedback") for each, words in feedback.items()}
        listed = [*feedback] if feedback else choices
        self.choices = None if listed is None else _one_or_more(listed, str, "choices")
        self.within = None if within is None else read_number(within, "within", ValueError)
        if self.within is not None and (self.within < 0 or choices is not None or not ask):
            raise ValueError("within= is 0 or more, and is for a question with no choices.")
        self.solution = _read_solution(solution)
        self.marks = read_marks(marks, start)
        if isinstance(goal, Ring) and goal not in self.marks:
            self.marks += read_marks(goal, start)
        if plot and not (plot in PAGE_PLOTS and self.is_page):
            raise ValueError(f"plot= is for a page, and is {listing(map(repr, PAGE_PLOTS), 'or')}.")
        # Only what came before is kept, so that no plot can give away what comes next.
        node = given_start if plot and isinstance(given_start, Node) else None
        self.plot, self.history = plot, node.played() if node else []
        self.origin = node.study.root.position if node else start
        while self.history and isinstance(self.history[0][0], SetUp):
            _, self.origin = self.history.pop(0)
        self.rule = read_rule(rule) if rule else ""
        self.hide = tuple(map(_read_part, _one_or_more(hide, str, "hide")))

    @property
    def title(self) -> str:
        words = shorten(self.text, 80, placeholder="…") if self.is_page else self.text
        return self.name or f"{words} {self.ask}".strip()

    def is_over(self, position: Position) -> bool:
        """Whether a try that has got this far is to be judged."""
        played = position.round - self.start.round
        return position.phase == "over" or (self.rounds is not None and played >= self.rounds)

    def __repr__(self) -> str:
        return f"<Task: {self.title}>"


def _read_text(value: object, what: str) -> str:
    return read_text(value, what, ValueError)


def _read_part(value: BoardPart) -> BoardPart:
    if value not in (parts := get_args(BoardPart)):
        raise ValueError(f"hide takes {listing(map(repr, parts), 'or')}, not {value!r}.")
    return value


def _one_or_more(value: object, one: Any, what: str) -> list[Any]:
    if isinstance(value, one):
        return [value]
    return read_items(value, f"{what} must be a list", ValueError)


def _read_solution(value: object) -> tuple[Playable, ...] | str | None:
    if value is None or isinstance(value, str):
        return None if value is None else read_bot(value).name
    actions = _one_or_more(value, Playable, "solution")
    for action in actions:
        if not isinstance(action, Playable):
            raise ValueError(f"A solution is a list of actions, and {action!r} is not one.")
    return tuple(actions)
