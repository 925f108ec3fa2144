"""What is stored of a task, so that it can be known again: its id, its table and its words."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from ...storage.fingerprint import fingerprint
from ...study.marks import Mark
from ...text import Phrase
from ..tasks.task import Task


class Identity(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What a file holds to tell which task an entry is for.

    `table` is the fingerprint of what the learner faces, and `marked` that of the same with its
    marks, if it has any. `text` and `question` are fingerprints of its words. Only a title that
    `is_ours` is ever translated.

    Version 2 had no `text`, and its `table` is today's `marked`. Version 1 had only the title.
    """

    id: str | None = None
    title: str
    id_is_given: bool = False
    is_ours: bool = False
    table: str | None = None
    marked: str | None = None
    text: str | None = None
    question: str | None = None


def identify_tasks(tasks: Sequence[Task]) -> list[Identity]:
    made = [
        Identity(
            id=task.id,
            title=str(task.title),
            id_is_given=bool(task.id),
            is_ours=isinstance(task.title, Phrase),
            table=_table_fingerprint(task, ()),
            marked=_table_fingerprint(task, task.marks) if task.marks else None,
            text=str(fingerprint(task.text)),
            question=str(fingerprint(task.ask)) if task.ask else None,
        )
        for task in tasks
    ]
    for id, count in Counter(task.id for task in tasks if task.id).items():
        if count > 1:
            raise ValueError(f"Two tasks have the id {id!r}. Give each its own.")
    sharing = Counter(each.table for each in made if not each.id)
    for each in made:
        alone = sharing[each.table] == 1
        words = each.table, each.marked, each.title, each.text, each.question
        each.id = each.id or (each.table if alone else str(fingerprint(*words)))
    for each, id in zip(made, number_duplicates(str(each.id) for each in made), strict=True):
        each.id = id
    return made


def number_duplicates(names: Iterable[str]) -> Iterator[str]:
    seen = Counter[str]()
    for name in names:
        seen[name] += 1
        yield name + (f" ({seen[name]})" if seen[name] > 1 else "")


def _table_fingerprint(task: Task, marks: Iterable[Mark]) -> str:
    """The table, the seat, the rounds and the rivals, and the moves that a question is about."""
    places = [task.start.to_dict(), [mark.anchors for mark in marks]]
    # Sines differ in their last digit from one system to another.
    rounded = json.loads(json.dumps(places), parse_float=lambda text: round(float(text), 5) + 0.0)
    asked_about = task.solution if task.ask else None
    return str(
        fingerprint(rounded, task.you, task.rounds, task.script, bool(task.ask), asked_about)
    )
