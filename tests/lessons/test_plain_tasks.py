"""Tasks that need no function, and a lesson as a study."""

import json

import nbformat
import pytest

import wormup_widget as wu
from tests.page import LessonPage
from wormup_widget import Bids, Lesson, Position, Ring, Round, Task
from wormup_widget.lessons.tasks.numbers import read_typed_number

DASH = Position.custom(to_go={"blue": 5, "red": 6})
BEHIND = Position.custom(to_go={"blue": 12, "red": 11})


def page_of(*tasks):
    return LessonPage(Lesson("A lesson", tasks))


@pytest.mark.parametrize(
    ("goal", "start", "red", "passing"),
    [
        ("win", DASH, 7, [5, 6, "X"]),
        ("survive", Position.custom(to_go={"blue": 20, "red": 6}), 6, [6]),
        ("lead", BEHIND, 4, [6, 7, "X"]),
        (Ring((27.5, 1)), Position.custom(to_go={"blue": 12, "red": 20}), 4, [6, 7, "X"]),
    ],
)
def test_a_plain_goal_passes_just_the_bids_that_reach_it(goal, start, red, passing):
    task = Task("Go.", start, rivals=[{"red": red}], goal=goal)
    ends = {face: start.play(Round(blue=face, red=red)) for face in start.rules.faces}
    assert [face for face, end in ends.items() if task.judge(end)] == passing
    assert not task.judge(start)
    assert (goal in task.marks) == isinstance(goal, Ring)


def test_a_sound_choice_passes_whatever_its_luck():
    start = Position.custom(to_go={"blue": 3, "red": 5}, resting={"blue": "X"})
    task = Task("Choose well.", start, goal="sound")
    unlucky, lucky = start.play(Round(blue=4, red=4)), start.play(Round(blue=7, red=4))
    assert (unlucky.winner, task.judge(unlucky)) == (None, True)
    assert (lucky.winner, task.judge(lucky)) == ("blue", False)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"goal": "draw"}, "goal must be 'win', 'survive', 'lead', 'sound', a Ring or a function"),
        ({"goal": "sound", "rounds": 2}, "leave rounds= out"),
        ({"answer": 4}, "both ask= and answer="),
        ({"ask": "?", "answer": 4, "within": 1, "choices": [4, 5]}, "no choices"),
        ({"goal": "win", "plot": "race"}, "plot= is for a page"),
    ],
)
def test_a_task_that_makes_no_sense_is_refused(options, why):
    with pytest.raises(ValueError, match=why):
        Task("Go.", DASH, **options)


@pytest.mark.parametrize("typed", ["0.27", "0,27", "27%", " 27 % ", ".27", "27/100", "\uff10.27"])
def test_a_number_is_the_same_however_it_is_typed(typed):
    assert read_typed_number(typed) == 0.27


@pytest.mark.parametrize("typed", ["", "lots", "1e400", "nan", "1/0", "1.2.3", "9" * 99, "1,250"])
def test_what_is_no_number_or_could_be_two_costs_no_try(typed):
    page = page_of(Task("", DASH, ask="How often?", answer=0.27, within=0.02))
    said = page.send("answer", text=typed)["refusal"]["text"]
    assert ("1250 or 1.250" if typed == "1,250" else "Type one number") in said
    assert (page.prompt["kind"], page.board._lesson.results[0]["tries"]) == ("number", 0)


@pytest.mark.parametrize(("typed", "tone"), [("29%", "right"), ("0,25", "right"), ("0.3", "wrong")])
def test_a_typed_number_is_right_within_its_tolerance(typed, tone):
    page = page_of(Task("", DASH, ask="How often?", answer=0.27, within=0.02))
    page.send("answer", text=typed)
    is_told = "The answer is 0.27." in page.prompt["html"]
    assert (page.prompt["tone"], is_told) == (tone, tone == "right")


def test_each_choice_has_its_own_feedback():
    choices = {"red": "Yes: 4 is lower.", "blue": "Look at the bids again."}
    for label, tone, words in (("Red", "right", "4 is lower"), ("Blue", "wrong", "Look at")):
        page = page_of(Task("", DASH, ask="Who is first?", answer="red", choices=choices))
        assert (page.answer(label), words in page.prompt["html"]) == (tone, True)
    page = page_of(Task("", DASH, ask="Which win?", answer=[5, 6], choices=[4, 5, 6]))
    assert page.answer("5", "6") == "right"


def annotated_game():
    study = wu.Study(BEHIND, "A game")
    study.root.annotate("They **start** here.")
    middle = study.root.play(Round(blue=7, red=4)).annotate("Blue leads.", [Ring("blue")])
    middle.play(Round(blue=5, red=7)).annotate("And wins.")
    return study


