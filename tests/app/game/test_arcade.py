import pytest

import wormup_widget as wu
from benchmarks import child
from tests.page import Page, shown
from wormup_widget import Position, Tick
from wormup_widget.views.documents.downloads import build_download


class ArcadePage(Page):
    widget = wu.Arcade

    def crawl(self):
        while self.prompt["kind"] == "arcade":
            self.send("tick")


def test_a_crash_can_be_taken_over_from_just_before_and_the_first_run_is_kept():
    page = ArcadePage("garden", seed=1)
    page.crawl()
    crash = page.board.node
    assert page.prompt["text"] == "You are out of lives."
    assert crash.explanation.startswith("Blue takes a hit, and is out.")
    page.send("before-crash")
    assert (page.state["run"]["lives"], page.board.position.round) == (3, 7)
    page.send("tick", heading=90)
    assert page.board.study.main_line()[-1] is crash
    assert page.board.node not in crash.line()


def test_finishing_offers_the_next_course_and_one_file_keeps_them_all(tmp_path):
    page = ArcadePage("garden", rivals=0, path=tmp_path / "run.json")
    for heading in [0] * 24 + [45] * 4 + [0] * 8 + [315] * 3 + [0]:
        page.send("tick", heading=heading)
    page.crawl()
    assert (page.prompt["won"], page.prompt["next"]) == (True, "Hedges")
    page.board.annotate("Clean!")
    page.send("next-course")
    assert page.prompt["text"].startswith("Hedges:")
    assert page.state["said"]["text"] == "On to Hedges."
    page.crawl()
    page.send("again")
    assert page.board.position == Position.start(1, course="hedges").arcade()
    page.board.close()
    assert wu.Study.load(tmp_path / "run.json") == page.board.study


def test_a_run_with_nobody_left_can_be_shown_in_every_way(tmp_path):
    page = ArcadePage("hedges", rivals=0)
    page.crawl()
    end = page.board.node.annotate("Oh dear")
    assert end.position.players == ()
    page.send("panel", open=True)
    assert page.outline["rounds"][-1]["heading"] == f"Tick {end.position.round}"
    board = wu.Board(
        end, plots=["race", "bids", "bid_worth", "equilibrium", "pivot"], mode="present"
    )
    board.compare(end.parent)
    assert shown(board, "sources")["race"]["blue"][-1] is None
    end.study.to_html(tmp_path / "h.html")
    code = {}
    exec(build_download("py", end, [])[1], code)
    assert code["node"].position == end.position


def test_a_power_up_is_said_to_be_its_collectors():
    start = Position.start(2).replace(power_ups=[wu.PowerUp("push", (1, -1.7))])
    assert wu.Study(start.arcade()).root.play(Tick()).explanation == "Red collects “push”."
    moved = wu.Study(start).root.play(wu.Round(blue=4, red=5))
    assert moved.explanation == "Red crawls 5 segments. Red collects “push”."


def test_the_same_steering_again_adds_nothing():
    arcade = wu.Arcade("crossing", rivals=4)
    for _ in range(2):
        arcade.index = 0
        arcade.play(Tick(), Tick(blue=45), Tick())
    assert len(arcade.study.nodes) == 4


def test_a_course_is_built_by_hand_saved_and_run(tmp_path):
    page = Page(2, mode="setup", path=tmp_path / "mine.json")

    def draft(change, **fields):
        assert page.send(change, **fields) == {}
        return page.prompt["fault"]

    for piece in ("wall", "rock", "patrol", "speed", "invincible", "push"):
        assert not draft("add-piece", kind=piece)
    assert draft("move-piece", piece=0, part="body", by=[-18, 0]).endswith(
        "too close to Blue's worm."
    )
    assert len(page.prompt["form"]["spots"]) == 2
    assert "refusal" in page.send("leave-set-up", keep=True)
    draft("move-piece", piece=0, part="body", by=[5, 0])
    draft("move-piece", piece=0, part=0, by=[0, -15.3])
    warning = draft("move-piece", piece=0, part=1, by=[0, 15.3])
    assert warning == "Warning: no way to the finish for Blue and Red, without a power-up."
    draft("move-piece", piece=2, part="track", by=[1, 0])
    draft("resize-piece", piece=1, by=0.25)
    draft("remove-piece", piece=3)
    assert page.send("leave-set-up", keep=True) == {}
    page.board.close()

    position = wu.Arcade(wu.Study.load(tmp_path / "mine.json")).position
    assert position == page.board.position.arcade()
    assert [each.kind for each in position.power_ups] == ["invincible", "push"]
    assert position.obstacles[1].radius == 1.5


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: wu.Arcade("maze"), "no course called 'maze'"),
        (lambda: wu.Arcade(rivals=5), "from 0 to 4"),
        (lambda: wu.Arcade(speed=3), "speed must be 'step'"),
        (lambda: wu.Arcade().play(wu.Move()), "no bids or turns"),
        (lambda: wu.Board(2).play(Tick()), "starts with a bid"),
        (lambda: wu.win_chances(wu.Arcade().position), "this is an arcade run"),
    ],
)
def test_bad_input_is_named(call, why):
    with pytest.raises(ValueError, match=why):
        call()


