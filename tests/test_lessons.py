import json

import pandas as pd
import pytest

import wormup_widget as wu
from tests.page import LessonPage
from tests.studies import HOSTILE
from wormup_widget import Bids, Lesson, Move, Pivot, Position, Round, Step, Take, Task
from wormup_widget.study import files

DASH = Position.custom(to_go={"blue": 5, "red": 6})


def dash(text="Win.", **changes):
    usual = {"start": DASH, "you": "blue", "rivals": [{"red": 7}], "hints": ["Who moves first?"]}
    usual |= {"goal": lambda p: p.winner == "blue", "solution": [Round(blue=5, red=7)]}
    return Task(text, **usual | changes)


def question(answer, **more):
    solution = [Bids(blue=6, red=4)]
    return Task("Look.", Position.start(2), ask="Well?", answer=answer, solution=solution, **more)


def page_of(*tasks, **options):
    lesson = Lesson("A lesson", tasks, **options)
    return lesson, LessonPage(lesson)


def test_a_wrong_try_is_played_out_explained_and_offered_again_and_nothing_moves_on():
    lesson, page = page_of(dash(wrong="Go **further**."), question(lambda p: p.mover))
    assert page.round(4) == "wrong"
    assert "Red crawls 6 segments and touches the line to win." in page.offer["html"]
    assert "<strong>further</strong>" in page.offer["html"]
    page.send("bot")
    page.send("undo")
    assert page.offer["tone"] == "wrong"
    page.send("retry")
    page.send("hint")
    assert page.round(6) == "right"
    page.send("bot")
    assert page.state["lesson"]["number"] == 0
    page.send("next")
    assert page.answer("Blue") == "wrong"
    assert "You said Blue. The answer is Red." in page.offer["html"]
    table = pd.DataFrame(lesson.results)
    assert table[["task", "solved", "tries", "hints"]].values.tolist() == [
        [1, True, 2, 1],
        [2, False, 1, 0],
    ]


def test_a_click_aimed_at_the_last_task_does_nothing_to_the_next():
    _, page = page_of(dash(), dash(), dash())
    page.round(5)
    old = page.state["at"]
    page.send("next")
    assert page.send("next", at=old) == {"stale": True}
    assert page.state["lesson"]["number"] == 1


def test_a_lesson_offers_no_study_tools():
    _, page = page_of(dash())
    for kind in ("seat", "mode", "walk", "again"):
        assert "does not know how" in page.send(kind)["error"]


def test_being_shown_is_not_solving():
    lesson, page = page_of(dash(hints=[]))
    page.send("hint")
    assert page.state["scene"]["worms"]["blue"][0] == pytest.approx(DASH.worms["blue"][0])
    page.watch_bots()
    assert (page.offer["tone"], page.offer["winner"]) == ("shown", "blue")
    assert lesson.results[0].items() >= {"solved": False, "tries": 0, "shown": True}.items()


@pytest.mark.parametrize(
    ("answer", "choices", "right"),
    [
        (lambda p: p.mover, ["Blue", "Red", "Nobody"], ["Red"]),
        (lambda p: p.winner, ["Blue", "Red", "Nobody"], ["Nobody"]),
        (lambda p: p.mover == "blue", ["Yes", "No"], ["No"]),
        (lambda p: p.steps_left, ["4", "5", "6", "7", "X"], ["4"]),
        (lambda p: p.legal_bids("red"), ["4", "5", "6", "7", "X"], ["5", "6", "7", "X"]),
        (lambda p: set(p.resting), ["Blue", "Red"], ["Blue", "Red"]),
        (lambda p: [], ["Blue", "Red"], []),
        (lambda p: p.to_go("red"), ["29", "30", "31", "32", "33"], ["33"]),
    ],
)
def test_a_question_offers_choices_of_its_answers_kind(answer, choices, right):
    _, page = page_of(question(answer))
    labels = [choice["label"] for choice in page.offer["choices"]]
    assert labels == choices
    assert page.state["reveal"] is None
    assert page.answer(*right) == "right"
    page.send("retry")
    assert (
        page.answer(next((label for label in labels if label not in right), labels[0])) == "wrong"
    )


def test_rivals_follow_their_script_to_the_pivot_and_are_bots_beyond_it():
    script = [Round(red="X", yellow=5, take=4, pivot=Pivot("A", 30)), {"red": "X"}]
    start = Position.start(3)
    task = dash(start=start, rivals=[*script, {"yellow": "random"}], rounds=3, solution=None)
    _, page = page_of(task)
    page.round(7)
    game = page.board._game
    assert game.position.finish == start.swung("A", 30).finish
    assert game.position.taken == 4
    page.round(6)
    assert game.position.bids["red"] != "X"  # it is resting
    assert page.round(5) == "wrong"


@pytest.mark.parametrize(
    "solution",
    [
        [Round(blue=6, red=4)],
        [Round(blue=6)],
        [Bids(blue=6)],
        [Bids(blue=6, red=4), Move(), Move()],
        [Bids(blue=6), Move("blue")],
        [Bids(blue="X"), Take(5), *[Step(0)] * 5],
        "greedy",
    ],
)
def test_a_solution_may_spell_the_rivals_out_or_leave_them_out(solution):
    task = dash(rivals={"red": 4}, solution=solution)
    assert Lesson("", [task]).check() == "No faults found."


