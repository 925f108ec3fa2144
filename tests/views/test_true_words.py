"""What a board, a plot or a handout shows is what is so."""

import copy
import json
import re
from random import Random

import pytest

import wormup_widget as wu
from tests.page import Page
from tests.views.documents.test_sharing import run
from wormup_widget import Bids, Position, Round, SetUp, Tick
from wormup_widget.views.documents.downloads import build_download
from wormup_widget.views.documents.markdown import note_html
from wormup_widget.views.table.palette import LOOKS

DASH = Position.custom(to_go={"blue": 5, "red": 6})
FIVE_ROUNDS = [Round(blue=4 + k % 2, red=6 + k % 2) for k in range(5)]


def played(*rounds, start=2):
    page = Page(Position.start(2, length=60) if start == 2 else start)
    page.board.play(*rounds)
    page.send("panel", open=True)
    return page


def forks(page):
    rounds = page.outline["rounds"]
    return [fork["branches"] for each in rounds for fork in each["forks"]]


def labels(page):
    return [[branch["label"] for branch in fork] for fork in forks(page)]


def headings(page):
    html = build_download("html", page.board.node, [])[1].decode()
    return re.findall("<h2>(.*?)</h2>", html)


def keep_swing(page):
    assert page.send("keep-swing", hold="A", degrees=90) == {}


def keep_table(page):
    page.send("mode", mode="setup")
    page.send("slide-worm", player="blue", by=[-9, 0])
    assert page.send("leave-set-up", keep=True) == {}


@pytest.mark.parametrize(
    ("last", "keep"),
    [
        (Round(blue=5, red=7), keep_swing),
        (Round(blue=5, red=7), keep_table),
        (Round(blue=5, red=7), lambda page: page.board.play(SetUp(DASH))),
        (Round(blue=4, red=4), keep_swing),
    ],
)
def test_a_what_if_at_the_end_of_a_game_is_a_branch(last, keep, tmp_path):
    page = played(last, start=DASH)
    study, end, race = page.board.study, page.board.node, page.sources["race"]
    keep(page)
    what_if = page.board.node
    assert (what_if.parent, study.main_line()[-1], study.winner) == (end, end, end.position.winner)
    ((main, branch),) = forks(page)
    assert (main["label"], main["on"], branch["id"]) == ("Main line", False, what_if.id)

    study.save(tmp_path / "s.json")
    study.to_notebook(tmp_path / "n.ipynb")
    assert wu.Study.load(tmp_path / "s.json") == run(tmp_path / "n.ipynb")[1]["study"] == study

    page.send("branch", node=main["id"])
    assert (page.sources["race"], page.state["ahead"]) == (race, False)
    assert [row["on"] for row in forks(page)[0]] == [True, False]
    page.board.compare(what_if)
    assert page.editor["differs"].startswith("The other branch goes on after")
    what_if.promote()
    assert study.main_line()[-1] is what_if
    study.to_notebook(tmp_path / "n.ipynb")
    assert run(tmp_path / "n.ipynb")[1]["study"] == study


def test_the_game_goes_on_past_a_what_if_at_its_end():
    end = wu.Study(Position.start(2)).root.play(Round(blue=4, red=5))
    what_if, later = end.branch(Bids(blue=7, red=7)), end.play(Bids(blue=6, red=6))
    assert end.children == (later, what_if)
    assert end.study.main_line()[-1] is later


def test_each_name_stays_with_what_was_named():
    page = played(*FIVE_ROUNDS)
    end = page.board.node
    for round in (3, 5):
        page.board.what_if(round=round, blue="X").annotate("Why")
        page.board.node = end
    for fork, text in zip(forks(page)[::-1], ["Steady", "Bold"], strict=True):
        page.send("rename", node=fork[0]["id"], text=text)
    assert labels(page) == [["Bold", "If Blue bids X"], ["Steady", "If Blue bids X"]]
    assert headings(page)[1:] == ["Round 5 of a what-if"] * 2

    named = page.board.what_if(round=1, red=7)
    named.annotate("Why").rename("Faster")
    page.board.what_if(round=1, red=7, blue=6)
    page.board.node = named.line()[1].play(wu.Step(90)).annotate("Why")
    assert labels(page)[0][1] == "Faster"
    assert sum("Faster" in heading for heading in headings(page)) == 1


@pytest.mark.parametrize("what", ["html", "ipynb"])
@pytest.mark.parametrize("note", ["", "On the main line"])
def test_what_is_shared_has_the_moment_on_screen(what, note):
    page = played(*FIVE_ROUNDS[:2])
    page.board.annotate(note)
    page.board.what_if(round=1, blue=7)
    page.board.back()
    text = build_download(what, page.board.node, [])[1].decode()
    assert "Round 2 of a what-if" in text
    assert "If Blue bids 7, in round 1. The bids: Blue 5, Red 7. Blue crawls 5 segments." in text