def test_a_study_of_notes_is_read_page_by_page_and_gives_nothing_away():
    lesson = Lesson.from_study(annotated_game())
    page = LessonPage(lesson)
    assert (page.prompt["kind"], page.plots) == ("page", [])
    page.send("next")
    assert (page.prompt["kind"], "start" in page.state["lesson"]["html"]) == ("bot", True)
    page.watch_bots()
    assert "Blue leads" in page.state["lesson"]["html"]
    assert page.sources["race"] == {"round": [0, 1], "blue": [12, 5], "red": [11, 7]}
    assert (page.state["scene"]["marks"][0]["kind"], page.state["trail"]["beats"]) == ("ring", [])
    sent = json.dumps([page.board.get_state(f"_{part}") for part in ("state", "chapters", "plots")])
    assert "And wins" not in sent
    for _ in range(2):
        page.send("next")
        page.watch_bots()
    assert page.state["lesson"]["listing"]
    assert [row["solved"] for row in lesson.results] == [True] * 3


def test_a_page_keeps_its_result_when_its_note_is_reworded(tmp_path):
    study = annotated_game()
    LessonPage(Lesson.from_study(study, tmp_path / "done.json")).send("next")
    study.root.annotate("Other words.")
    results = Lesson.from_study(study, tmp_path / "done.json").results
    assert [row["solved"] for row in results] == [True, False, False]


def mixed_lesson():
    return Lesson(
        "Mixed",
        [
            Task("Read $x^2$.", annotated_game().main_line()[13], plot="race", rule="clash"),
            Task(
                "Win.", DASH, rivals=[{"red": 7}], goal="win", solution=[Round(blue=5)], hints="5"
            ),
            Task(
                "Lead.",
                BEHIND,
                rivals=[Round(red="X", take=4)],
                goal="lead",
                solution=Round(blue=7),
            ),
            Task("Ring.", BEHIND, rivals={"red": "random"}, goal=Ring((27, 1)), chapter="Two"),
            Task("Look.", DASH, ask="Who?", answer="red", solution=Bids(blue=6, red=4)),
            Task("", DASH, ask="Which?", answer=[5], choices={4: "No.", 5: "Yes."}),
            Task("", DASH, ask="How often?", answer=0.125, within=0.01, right="Good."),
        ],
    )


def described(task):
    parts = "text", "ask", "start", "you", "goal", "rounds", "hints", "right", "marks", "rule"
    parts += "plot", "chapter", "within", "history"
    return [getattr(task, part) for part in parts], repr(task.script)


def test_a_lesson_goes_into_a_study_its_file_and_its_notebook_and_comes_back(tmp_path):
    lesson = mixed_lesson()
    study = lesson.to_study()
    study.save(tmp_path / "mixed.wormup.json")
    again = Lesson.from_study(tmp_path / "mixed.wormup.json")
    assert list(map(described, again.tasks)) == list(map(described, lesson.tasks))
    assert again.check() == lesson.check()
    assert mixed_lesson().to_study() == study

    study.to_notebook(tmp_path / "mixed.ipynb")
    names = {}
    exec(nbformat.read(tmp_path / "mixed.ipynb", 4).cells[1].source, names)
    assert names["study"] == study


def test_to_study_says_which_tasks_hold_a_function():
    tasks = [Task("A", DASH), Task("B", DASH, goal=lambda p: p.winner)]
    tasks.append(Task("C", DASH, goal="win", rivals={"red": lambda p, me, rng: 4}))
    with pytest.raises(ValueError, match=r"Task 2 \(B\) .* its goal.\nTask 3 \(C\) .* its rival"):
        Lesson("Mine", tasks).to_study()


def test_the_puzzles_need_no_function():
    puzzles = [task for task in wu.tutorial().tasks if str(task.chapter) == "Puzzles"]
    again = Lesson.from_study(Lesson("Puzzles", puzzles).to_study())
    assert (len(again.tasks), again.check()) == (9, "No faults found.")


@pytest.mark.parametrize(
    "change",
    [
        {"goal": "__import__('os')"},
        {"solution": [["eval", "1"]]},
        {"solution": "os.system"},
        {"rivals": [{"red": "os.system"}]},
        {"rivals": [{"red": 4, "pivot": [1]}]},
        {"rivals": [{"red": [[]]}]},
        {"marks": [["ring"]]},
        {"rounds": 10**9},
        {"you": ["purple"]},
        {"hide": ["all"]},
        {"text": "\ud800"},
        {"code": "print(1)"},
    ],
    ids=repr,
)
def test_a_strangers_file_is_only_data(change, tmp_path):
    mixed_lesson().to_study().save(path := tmp_path / "theirs.wormup.json")
    document = json.loads(path.read_text("utf-8"))
    cards = (card for node in document["nodes"] for card in node.get("tasks", ()))
    next(card for card in cards if card["text"] == "Win.").update(change)
    path.write_text(json.dumps(document))
    with pytest.raises(ValueError, match=r"Task 2 is not ready|Cannot open"):
        Lesson.from_study(path)
