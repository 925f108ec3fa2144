"""Tasks that were written in Python, as the cards of a study."""

import json
from collections.abc import Sequence
from typing import Any

from ...bots.roster import built_in_name
from ...engine.actions import Pivot, SetUp
from ...storage.fingerprint import fingerprint
from ...study.file.document import action_data, marks_data
from ...study.marks import Ring
from ...study.task_cards import CardChoice, TaskCard
from ...study.tree import Study
from ..progress.identity import identify_tasks
from ..progress.scores import plain_choices
from ..tasks.grading import prepare_question
from ..tasks.solving import play_solution
from ..tasks.task import Task


def study_of(title: str, lesson_id: str | None, tasks: Sequence[Task]) -> Study:
    """Each task is a branch from the start, with its solution after it."""
    held = [
        f"Task {number} ({task.title}) holds a function, as its {what}."
        for number, task in enumerate(tasks, 1)
        for what in _functions_in(task)
    ]
    if held:
        raise ValueError("\n".join([*held, "A study holds only plain goals, answers and bots."]))
    study, ids = Study(tasks[0].start, str(title)), [str(each.id) for each in identify_tasks(tasks)]
    lesson = lesson_id or str(fingerprint(str(title), ids))
    for order, (task, id) in enumerate(zip(tasks, ids, strict=True)):
        node = study.root
        if task.history:
            node = node if task.origin == node.position else node.branch(SetUp(task.origin))
            node = node.grow(task.history)
        elif task.start != node.position:
            node = node.branch(SetUp(task.start))
        is_written = task.solution and not isinstance(task.solution, str)
        played = play_solution(task).played if is_written else []
        node.grow(played)
        fields: dict[str, Any] = {name: str(getattr(task, name)) for name in _WORDS}
        fields |= {"hide": task.hide, "you": task.you, **_of_its_kind(task)}
        card = TaskCard(
            id=id,
            lesson=lesson,
            order=order,
            from_python=True,
            solution=task.solution
            if isinstance(task.solution, str)
            else [action_data(action) for action, _ in played],
            marks=json.loads(json.dumps(marks_data(task.marks))),  # as a file would give them
            hints=tuple(map(str, task.hints)),
            **fields,
        )
        node.write_task(card)
    return study


_WORDS = "text", "ask", "right", "wrong", "rule", "plot", "chapter", "name"


def _functions_in(task: Task) -> list[str]:
    parts = {"goal": callable(task.goal), "answer": callable(task.answer)}
    parts["rival"] = not all(map(built_in_name, task.script.bots.values()))
    return [what for what, is_function in parts.items() if is_function]


def _of_its_kind(task: Task) -> dict[str, Any]:
    if task.is_page:
        return {"kind": "page"}
    if not task.ask:
        goal = {"goal": "ring", "ring": task.goal.at} if isinstance(task.goal, Ring) else {}
        return {
            "kind": "play",
            "goal": task.goal,
            "rounds": task.rounds,
            "rivals": _rivals(task),
        } | goal
    question = prepare_question(task)
    if question.within is not None:
        number = task.answer if isinstance(task.answer, str) else _digits(question.right[0])
        return {
            "kind": "question",
            "typed": True,
            "number": number,
            "within": _digits(question.within),
        }
    ids = {label: id for id, label in task.choice_ids.items()}
    choices = tuple(
        CardChoice(
            id=ids.get(choice, str(k)),
            label=plain_choices([choice])[0],
            feedback=str(question.feedback.get(choice, "")),
            right=choice in question.right,
        )
        for k, choice in enumerate(question.choices)
    )
    return {"kind": "question", "choices": choices, "several": question.several}


def _digits(number: Any) -> str:
    return f"{number:.12f}".rstrip("0").rstrip(".")


def _rivals(task: Task) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = []
    for each in task.script.rounds:
        pivot = (
            [each.pivot.hold, each.pivot.degrees] if isinstance(each.pivot, Pivot) else each.pivot
        )
        parts = {"take": each.take, "pivot": pivot}
        entries.append({**each.bids.faces, **{key: part for key, part in parts.items() if part}})
    for player, bot in task.script.bots.items():
        next(entry for entry in entries if player not in entry)[player] = built_in_name(bot)
    return entries
