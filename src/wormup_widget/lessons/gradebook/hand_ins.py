"""A class's results, read from its hand-ins and progress files. Nothing in them is run."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from msgspec.structs import replace

from ... import display
from ...study.file import files
from ...text import read_language
from ..lesson import Lesson
from ..progress.matching import TaskMatch, match_tasks
from ..progress.progress_file import LessonEntry, TaskEntry, folded, from_document, join_entries
from ..progress.replaying import Replayer
from ..progress.scores import Score, goes_on_from, latest
from .columns import CLASS_COLUMNS, Row, grade_rows
from .downloaded import DownloadedFiles, File
from .gradebook import Gradebook, LearnerScores


class HandIn(NamedTuple):
    """One student's work on one lesson: an entry for each task, and then any for older tasks."""

    student: str
    id: str | None
    files: list[str]
    entries: list[TaskEntry]

    def goes_on_from(self, earlier: "HandIn") -> bool:
        """Whether this has all the work that the other has, as a second hand-in does."""
        pairs = zip(self.entries, earlier.entries, strict=False)
        return all(entry in self.entries for entry in earlier.entries if entry.former) and all(
            goes_on_from(ours.score, theirs.score) for ours, theirs in pairs if not theirs.former
        )

    def is_by_the_student_of(self, other: "HandIn") -> bool:
        """A name alone never says so. Nor does an id, if two people have gone on from one file."""
        same_name = folded(self.student) == folded(other.student)
        if self.id is None and other.id is None:
            return same_name and self.entries == other.entries
        in_step = self.goes_on_from(other) or other.goes_on_from(self)
        return self.id == other.id and (same_name or in_step)

    def joined_with(self, other: "HandIn") -> "HandIn":
        entries = join_entries(self.entries, other.entries)
        return self._replace(files=[*self.files, *other.files], entries=entries)


@dataclass
class Assignment:
    """A lesson that the class was set, with each student's work on it.

    `replayer` is there if the teacher gave the lesson. `replaced` has each file that adds nothing,
    with the one that counts in its place.
    """

    lesson: LessonEntry
    replayer: Replayer | None = None
    hand_ins: list[HandIn] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)

    def gradebook(self) -> Gradebook:
        """Its learners are numbered from 1, in the order of `hand_ins`."""
        learners = []
        for number, hand_in in enumerate(self.hand_ins, 1):
            scores = [entry.score for entry in hand_in.entries if not entry.former]
            if self.replayer:
                scores = list(map(self.replayer.as_marked_now, range(len(scores)), scores))
            former = [entry for entry in hand_in.entries if entry.former]
            learners.append(LearnerScores(number, hand_in.student, scores, former))
        return Gradebook(self.lesson, learners)

    def match(self, work: LessonEntry) -> TaskMatch:
        return match_tasks(self.lesson, work, self.replayer)

    def add(self, file: str, work: LessonEntry) -> None:
        places = self.match(work).places
        entries = [
            replace(task, score=theirs.score, start=theirs.start or task.start)
            for k, task in enumerate(self.lesson.tasks)
            for theirs in [work.tasks[places[k]] if k in places else TaskEntry(task.task, Score())]
        ]
        older = (each for n, each in enumerate(work.tasks) if n not in places.values())
        entries += [each.set_aside() for each in older if each.score.has_work]
        student = " ".join((work.learner or "").split()) or str(PurePosixPath(file).with_suffix(""))
        new = HandIn(student, work.learner_id, [file], entries)
        for k, earlier in enumerate(self.hand_ins):
            if new.is_by_the_student_of(earlier):
                self.hand_ins[k] = self._either_or_both(earlier, new)
                return
        self.hand_ins.append(new)

    def sort(self) -> None:
        """Two students may share a name, and the second is then numbered."""
        seen = Counter[str | None]()
        self.hand_ins.sort(key=lambda each: folded(each.student) or "")
        for k, each in enumerate(self.hand_ins):
            seen[name := folded(each.student)] += 1
            if seen[name] > 1:
                self.hand_ins[k] = each._replace(student=f"{each.student} ({seen[name]})")

    def _either_or_both(self, one: HandIn, other: HandIn) -> HandIn:
        for later, earlier in ((one, other), (other, one)):
            if later.goes_on_from(earlier):
                self.replaced = {
                    file: later.files[0] if by in earlier.files else by
                    for file, by in self.replaced.items()
                } | dict.fromkeys(earlier.files, later.files[0])
                return later
        return one.joined_with(other)


