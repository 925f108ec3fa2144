"""The tasks of a study: those of its cards or, if it has none, a page for each note."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from ...engine.actions import Action, Bids, Pivot, Playable, Reverse, Round, SetUp, Step, Take
from ...engine.errors import IllegalAction
from ...engine.position import Position
from ...engine.shorthand import Record
from ...engine.values import read_colours
from ...storage.fingerprint import fingerprint
from ...study.file.document import marks_from_data, read_action
from ...study.marks import Ring
from ...study.node import Node
from ...study.rounds import Played
from ...study.task_cards import TaskCard
from ...study.tree import Study
from ...text import Message, Paragraph, Text
from ..tasks.numbers import read_typed_number
from ..tasks.questions import as_choice
from ..tasks.task import Task
from ..tasks.wrong_lines import WrongLine, choices_in, wrong_line

MOST_TASKS = 1000


class UnfinishedTask(IllegalAction):
    """A card that makes no task yet. Its message is for the author."""

    def __init__(self, why: Text) -> None:
        super().__init__("", why)


def not_ready(number: int, *faults: Text) -> UnfinishedTask:
    return UnfinishedTask(Paragraph(Message("Task {number} is not ready.", number=number), *faults))


class PlacedCard(NamedTuple):
    """A card, and the moment that it is at."""

    node: Node
    card: TaskCard


def cards_of(study: Study) -> list[PlacedCard]:
    """Those that have not been deleted, in the lesson's order."""
    every = (PlacedCard(node, card) for node in study.noted for card in node.notes.tasks)
    kept = (each for each in every if not each.card.deleted)
    return sorted(kept, key=lambda each: (each.card.order, each.card.id))


def tasks_of(study: Study) -> list[Task]:
    """Raises an `UnfinishedTask` that names the first card with a fault."""
    with study.lock:
        cards = cards_of(study) or list(_pages_of_notes(study))
        if not cards:
            raise UnfinishedTask(Message("This study has no tasks and no notes yet."))
        if len(cards) > MOST_TASKS:
            raise UnfinishedTask(Message("A lesson has at most {count} tasks.", count=MOST_TASKS))
        tasks = []
        for number, (placed, following) in enumerate(pairwise([*cards, None]), 1):
            assert placed is not None
            try:
                tasks.append(task_of(placed, following and following.node))
            except UnfinishedTask as fault:
                raise not_ready(number, fault.message) from None
        return tasks


def _pages_of_notes(study: Study) -> Iterator[PlacedCard]:
    """A page's id is the way to it, so that rewording a note keeps its results."""
    ways = {study.root: ""}
    for node in study.root.walk():
        if node.parent:
            ways[node] = str(fingerprint(ways[node.parent], node.action))
        if (node.note or node.marks) and not node.position.run:
            plot = "race" if node.reveals else ""
            yield PlacedCard(
                node, TaskCard(id=ways[node] or "start", lesson="", order=0, plot=plot)
            )


def task_of(placed: PlacedCard, following: Node | None = None) -> Task:
    """A page's moves lead to the `following` task's moment, if that is further down its line."""
    node, card = placed
    common: dict[str, Any] = {
        name: getattr(card, name) for name in ("id", "rule", "chapter", "name", "hide")
    }
    try:
        common["marks"] = node.marks if card.marks is None else marks_from_data(card.marks)
        if card.kind == "page":
            moves = (
                _written(card) if card.solution else [a for a, _ in played_between(node, following)]
            )
            return Task(card.text or node.note, node, plot=card.plot, solution=moves, **common)
        if not (card.text.strip() or card.ask.strip()):
            raise UnfinishedTask(Message("It has no words yet."))
        common |= {"hints": card.hints, "right": card.right, "wrong": card.wrong}
        return (_question if card.kind == "question" else _play)(placed, common)
    except UnfinishedTask:
        raise
    except ValueError as error:
        raise UnfinishedTask(getattr(error, "message", str(error))) from None


def played_between(node: Node, later: Node | None) -> Played:
    """The moves that lead from one moment to another. There are none across a set-up."""
    way = []
    while later and later.action and later.depth > node.depth:
        way.append((later.action, later.position))
        later = later.parent
    return way[::-1] if later is node and not any(isinstance(a, SetUp) for a, _ in way) else []


def _written(card: TaskCard) -> list[Action]:
    return [] if isinstance(card.solution, str) else list(map(read_action, card.solution or ()))


def _question(placed: PlacedCard, common: dict[str, Any]) -> Task:
    node, card = placed
    ask, text = (card.ask, card.text) if card.ask.strip() else (card.text, "")
    common |= {"ask": ask, "solution": _written(card), "you": card.you or None}
    if card.typed:
        if not card.number.strip():
            raise UnfinishedTask(Message("It has no right answer yet."))
        _number(card.number, Message("The right number"))
        within = _number(card.within.strip() or "0", Message("Give or take"))
        return Task(text, node, answer=card.number.strip(), within=abs(within), **common)
    choices = [each for each in card.choices if str(each.label).strip()]
    labels = [as_choice(each.label) for each in choices]
    right = [label for label, each in zip(labels, choices, strict=True) if each.right]
    if len(choices) < 2:
        raise UnfinishedTask(Message("It needs two choices or more."))
    if len({*labels}) < len(labels):
        raise UnfinishedTask(Message("Two of its choices are the same."))
    if not (right or card.several):
        raise UnfinishedTask(Message("It has no right answer yet."))
    feedback = {label: each.feedback for label, each in zip(labels, choices, strict=True)}
    is_several = card.several or len(right) > 1 or right == [None]
    task = Task(text, node, answer=right if is_several else right[0], choices=feedback, **common)
    task.choice_ids = {each.id: label for label, each in zip(labels, choices, strict=True)}
    return task


