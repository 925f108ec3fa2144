"""How a learner is getting on with each task of a lesson, kept in a file if there is one."""

import secrets
from collections.abc import Iterable, Sequence
from copy import copy
from datetime import datetime
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from ...engine.actions import Action
from ...storage import disk
from ...study.file.document import action_data
from ...text import Message, Phrase, Text
from ..tasks.questions import Question
from ..tasks.task import Task
from . import progress_file
from .identity import identify_tasks
from .matching import TaskMatch, match_tasks
from .progress_file import LessonEntry, ProgressFile, TaskEntry, folded
from .replaying import Replayer
from .scores import Score, Try, add_changes, join_scores, plain_choices


class Progress:
    """One learner's scores in one lesson, by the task's number. A solved task's never changes.

    One file may keep several lessons and learners. `blank` is the lesson as a file would have it,
    with nothing done. `fault` says why a save failed. A `path` that `is_chosen` is one that the
    user knows of, unlike one in the data folder.
    """

    def __init__(
        self,
        lesson_id: str | None,
        title: str,
        tasks: Sequence[Task],
        learner: str | None,
        path: str | PathLike[str] | None,
    ) -> None:
        entries = [
            TaskEntry(identity, Score(), chapter=str(task.chapter))
            for identity, task in zip(identify_tasks(tasks), tasks, strict=True)
        ]
        is_ours = isinstance(title, Phrase)
        self.blank = LessonEntry(lesson_id, str(title), None, entries, is_ours=is_ours)
        self.replayer, self._starts = Replayer(tasks), [task.start for task in tasks]
        self._open(learner, path)

    def _open(self, learner: str | None, path: str | PathLike[str] | None) -> None:
        self.learner: str | None = learner
        self.fault: Text = ""
        self.path = None if path is None else disk.full_path(path)
        self.is_chosen = path is not None
        if self.path and not self.path.parent.is_dir():
            raise ValueError(f"There is no folder {self.path.parent} to keep progress in.")
        file = progress_file.load(self.path) if self.path else ProgressFile()
        found = self._found_in(file)
        self.scores: list[Score] = self._scores_in(found)
        self.at = 0
        if found and found[0][1].is_same_lesson:
            own, match = found[0]
            self.learner = learner or own.learner
            self.at = next((k for k, n in match.places.items() if own.tasks[n].current), 0)
            if own.edition != self.blank.edition and self.scores[self.at].solved:
                # As from the short tutorial to the full one, where new tasks come earlier.
                self.at = next((k for k, s in enumerate(self.scores) if not s.solved), self.at)
        self._saved = self.at, list(map(copy, self.scores))

    def for_another(self, learner: str | None, path: Path | None = None) -> Self:
        """Another progress through the same lesson, which is blank unless its file has one."""
        other = copy(self)
        other._open(learner, path)
        return other

    def match(self, saved: LessonEntry) -> TaskMatch:
        return match_tasks(self.blank, saved, self.replayer)

    def as_entry(self, learner: str | None, learner_id: str | None = None) -> LessonEntry:
        tasks = self._entries(self.scores)
        return replace(self.blank, learner=learner, learner_id=learner_id, tasks=tasks)

    def read_hint(self, number: int, count: int) -> None:
        self._record(number, hints=max(count, self.scores[number].hints))

    def was_shown(self, number: int) -> None:
        self._record(number, shown=True)

    def spend(self, number: int, seconds: float) -> None:
        if not (score := self.scores[number]).solved:
            self.scores[number] = replace(score, seconds=round((score.seconds or 0) + seconds, 3))

    def read(self, number: int) -> None:
        self._record(number, tries=1, solved=True, solved_by=Try())

    def play(self, number: int, actions: Iterable[Action], *, right: bool) -> None:
        self._count(number, Try(actions=list(map(action_data, actions))), right=right)

    def answer(self, number: int, question: Question, picked: list[object]) -> None:
        ids = [question.ids[choice] for choice in picked] if question.ids else None
        made = Try(None, plain_choices(picked), plain_choices(question.right), ids, question.within)
        self._count(number, made, right=question.is_right(picked))

    @property
    def needs_saving(self) -> bool:
        """Whether there is a file, and it lacks more than the time that passes at every click."""
        at, saved = self._saved
        pairs = zip(self.scores, saved, strict=True)
        changes = (replace(now, seconds=was.seconds) != was for now, was in pairs)
        return self.path is not None and (at != self.at or any(changes))

    def save(self) -> None:
        if self.needs_saving:
            self.merge_with_file()

    def merge_with_file(self) -> None:
        """Add what has changed here to what the file holds now, so that nothing is lost."""
        if self.path is None:
            return
        try:
            with disk.locked(self.path):
                file = progress_file.decode(there := progress_file.read(self.path), self.path)
                scores = self._add_to(file)
                backup = disk.write(self.path, progress_file.encode(file), lambda old: old == there)
        except (OSError, ValueError) as error:
            self.fault = Message("Your progress is not being saved. {reason}", reason=str(error))
        else:
            self.scores, self._saved = scores, (self.at, list(map(copy, scores)))
            self.fault = ""
            if backup:
                files = {"file": self.path.name, "backup": backup.name}
                self.fault = Message("{file} changed meanwhile. See {backup}.", **files)

    def _record(self, number: int, **changes: object) -> None:
        if not self.scores[number].solved:
            now = datetime.now().astimezone().replace(microsecond=0)
            self.scores[number] = replace(self.scores[number], when=now, **changes)

    def _count(self, number: int, made: Try, *, right: bool) -> None:
        score = self.scores[number]
        if right:
            self._record(number, tries=score.tries + 1, solved=True, solved_by=made)
        else:
            wrong_tries = (*(score.wrong_tries or ()), made)
            self._record(number, tries=score.tries + 1, wrong_tries=wrong_tries)

    def _found_in(self, file: ProgressFile) -> list[tuple[LessonEntry, TaskMatch]]:
        """This learner's lessons in a file, the one that is most like this first."""
        found = [(each, self.match(each)) for each in file.lessons]
        found.sort(key=lambda pair: (not pair[1].is_same_lesson, -len(pair[1].places)))
        names = {folded(self.learner)}
        # A name may be left out, or given late, where nobody else could be meant.
        if self.learner is None:
            doing_this = {folded(each.learner) for each, match in found if match.is_same_lesson}
            names = doing_this if len(doing_this) == 1 else names
        elif all(folded(each.learner) in (*names, None) for each in file.lessons):
            names.add(None)
        return [(each, match) for each, match in found if folded(each.learner) in names]

    def _scores_in(self, found: list[tuple[LessonEntry, TaskMatch]]) -> list[Score]:
        def saved(k: int) -> list[Score]:
            return [each.tasks[match.places[k]].score for each, match in found if k in match.places]

        return [reduce(join_scores, saved(k) or [Score()]) for k in range(len(self._starts))]

    def _entries(self, scores: list[Score]) -> list[TaskEntry]:
        tasks = enumerate(zip(self.blank.tasks, scores, self._starts, strict=True))
        return [
            replace(
                entry,
                score=score,
                current=k == self.at,
                start=start.to_dict() if score.wrong_tries else None,
            )
            for k, (entry, score, start) in tasks
        ]

    def _add_to(self, file: ProgressFile) -> list[Score]:
        found = self._found_in(file)
        saved, in_file = self._scores_in(found), {k for _, match in found for k in match.places}
        scores = [
            add_changes(saved[k] if k in in_file else before, before, now)
            for k, (before, now) in enumerate(zip(self._saved[1], self.scores, strict=True))
        ]
        ids = (each.learner_id for each, _ in found if each.learner_id)
        entry = replace(self.blank, learner=self.learner, tasks=self._entries(scores))
        if found and found[0][1].is_same_lesson:
            own, match = found[0]
            left = (each for n, each in enumerate(own.tasks) if n not in match.places.values())
            entry.tasks += [each.set_aside() for each in left if each.score.has_work]
            entry.learner = self.learner or own.learner
            file.lessons = [entry if each is own else each for each in file.lessons]
        else:
            file.lessons.append(entry)
        # A file with no name may be handed out to a whole class, so it is nobody's yet.
        entry.learner_id = next(ids, None) or (secrets.token_hex(8) if entry.learner else None)
        return scores
