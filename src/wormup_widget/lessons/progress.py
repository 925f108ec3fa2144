"""How a learner is getting on with each task of a lesson, kept in a file if there is one."""

from collections.abc import Iterable
from copy import copy
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.position import Position
from ..study import disk
from ..study.document import action_data
from ..text import Message, Text
from .identity import Identity, match_entries
from .progress_file import LessonEntry, ProgressFile, Score, TaskEntry, WrongTry, decode, encode

Scene = tuple[str, Position]
"""A task's chapter, and its table."""


class Progress:
    """One learner's scores in one lesson, by the task's number. A solved task's never changes.

    One file may keep several lessons and learners. `fault` says why a save failed.
    """

    def __init__(
        self,
        lesson_id: str | None,
        title: str,
        tasks: list[Identity],
        scenes: list[Scene],
        learner: str | None,
        path: str | PathLike[str] | None,
    ) -> None:
        self.lesson_id, self.title, self.tasks, self.learner = lesson_id, title, tasks, learner
        self._scenes = scenes
        self.fault: Text = ""
        self.path = None if path is None else disk.full_path(path)
        if self.path and not self.path.parent.is_dir():
            raise ValueError(f"There is no folder {self.path.parent} to keep progress in.")
        file = decode(disk.read(self.path), self.path) if self.path else ProgressFile()
        lesson = self._entry_in(file)
        self.learner = learner or lesson.learner
        places = match_entries(tasks, [entry.task for entry in lesson.tasks])
        entries = {k: lesson.tasks[n] for k, n in places.items()}
        self.at = next((k for k, entry in entries.items() if entry.current), 0)
        self.scores = [entries[k].score if k in entries else Score() for k in range(len(tasks))]
        self._saved = self.at, list(map(copy, self.scores))

    def for_another(self, learner: str | None, path: Path | None = None) -> "Progress":
        """Another progress through the same lesson, which is blank unless its file has one."""
        return Progress(self.lesson_id, self.title, self.tasks, self._scenes, learner, path)

    def as_entry(self, learner: str | None) -> LessonEntry:
        return LessonEntry(self.lesson_id, self.title, learner, self._entries(self.scores))

    def read_hint(self, number: int, count: int) -> None:
        self._change(number, hints=max(count, self.scores[number].hints))

    def was_shown(self, number: int) -> None:
        self._change(number, shown=True)

    def spend(self, number: int, seconds: float) -> None:
        self._change(number, seconds=round((self.scores[number].seconds or 0) + seconds, 3))

    def solve(self, number: int) -> None:
        self._change(number, tries=self.scores[number].tries + 1, solved=True)

    def play_wrongly(self, number: int, actions: Iterable[Action]) -> None:
        self._fail(number, WrongTry(actions=list(map(action_data, actions))))

    def answer_wrongly(self, number: int, picked: Iterable[object]) -> None:
        plain = [c if isinstance(c, str | int | float | None) else str(c) for c in picked]
        self._fail(number, WrongTry(picked=plain))

    def save(self) -> None:
        if self._has_unsaved_changes():
            self.merge_with_file()

    def merge_with_file(self) -> None:
        """Add what has changed here to what the file holds now, so that nothing is lost."""
        if self.path is None:
            return
        try:
            with disk.locked(self.path):
                file = decode(there := disk.read(self.path), self.path)
                scores = self._add_to(self._entry_in(file))
                backup = disk.write(self.path, encode(file), lambda old: old == there)
        except (OSError, ValueError) as error:
            self.fault = Message("Your progress is not being saved. {reason}", reason=str(error))
        else:
            self.scores, self._saved = scores, (self.at, list(map(copy, scores)))
            self.fault = ""
            if backup:
                files = {"file": self.path.name, "backup": backup.name}
                self.fault = Message("{file} changed meanwhile. See {backup}.", **files)

    def _change(self, number: int, **changes: object) -> None:
        if not self.scores[number].solved:
            self.scores[number] = replace(self.scores[number], **changes)

    def _fail(self, number: int, wrong: WrongTry) -> None:
        score = self.scores[number]
        self._change(number, tries=score.tries + 1, wrong_tries=(*(score.wrong_tries or ()), wrong))

    def _has_unsaved_changes(self) -> bool:
        """Time passes at every click, which alone is not worth a write."""
        at, saved = self._saved
        pairs = zip(self.scores, saved, strict=True)
        return at != self.at or any(replace(now, seconds=was.seconds) != was for now, was in pairs)

    def _entry_in(self, file: ProgressFile) -> LessonEntry:
        """This learner's entry for this lesson, which is added if it is not there."""
        same = [each for each in file.lessons if self.lesson_id and each.id == self.lesson_id]
        same += [e for e in file.lessons if e.title == self.title and not (e.id and self.lesson_id)]
        ours = [each for each in same if _casefold(each.learner) == _casefold(self.learner)]
        # A name may be given late, or left out of a file that has only one.
        ours += [each for each in same if each.learner is None]
        ours += same if len(same) == 1 and self.learner is None else []
        if not ours:
            file.lessons.append(LessonEntry(self.lesson_id, self.title, self.learner, []))
        return ours[0] if ours else file.lessons[-1]

    def _entries(self, scores: list[Score]) -> list[TaskEntry]:
        tasks = enumerate(zip(self.tasks, scores, self._scenes, strict=True))
        return [
            TaskEntry(
                task, score, k == self.at, chapter, start.to_dict() if score.wrong_tries else None
            )
            for k, (task, score, (chapter, start)) in tasks
        ]

    def _add_to(self, lesson: LessonEntry) -> list[Score]:
        places = match_entries(self.tasks, [entry.task for entry in lesson.tasks])
        scores = [
            _merge_scores(lesson.tasks[places[k]].score if k in places else before, before, now)
            for k, (before, now) in enumerate(zip(self._saved[1], self.scores, strict=True))
        ]
        gone = (entry for n, entry in enumerate(lesson.tasks) if n not in places.values())
        lesson.tasks = [
            *self._entries(scores),
            *(replace(entry, current=False) for entry in gone if entry.score != Score()),
        ]
        lesson.id, lesson.title = self.lesson_id or lesson.id, self.title
        lesson.learner = self.learner or lesson.learner
        return scores


def _casefold(name: str | None) -> str | None:
    return name and name.casefold()


def _merge_scores(theirs: Score, before: Score, now: Score) -> Score:
    """The file's score, with what has happened here since `before` was saved."""
    if theirs == before or (before.solved and not theirs.solved):
        return now
    if theirs.solved or now == before:
        return theirs
    new_tries = (now.wrong_tries or ())[len(before.wrong_tries or ()) :]
    return Score(
        now.solved,
        theirs.tries + now.tries - before.tries,
        max(theirs.hints, now.hints),
        theirs.shown or now.shown,
        round((theirs.seconds or 0) + (now.seconds or 0) - (before.seconds or 0), 3),
        (*(theirs.wrong_tries or ()), *new_tries),
    )
