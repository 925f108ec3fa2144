"""A progress file's layout, and reading any version of it. docs/file-formats.md describes it."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from ..study import files
from ..study.document import read_action
from .identity import Identity

VERSION = 2


class WrongTry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One failed try at a task.

    It holds what was played, as a study file spells actions, or for a question, what was picked.
    """

    actions: list[list[Any]] | None = None
    picked: list[str | bool | int | float | None] | None = None


class Score(msgspec.Struct, forbid_unknown_fields=True):
    """How a task went, up to when it was first solved. None is for what was not recorded."""

    solved: bool = False
    tries: int = 0
    hints: int = 0
    shown: bool = False
    seconds: Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)] | None = 0.0  # so never NaN
    wrong_tries: tuple[WrongTry, ...] | None = ()


class TaskEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One task in a progress file, with the learner's score.

    A task with wrong tries has its `start`, so that they can be shown without the lesson.
    """

    task: Identity
    score: Score
    current: bool = False  # whether the learner left off here
    chapter: str = ""
    start: dict[str, Any] | None = None


class LessonEntry(msgspec.Struct, forbid_unknown_fields=True):
    """One learner's progress through one lesson, in a progress file."""

    id: str | None
    title: str
    learner: str | None
    tasks: list[TaskEntry]


class ProgressFile(msgspec.Struct, forbid_unknown_fields=True):
    """A whole progress file, in the current version."""

    format: Literal["wormup-progress"] = "wormup-progress"
    version: Literal[2] = 2
    lessons: list[LessonEntry] = []


class _ScoreV1(msgspec.Struct):
    """A task's score, in a file of version 1."""

    solved: bool = False
    tries: int = 0
    hints: int = 0
    shown: bool = False


class _LessonV1(msgspec.Struct):
    """A lesson in a file of version 1. `at` is the title of the task where the learner left off."""

    at: str
    tasks: dict[str, _ScoreV1]


class _FileV1(msgspec.Struct):
    """A whole progress file of version 1, with its lessons by title."""

    lessons: dict[str, _LessonV1]


def encode(file: ProgressFile) -> bytes:
    """A task to a line."""

    def line(value: object) -> str:
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)

    lessons = (
        line(msgspec.structs.replace(lesson, tasks=[])).removesuffix("]}")
        + ",".join(f"\n    {line(task)}" for task in lesson.tasks)
        for lesson in file.lessons
    )
    body = ",".join(f"\n  {lesson}]}}" for lesson in lessons)
    return f"{line(ProgressFile()).removesuffix(']}')}{body}]}}\n".encode()


def decode(data: bytes | None, path: Path) -> ProgressFile:
    """What a file holds. With no file, nothing."""
    try:
        return ProgressFile() if data is None else from_document(files.parse(data))
    except ValueError as error:
        raise ValueError(
            f"{path} is not a progress file that can be read, so it has been left as it is. "
            f"Choose another path=. {error}"
        ) from None


def from_document(document: object) -> ProgressFile:
    if not isinstance(document, dict) or document.get("format") != "wormup-progress":
        raise ValueError('It has no "format": "wormup-progress" at its top.')
    if (version := document.get("version")) == 1:
        return _migrate_from_v1(msgspec.convert(document, _FileV1))
    if version != VERSION:
        raise ValueError(
            f'Its "version" is {version!r}, and this release reads up to {VERSION}. '
            "Upgrade wormup-widget to open a newer one."
        )
    file = msgspec.convert(document, ProgressFile)
    for entry in (entry for lesson in file.lessons for entry in lesson.tasks):
        for wrong in entry.score.wrong_tries or ():
            for action in wrong.actions or ():
                read_action(action)
    return file


def _migrate_from_v1(old: _FileV1) -> ProgressFile:
    """Version 1 knew lessons and tasks by their titles, and kept no names, times or wrong tries."""
    file = ProgressFile()
    for title, lesson in old.lessons.items():
        scores = {
            task: Score(**msgspec.structs.asdict(score), seconds=None, wrong_tries=None)
            for task, score in lesson.tasks.items()
        }
        scores |= {lesson.at: Score()} if lesson.at and lesson.at not in scores else {}
        tasks = [TaskEntry(Identity(title=t), score, t == lesson.at) for t, score in scores.items()]
        file.lessons.append(LessonEntry(None, title, None, tasks))
    return file