class HandInResults:
    """Who solved what, in a class's hand-ins. It shows itself in a cell, as a grid.

    `unread` has the reason for each file that was left out, by the file's path.
    """

    def __init__(
        self, assignments: list[Assignment], unread: dict[str, str], language: str | None = None
    ) -> None:
        self.assignments, self.unread, self.language = assignments, unread, language
        self.gradebooks = [each.gradebook() for each in assignments]

    @property
    def rows(self) -> list[Row]:
        """A row for each student and task, as `Room.results` has them."""
        return grade_rows(self.gradebooks, CLASS_COLUMNS)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return display.hand_ins_widget(self)._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        lines = []
        for gradebook in self.gradebooks:
            lines.append(f"{gradebook.lesson.title}: {len(gradebook.learners)} handed in.")
            lines += map(_learner_line, gradebook.learners)
        lines += [f"Not counted: {file}. {why}" for file, why in self.unread.items()]
        return "\n".join(lines) or "There are no hand-ins here."


def class_results(
    folder: str | PathLike[str], lesson: Lesson | None = None, language: str | None = None
) -> HandInResults:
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
    downloaded = DownloadedFiles().at(Path(folder).expanduser())
    return mark_files(downloaded, lesson, read_language(language))


def mark_files(
    downloaded: Iterable[File], lesson: Lesson | None, language: str | None = None
) -> HandInResults:
    read: dict[str, list[LessonEntry]] = {}
    unread: dict[str, str] = {}
    for name, data in downloaded:
        name += " (again)" * (name in read or name in unread)  # a zip may have a name twice
        found = data if isinstance(data, str) else _read_hand_in(data)
        if isinstance(found, str):
            unread[name] = found
        else:
            read[name] = found
    _give_each_student_one_id([work for works in read.values() for work in works])
    assignments = [_as_set(lesson)] if lesson else list(map(Assignment, _most_set(read)))
    left_out = {name: _hand_in(name, works, assignments) for name, works in read.items()}
    counted = {file for a in assignments for each in a.hand_ins for file in each.files}
    replaced = {file: by for each in assignments for file, by in each.replaced.items()}
    for name, others in left_out.items():
        if name in counted:
            if worked := [w for w in others if any(entry.score.has_work for entry in w.tasks)]:
                unread[name] = f"Its work on another lesson, “{worked[0].title}”, is left out."
        elif name in replaced:
            unread[name] = f"All its work on this lesson is in {replaced[name]}, which is counted."
        elif others:
            unread[name] = f"It is for another lesson, “{others[0].title}”."
        else:
            unread[name] = "It is empty."
    for assignment in assignments:
        assignment.sort()
    return HandInResults(assignments, dict(sorted(unread.items())), language)


def _learner_line(learner: LearnerScores) -> str:
    done = f"  {learner.name}: {learner.solved} of {len(learner.scores)} done"
    when = latest(learner.scores)
    return f"{done}, last on {when:%Y-%m-%d}" if when else done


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


def _give_each_student_one_id(works: list[LessonEntry]) -> None:
    """A student may have handed in from a second device before they joined it with the first."""
    known_by: dict[str, set[str]] = {}
    for work in (work for work in works if work.learner_id):
        own = {str(work.learner_id), *work.other_ids}
        ids = own.union(*(known_by.get(id, ()) for id in own))
        known_by |= dict.fromkeys(ids, ids)
    for work in works:
        work.learner_id = work.learner_id and min(known_by[work.learner_id])


def _hand_in(
    file: str, works: list[LessonEntry], assignments: list[Assignment]
) -> list[LessonEntry]:
    """Add each lesson in a file to the assignment that it is most like. Returns the rest."""
    others = []
    for work in works:
        likeness = [
            (len(match.places), each.lesson.title == work.title, k)
            for k, each in enumerate(assignments)
            if (match := each.match(work)).is_same_lesson
        ]
        if likeness:
            assignments[max(likeness)[-1]].add(file, work)
        else:
            others.append(work)
    return others


def _as_set(lesson: Lesson) -> Assignment:
    blank = lesson.progress.blank
    pairs = zip(blank.tasks, lesson.tasks, strict=True)
    tasks = [replace(each, start=task.start.to_dict()) for each, task in pairs]
    return Assignment(replace(blank, tasks=tasks), lesson.progress.replayer)


def _most_set(read: dict[str, list[LessonEntry]]) -> list[LessonEntry]:
    """The commonest lesson, and those that come with it in most of its files, as a page's do."""
    editions: dict[str, LessonEntry] = {}
    holders: dict[str, set[str]] = defaultdict(set)
    for name, works in read.items():
        for work in works:
            editions.setdefault(key := work.edition, replace(work, tasks=work.present_tasks))
            holders[key].add(name)
    lessons: dict[str, set[str]] = {}
    # A file of version 1 has only the tasks that were tried, so it says least of its lesson.
    for key in sorted(editions, key=lambda key: (not editions[key].has_tables, -len(holders[key]))):
        # Two that come in one file are two lessons, however much they share.
        apart = (each for each in lessons if holders[each].isdisjoint(holders[key]))
        same = (e for e in apart if match_tasks(editions[e], editions[key], None).is_same_lesson)
        lessons.setdefault(next(same, key), set()).update(holders[key])
    most = max(lessons.values(), key=len, default=set())
    return [editions[key] for key, held in lessons.items() if 2 * len(held & most) > len(most)]
