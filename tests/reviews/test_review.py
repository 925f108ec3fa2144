import pytest

import wormup_widget as wu
from tests.app.board.test_advice_tab import DASH, when
from tests.page import LessonPage, Page, shown
from wormup_widget import Bids, Move, Pass, Position, Round, Take
from wormup_widget.lessons.tasks.solving import play_solution


def thrown_away():
    """Blue bids 7 when a 5 would have kept it safe, and Red wins."""
    study = wu.Study(Position.custom(to_go={"blue": 5, "red": 5}))
    study.root.play(Round(blue=7, red="X", take=5))
    return study


def reviewed(study):
    return wu.review(study, progress=False)


def test_choice_and_luck_add_up_to_the_whole_game():
    study = wu.play_game(["greedy", "random", "equilibrium"], 2)
    review = reviewed(study)
    assert len(review.rounds) == study.main_line()[-1].position.round
    for player in review.players:
        rows = [row for row in review.rows if row["player"] == player]
        assert [row["before"] for row in rows[1:]] == [row["after"] for row in rows[:-1]]
        assert rows[0]["before"] + sum(review.totals(player)) == pytest.approx(
            float(player == study.winner), abs=1e-9
        )


def test_a_sound_bid_that_clashes_is_bad_luck_and_a_poor_one_that_gets_through_is_good_luck():
    start = Position.custom(to_go={"blue": 5, "red": 12, "yellow": 7})
    clash, through = wu.Study(start), wu.Study(DASH)
    clash.root.play(Round(blue=5, red=5, yellow=7))
    through.root.play(Round(blue=7, red=4))
    assert (clash.winner, through.winner) == ("yellow", "blue")

    choice, luck = reviewed(clash).totals("blue")
    assert luck < -0.3 < -0.05 < choice
    assert reviewed(clash).mistakes_by("blue") == []
    choice, luck = reviewed(through).totals("blue")
    assert choice < -0.3 < 0.7 < luck
    assert [mistake.player for mistake in reviewed(through).mistakes][:1] == ["blue"]


def test_it_names_a_mistake_and_the_turning_point():
    review = reviewed(thrown_away())
    (mistake,), (turn,) = review.mistakes, review.turning_points
    assert (mistake.player, mistake.round, mistake.node.depth) == ("blue", 1, 0)
    assert str(mistake.text).startswith("In round 1, Blue bid 7, which left a chance of")
    assert "Red rose from 50% to 100%. A mistake by Blue helped." in str(turn.text)


def test_the_review_is_written_once_after_the_notes_that_are_there(tmp_path):
    study = thrown_away()
    reveal = study.root.next.annotate("Mine.", [wu.Ring("red")])
    review = reviewed(study)
    review.annotate()
    review.annotate()
    assert reveal.note == f"Mine.\n\n{review.mistakes[0].text}"
    assert [type(mark) for mark in reveal.marks] == [wu.Ring, wu.Label]
    study.save(tmp_path / "s.json")
    assert wu.Study.load(tmp_path / "s.json") == study


def notes_of(study):
    return [node.notes.values for node in study.root.walk()]


@pytest.mark.parametrize("file_first", [False, True])
@pytest.mark.parametrize("mine", [None, "Mine."])
@pytest.mark.parametrize("edit", [lambda note: note.replace("chance", "hope"), lambda note: ""])
def test_run_all_leaves_a_review_that_was_reworded_or_deleted(tmp_path, file_first, mine, edit):
    def run_all(path):
        study = thrown_away()
        study.root.next.annotate(mine)
        page = Page(study, path=path) if file_first else None
        reviewed(study).annotate()
        return page or Page(study, path=path)

    page = run_all(tmp_path / "first.json")
    study = page.board.study
    assert len(study.noted) == 2
    for node in list(study.noted):
        page.send("note", node=node.id, text=edit(node.note))
    page.board.node = study.root.next
    page.send("mark", tool="erase", points=[study.root.position.worms["blue"][0]] * 2)
    edited = notes_of(study)
    assert "chance" not in str(edited)
    assert "Better" not in str(edited)
    reviewed(study).annotate()
    assert notes_of(study) == edited
    study.save(tmp_path / "after a restart.json")
    assert notes_of(run_all(tmp_path / "after a restart.json").board.study) == edited


