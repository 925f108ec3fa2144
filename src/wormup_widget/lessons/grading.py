"""Judging a try, and checking that a task can be done at all."""

import traceback

from ..engine.position import Position
from ..engine.words import name, segments
from ..study.narration import explain
from ..study.node import Node
from .questions import Question, question
from .solving import solved
from .task import Task


class TaskFault(ValueError):
    """A mistake by a task's author. The message is for them."""


def judged(task: Task, position: Position) -> object:
    """What the author's function says: a goal's True or False, or a question's answer."""
    try:
        return task.judge(position) if task.ask else bool(task.judge(position))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        where = f", at `{frames[0].line}`" if frames and frames[0].line else ""
        what = "answer" if task.ask else "goal"
        raise TaskFault(f"The {what} raised {type(error).__name__}: {error}{where}.") from error


def asked(task: Task) -> Question:
    try:
        solution = solved(task)
        return question(task, solution, judged(task, solution.position))
    except ValueError as error:
        raise TaskFault(str(error)) from error


def faults(task: Task) -> list[str]:
    """Why a learner could not do this task, or would not have to."""
    try:
        if task.ask:
            asked(task)
            return []
        found = ["It is solved before it starts."] if _solved_at_the_start(task) else []
        if task.start.winner:
            return found or ["The game is over before it starts."]
        if task.solution is not None and not judged(task, end := solved(task).position):
            found.append(f"Its solution does not meet the goal. It ends at {end!r}.")
    except TaskFault as fault:
        return [str(fault)]
    except ValueError as refusal:
        return [f"Its solution cannot be played. {refusal}"]
    return found


def _solved_at_the_start(task: Task) -> bool:
    try:
        return bool(judged(task, task.start))
    except TaskFault:
        # A goal may read the bids, which are not there yet. Learners never meet it this early.
        if task.solution is None:
            judged(task, solved(task, by="greedy").position)
        return False


def story(task: Task, end: Node) -> str:
    """What decided a try's last round, in the board's own sentences."""
    # The order of turns matters only where somebody won.
    telling = {"clash", "x-number", "pivot", "win", *(["order"] if end.position.winner else [])}
    sentences = (explain(node) for node in end.line()[1:] if node.reveals == end.reveals)
    said = [sentence.text for sentence in sentences if sentence.rule in telling][-3:]
    reach = (task.rounds or 0) * max(task.start.rules.numbers)
    for player in () if task.marks or end.position.winner else task.you[:1]:
        if task.start.to_go(player) <= reach:
            said.append(f"{name(player)} has {segments(end.position.to_go(player))} to go.")
    return " ".join(said)
