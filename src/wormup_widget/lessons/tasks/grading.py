"""The grading of a try, and the check that a task can be done at all."""

import traceback

from ...engine.position import Position
from ...engine.words import segments
from ...study.narration import explain
from ...study.node import Node
from ...text import Message, Paragraph, Player, Text
from .questions import Question, build_question
from .solving import play_solution
from .task import Task


class TaskFault(ValueError):
    """A mistake by a task's author. The message is for them."""


def judge_position(task: Task, position: Position) -> object:
    """What the author's function says: a goal's True or False, or a question's answer."""
    try:
        return task.judge(position) if task.ask else bool(task.judge(position))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        where = f", at `{frames[0].line}`" if frames and frames[0].line else ""
        what = "answer" if task.ask else "goal"
        raise TaskFault(f"The {what} raised {type(error).__name__}: {error}{where}.") from error


def prepare_question(task: Task) -> Question:
    try:
        solution = play_solution(task)
        return build_question(task, solution, judge_position(task, solution.position))
    except ValueError as error:
        raise TaskFault(str(error)) from error


def find_faults(task: Task) -> list[str]:
    """Why a learner could not do this task, or would not have to."""
    try:
        if task.ask or task.is_page:
            (prepare_question if task.ask else play_solution)(task)
            return []
        found = ["It is solved before it starts."] if is_solved_at_the_start(task) else []
        if task.start.winner:
            return found or ["The game is over before it starts."]
        if task.solution is not None:
            end = play_solution(task).position
            if not judge_position(task, end):
                found.append(f"Its solution does not meet the goal. It ends at {end!r}.")
    except TaskFault as fault:
        return [str(fault)]
    except ValueError as refusal:
        return [f"Its solution cannot be played. {refusal}"]
    return found


def is_solved_at_the_start(task: Task) -> bool:
    try:
        return bool(judge_position(task, task.start))
    except TaskFault:
        # A goal may read the bids, which are not there yet. Learners never meet it this early.
        if task.solution is None:
            judge_position(task, play_solution(task, by="greedy").position)
        return False


def explain_last_round(task: Task, end: Node) -> Paragraph:
    """What decided a try's last round, in the board's own sentences."""
    deciding_rules = {"clash", "x-number", "pivot", "win"}
    if end.position.winner:  # the order of turns matters only where somebody won
        deciding_rules.add("order")
    sentences = (explain(node) for node in end.line()[1:] if node.reveals == end.reveals)
    said: list[Text] = [sentence.text for sentence in sentences if sentence.rule in deciding_rules]
    del said[:-3]
    reach = (task.rounds or 0) * max(task.start.rules.numbers)
    for player in () if task.marks or end.position.winner else task.you[:1]:
        if task.start.to_go(player) <= reach:
            left = segments(end.position.to_go(player))
            said.append(Message("{player} has {left} to go.", player=Player(player), left=left))
    return Paragraph(*said)
