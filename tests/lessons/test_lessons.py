import pandas as pd
import pytest

from tests.page import LessonPage
from tests.studies import HOSTILE
from wormup_widget import Bids, Lesson, Move, Pivot, Position, Round, Step, Take, Task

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
    assert "Red crawls 6 segments and touches the line to win." in page.prompt["html"]
    assert "<strong>further</strong>" in page.prompt["html"]
    page.send("bot")
    page.send("undo")
    assert page.prompt["tone"] == "wrong"
    page.send("retry")
    page.send("hint")
    assert page.round(6) == "right"
    page.send("bot")
    assert page.state["lesson"]["number"] == 0
    page.send("next")
    assert page.answer("Blue") == "wrong"
    assert "You said Blue. The answer is Red." in page.prompt["html"]
    table = pd.DataFrame(lesson.results)
    assert table[["task", "solved", "tries", "hints"]].values.tolist() == [
        [1, True, 2, 1],
        [2, False, 1, 0],
    ]


def test_a_click_aimed_at_the_last_task_does_nothing_to_the_next():
    _, page = page_of(dash(), dash(), dash())
    page.round(5)
    old = page.state["stamps"]["moment"]
    page.send("next")
    assert page.send("next", at=old) == {"stale": True}
    assert page.state["lesson"]["number"] == 1


def test_a_lesson_offers_no_study_tools():
    _, page = page_of(dash())
    tools = {"seat": {"player": "blue", "bot": "greedy"}, "mode": {"mode": "setup"}, "again": {}}
    for kind, fields in (tools | {"walk": {"way": "last"}}).items():
        assert page.send(kind, **fields)["refusal"]["text"] == "That cannot be done here."


def test_being_shown_is_not_solving():
    lesson, page = page_of(dash(hints=[]))
    page.send("hint")
    assert page.state["scene"]["worms"]["blue"][0] == pytest.approx(DASH.worms["blue"][0])
    page.watch_bots()
    assert (page.prompt["tone"], page.prompt["winner"]) == ("shown", "blue")
    assert lesson.results[0].items() >= {"solved": False, "tries": 0, "shown": True}.items()


@pytest.mark.parametrize(
    ("answer", "choices", "right"),
    [
        (lambda p: p.mover, ["Blue", "Red", "Nobody"], ["Red"]),
        (lambda p: p.winner, ["Blue", "Red", "Nobody"], ["Nobody"]),
        (lambda p: p.mover == "blue", ["Yes", "No"], ["No"]),
        (lambda p: p.steps_left, ["0", "1", "2", "3", "4"], ["4"]),
        (lambda p: p.bids["red"], ["4", "5", "6", "7", "X"], ["4"]),
        (lambda p: 5, ["4", "5", "6", "7"], ["5"]),
        (lambda p: p.legal_bids("red"), ["4", "5", "6", "7", "X"], ["5", "6", "7", "X"]),
        (lambda p: set(p.resting), ["Blue", "Red"], ["Blue", "Red"]),
        (lambda p: [w for w in p.bids if p.bids[w] == "X"], ["Blue", "Red"], []),
        (lambda p: [a.number for a in p.legal_actions() if isinstance(a, Take)], [*"4567"], []),
        (lambda p: p.to_go("red"), ["29", "30", "31", "32", "33"], ["33"]),
    ],
)
def test_a_question_offers_choices_of_its_answers_kind(answer, choices, right):
    _, page = page_of(question(answer))
    labels = [choice["label"] for choice in page.prompt["choices"]]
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
    game = page.game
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
        (question(lambda p: []), "empty list, of no known kind. Give choices="),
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
    assert "ZeroDivisionError" in page.prompt["html"]
    assert lesson.results[0]["tries"] == 0
    page.send("task", number=1)
    assert "AttributeError" in page.prompt["html"]
    page.send("task", number=2)
    assert page.round(5) == "right"


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"start": 2}, "start must be a Position"),
        ({"goal": None, "ask": "Why?"}, "either goal=, or both ask= and answer="),
        ({"ask": "Why?"}, "either goal="),
        ({"goal": "blue"}, "goal must be 'win', .* or a function"),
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
    html += page.prompt["html"]
    page.send("task", number=1)
    page.send("hint")
    page.round(5)
    html += page.state["lesson"]["hint"] + page.prompt["html"]
    assert "<script" not in html
    assert html.count("&lt;script") == 5


@pytest.mark.parametrize(
    ("solution", "answer", "says"),
    [
        ([Bids(blue=6)], lambda p: p.mover, "Red"),
        ([Round(blue=4)], lambda p: p.bids["red"] == p.bids["blue"], "Yes"),
        ([Bids(blue=6), Move("blue")], lambda p: p.to_go("red"), "29"),
        ([Round(blue=6), Bids(blue=5)], lambda p: p.mover, "Blue"),
        ([Bids(blue=6, red=7)], lambda p: p.mover, "Blue"),
    ],
)
def test_a_questions_solution_may_leave_the_rivals_out(solution, answer, says):
    rivals = [{"red": 4}, {"red": 7}]
    task = Task("", Position.start(2), rivals=rivals, ask="?", answer=answer, solution=solution)
    lesson, page = page_of(task)
    assert lesson.check().endswith(f"The answer to task 1 is {says}.")
    assert [seat["die"] for seat in page.state["seats"]] == ["shown", "shown"]


def test_a_solution_and_a_rival_may_take_the_best_number():
    mine = dash(rivals={"red": 6}, solution=[Round(blue="X", take="best")])
    theirs = dash(
        start=Position.custom(to_go={"blue": 6, "red": 5}),
        rivals=[Round(red="X", take="best")],
        goal=lambda p: p.taken == 5,
        solution=[Round(blue=6)],
    )
    assert Lesson("", [mine, theirs]).check() == "No faults found."