def test_a_game_with_no_notes_is_told_round_by_round():
    page = played(Round(blue=4, red=6), Round(blue=7, red=7), Round(blue="X", red=5))
    assert headings(page) == ["The start", "Round 1", "Round 2", "Round 3"]
    html = build_download("html", page.board.node, [])[1].decode()
    assert "with the lowest number. Blue crawls 4 segments. Red crawls 6 segments.</p>" in html
    run = wu.Arcade("garden", rivals=0)
    while run.position.phase == "tick":
        run.play(Tick(blue=90))
    # The start, and three hits.
    assert build_download("html", run.node, [])[1].count(b"<section>") == 4


def bidding_plots(node):
    """When a handout's plots say that they are, and each player's numbers that have no bar."""
    html = build_download("html", node, ["bid_worth", "equilibrium"])[1].decode()
    headings = set(re.findall(r'<div class="plot"><h2>.*?, (.*?)</h2>', html))
    bars = re.findall(r'\["face", (\[.*?\])\], \["top", (\[.*?\])\]', html)
    unused = (
        {"4", "5", "6", "7"} - {f for f, top in zip(*map(json.loads, each), strict=True) if top}
        for each in bars
    )
    return headings, sorted("".join(sorted(each)) for each in unused)


def test_a_handouts_plots_are_of_the_round_that_heads_them():
    first = wu.Study(Position.custom(to_go={"blue": 10, "red": 20})).root.play(Round(blue=4, red=5))
    middle = first.play(Bids(blue=6, red=7))
    # What rests has no bar: the 4 and the 5 in round 2, and the 6 and the 7 in round 3.
    for node in (first, middle, won := middle.play(wu.Move())):
        assert bidding_plots(node) == ({"in round 2"}, ["4", "45", "46", "5"])
    assert won.position.winner == "blue"
    assert bidding_plots(wu.Study(middle).root) == ({"in round 3"}, ["456", "457", "6", "7"])


def test_a_review_and_sharing_wait_for_the_table_on_screen_to_be_kept():
    page = played()
    page.send("mode", mode="setup")
    page.send("slide-worm", player="blue", by=[9, 0])
    for reply in page.send("review", open=True), page.send("share", what="png"):
        assert "not kept yet" in reply["refusal"]["text"]
    page.send("mode", mode="annotate")
    assert "waiting in Set up" in page.notices[0]
    page.send("mode", mode="setup")
    page.send("leave-set-up", keep=True)
    assert (page.notices, page.send("share", what="svg")["download"]["name"]) == ([], "study.svg")


def test_x_takes_the_best_number_unless_it_is_given_one():
    assert DASH.play(Round(blue="X", red=6)).winner == "blue"
    assert DASH.play(Round(blue="X", red=6, take=7)).winner == "red"
    assert DASH.play(Round(blue="X", red=6, take="best")).winner == "blue"
    assert DASH.play(Round(blue=4, red=4, take="best")).round == 2
    with pytest.raises(wu.IllegalAction, match='a number or "best"'):
        Round(blue="X", take="lowest")


def test_a_round_is_spelt_as_saved_fingerprints_expect():
    assert repr(Round(blue="X")) == "Round(blue='X')"
    assert repr(Round(blue="X", take="best")) == "Round(blue='X', take='best')"


def test_x_takes_the_same_number_on_a_board_in_a_what_if_and_in_a_task():
    board = wu.Board(DASH, bots={"red": lambda position, me, rng: 6})
    board.play(Round(blue="X"))
    assert board.position.taken == 5
    assert played(Round(blue=4, red=6), start=DASH).board.what_if(1, blue="X").position.taken == 5
    tasks = [
        wu.Task("Win.", start=DASH, rivals=[{"red": 6}], goal=lambda p: p.taken == 5, solution=way)
        for way in ([Round(blue="X")], [Bids(blue="X")])
    ]
    assert [wu.Lesson("", [task]).check() for task in tasks] == ["No faults found."] * 2


