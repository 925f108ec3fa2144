"""A lesson is edited at random between visits. No work is lost, and none is miscredited."""

import json
from dataclasses import dataclass
from random import Random

import pytest
from msgspec.structs import replace

import wormup_widget as wu
from tests.page import LessonPage
from wormup_widget.app.room.records import Student, Work
from wormup_widget.lessons.progress.scores import Score

FACES = 5, 6, 7


@dataclass(eq=False)
class Planned:
    """A task as its teacher knows it, with all that the learner has really done on it."""

    table: int
    asks: bool
    variant: int  # which tells the tasks on one table apart
    id: str
    words: str
    tries: int = 0
    solved: bool = False
    in_doubt: bool = False  # whether it has been reworded where that may hide which task it is

    def task(self):
        start = wu.Position.custom(to_go={"blue": 4, "red": 9 + self.table})
        face, more = FACES[self.variant], {"id": self.id}
        if not self.asks:
            more |= {"rivals": [{"red": 4}], "goal": lambda p: p.bids.get("blue") == face}
            return wu.Task(self.words, start, **more)
        more |= {"answer": lambda p: p.to_go("blue") + face - 4, "choices": [4, *FACES]}
        return wu.Task("Look.", start, ask=self.words, **more)


class Teacher:
    def __init__(self, rng):
        self.rng, self.title, self.removed = rng, "Homework", []
        kinds = [
            (table, table % 2 == 1, v) for table in range(6) for v in range(1 + table // 4 * 2)
        ]
        self.unused = [
            Planned(*kind, f"task {k}" * (rng.random() < 0.25), self.words())
            for k, kind in enumerate(kinds)
        ]
        rng.shuffle(self.unused)
        self.tasks = [self.unused.pop() for _ in range(5)]

    def words(self):
        return f"Words {self.rng.random()}."

    def edit(self):
        rng, tasks = self.rng, self.tasks
        match rng.choice(["reword", "translate", "title", "add", "remove", "restore", "shuffle"]):
            case "reword":
                rng.choice(tasks).words = self.words()
            case "translate":
                self.title = self.words()
                for each in tasks:
                    each.words = self.words()
                    # Twins are then told apart by their tries, and a wrong bid is wrong in both.
                    twins = [other for other in tasks if other.table == each.table]
                    each.in_doubt |= len(twins) > 1 and not (each.asks or each.solved or each.id)
            case "title":
                self.title = self.words()
            case "add" if self.unused:
                tasks.append(self.unused.pop())
            case "remove" if len(tasks) > 3:
                self.removed.append(tasks.pop(rng.randrange(len(tasks))))
            case "restore" if self.removed:
                tasks.append(self.removed.pop())
        rng.shuffle(tasks)

    def lesson(self, **options):
        return wu.Lesson(self.title, [each.task() for each in self.tasks], **options)

    def check(self, rows):
        for planned, row in zip(self.tasks, rows, strict=True):
            found = row["solved"], row["tries"]
            if planned.in_doubt and found == (False, 0):
                planned.solved, planned.tries = found
            planned.in_doubt = False
            assert found == (planned.solved, planned.tries), planned


def work(teacher, lesson, rng):
    """Try a few tasks on the board. Returns how many tries were counted."""
    page, count = LessonPage(lesson), 0
    for k in rng.sample(range(len(teacher.tasks)), 3):
        if (planned := teacher.tasks[k]).solved:
            continue
        right = rng.random() < 0.5
        face = FACES[planned.variant] if right else 4
        page.send("task", number=k)
        tone = page.answer(str(face)) if planned.asks else page.round(face)
        assert tone == ("right" if right else "wrong")
        planned.tries, planned.solved, count = planned.tries + 1, right, count + 1
    page.board.close()
    return count


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 12, 18, 34, 51])
def test_in_a_progress_file_and_when_it_is_handed_in(tmp_path, seed):
    rng, path = Random(seed), tmp_path / "progress.json"
    teacher, tries = Teacher(rng), 0
    for _ in range(10):
        lesson = teacher.lesson(path=path, learner="Wren")
        teacher.check(lesson.results)
        tries += work(teacher, lesson, rng)
        lesson.progress.merge_with_file()
        (saved,) = json.loads(path.read_bytes())["lessons"]
        assert sum(entry["score"]["tries"] for entry in saved["tasks"]) == tries
        teacher.edit()
        rows = wu.class_results(path, teacher.lesson()).rows
        assert sum(row["tries"] for row in rows) == tries
        again = teacher.lesson(path=path).results
        assert [(r["solved"], r["tries"]) for r in rows if r["task"]] == [
            (row["solved"], row["tries"]) for row in again
        ]


@pytest.mark.parametrize("seed", range(8, 12))
def test_in_a_room_that_is_closed_after_each_visit(tmp_path, seed):
    rng, tries = Random(seed), 0
    teacher = Teacher(rng)
    for _ in range(8):
        with wu.Room(tmp_path / "class.wormup-room", port=0) as room:
            room.teach(lesson := teacher.lesson())
            if tries:
                teacher.check([row for row in room.results if row["task"]])
            assert sum(row["tries"] for row in room.results) == tries
            lesson.progress.scores = room._call(scores_of_wren)
            tries += work(teacher, lesson, rng)
            room._call(lambda app, scores=lesson.progress.scores: keep(app, scores))
        teacher.edit()


def scores_of_wren(app):
    activity = app.agenda.current
    return activity.scores(activity.works.get(1, Work()))


def keep(app, scores):
    """As a student's lesson does."""
    activity, wren = app.agenda.current, Student(1, "Wren", "a token")
    app.room.roster.everyone[1] = wren
    app.room.record.has_students = True
    app.room.save()
    app.room.records.put("students", 1, wren)
    new = {p: s for p, s in zip(activity.record.order, scores, strict=True) if s != Score()}
    activity._keep(wren, replace(activity.works.get(1, Work()), scores=new), None)
