"""The one rule by which saved work finds its task, in a file, a page, a hand-in and a room.

A task is known by its id, or else by what the learner faces, and a solved task stays solved while
the try that solved it passes. Words only tell apart tasks that share a table. Where that leaves
any doubt, nothing is credited.
"""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from .identity import Identity, number_duplicates
from .progress_file import LessonEntry, TaskEntry
from .replaying import Replayer

# How alike two tasks' words are: the title, the text and the question count one each.
_SAME_WORDS = 4


class TaskMatch(NamedTuple):
    """The saved entry for each task that has one, both by their places in the lists."""

    places: dict[int, int]
    is_same_lesson: bool


def match_tasks(lesson: LessonEntry, saved: LessonEntry, replayer: Replayer | None) -> TaskMatch:
    """Without a `replayer`, the lesson is known only from a file, so no goal can be judged."""
    same_title = lesson.title == saved.title
    if not (saved.has_tables and lesson.has_tables):
        return TaskMatch(_by_title(lesson, saved, {}) if same_title else {}, same_title)
    if lesson.id != saved.id:
        return TaskMatch({}, False)
    # Two lessons may both number their tasks from 1, so something has to say that this is one.
    named = _by_id(lesson, saved) if lesson.id or same_title else {}
    tables = _tables(lesson, saved, named, replayer)
    unchanged = len(named) + sum(table.count_shared(reworded=False) for table in tables)
    shared = len(named) + sum(table.count_shared(reworded=True) for table in tables)
    fewer, more = sorted(len(each.present_tasks) for each in (lesson, saved))
    # Next week's lesson may use some of the same tables. A translation uses them all.
    on_same_tables = len(named) + sum(min(len(t.tasks), len(t.entries)) for t in tables)
    kept = shared if on_same_tables >= fewer >= min(2, more) else unchanged
    is_same = bool(lesson.id or (kept and 2 * kept + same_title > fewer))
    places = dict(named)
    for table in tables:
        places |= table.pair_same_words() | table.pair_reworded(needs_proof=not is_same)
    return TaskMatch(_by_title(lesson, saved, places) if is_same else places, is_same)


def has_same_words(task: Identity, saved: Identity) -> bool:
    return _likeness(task, saved) == _SAME_WORDS


def _by_id(lesson: LessonEntry, saved: LessonEntry) -> dict[int, int]:
    places: dict[str | None, int] = {}
    for n, entry in enumerate(saved.tasks):
        if entry.task.id_is_given:
            places.setdefault(entry.task.id, n)
    tasks = enumerate(entry.task for entry in lesson.tasks)
    return {k: places[task.id] for k, task in tasks if task.id_is_given and task.id in places}


def _tables(
    lesson: LessonEntry, saved: LessonEntry, known: dict[int, int], replayer: Replayer | None
) -> list["_SharedTable"]:
    """The tasks and the entries that are not `known` already, by their tables."""
    both = [entry.task for entry in (*lesson.tasks, *saved.tasks)]
    unmarked = {each.marked: each.table for each in both if each.marked}
    tables: dict[str | None, _SharedTable] = defaultdict(lambda: _SharedTable(replayer))
    for k, entry in enumerate(lesson.tasks):
        table = tables[unmarked.get(entry.task.table or "", entry.task.table)]
        table.questions[entry.task.question] += 1
        if k not in known:
            table.tasks[k] = entry
    for n, entry in enumerate(saved.tasks):
        if entry.task.table and n not in known.values():
            tables[unmarked.get(entry.task.table, entry.task.table)].entries[n] = entry
    return [table for table in tables.values() if table.tasks and table.entries]