def _number(typed: str, field: Text) -> float:
    try:
        return read_typed_number(typed)
    except IllegalAction as fault:
        raise UnfinishedTask(
            Message("{field}: {fault}", field=field, fault=fault.message)
        ) from None


def _learners_of(placed: PlacedCard) -> tuple[str, ...]:
    start = placed.node.position
    return read_colours(
        placed.card.you or [start.mover or start.players[0]], ValueError, start.players
    )


def solution_of(placed: PlacedCard) -> Played:
    """The moves that were chosen for a play task or else, as far as it lasts, the line ahead."""
    node, card = placed
    if card.solution is not None:
        played = Record(node.position).play(_written(card)).played
    else:
        played = [(each.action, each.position) for each in _ahead(node) if each.action]
    return _within(node.position, played, 1 if card.goal == "sound" else card.rounds)


def _ahead(node: Node) -> Iterator[Node]:
    onward = node.onward()
    next(onward)
    return takewhile(lambda each: not isinstance(each.action, SetUp), onward)


def _within(start: Position, played: Played, rounds: int | None) -> Played:
    ended = (
        k for k, (_, at) in enumerate(played, 1) if rounds and at.round - start.round >= rounds
    )
    return played[: next(ended, None)]


def _play(placed: PlacedCard, common: dict[str, Any]) -> Task:
    node, card = placed
    start, you, played = node.position, _learners_of(placed), solution_of(placed)
    if start.winner:
        raise UnfinishedTask(Message("The game is over before it starts."))
    rings = [Ring(card.ring)] if card.ring else [m for m in common["marks"] if isinstance(m, Ring)]
    if card.goal == "ring" and not rings:
        raise UnfinishedTask(Message("It has no ring. Draw one under Annotate."))
    if card.goal == "sound" and start.mover not in (None, *you):
        raise UnfinishedTask(Message("It is not the learner's turn here."))
    task = Task(
        card.text,
        node,
        you=you,
        goal=rings[0] if card.goal == "ring" else card.goal,
        rounds=1 if card.goal == "sound" else card.rounds,
        rivals=_script(start, played, you) if card.rivals is None else _given_script(card.rivals),
        solution=card.solution
        if isinstance(card.solution, str)
        else _own(start, played, you) or None,
        **common,
    )
    if card.rivals is None:
        task.script.routes = _routes(start, played, you)
    task.wrong_lines = tuple(_wrong_lines(node, task, choices_in(start, played, you)))
    return task


def _steps(start: Position, played: Played) -> Iterator[tuple[Position, Action]]:
    """Each action, after the position that it was played from."""
    befores = start, *(position for _, position in played)
    return zip(befores, (action for action, _ in played), strict=False)


def _own(start: Position, played: Played, you: tuple[str, ...]) -> list[Playable]:
    """The learner's part of a line. A last turn that is left unfinished goes by the best route."""
    return [
        Bids({me: action.faces[me] for me in you}) if isinstance(action, Bids) else action
        for before, action in _steps(start, played)
        if isinstance(action, Bids) or before.mover in you
    ]


def _script(start: Position, played: Played, you: tuple[str, ...]) -> list[Round]:
    """The rivals' bids, X's number and swing in each round of a line."""
    faces = {start.round: start.bids} if start.mover else {}
    parts: dict[int, dict[str, Any]] = {}
    for before, action in _steps(start, played):
        if isinstance(action, Bids):
            faces[before.round] = action.faces
        elif before.mover not in you and isinstance(action, Take | Pivot):
            made = {"take": action.number} if isinstance(action, Take) else {"pivot": action}
            parts.setdefault(before.round, {}).update(made)
    return [
        Round({p: face for p, face in bids.items() if p not in you}, **parts.get(round, {}))
        for round, bids in faces.items()
    ]


def _routes(
    start: Position, played: Played, you: tuple[str, ...]
) -> dict[tuple[int, str], list[Step | Reverse]]:
    routes: dict[tuple[int, str], list[Step | Reverse]] = {}
    for before, action in _steps(start, played):
        if before.mover not in you and isinstance(action, Step | Reverse):
            routes.setdefault((before.round, before.turn), []).append(action)
    return routes


def _given_script(entries: list[dict[str, Any]]) -> list[Any]:
    def read(entry: dict[str, Any]) -> object:
        if not {"take", "pivot"} & {*entry}:
            return entry
        pivot = entry.get("pivot")
        faces = {key: face for key, face in entry.items() if key not in ("take", "pivot")}
        swing = tuple(pivot) if isinstance(pivot, list) else pivot
        return Round(faces, take=entry.get("take"), pivot=swing)

    return list(map(read, entries))


def _wrong_lines(node: Node, task: Task, solution: list[object]) -> Iterator[WrongLine]:
    waiting: list[tuple[Node, Played]] = [(node, [])]
    while waiting:
        at, played = waiting.pop()
        if at.note and (
            line := wrong_line(choices_in(node.position, played, task.you), solution, at.note)
        ):
            yield line
        if not task.is_over(at.position):
            waiting += [
                (child, [*played, (child.action, child.position)])
                for child in reversed(at.children)
                if child.action and not isinstance(child.action, SetUp)
            ]