def dash(**to_go):
    return ArcadePage(Position.custom(to_go=to_go).arcade(), seed=1)


def test_a_rivals_win_does_not_end_the_run_and_it_is_saved_whole(tmp_path):
    page = dash(blue=9, red=2)
    while "red" in page.state["scene"]["worms"]:
        page.send("tick")
    assert page.prompt["kind"] == "arcade"
    assert page.state["said"]["text"] == "Red got home, and the others race on."
    assert [seat["toGo"] for seat in page.state["seats"]][1] == 0
    page.crawl()
    assert (page.prompt["won"], page.prompt["stars"]) == (True, 2)
    assert page.prompt["hint"] == "Get home first for another star."
    page.board.study.save(tmp_path / "run.json")
    assert wu.Study.load(tmp_path / "run.json") == page.board.study
    page.send("again")
    assert page.board.node is page.board.study.root


def test_a_clean_win_earns_three_stars_and_the_best_time_is_kept():
    page = dash(blue=6, red=30)
    for heading in (70, 0, 290, 0):
        page.send("tick", heading=heading)
    page.crawl()
    assert (page.prompt["stars"], page.prompt["hint"]) == (3, "")
    slower = page.board.node
    page.send("again")
    page.crawl()
    assert page.prompt["text"] == "You made it in 1.0 seconds!"
    assert page.prompt["hint"] == "That is your best time!"
    page.board.node = slower
    assert page.prompt["hint"] == "Your best is 1.0 seconds."


def test_one_hit_can_be_taken_back_is_marked_in_the_outline_and_costs_a_star():
    rock = wu.Obstacle.rock((28, 0))
    page = ArcadePage(Position.custom(to_go={"blue": 9}, obstacles=[rock]).arcade())
    while page.state["run"]["lives"] == 3:
        assert not page.prompt["crashed"]
        page.send("tick")
    assert page.prompt["crashed"]
    page.send("panel", open=True)
    assert [each["hit"] for each in page.outline["rounds"]][-2:] == [[], ["blue"]]
    for heading in (90, 90, 0):
        page.send("tick", heading=heading)
    page.crawl()
    assert (page.prompt["stars"], page.prompt["hint"]) == (2, "Keep every life for another star.")


def test_a_player_who_keeps_steering_into_a_rock_loses_one_life_and_slides_round_it():
    rock = wu.Obstacle.rock((27, 0))
    page = ArcadePage(Position.custom(to_go={"blue": 9}, obstacles=[rock]).arcade())
    while page.prompt["kind"] == "arcade":
        page.send("tick", heading=0)
    assert (page.prompt["won"], page.state["run"]["lives"]) == (True, 2)


def test_rivals_leave_the_player_room_to_turn():
    for seed in range(5):
        board = wu.Arcade("garden", seed=seed)
        board.play(*[Tick()] * 7, Tick(blue=270), Tick())
        assert board.position.run["blue"].lives == 3


def test_the_model_child_gets_through_the_second_course():
    assert sum("home" in child.run("hedges", seed) for seed in range(4)) >= 3


def test_only_the_first_worm_home_is_said_to_win():
    page = dash(blue=9, red=2, yellow=5)
    while page.prompt["kind"] == "arcade":
        page.board.play(Tick(dict.fromkeys(page.board.position.players, 0)))
    end = page.board.node
    assert [node.explanation for node in end.line() if node.position.winner] == [
        "Red touches the line to win.",
        "Yellow gets home after Red.",
        "Blue gets home after Red and Yellow.",
    ]
    assert page.state["said"]["text"] == end.explanation
    assert end.study.winner == "red"
    assert "Blue is home" in repr(end.position)
    assert "wins" not in build_download("svg", end, [])[1].decode()
    page.board.compare(end.study.root.play(Tick(blue=90)))
    ending = f"Here Blue got home after Red and Yellow, in tick {end.position.round};"
    assert ending in page.editor["differs"]


def test_a_power_up_is_told_before_the_win_that_follows_it():
    start = Position.custom(to_go={"blue": 4})
    x, y = start.worms["blue"][0]
    start = start.replace(power_ups=[wu.PowerUp("speed", (x + 2, y))])
    page = Page(start)
    page.board.play(wu.Round(blue=4))
    assert page.state["said"] == {
        "text": "Blue crawls 4 segments. Blue collects “speed”. Blue touches the line to win.",
        "rule": "win",
    }
    page.send("panel", open=True)
    assert page.outline["rounds"][-1]["moments"][-1]["text"] == "Blue touches the line to win"

    near = Position.custom(to_go={"blue": 1})
    x, y = near.worms["blue"][0]
    run = wu.Study(near.replace(power_ups=[wu.PowerUp("push", (x + 1.3, y))]).arcade())
    assert run.root.play(Tick()).explanation == (
        "Blue collects “push”. Blue touches the line to win."
    )
