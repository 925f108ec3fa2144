"""What a live lesson and a folder of hand-ins both show: a task's mark, and its wrong tries."""

from collections import defaultdict
from collections.abc import Iterable

from ..engine.position import Position
from ..lessons.hand_ins import replay_try
from ..lessons.progress_file import Score, WrongTry
from ..lessons.questions import choice_label
from ..study.narration import explain
from ..text import Listing, Message, Paragraph, Text
from ..views.scene import build_scene
from .protocol.grid_views import Miniature, TaskMark

MOST_TRIES_SHOWN, MOST_SENTENCES = 24, 4


def miniature(position: Position) -> Miniature:
    scene = build_scene(position)
    worms = {p: [(round(x, 1), round(y, 1)) for x, y in worm] for p, worm in scene.worms.items()}
    return Miniature(worms, scene.finish, scene.obstacles, scene.everything)


def task_mark(score: Score) -> TaskMark:
    if score.solved:
        return "helped" if score.shown else "solved"
    return "tried" if score.tries else "new"


def task_heading(number: int, title: Text) -> Message:
    return Message("Task {number}: {title}", number=number + 1, title=title)


def commonest_tries(scores: Iterable[tuple[str, Score]]) -> list[tuple[WrongTry, list[str]]]:
    """Equal tries once, the commonest first, each with the students who made it."""
    tries: dict[str, WrongTry] = {}
    who: dict[str, list[str]] = defaultdict(list)
    for student, score in scores:
        for wrong in score.wrong_tries or ():
            tries[repr(wrong)] = wrong
            who[repr(wrong)].append(student)
    shown = sorted(tries, key=lambda key: -len(who[key]))[:MOST_TRIES_SHOWN]
    return [(tries[key], list(dict.fromkeys(who[key]))) for key in shown]


def retell(start: Position | None, wrong: WrongTry) -> tuple[Text, Miniature | None]:
    if wrong.actions is None:
        picked = Listing(map(choice_label, wrong.picked)) if wrong.picked else None
        return Message("Answered {answer}.", answer=picked or Message("none of them")), None
    changed = Message("This try was made before the task was changed."), None
    if start is None:
        return changed
    try:
        line = replay_try(start, wrong).main_line()
    except ValueError:
        return changed
    said = [explain(node).text for node in line[1:] if not node.mid_move or node is line[-1]]
    return Paragraph(*said[-MOST_SENTENCES:]), miniature(line[-1].position)