class _SharedTable:
    """The tasks and the saved entries that share one table, and have yet to be paired."""

    def __init__(self, replayer: Replayer | None) -> None:
        self._replayer = replayer
        self.tasks: dict[int, TaskEntry] = {}
        self.entries: dict[int, TaskEntry] = {}
        self.questions = Counter[str | None]()

    def count_shared(self, *, reworded: bool) -> int:
        """How many of the tasks may have been in the saved lesson."""
        pairs = self._pairs(_SAME_WORDS)
        for likeness in range(_SAME_WORDS) if reworded else ():
            pairs += [pair for pair in self._pairs(likeness) if self._may_be_reworded(*pair)]
        return min(len({k for k, _ in pairs}), len({n for _, n in pairs}))

    def pair_same_words(self) -> dict[int, int]:
        """Tasks that are alike in everything but their goals go by the tries, and then in order."""
        tasks, entries = [*self.tasks], [*self.entries]
        ranked = sorted(
            (not confirmed, self.entries[n].former, abs(tasks.index(k) - entries.index(n)), k, n)
            for k, n in self._pairs(_SAME_WORDS)
            if (confirmed := self._confirms(k, n)) is not False
        )
        found: dict[int, int] = {}
        for *_, k, n in ranked:
            if k in self.tasks and n in self.entries:
                found |= self._take([(k, n)])
        return found

    def pair_reworded(self, *, needs_proof: bool) -> dict[int, int]:
        """Work goes to the task whose words are most like its own, if there is just one."""
        # Old words that a task still has tell it from the rest, though its try no longer passes.
        for k, n in self._pairs(_SAME_WORDS):
            if not (n in self.entries and self.entries[n].former):
                self.tasks.pop(k, None)
            self.entries.pop(n, None)
        if len(self.entries) > 1 or self.questions.total() > 1:
            self.entries = {n: each for n, each in self.entries.items() if not each.former}
        found: dict[int, int] = {}
        for likeness in reversed(range(_SAME_WORDS)):
            pairs = [pair for pair in self._pairs(likeness) if self._may_be_reworded(*pair)]
            pairs = [pair for pair in pairs if not needs_proof or self._is_proved(*pair)]
            confirmed = [pair for pair in pairs if self._confirms(*pair)]
            worked = [(k, n) for k, n in pairs if self.entries[n].score.has_work]
            # If no task has gone, the work that says most about its task can choose first.
            for some in (confirmed, worked) if len(self.entries) <= len(self.tasks) else ():
                found |= self._take(_beyond_doubt(self._still_free(some)))
            found |= self._take(_beyond_doubt(self._still_free(pairs)))
            for _, n in self._still_free(pairs):  # words that are less alike settle no doubt
                self.entries.pop(n, None)
        return found

    def _pairs(self, likeness: int) -> list[tuple[int, int]]:
        return [
            (k, n)
            for k, task in self.tasks.items()
            for n, entry in self.entries.items()
            if _likeness(task.task, entry.task) == likeness
        ]

    def _still_free(self, pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(k, n) for k, n in pairs if k in self.tasks and n in self.entries]

    def _take(self, pairs: list[tuple[int, int]]) -> dict[int, int]:
        for k, n in pairs:
            del self.tasks[k], self.entries[n]
        return dict(pairs)

    def _confirms(self, k: int, n: int) -> bool | None:
        score = self.entries[n].score
        return self._replayer.confirms(k, score) if self._replayer else None

    def _is_proved(self, k: int, n: int) -> bool:
        """A try that reaches the goal has done the task. Two questions may just share an answer."""
        asks_the_same = self.tasks[k].task.question == self.entries[n].task.question
        return asks_the_same and bool(self._confirms(k, n))

    def _may_be_reworded(self, k: int, n: int) -> bool:
        task, entry, replayer = self.tasks[k], self.entries[n], self._replayer
        if entry.former and not self._confirms(k, n):
            return False
        if not replayer:
            answers = task.score.answer, entry.score.answer
            return None in answers or answers[0] == answers[1]
        if not any(each.score.has_work for each in self.entries.values()):
            return True
        if replayer.is_all_words(k):
            # Next week's quiz has the same table, and as likely as not the same answer.
            question = task.task.question
            tells_apart = self.questions[question] == 1 < self.questions.total()
            if not (question == entry.task.question and tells_apart):
                return False
        confirmed = self._confirms(k, n) is not False
        return confirmed and not replayer.passes_a_wrong_try(k, entry.score)


def _likeness(task: Identity, saved: Identity) -> int | None:
    """None for two tasks that have been given different ids."""
    if task.id_is_given and saved.id_is_given:
        return _SAME_WORDS if task.id == saved.id else None
    title, question = task.title == saved.title, task.question == saved.question
    text = task.text == saved.text if task.text and saved.text else title
    marks = (task.marked or task.table) == (saved.marked or saved.table)
    if title and text and question and marks:
        return _SAME_WORDS
    return title + text + bool(question and task.question)


def _beyond_doubt(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    tasks, entries = Counter(k for k, _ in pairs), Counter(n for _, n in pairs)
    return [(k, n) for k, n in pairs if tasks[k] == entries[n] == 1]


def _by_title(lesson: LessonEntry, saved: LessonEntry, known: dict[int, int]) -> dict[int, int]:
    """The pairs that are `known`, and those with an entry of version 1, which has only a title."""
    old = {each.task.title: n for n, each in enumerate(saved.tasks) if not each.task.table}
    # The tutorial's ids were made like this from the titles that its tasks had then.
    old_by_id = {"-".join(re.findall(r"\w+", title.lower())): title for title in old}
    found = dict(known)
    for k, title in enumerate(number_duplicates(each.task.title for each in lesson.tasks)):
        title = title if title in old else old_by_id.get(str(lesson.tasks[k].task.id), "")
        if k not in found and title in old:
            found[k] = old.pop(title)
    return found