@pytest.mark.parametrize(
    ("task", "fault"),
    [
        (dash(goal=lambda p: p.winner != "red"), "solved before it starts"),
        (dash(solution=[Round(blue=7)]), "does not meet the goal"),
        (
            dash(solution=[Round(blue=5, red=6)]),
            "gives Red a bid of 6, but Red would play a bid of 7",
        ),
        (dash(solution=[Round(blue=3)]), "cannot be played. There is no 3 on the die"),
        (dash(start=DASH.replace(resting={"red": 7}), solution=[Bids(blue=5)]), "7 is resting"),
        (dash(solution=[]), "no bid for round 1"),
        (dash(solution=[Round(blue=7), Round(blue=5)]), "Give it more rounds="),
        (dash(goal=lambda p: p.wimmer), "goal raised AttributeError.*wimmer"),
        (dash(goal=lambda p: 1 / 0, solution=None), "goal raised ZeroDivisionError"),
        (question(lambda p: p.bids["pink"]), "answer raised KeyError"),
        (question(lambda p: p.phase), "The answer is 'move'. Give choices="),
        (question(lambda p: p.mover, choices=["blue"]), "The answer is 'red'"),
    ],
)
def test_check_names_the_task_and_its_fault(task, fault):
    with pytest.raises(ValueError, match=rf"^Task 2 \(.*{fault}"):
        Lesson("", [dash(), task]).check()


def test_check_says_what_each_answer_came_to_and_what_it_could_not_try():
    assert Lesson("", [question(lambda p: p.mover), dash(solution=None)]).check() == (
        "No faults found. The answer to task 1 is Red. Task 2 has no solution to try."
    )


def test_a_goal_may_read_bids_that_are_not_there_at_the_start():
    assert Lesson("", [dash(goal=lambda p: p.bids["blue"] == 5)]).check() == "No faults found."


def test_a_goal_that_raises_is_shown_and_breaks_nothing():
    lesson, page = page_of(dash(goal=lambda p: 1 / 0), question(lambda p: p.nope), dash())
    assert page.round(5) == "fault"
    assert "ZeroDivisionError" in page.offer["html"]
    assert lesson.results[0]["tries"] == 0
    page.send("task", number=1)
    assert "AttributeError" in page.offer["html"]
    page.send("task", number=2)
    assert page.round(5) == "right"


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"start": 2}, "start must be a Position"),
        ({"goal": None}, "either goal=, or both ask= and answer="),
        ({"ask": "Why?"}, "either goal="),
        ({"goal": "blue"}, "goal must be a function"),
        ({"you": "green"}, "Green is not in this game"),
        ({"you": "red"}, "'red' is the learner's worm"),
        ({"rivals": [{"red": 9}]}, "Red cannot bid 9"),
        ({"rivals": [{"red": "clever"}]}, "no bot called 'clever'"),
        ({"rivals": [7]}, "Each round of rivals is a dict"),
        ({"rounds": 0}, "at least 1"),
        ({"solution": [5]}, "5 is not one"),
        ({"rule": "clahs"}, "Did you mean 'clash'"),
    ],
)
def test_a_task_that_cannot_be_is_refused(changes, why):
    with pytest.raises(ValueError, match=why):
        dash(**changes)


def test_an_authors_text_stays_text():
    task = Task(HOSTILE, DASH, ask=HOSTILE, answer=lambda p: HOSTILE, choices=[HOSTILE, "b"])
    _, page = page_of(task, dash(hints=[HOSTILE], right=HOSTILE))
    html = page.state["lesson"]["html"]
    page.answer("b")
    html += page.offer["html"]
    page.send("task", number=1)
    page.send("hint")
    page.round(5)
    html += page.state["lesson"]["hint"] + page.offer["html"]
    assert "<script" not in html
    assert html.count("&lt;script") == 5


def test_progress_outlasts_a_restart_a_reordering_and_other_lessons_in_the_file(tmp_path):
    path = tmp_path / "progress.json"
    _, page = page_of(dash("One"), dash("Two"), path=path)
    other = LessonPage(Lesson("Another", [dash("One")], path=path))
    page.round(5)
    other.round(7)
    page.send("next")
    again, page = page_of(dash("New"), dash("Two"), dash("One"), path=path)
    assert [row["solved"] for row in again.results] == [False, False, True]
    assert page.state["lesson"]["number"] == 1
    assert Lesson("Another", [dash("One")], path=path).results[0]["tries"] == 1


def test_a_progress_file_of_version_1_opens(tmp_path):
    score = {"solved": True, "tries": 2, "hints": 1, "shown": False}
    lessons = {"Learn Worm Up!": {"at": "Dodge", "tasks": {"First steps": score}}}
    file = {"format": "wormup-progress", "version": 1, "lessons": lessons}
    (tmp_path / "p.json").write_text(json.dumps(file), "utf-8-sig")
    lesson = wu.tutorial(tmp_path / "p.json")
    assert lesson.results[0].items() >= score.items()
    assert LessonPage(lesson).state["lesson"]["number"] == 5


def test_a_file_that_is_not_progress_is_refused_and_left_alone(tmp_path):
    wu.Study(DASH).save(path := tmp_path / "class.wormup.json")
    before = path.read_bytes()
    with pytest.raises(ValueError, match=r"class\.wormup\.json is not a progress file"):
        wu.tutorial(path)
    assert path.read_bytes() == before
    with pytest.raises(ValueError, match=r"There is no folder .*nowhere"):
        wu.tutorial(tmp_path / "nowhere" / "p.json")


def test_a_save_that_fails_is_shown_and_made_good_later(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    _, page = page_of(dash(), path=tmp_path / "p.json")
    with monkeypatch.context() as patched:
        patched.setattr(files, "write_atomically", full)
        page.round(5)
        assert "No space left" in page.state["lesson"]["fault"]
    page.send("retry")
    assert page.state["lesson"]["fault"] == ""
    assert page_of(dash(), path=tmp_path / "p.json")[0].results[0]["solved"]
