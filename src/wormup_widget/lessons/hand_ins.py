"""A class's results, read from its hand-ins and progress files. Nothing in them is run."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..engine.position import Position
from ..engine.shorthand import Record
from ..study import files
from ..study.document import read_action
from ..study.tree import Study
from ..text import read_language
from .downloaded import Download
from .identity import match_entries
from .lesson import Lesson, score_row
from .progress_file import LessonEntry, Score, TaskEntry, WrongTry, from_document


class HandIn(NamedTuple):
    """One student's work on one lesson: an entry for each task, and then any for older tasks."""

    student: str
    file: str
    entries: list[TaskEntry]

    def goes_on_from(self, earlier: "HandIn") -> bool:
        """Whether this has all the work that the other has, as a second hand-in does."""
        ours, theirs = ({_known_by(e): e.score for e in each.entries} for each in (self, earlier))
        return all(_goes_on(ours.get(task, Score()), score) for task, score in theirs.items())


@dataclass
class Assignment:
    """A lesson that the class was set, with each student's work on it."""

    lesson: LessonEntry
    hand_ins: list[HandIn] = field(default_factory=list)

    def add(self, student: str, file: str, work: LessonEntry) -> None:
        tasks = self.lesson.tasks
        places = match_entries([e.task for e in tasks], [e.task for e in work.tasks])
        entries = [
            replace(task, score=theirs.score, start=theirs.start or task.start)
            for k, task in enumerate(tasks)
            for theirs in [work.tasks[places[k]] if k in places else TaskEntry(task.task, Score())]
        ]
        older = (e for n, e in enumerate(work.tasks) if n not in places.values())
        new = HandIn(student, file, entries + [e for e in older if e.score != Score()])
        namesakes = [each for each in self.hand_ins if _folded(each.student) == _folded(student)]
        if not any(each.goes_on_from(new) for each in namesakes):
            outdated = list(filter(new.goes_on_from, namesakes))
            self.hand_ins = [*(each for each in self.hand_ins if each not in outdated), new]

    def sort(self) -> None:
        """Two students may share a name, and one may have worked on two devices. Both are kept."""
        seen = Counter[str]()
        self.hand_ins.sort(key=lambda each: _folded(each.student))
        for k, each in enumerate(self.hand_ins):
            seen[name := _folded(each.student)] += 1
            if seen[name] > 1:
                self.hand_ins[k] = each._replace(student=f"{each.student} ({seen[name]})")


