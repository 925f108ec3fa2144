"""Making a lesson on a board, and marking it there."""

import base64
import csv
import io
import zipfile
from copy import deepcopy

import pytest

import wormup_widget as wu
from tests.page import LessonPage, Page
from tests.waiting import eventually
from wormup_widget import Bids, Lesson, Position, Round
from wormup_widget.study.file import files
from wormup_widget.study.merging import add_copy, holds_more, merge_earlier

DASH = Position.custom(to_go={"blue": 5, "red": 6})


class Teacher(Page):
    @property
    def form(self):
        return self.authoring["form"]

    def on_task(self, kind, /, **fields):
        assert self.send(kind, id=self.form["id"], **fields) == {}

    def make(self, **changes):
        self.send("make-task")
        self.on_task("change-task", **changes)

    def choice(self, k, **changes):
        self.on_task("change-choice", choice=self.form["choices"][k]["id"], **changes)

    def finds(self, *words):
        eventually(lambda: (*self.form["faults"], *self.form["remarks"]), words)

    def drop(self, name, data, piece=700):
        for offset in range(0, len(data), piece):
            part = base64.b64encode(data[offset : offset + piece]).decode()
            reply = self.post(
                {"type": "file", "name": name, "size": len(data), "offset": offset, "data": part}
            )
        return reply

    @property
    def titles(self):
        self.send("edit-task", id=None)
        return [task["title"] for task in self.authoring["tasks"]]

    @property
    def lesson(self):
        return Lesson.from_study(self.board.study)


def three_tasks():
    teacher = Teacher(DASH)
    teacher.send("name-lesson", text="The lst dash")
    teacher.make(text="Blue needs **5**.")
    teacher.make(kind="play", text="Win.", hints="Go first.\n\nBid 5.")
    teacher.board.play(Round(blue=5, red=7))
    teacher.send("walk", way="first")
    teacher.make(kind="question", text="Who is nearer?")
    teacher.choice(0, label="The blu one", feedback="Yes.")
    teacher.choice(1, label="The red one", feedback="Count again.")
    return teacher


def hand_in(lesson, folder, name, bid, *answers):
    path = folder / f"{name}.json"
    page = LessonPage(
        Lesson(lesson.title, lesson.tasks, id=lesson.progress.blank.id, path=path, learner=name)
    )
    page.send("next")
    page.round(bid)
    page.send("task", number=2)
    for answer in answers:
        page.answer(answer)
        page.send("retry")
    return path.read_bytes()


def test_the_lesson_checks_itself_as_it_is_made():
    teacher = Teacher(DASH)
    teacher.make(kind="play")
    teacher.finds("It has no words yet.")
    teacher.on_task("change-task", text="Go.", goal="lead")
    teacher.finds("This task is solved before it starts.")
    teacher.on_task("change-task", goal="ring")
    teacher.finds("It has no ring. Draw one under Annotate.")
    teacher.on_task("change-task", goal="win")
    teacher.finds("It has no solution yet. Play one on the board.")
    teacher.board.play(Round(blue=4, red=7))
    teacher.finds("It has no solution yet: the one above does not reach the goal.")
    assert not teacher.form["otherMoves"]
    teacher.send("walk", way="first")
    teacher.board.play(Round(blue=5, red=7))
    assert teacher.form["otherMoves"]
    teacher.on_task("use-moves")
    teacher.finds("Bids of 6 and X also pass.")
    assert teacher.form["moves"] == "Blue bids 5 and Red bids 7. Blue got home first."

    teacher.send("walk", way="first")
    teacher.board.play(Round(blue=5, red=4))
    teacher.on_task("use-moves")
    teacher.on_task("change-task", goal="survive")
    teacher.finds("This task is passed by any bid.")


def test_the_rivals_repeat_their_bids_number_route_and_swing():
    start = Position.custom(to_go={"blue": 6, "red": 14})
    teacher, board = (teacher := Teacher(start)), teacher.board
    teacher.make(kind="play", text="Win in two.")
    board.play(
        Bids(blue=5, red="X"), wu.Take(4), *[wu.Step(-40)] * 4, wu.Pivot("B", -20), wu.Move()
    )
    first = board.position
    board.play(Round(blue=4, red=7))
    assert board.position.winner == "blue"
    teacher.finds("It has no solution yet: the one above does not reach the goal.")
    assert teacher.form["otherMoves"]
    teacher.on_task("use-moves")
    assert teacher.form["rounds"] == 2
    student = LessonPage(teacher.lesson)
    student.round(5)
    assert student.game.position == first
    assert student.round(6) == "right"