def test_a_review_is_written_again_under_a_note_that_python_has_changed():
    study = thrown_away()
    for words in ("First.", "Second."):
        study.root.next.annotate(words)
        (review := reviewed(study)).annotate()
    assert study.root.next.note == f"Second.\n\n{review.mistakes[0].text}"


def test_a_mistake_that_an_older_file_has_before_the_bids_is_not_written_twice():
    review = reviewed(study := thrown_away())
    study.root.annotate(str(review.mistakes[0].text))
    review.annotate()
    assert study.root.next.note == ""


def test_two_games_reviews_each_stay_with_their_own_game():
    study, told = wu.Study(DASH), {}
    for face in (7, 4):
        told[face] = study.root.play(Round(blue=face, red=6))
        reviewed(told[face]).annotate()
    for face, end in told.items():
        notes = " ".join(node.note for node in end.line())
        assert [each for each in told if f"Blue bid {each}" in notes] == [face]


def test_a_lesson_of_mistakes_passes_a_sound_bid_and_not_the_same_one_again():
    review = reviewed(thrown_away())
    page = LessonPage(review.lesson("Blue"))
    assert page.round(7) == "wrong"
    page.send("retry")
    assert page.round(review.mistakes[0].better) == "right"
    with pytest.raises(ValueError, match="Red made no clear mistake"):
        review.lesson("red")


def test_every_kind_of_mistake_is_drawn_and_makes_a_task_that_can_be_done():
    mistakes, phases, too_slow = [], set(), wu.Study(DASH)
    too_slow.root.play(Round(blue="X", red=6, take=7))
    short = Position.start(2, length=14)
    for study in [too_slow, *(wu.play_game(["random"] * 2, seed, short) for seed in range(3))]:
        review = reviewed(study)
        review.annotate()
        mistakes += review.mistakes
        for player in {mistake.player for mistake in review.mistakes}:
            assert review.lesson(player).check().startswith("No faults")
    for mistake in mistakes:
        assert mistake.end.marks
        phases.add(mistake.node.position.phase)
    assert phases == {"bid", "take", "move", "pivot"}


def test_not_swinging_when_that_would_save_the_game_is_a_mistake():
    study = wu.Study(Position.custom(to_go={"blue": 7, "red": 7}))
    study.root.play(Bids(blue="X", red=7), Take(4), Move(), Pass(), Move())
    (lapse,) = [each for each in reviewed(study).mistakes if each.played == Pass()]
    assert "Blue did not swing the line" in str(lapse.text)
    assert lapse.node.position.play(lapse.better, Move()).winner is None


def test_a_game_that_is_empty_unfinished_or_set_up_by_hand_can_be_reviewed():
    study = wu.Study(Position.start(2))
    assert "Nothing has been played" in repr(reviewed(study))
    node = study.root.play(Round(blue=4, red=5), wu.SetUp(thrown_away().root.position))
    node.play(Bids(blue=4, red=7), wu.Step(0))
    assert len(reviewed(study).rounds) == 2
    assert "changed by hand" in repr(reviewed(study))
    with pytest.raises(ValueError, match="arcade"):
        reviewed(wu.Study(Position.start(1).arcade()))


def test_the_button_gives_the_same_review_and_then_a_lesson_and_notes():
    study = thrown_away()
    page = Page(study.main_line()[-1])
    assert page.prompt["reviewable"]
    assert page.send("review", open=True) == {}
    assert page.advice["review"]["progress"] < 1
    when(lambda: page.advice["review"]["progress"] == 1)
    moments = page.advice["review"]["moments"]
    assert [each["text"] for each in moments] == [str(h.text) for h in reviewed(study).highlights]
    assert shown(page.board, "sources")["review"]["red"] == pytest.approx([0.5, 1], abs=0.01)

    page.send("go", node=moments[0]["node"])
    assert "Better: Bid" in str(page.state["scene"]["marks"])
    assert not study.root.marks
    page.send("practise", player="blue")
    assert page.settings["title"] == "Practice for Blue"
    page.bid(4)
    page.send("back")
    assert len(study.root.children) == 1
    page.send("write-review")
    assert "Blue bid 7" in study.root.next.note
    page.send("note", node=study.root.next.id, text="")
    page.send("write-review")
    assert "Blue bid 7" in study.root.next.note