@pytest.mark.parametrize(
    ("note", "parts"),
    [
        (r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$", {"<mtr>": 2, "&amp;": 0}),
        ("\\begin{align}\na &= 1 \\\\\nb &= 2\n\\end{align}", {"<mtr>": 2, '="right"': 2}),
        (r"$$\begin{gathered} a \\ b \end{gathered}$$", {"<mtr>": 2}),
        (r"$$a \\ b$$", {"<mtr>": 2}),
        ("$ x^2 $ and $ 5 < 6 $", {"<math": 2}),
        (r"$\boxed{x}$", {'notation="box"': 1}),
        (r"$\color{red}{x}$", {'mathcolor="red"': 1}),
        (r"$\nosuch x$ and $\begin{nosuch} a \end{nosuch}$", {"<code>": 2, "<math": 0}),
        ("From $ 5 to $ 6", {"<math": 0}),
        ("$5 and $x^2$", {"$5 and <span><math": 1}),
        ("`$ x $`", {"<math": 0}),
    ],
)
def test_maths_is_as_in_a_markdown_cell_or_else_as_typed(note, parts):
    assert {part: note_html(note).count(part) for part in parts} == parts


def test_worms_that_are_level_can_both_be_seen_and_a_card_has_a_key():
    page = played(Round(blue=7, red=7, yellow=4), start=Position.start(3))
    sources = page.sources
    assert set(sources["race stripes"]["colour"]) == {LOOKS["blue"].fill, LOOKS["red"].fill}
    assert len({sources["race dots"][f"{player} x"][1] for player in ("blue", "red")}) == 2
    assert sources["race dots"]["yellow x"][1] == 1
    card = wu.explain("clash", example=page.board.study, plot="race")
    assert ["LegendItem" in str(each._plots) for each in (card, page.board)] == [True, False]


def test_the_plot_shows_a_new_game_even_where_it_repeats_the_old_one():
    page = played(Round(blue=4, red=4), Round(blue=5, red=7), start=DASH)
    page.send("again")
    assert page.sources["race"]["round"] == [0]
    page.bid(4, 4)
    assert page.sources["race"]["round"] == [0, 1]
    page.send("walk", way="last")
    assert page.sources["race"]["blue"] == [5, 5, 0]


def test_the_axes_fit_a_table_that_was_set_up():
    page = played(SetUp(DASH))
    assert page.sources["race extent"] == {"x": [0, 2], "y": [0, 6]}


def test_a_swing_by_hand_says_what_it_would_land_on():
    with pytest.raises(wu.InvalidPosition, match=r"-60°\. .* would land on Blue's worm") as fault:
        Position.custom(to_go={"blue": 3}).swung("A", -60)
    assert fault.value.spots


def test_a_line_that_is_compared_with_itself_has_nothing_dashed():
    page = played(*FIVE_ROUNDS[:1])
    page.board.compare(page.board.node)
    assert page.editor["differs"].startswith("This is the same branch")
    assert (page.editor["dashed"], page.state["scene"]["ghosts"]) == (False, None)
    assert "other" not in page.sources


def test_a_worm_that_is_turned_round_in_a_run_heads_the_way_it_faces():
    start = Position.start(2).arcade().play(Tick(), Tick(red=330))
    turned = start.replace(worms={"blue": start.worms["blue"][::-1]})
    assert [runner.heading for runner in turned.run.values()] == [180, 330]
    assert turned.play(Tick()).run["blue"].lives == 3


def test_a_run_in_which_every_worm_is_out_is_saved_and_shown(tmp_path):
    end = Position.start(2).arcade()
    while end.phase == "tick":
        end = end.play(Tick(dict.fromkeys(end.players, 90)))
    assert end.players == ()
    wu.Study(end).save(tmp_path / "s.json")
    assert wu.Study.load(tmp_path / "s.json").root.position == end
    page = Page(end, plots=["race", "bids", "bid_worth", "equilibrium", "pivot"])
    assert page.prompt["text"] == "You are out of lives."
    for what in ("py", "png", "ipynb", "html"):
        assert build_download(what, page.board.node, ["race"])[1]


@pytest.mark.parametrize("course", [None, *wu.COURSES])
@pytest.mark.parametrize("arcade", [False, True])
def test_any_position_that_play_can_reach_can_be_read_back(course, arcade):
    rng = Random(f"{course} {arcade}")
    rules = wu.Rules(reverse="any", idle_x_pivots=True, swing_wins=True)
    position = Position.start(3, rules, course=course)
    position = position.arcade() if arcade else position
    for _ in range(300):
        if position.phase == "over":
            break
        if position.phase == "bid":
            action = Bids({p: rng.choice(position.legal_bids(p)) for p in position.players})
        elif position.phase == "tick":
            action = Tick({p: rng.choice([0, 0, 45, -45]) for p in position.players})
        else:
            legal = position.legal_actions()
            onward = [a for a in legal if not 40 < getattr(a, "heading", 0) < 320]
            action = rng.choice(onward or legal)
        position = position.play(action)
        assert Position.from_dict(position.to_dict()) == position


def test_an_arcade_takes_the_same_table_from_a_study_that_has_been_saved(tmp_path):
    study, (a, b, c) = wu.Study(DASH), (Position.start(players) for players in (1, 2, 3))
    first = study.root.play(SetUp(a))
    study.root.play(SetUp(b))
    first.play(SetUp(c))
    study.save(path := tmp_path / "s.json")
    joined = wu.Board(wu.Study(DASH), path=path).study
    for each in (study, wu.Study.load(path), copy.deepcopy(study), joined):
        assert wu.Arcade(each).position == c.arcade()
