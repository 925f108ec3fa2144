"""What a live lesson and a folder of hand-ins both show: a task's mark, and its wrong tries."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from ...engine.actions import Action, Bids, Pivot, Reverse, Step, Take
from ...engine.position import Position
from ...engine.words import angle, bids_in_words, segments
from ...lessons.gradebook.hand_ins import replay_try
from ...lessons.progress.identity import Identity
from ...lessons.progress.progress_file import LessonEntry
from ...lessons.progress.scores import Score, Try
from ...lessons.tasks.questions import choice_label
from ...study.narration import explain
from ...text import Listing, Message, Paragraph, Text, Translator
from ...views.table.scene import build_scene
from ..protocol.grid_views import Miniature, TaskMark

MOST_TRIES_SHOWN, MOST_SENTENCES = 24, 4


def miniature(position: Position) -> Miniature:
    scene = build_scene(position)
    worms = {p: [(round(x, 1), round(y, 1)) for x, y in worm] for p, worm in scene.worms.items()}
    return Miniature(worms, scene.finish, scene.obstacles, scene.everything)


def task_mark(score: Score) -> TaskMark:
    if score.solved:
        return "helped" if score.shown else "solved"
    return "tried" if score.tries else "hinted" if score.has_work else "new"


def task_times(scores: Iterable[Score]) -> list[str]:
    return [score.when.isoformat() if score.when else "" for score in scores]


def saved_title(saved: Identity | LessonEntry, say: Translator) -> str:
    """A title from a file. A teacher's own stays as written, even if we have the same words."""
    return say.look_up(saved.title) if saved.is_ours else saved.title


def task_heading(number: int, title: Text) -> Message:
    return Message("Task {number}: {title}", number=number + 1, title=title)


def commonest_tries(scores: Iterable[tuple[str, Score]]) -> list[tuple[Try, list[str]]]:
    """Equal tries once, the commonest first, each with the students who made it."""
    tries: dict[str, Try] = {}
    who: dict[str, list[str]] = defaultdict(list)
    for student, score in scores:
        for wrong in score.wrong_tries or ():
            tries[key := repr((wrong.actions, wrong.picked))] = wrong
            who[key].append(student)
    shown = sorted(tries, key=lambda key: -len(who[key]))[:MOST_TRIES_SHOWN]
    return [(tries[key], list(dict.fromkeys(who[key]))) for key in shown]


def try_in_words(made: list[Any]) -> Text:
    """One of a row's `wrong_tries`, told without its table, for a spreadsheet."""
    if not any(isinstance(each, Action) for each in made):
        return _answered(made)
    said: list[Text] = []
    for kind, run in groupby(made, type):
        actions = list(run)
        said += [segments(len(actions))] if kind is Step else map(_action_in_words, actions)
    return Message("{event}.", event=Listing(said, "then"))


def _action_in_words(action: Action) -> Text:
    match action:
        case Bids():
            return bids_in_words(action.faces)
        case Take():
            return Message("X takes {number}", number=action.number)
        case Pivot():
            facts = {"angle": angle(action.degrees), "post": action.hold}
            return Message("the line swings {angle} round post {post}", **facts)
        case Reverse():
            return Message("the worm reverses")
    return Message("a pass")


def _answered(picked: list[Any] | None) -> Message:
    answer = Listing(map(choice_label, picked)) if picked else Message("none of them")
    return Message("Answered {answer}.", answer=answer)


def retell(start: Position | None, wrong: Try) -> tuple[Text, Miniature | None]:
    if wrong.actions is None:
        return _answered(wrong.picked), None
    changed = Message("This try was made before the task was changed."), None
    if start is None:
        return changed
    try:
        line = replay_try(start, wrong).main_line()
    except ValueError:
        return changed
    said = [explain(node).text for node in line[1:] if not node.mid_move or node is line[-1]]
    return Paragraph(*said[-MOST_SENTENCES:]), miniature(line[-1].position)