def test_a_note_on_another_branch_is_the_feedback_for_that_try():
    teacher = three_tasks()
    root = teacher.board.study.root
    root.play(Bids(blue=7, red=7)).annotate("The sevens **cancel**.")
    root.play(Round(blue=4, red=7)).annotate("Four is too few.")
    root.play(Round(blue="X", red=7, take=4)).annotate("X could take more.")
    root.play(Round(blue=5, red=7)).annotate("The solution's own note.")
    tries = {(7,): "<strong>cancel", (4,): "too few", ("X", 4): "take more", ("X", 5): "That's it!"}
    for choices, words in tries.items():
        student = LessonPage(teacher.lesson)
        student.send("task", number=1)
        student.round(*choices)
        assert words in student.prompt["html"] + student.prompt["text"]
        assert "own note" not in student.prompt["html"]


def test_tasks_are_reordered_copied_deleted_and_brought_back():
    teacher = three_tasks()
    teacher.on_task("move-task", by=-1)
    teacher.on_task("move-task", by=-1)
    teacher.on_task("move-task", by=-1)
    teacher.on_task("copy-task")
    teacher.on_task("change-task", text="A copy")
    assert teacher.titles == ["Who is nearer?", "A copy", "Blue needs **5**.", "Win."]
    teacher.send("delete-task", id=teacher.authoring["tasks"][0]["id"])
    assert len(teacher.lesson.tasks) == 3
    teacher.send("undelete-task")
    assert teacher.titles[0] == "Who is nearer?"
    assert len({task.id for task in teacher.lesson.tasks}) == 4


def test_she_tries_it_as_a_student_and_comes_back_to_where_she_was():
    teacher = three_tasks()
    teacher.make(kind="question")
    said = teacher.send("try-lesson")["refusal"]["text"]
    assert said == "Task 4 is not ready. It has no words yet."
    before = deepcopy(teacher.board.study), teacher.form
    teacher.send("try-lesson", id=teacher.board._model.author.cards[1].card.id)
    assert (teacher.state["lesson"]["help"], teacher.settings["leave"]) == (
        "Hint",
        "Back to editing",
    )
    teacher.bid(6)
    teacher.send("back")
    assert (teacher.board.study, teacher.form) == before


def test_hand_ins_are_marked_after_the_title_and_a_choice_are_corrected(tmp_path):
    teacher = three_tasks()
    wren = hand_in(teacher.lesson, tmp_path, "Wren", 5, "The blu one")
    otter = hand_in(teacher.lesson, tmp_path, "=Otter", 7, "The red one", "The blu one")
    teacher.send("name-lesson", text="The last dash")
    teacher.choice(0, label="The blue one")
    teacher.on_task("change-task", text="Which worm is nearer?")
    teacher.on_task("move-task", by=-1)
    teacher.send("results")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("class/otter.json", otter)
        archive.writestr("class/essay.txt", "Worms are long.")
    for name, data in (("wren.json", wren), ("all.zip", packed.getvalue()), ("wren.json", wren)):
        assert teacher.drop(name, data) == {}
    (grid,) = teacher.grid["lessons"]
    assert (grid["title"], {row["name"]: row["marks"] for row in grid["learners"]}) == (
        "The last dash",
        {"=Otter": ["solved", "solved", "tried"], "Wren": ["solved"] * 3},
    )
    assert teacher.grid["unread"] == [["all.zip/class/essay.txt", "It is not a hand-in."]]
    ((tally,),) = teacher.grid["tallies"]
    assert tally["heading"] == "Task 2: Which worm is nearer?"
    assert {tuple(bar.values()) for bar in tally["bars"]} == {
        ("The blue one", 1, True),
        ("The red one", 1, False),
    }
    text = base64.b64decode(teacher.post({"type": "grades"})["download"]["data"]).decode(
        "utf-8-sig"
    )
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (len(rows), rows[0]["student"]) == (6, "'=Otter")

    teacher.post({"type": "back"})
    teacher.send("results")
    assert len(teacher.grid["lessons"][0]["learners"]) == 2
    huge = {"type": "file", "name": "a.zip", "size": 10**9, "offset": 0, "data": ""}
    assert teacher.post(huge)["refusal"]["text"] == "a.zip is too large. The most is 50 MB."


