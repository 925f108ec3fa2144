from itertools import pairwise

import pytest

import wormup_widget as wu
from tests.page import LessonPage
from wormup_widget import Move, Pivot, Reverse, Step
from wormup_widget.engine.shorthand import Record

TASKS = wu.tutorial().tasks


def at(name):
    page = LessonPage(wu.tutorial())
    page.send("task", number=[task.name for task in TASKS].index(name))
    return page


def test_every_rule_of_the_table_and_every_piece_is_taught_and_puzzles_follow_a_real_game():
    assert set(wu.explain()) - {task.rule for task in TASKS} == {"power-up", "arcade"}
    chapters = [task.chapter for task in TASKS]
    assert chapters.count("Puzzles") >= 8
    assert TASKS[chapters.index("Puzzles") - 1].start == wu.Position.start(3)


def test_no_part_of_the_board_is_hidden_again_once_it_has_been_shown():
    hidden = [set(task.hide) for task in TASKS]
    assert all(later <= earlier for earlier, later in pairwise(hidden))
    assert at("First steps").state["lesson"]["hidden"] == [
        "round",
        "rule",
        "bids",
        "to_go",
        "seats",
    ]
    with pytest.raises(ValueError, match=r"hide takes 'seats', .* or 'rule', not 'dice'"):
        wu.Task("Go.", wu.Position.start(2), goal=bool, hide="dice")


def test_every_solution_passes():
    assert wu.tutorial().check().startswith("No faults found.")
    assert all(task.solution for task in TASKS)


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_hints_end_in_the_solution_being_shown(task):
    page = at(task.name)
    assert task.hints
    for _ in task.hints:
        page.send("hint")
        assert page.state["lesson"]["hint"]
    assert page.state["lesson"]["help"] == "Show me"
    page.send("hint")
    page.watch_bots()
    assert page.prompt["tone"] == "shown"


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("Choose a face", [6, 7, "X"]),
        ("Dodge", [5, 6, "X"]),
        ("Photo finish", [5]),
        ("The joker", ["X"]),
        ("From last place", [4, "X"]),
        ("Spoilsport", [6]),
        ("An open secret", [7]),
        ("The last biscuit", [6]),
    ],
)
def test_every_right_bid_passes_and_no_wrong_one(name, right):
    faces = [each["face"] for each in at(name).prompt["faces"] if not each["why"]]
    verdicts = {face: at(name).round(face) for face in faces}
    assert verdicts == {face: "right" if face in right else "wrong" for face in faces}


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("Every segment", [map(Step, (270, 0, 0, 0, 90)), map(Step, (53, 53, 0, 307, 307))]),
        ("About turn", [map(Step, (90, 90, 90, 180, 180, 180))]),
        ("The long way", [map(Step, (90, 90, 0, 0, 0, 0, 0))]),
        ("Back out", [[Reverse(), *map(Step, (90, 90, 90, 180, 180))]]),
        ("Move the line", [[Pivot("A", 60), Move()], [Pivot("B", -120), Move()]]),
    ],
)
def test_other_routes_and_swings_pass(name, ways):
    task = next(task for task in TASKS if task.name == name)
    assert all(task.judge(task.start.play(*way)) for way in ways)


def test_one_click_in_a_ring_is_enough_unless_using_up_segments_is_the_point():
    for task in TASKS:
        if task.marks and task.name != "Every segment":
            end = task.start.play(Move(towards=task.marks[0].at))
            assert (end.phase, task.judge(end)) == ("bid", True), task


@pytest.mark.parametrize("point", [(32, 3), (32, -3), (31.3, 2.4), (33, 0), (36, 1)])
def test_the_first_click_may_miss_a_little(point):
    page = at("First steps")
    page.send("crawl", path=[point])
    if page.prompt["kind"] == "move":
        page.send("crawl", path=[(32, 0)])
    assert page.prompt["tone"] == "right"


def test_either_order_of_two_bids_passes_unless_the_order_is_the_puzzle():
    def verdict(name, first, second):
        page = at(name)
        assert page.round(first) is None
        return page.round(second)

    assert verdict("Not twice running", 7, 6) == verdict("Not twice running", 6, 7) == "right"
    assert verdict("First things first", 7, 6) == "right"
    assert verdict("First things first", 6, 7) == "wrong"


def test_the_published_example():
    page = at("Play it out")
    page.bid("X")
    assert [seat["face"] for seat in page.state["seats"]] == [4, 6, 7, "X"]
    assert page.prompt["faces"] == [{"face": 5, "why": None}]
    page.send("take", face=5)
    assert [die["colour"] for die in page.state["reveal"]["order"]] == [
        "blue",
        "green",
        "red",
        "yellow",
    ]


def test_a_lost_game_finishes_the_last_task_and_is_not_cheered():
    lesson = wu.tutorial(short=True)
    page = LessonPage(lesson)
    page.send("task", number=8)
    while page.prompt["kind"] != "verdict":
        page.bid(page.game.position.legal_bids("blue")[0])
        page.watch_bots()
        if page.prompt["kind"] == "move":
            aside = wu.Move(towards=(0, 12 * (-1) ** page.state["round"]))  # a long way round
            steps = Record(page.game.position).play([aside]).actions
            page.send("move", headings=[getattr(each, "heading", None) for each in steps])
            page.watch_bots()
    assert (page.prompt["text"], page.prompt["winner"]) == ("Yellow won this one.", None)
    assert lesson.results[8]["solved"]


def test_a_clash_in_the_first_bidding_task_is_blamed_on_the_clash():
    page = LessonPage(wu.tutorial(short=True))
    page.send("task", number=2)
    assert page.round(4) == "wrong"
    assert page.prompt["html"].startswith("<p>Blue and Red both bid 4, so neither moves.")
    assert "as far as you bid" not in page.prompt["html"]
