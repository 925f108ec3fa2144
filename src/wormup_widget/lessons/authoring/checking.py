"""What an author is told of a task as she makes it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...engine.actions import Bids, Playable, Round
from ...engine.values import Face, X
from ...text import Listing, Message, Plural, Text
from ..tasks.grading import is_solved_at_the_start, judge_position
from ..tasks.solving import play_solution
from ..tasks.task import Task
from .reading import not_ready


class Findings(NamedTuple):
    """The `faults` that keep a task from being handed out, and `remarks` that do not."""

    faults: list[Text]
    remarks: list[Text]


def check_task(task: Task) -> Findings:
    """This plays the task several times, and may ask the solver."""
    if task.ask or task.is_page:
        return Findings([], [])
    if is_solved_at_the_start(task):
        return Findings([Message("This task is solved before it starts.")], [])
    if task.solution is None:
        return Findings([Message("It has no solution yet. Play one on the board.")], [])
    try:
        solution = play_solution(task)
    except ValueError:
        short = Message("Its solution stops too soon. Play on, or give it fewer rounds.")
        return Findings([short], [])
    if not judge_position(task, solution.position):
        return Findings(
            [Message("It has no solution yet: the one above does not reach the goal.")], []
        )
    bids = [each for each in solution.actions if isinstance(each, Bids)]
    if task.start.phase != "bid" or len(task.you) > 1:
        return Findings([], [])
    (me,) = task.you
    others = [face for face in task.start.legal_bids(me) if face != bids[0].faces[me]]
    later = [Round({me: each.faces[me]}) for each in bids[1:]]
    passing = [face for face in others if _passes(task, face, later)]
    return Findings([], [_about_other_bids(passing, others)])


def check_all(tasks: Sequence[Task]) -> None:
    """Raises an `UnfinishedTask` for the first that cannot be handed out."""
    for number, task in enumerate(tasks, 1):
        if faults := check_task(task).faults:
            raise not_ready(number, *faults)


def _passes(task: Task, face: Face, later: list[Round]) -> bool:
    """With each worm going by its shortest route, and the later bids of the solution."""
    for take in (None, *task.start.rules.numbers) if face == X else (None,):
        rounds: list[Playable] = [Round({task.you[0]: face}, take=take), *later]
        for count in range(1, len(rounds) + 1):  # another bid may end the game sooner
            with suppress(ValueError):
                if judge_position(task, play_solution(task, rounds[:count]).position):
                    return True
    return False


def _about_other_bids(passing: list[Face], others: list[Face]) -> Text:
    if passing == others:
        return Message("This task is passed by any bid.")
    if not passing:
        return Message("With the shortest route, no other bid passes.")
    return Plural(
        "A bid of {faces} also passes.",
        "Bids of {faces} also pass.",
        count=len(passing),
        faces=Listing(passing),
    )
