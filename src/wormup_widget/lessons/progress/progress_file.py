"""A progress file's layout, and reading any version of it. docs/file-formats.md describes it."""

import json
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from ...study.file import files
from ...study.file.document import read_action
from .identity import Identity
from .scores import Score, join_scores

VERSION = 3


class TaskEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One task in a progress file, with the learner's score.

    A task with wrong tries has its `start`, so that they can be shown without the lesson. One that
    is `former` is no longer in the lesson, and its work counts for no other.
    """

    task: Identity
    score: Score
    current: bool = False  # whether the learner left off here
    chapter: str = ""
    start: dict[str, Any] | None = None
    former: bool = False

    def set_aside(self) -> "TaskEntry":
        return replace(self, current=False, former=True)


class LessonEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One learner's progress through one lesson, in a progress file.

    The learner's name is only a label, and `learner_id` tells them from a classmate who has it too.
    `other_ids` are those that they had on other devices, before they opened their hand-in there.
    Only a title that `is_ours` is ever translated.
    """

    id: str | None
    title: str
    learner: str | None
    tasks: list[TaskEntry]
    learner_id: str | None = None
    other_ids: list[str] = []
    is_ours: bool = False

    @property
    def present_tasks(self) -> list[TaskEntry]:
        return [entry for entry in self.tasks if not entry.former]

    @property
    def has_tables(self) -> bool:
        """False for a lesson from version 1, whose tasks have only their titles."""
        return any(entry.task.table for entry in self.tasks)

    @property
    def edition(self) -> str:
        """A text that is the same for two entries just if they list the very same tasks."""
        return repr([self.id, self.title, [entry.task for entry in self.present_tasks]])


class ProgressFile(msgspec.Struct, forbid_unknown_fields=True):
    """A whole progress file, in the current version."""

    format: Literal["wormup-progress"] = "wormup-progress"
    version: Literal[3] = 3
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

    def opening(lesson: LessonEntry) -> str:
        fields = msgspec.to_builtins(replace(lesson, tasks=[]))
        fields["tasks"] = fields.pop("tasks")  # so that it comes last
        return line(fields).removesuffix("]}")

    lessons = (
        opening(lesson) + ",".join(f"\n    {line(task)}" for task in lesson.tasks)
        for lesson in file.lessons
    )
    body = ",".join(f"\n  {lesson}]}}" for lesson in lessons)
    return f"{line(ProgressFile()).removesuffix(']}')}{body}]}}\n".encode()


def load(path: Path) -> ProgressFile:
    return decode(read(path), path)


def read(path: Path) -> bytes | None:
    """The file if there is one, or enough of it to know that it is too large."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return files.read(path)
    return None


def decode(data: bytes | None, path: Path) -> ProgressFile:
    """What a file holds. With no file or an empty one, nothing."""
    try:
        if data and len(data) > files.MOST_BYTES:
            raise ValueError(f"It is over {files.MOST_BYTES // 10**6} MB.")
        return from_document(files.parse(data)) if data else ProgressFile()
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
    if version not in (2, VERSION):
        raise ValueError(
            f'Its "version" is {version!r}, and this release reads up to {VERSION}. '
            "Upgrade wormup-widget to open a newer one."
        )
    # Version 2 lacks only what has a default, and `Identity` passes over the keys that it dropped.
    file = msgspec.convert(document | {"version": VERSION}, ProgressFile)
    for lesson in file.lessons:
        for entry in lesson.tasks:
            if version == 2 and lesson.id == "tutorial":
                lesson.is_ours = entry.task.is_ours = True
            for made in entry.score.kept_tries:
                for action in made.actions or ():
                    read_action(action)
    return file


def combine(copies: Iterable[ProgressFile]) -> ProgressFile:
    """All the work in one learner's files, with no name. Adding a file twice changes nothing."""
    lessons: dict[str, LessonEntry] = {}
    nameless: dict[str, Any] = {"learner": None, "learner_id": None, "other_ids": []}
    for lesson in (lesson for file in copies for lesson in file.lessons):
        ours = lessons.setdefault(lesson.edition, replace(lesson, **nameless))
        ours.tasks = join_entries(ours.tasks, lesson.tasks)
    return ProgressFile(lessons=[*lessons.values()])


def join_entries(ours: list[TaskEntry], theirs: list[TaskEntry]) -> list[TaskEntry]:
    """One learner's work on the same tasks, from two copies."""
    present = ([entry for entry in each if not entry.former] for each in (ours, theirs))
    joined = [
        replace(one, score=join_scores(one.score, other.score), start=one.start or other.start)
        for one, other in zip(*present, strict=True)
    ]
    for entry in (*ours, *theirs):
        joined += [entry] if entry.former and entry not in joined else []
    return joined


def folded(name: str | None) -> str | None:
    """A name however it was typed. Accents count, since Thủy and Thúy are two people."""
    return name and unicodedata.normalize("NFKC", name).casefold()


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