def test_a_copy_that_is_a_new_lesson_starts_afresh(tmp_path):
    teacher = three_tasks()
    hand_in(teacher.lesson, tmp_path, "Wren", 5, "The blu one")
    for what, done in (("wormup.json", 3), ("new-lesson", 0)):
        data = base64.b64decode(teacher.send("share", what=what)["download"]["data"])
        lesson = Lesson.from_study(files.decode(data, tmp_path), tmp_path / "Wren.json")
        assert sum(row["solved"] for row in lesson.results) == done


def test_two_copies_of_a_lesson_join_with_no_edit_lost():
    home = three_tasks()
    older, school = deepcopy(home.board.study), Teacher(deepcopy(home.board.study))
    page, play, question = (task.id for task in home.lesson.tasks)
    home.send("change-task", id=page, text="At home.")
    home.send("delete-task", id=question)
    school.send("change-task", id=page, text="At school.")
    school.send("change-task", id=play, text="Win now.")
    assert not holds_more(older, home.board.study)
    assert holds_more(school.board.study, home.board.study)
    for _ in range(2):
        add_copy(home.board.study, school.board.study)
        assert sorted(home.titles) == ["At home.", "At school.", "Win now."]
    assert not holds_more(school.board.study, home.board.study)


@pytest.mark.parametrize("by_hand", [False, True])
def test_running_the_notebook_again_doubles_no_task_and_undoes_no_edit(by_hand):
    def from_the_cell(text):
        return Lesson("Mine", [wu.Task(text, DASH, id="a")], id="mine").to_study()

    teacher = Teacher(from_the_cell("First."))
    if by_hand:
        teacher.send("change-task", id="a", text="By hand.")
    merge_earlier(study := from_the_cell("First." if by_hand else "Second."), teacher.board.study)
    assert [task.text for task in Lesson.from_study(study).tasks] == [
        "By hand." if by_hand else "Second."
    ]


def marked(teacher, folder):
    """How the one hand-in's last task went."""
    *_, row = wu.class_results(folder, teacher.lesson).rows
    return row["solved"], row["tries"], row["wrong_tries"]


def test_every_try_is_marked_again_when_the_tick_is_moved(tmp_path):
    teacher = three_tasks()
    hand_in(teacher.lesson, tmp_path, "Wren", 5, "The red one", "The blu one")
    assert marked(teacher, tmp_path) == (True, 2, [["The red one"]])
    teacher.choice(0, right=False)
    teacher.choice(1, right=True)
    assert marked(teacher, tmp_path) == (True, 1, [])
    teacher.on_task("add-choice")
    teacher.choice(1, right=False)
    teacher.choice(2, label="Neither", right=True)
    assert marked(teacher, tmp_path) == (False, 2, [["The red one"], ["The blu one"]])


def test_a_typed_number_is_checked_and_marked_again_when_it_is_corrected(tmp_path):
    teacher = Teacher(DASH)
    teacher.make(kind="question", text="How often?", typed=True, number="a third")
    teacher.finds("The right number: Type one number, such as 4, 0.27 or 27%.")
    teacher.on_task("change-task", number="1/3", within="1%")
    page = LessonPage(Lesson.from_study(teacher.board.study, tmp_path / "wren.json"))
    for typed in ("0.3", "0,33"):
        page.send("answer", text=typed)
        page.send("retry")
    assert marked(teacher, tmp_path) == (True, 2, [[0.3]])
    teacher.on_task("change-task", within="0")
    assert marked(teacher, tmp_path) == (False, 2, [[0.3], [0.33]])
    teacher.on_task("change-task", number="30%")
    assert marked(teacher, tmp_path) == (True, 1, [])


def test_the_form_is_as_she_left_it_after_writing_a_note():
    teacher = three_tasks()
    teacher.send("mode", mode="annotate")
    teacher.send("lesson-tab")
    assert teacher.form["text"] == "Who is nearer?"