class ClassResults:
    """Who solved what. It shows itself in a cell, as a grid.

    `unread` has the reason for each file that was left out, by the file's path.
    """

    def __init__(
        self, assignments: list[Assignment], unread: dict[str, str], language: str | None = None
    ) -> None:
        self.assignments, self.unread, self.language = assignments, unread, language

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A row for each student and task, as `Room.results` has them."""
        return [
            {"activity": "lesson", "student": hand_in.student, "lesson": each.lesson.title}
            | {"task": k if k <= len(each.lesson.tasks) else None, "chapter": entry.chapter}
            | {"title": entry.task.title, "id": entry.task.id, **score_row(entry.score)}
            for each in self.assignments
            for hand_in in each.hand_ins
            for k, entry in enumerate(hand_in.entries, 1)
        ]

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from ..hosts.jupyter.hand_ins import HandInsWidget

        return HandInsWidget(self)._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        lines = []
        for each in self.assignments:
            count = len(each.lesson.tasks)
            lines.append(f"{each.lesson.title}: {len(each.hand_ins)} handed in.")
            for student, _, entries in each.hand_ins:
                solved = sum(entry.score.solved for entry in entries[:count])
                lines.append(f"  {student}: {solved} of {count} done")
        lines += [f"Not read: {file}. {why}" for file, why in self.unread.items()]
        return "\n".join(lines) or "There are no hand-ins here."


def class_results(
    folder: str | PathLike[str], lesson: Lesson | None = None, language: str | None = None
) -> ClassResults:
    """Read every hand-in and progress file in a folder or a zip.

    lesson: the lesson that was set. By default it is the one that most of the files are for.
    language: the language of the grid.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "essay.txt").write_text("Worms are long.")
    ...     class_results(folder).unread
    {'essay.txt': 'It is not a hand-in.'}
    """
    if not isinstance(lesson, Lesson | None):
        raise ValueError(f"lesson must be a Lesson, not {lesson!r}.")
    language = read_language(language)
    read: dict[str, list[LessonEntry]] = {}
    unread: dict[str, str] = {}
    for name, data in Download(Path(folder).expanduser()):
        name += " (again)" * (name in read or name in unread)  # a zip may have a name twice
        found = data if isinstance(data, str) else _read_hand_in(data)
        if isinstance(found, str):
            unread[name] = found
        else:
            read[name] = found
    assignments = [Assignment(each) for each in ([_as_set(lesson)] if lesson else _most_set(read))]
    for name, works in read.items():
        pairs = [(a, work) for a in assignments for work in works if _is_same(a.lesson, work)]
        for assignment, work in pairs:
            student = " ".join((work.learner or "").split())
            assignment.add(student or str(PurePosixPath(name).with_suffix("")), name, work)
        others = [work for work in works if not any(work is paired for _, paired in pairs)]
        if not pairs:
            unread[name] = (
                f"It is for another lesson, “{works[0].title}”." if works else "It is empty."
            )
        elif worked := [w for w in others if any(entry.score.tries for entry in w.tasks)]:
            unread[name] = f"Its work on another lesson, “{worked[0].title}”, is left out."
    for assignment in assignments:
        assignment.sort()
    return ClassResults(assignments, dict(sorted(unread.items())), language)


def replay_try(start: Position, wrong: WrongTry) -> Study:
    """A wrong try, played again. Raises `ValueError` if it cannot be played from this table."""
    study = Study(start)
    study.root.grow(Record(start).play(list(map(read_action, wrong.actions or ()))).played)
    return study


def _read_hand_in(data: bytes) -> list[LessonEntry] | str:
    """Its lessons, or what is wrong with it."""
    try:
        return from_document(files.parse(data)).lessons
    except ValueError as error:
        opening = data[:200].replace(b"\0", b"")  # it may be UTF-16
        if b"wormup-study" in opening:
            return "It is a saved game. Ask for the file that Hand in saves."
        return (
            f"It is damaged. {error}" if b"wormup-progress" in opening else "It is not a hand-in."
        )


def _as_set(lesson: Lesson) -> LessonEntry:
    entry = lesson.progress.as_entry(None)
    tasks = zip(entry.tasks, lesson.tasks, strict=True)
    return replace(entry, tasks=[replace(each, start=task.start.to_dict()) for each, task in tasks])


def _most_set(read: dict[str, list[LessonEntry]]) -> list[LessonEntry]:
    """The commonest lesson, and those that come with it in most of its files, as a page's do."""
    editions: dict[tuple[str | None, ...], LessonEntry] = {}
    counts = Counter[object]()
    for work in (work for works in read.values() for work in works):
        editions.setdefault(key := (work.id, work.title, *map(_known_by, work.tasks)), work)
        counts[key] += 1
    lessons: list[LessonEntry] = []
    # A file of version 1 has only the tasks that were tried, so it says least of its lesson.
    for key in sorted(editions, key=lambda key: (not _has_ids(editions[key]), -counts[key])):
        if not any(_is_same(each, editions[key]) for each in lessons):
            lessons.append(editions[key])
    holders = [
        {name for name, works in read.items() if any(_is_same(each, work) for work in works)}
        for each in lessons
    ]
    most = max(holders, key=len, default=set())
    return [
        each
        for each, held in zip(lessons, holders, strict=True)
        if 2 * len(held & most) > len(most)
    ]


def _has_ids(lesson: LessonEntry) -> bool:
    return any(entry.task.id for entry in lesson.tasks)


def _is_same(one: LessonEntry, other: LessonEntry) -> bool:
    """Two lessons may both be called "Homework", so their tasks have to agree too."""
    if one.id and other.id:
        return one.id == other.id
    if one.title != other.title:
        return False
    shared = match_entries([e.task for e in one.tasks], [e.task for e in other.tasks])
    return 2 * len(shared) >= min(len(one.tasks), len(other.tasks))


def _goes_on(later: Score, earlier: Score) -> bool:
    if earlier.solved:
        return later == earlier
    tries = earlier.wrong_tries or ()
    return (
        (later.wrong_tries or ())[: len(tries)] == tries
        and later.tries >= earlier.tries
        and later.hints >= earlier.hints
        and later.shown >= earlier.shown
    )


def _known_by(entry: TaskEntry) -> str:
    return entry.task.id or entry.task.title


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