def review_plot(page):
    when(lambda: page.advice["review"]["progress"] == 1)
    return page.sources["review"]


def test_an_open_review_follows_the_game_on_show():
    lost = thrown_away().main_line()[-1]
    page = Page(lost)
    page.send("review", open=True)
    assert review_plot(page)["blue"][-1] == 0
    page.send("walk", way="first")
    assert review_plot(page)["blue"][-1] == 0
    page.bid(5, 7)
    assert not (page.advice and page.advice["review"])
    assert [plot["name"] for plot in page.plots] == ["Race"]
    page.send("move")
    assert page.prompt["text"] == "Blue won in round 1!"
    assert review_plot(page)["blue"][-1] == 1
    page.send("go", node=lost.id)
    assert review_plot(page)["blue"][-1] == 0
    page.send("review", open=False)
    page.send("walk", way="first")
    assert not (page.advice and page.advice["review"])


@pytest.mark.parametrize("after_a_game", [False, True])
def test_review_and_play_again_start_from_the_table_that_was_set_up(after_a_game):
    page = Page(thrown_away().main_line()[-1] if after_a_game else 2)
    page.board.play(wu.SetUp(DASH))
    table = page.board.node
    page.board.play(Round(blue=5, red=7))
    page.send("review", open=True)
    plot, first = review_plot(page), int(after_a_game)
    assert (plot["round"], page.sources["review extent"]["x"][0]) == ([first, first + 1], first)
    alone = wu.Study(DASH)
    alone.root.play(Round(blue=5, red=7))
    assert plot["blue"][0] == pytest.approx(reviewed(alone).rows[0]["before"], abs=0.001)
    assert repr(reviewed(page.board)) == repr(reviewed(alone))
    page.send("again")
    assert page.board.node is table


def test_each_of_two_games_on_one_line_is_reviewed_by_itself():
    first = thrown_away().main_line()[-1]
    (second := first.play(wu.SetUp(DASH), Round(blue=5, red=7))).promote()
    ends = [reviewed(each).decisions[-1].node for each in (first, second, first.study)]
    assert ends == [first, second, second]


def test_play_again_goes_to_a_table_set_up_in_mid_game_but_not_to_a_forfeit():
    page = Page(Position.custom(to_go={"blue": 9, "red": 20, "yellow": 20}))
    page.board.play(Round(blue=4, red=6, yellow=6))
    middle = page.board.node
    forfeit = middle.position.replace(players=["blue", "red"])
    for table in (DASH, forfeit):
        page.board.node = set_up = middle.play(wu.SetUp(table))
        page.board.play(Round(blue=5, red=7))
        assert page.prompt["kind"] == "over"
        page.send("again")
        assert page.board.node is (middle.study.root if table is forfeit else set_up)


@pytest.mark.parametrize("seed", [200, 204, 210, 215])
def test_a_mistake_is_one_and_show_me_plays_the_whole_turn(seed):
    review = reviewed(wu.play_game(["steady", "sharp"], seed))
    assert review.mistakes
    for player in {mistake.player for mistake in review.mistakes}:
        tasks = review.lesson(player).tasks
        for mistake, task in zip(review.mistakes_by(player), tasks, strict=True):
            end = play_solution(task).position
            assert (end.winner in (None, player), task.judge(end)) == (True, True)
            if mistake.node.position.phase != "bid":
                better = wu.solve(mistake.node.position.play(mistake.better), slips=0.1)
                got = wu.solve(mistake.end, slips=0.1)
                assert better.chances[player] - got.chances[player] == pytest.approx(mistake.loss)
                assert f"would have left {better.chances[player]:.0%}" in str(mistake.text)
