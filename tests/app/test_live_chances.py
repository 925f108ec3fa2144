import threading

import pytest
import traitlets

import wormup_widget as wu
from tests.page import Page
from tests.waiting import eventually, until
from wormup_widget import Bids, Move, Pivot, Position, Round, Take
from wormup_widget.analysis.solver.landings import estimate_landings
from wormup_widget.app.board.app import BoardApp
from wormup_widget.app.board.model import BoardModel
from wormup_widget.app.problems import ChancesProblem
from wormup_widget.app.services import Services
from wormup_widget.app.viewers import OWNER, watcher
from wormup_widget.hosts.page.browser.services import PageSolver
from wormup_widget.views.charts.plot_feed import bokeh_feed

DASH = Position.custom(to_go={"blue": 9, "red": 7})
MOVING = DASH.play(Bids(blue="X", red=7), Take(4))
PIVOTING = MOVING.play(Move())


def solved(position, slips=0.1):
    return pytest.approx([*wu.solve(position, slips=slips).payoffs({}).values()], abs=1e-4)


def chances(position):
    return pytest.approx([*wu.solve(position, slips=0.1).chances.values()], abs=1e-4)


class Desk:
    """A board whose jobs are done only when the test says."""

    def __init__(self, position, plots=(), panel=True):
        self.jobs, solver = [], PageSolver()
        solver.holds_up_clicks = False
        services = Services(start_job=self.jobs.append, solver=solver, plotter=bokeh_feed(plots))
        self.model = BoardModel(wu.Study(position).root, services)
        self.app = BoardApp(self.model)
        self.app.subscribe(lambda: None)
        self.send("panel", open=panel)

    @property
    def view(self):
        return self.app.view(OWNER)

    def send(self, kind, **fields):
        stamps = self.view.state.stamps
        at = stamps.round if kind == "bid" else stamps.moment
        reply = self.app.handle(OWNER, {"type": kind, "at": at, **fields})
        assert (reply.refusal, reply.stale) == (None, False)

    def settled(self):
        while self.view and self.jobs:
            self.jobs.pop().run()
        return self.view.advice


def test_the_bar_follows_each_step_and_never_keeps_the_last_positions_figure():
    desk = Desk(MOVING)
    assert desk.settled().bar.chances == chances(MOVING)
    desk.send("step", heading=90)
    bar = desk.view.advice.bar
    assert (bar.chances, bar.arcs, bar.is_working) == (None, None, True)
    assert desk.settled().bar.chances == chances(MOVING.play(wu.Step(90)))


def test_the_plain_board_asks_the_solver_nothing():
    desk = Desk(DASH, panel=False)
    assert (desk.view.advice.bar, desk.jobs) == (None, [])


def test_perfect_play_is_never_mixed_with_the_usual_chance():
    desk = Desk(DASH)
    desk.send("mode", mode="play", advice=True, perfectPlay=True)
    advice = desk.settled()
    assert (advice.bar.title, advice.bar.chances) == ("Perfect play", solved(DASH, 0))
    assert [each.chance for each in advice.tab.chances] == solved(DASH, 0)


def test_the_star_the_best_choice_and_the_advice_agree():
    desk, advice = Desk(PIVOTING), wu.advice(PIVOTING)
    desk.send("best", on=True)
    bar, best = desk.settled().bar, advice.best
    assert (bar.best.choice.text, bar.best.why) == (advice.words[best], advice.why)
    assert bar.best.choice.chances == chances(PIVOTING.play(best))
    assert (bar.arcs.player, bar.arcs.shades[best.hold].best) == ("blue", best.degrees % 360)
    desk.send("pass")
    assert not desk.settled().bar.shows_best


def test_the_best_bid_is_put_away_before_the_next_player_bids():
    desk = Desk(DASH)
    desk.send("best", on=True)
    assert desk.settled().bar.best.player == "blue"
    desk.send("bid", player="blue", face=4)
    assert desk.settled().bar.best is None


@pytest.mark.parametrize("position", [DASH, DASH.play(Bids(blue="X", red=7)), MOVING, PIVOTING])
def test_a_dragged_posts_chances_are_near_those_after_the_drop(position):
    # X's choice is slow to solve, and its quick estimates are near enough by themselves.
    estimates, misses = estimate_landings(position, thorough=position.phase != "take").chances, []
    for hold, by_degree in estimates.items():
        for degrees in list(by_degree)[7::41]:
            swing = Pivot(hold, degrees)
            after = position.play(swing) if position is PIVOTING else position.swung(hold, degrees)
            misses.append(abs(by_degree[degrees][0] - wu.solve(after, slips=0.1).chances["blue"]))
    assert len(misses) > 12
    assert sorted(misses)[3 * len(misses) // 4] < 0.03


def test_a_swing_that_wins_is_shown_as_certain():
    start = Position.custom(to_go={"blue": 7, "red": 12}, rules=wu.Rules(swing_wins=True))
    pivoting = start.play(Bids(blue="X", red=7), Take(4), Move())
    wins = [each for each in pivoting.legal_actions() if pivoting.play(each).winner]
    estimates = estimate_landings(pivoting, thorough=False).chances
    assert {estimates[each.hold][each.degrees % 360] for each in wins} == {(1, 0)}


def test_a_route_and_a_moved_worm_are_tried_without_changing_anything():
    desk = Desk(MOVING)
    desk.send("try", id="a", change={"type": "crawl", "path": [[24, 9]]})
    assert not desk.view.advice.bar.tried.is_done
    tried = desk.settled().bar.tried
    assert (tried.id, len(desk.model.study.nodes)) == ("a", 1)
    desk.send("crawl", path=[[24, 9]])
    assert (tried.chances, desk.settled().bar.tried) == (chances(desk.model.game.position), None)

    desk = Desk(DASH)
    desk.send("mode", mode="setup")
    desk.send("try", id="b", change={"type": "slide-worm", "player": "blue", "by": [3, 0]})
    assert desk.settled().bar.tried.chances == chances(Position.custom(to_go={"blue": 6, "red": 7}))
    desk.send("try", id="c", change={"type": "slide-worm", "player": "blue", "by": [0, -2]})
    tried = desk.settled().bar.tried
    assert (tried.is_done, tried.chances, desk.model.setter.has_unkept_draft) == (True, None, False)


def test_advice_is_for_the_table_that_is_being_set_up():
    desk, ahead = Desk(DASH), Position.custom(to_go={"blue": 6, "red": 7})
    desk.send("mode", mode="setup")
    desk.send("slide-worm", player="blue", by=[3, 0])
    desk.send("mode", mode="setup", advice=True)
    advice = desk.settled()
    assert (advice.bar.chances, advice.tab.why) == (chances(ahead), wu.advice(ahead, "blue").why)
    assert not advice.tab.can_play
    desk.send("slide-worm", player="blue", by=[0, -2])
    advice = desk.settled()
    assert (advice.bar.chances, advice.tab.choices) == (None, [])
    assert advice.bar.status == advice.tab.status == "This table is not possible yet."


def test_a_class_is_sent_no_chances_until_the_teacher_asks_and_a_student_never():
    desk = Desk(DASH, ["swing", "solve"])
    assert desk.settled().bar
    assert (len(desk.view.plots), desk.view.payoffs.place) == (1, 1)
    desk.send("mode", mode="present")
    for asked in (False, True, False):
        desk.send("project-chances", on=asked)
        bar, view, theirs = desk.settled().bar, desk.view, desk.app.view(watcher("en"))
        assert [bool(each) for each in (bar, view.plots, view.sources, view.payoffs)] == [asked] * 4
        assert (theirs.advice, theirs.plots, theirs.sources, theirs.payoffs) == (None, [], {}, None)
    desk.send("project-chances", on=True)
    for mode in ("play", "present"):
        desk.send("mode", mode=mode)
    assert desk.settled().bar is None
    asking = {"type": "project-chances", "on": True}
    assert desk.app.handle(watcher("en"), asking).refusal


def test_the_swing_plot_and_the_payoffs_are_of_the_moment_on_show():
    desk = Desk(DASH, ["swing", "solve"], panel=False)
    assert (desk.view.advice.plots, desk.view.payoffs.cells) == ({"landings": "Working…"}, [])
    desk.settled()
    assert desk.view.sources["landings A"]["blue"][180] == round(
        wu.solve(DASH, slips=0.1).chances["blue"], 3
    )
    payoff = wu.solve(DASH, slips=0.1).payoffs({"blue": 4, "red": 7})["blue"]
    assert desk.view.payoffs.cells[1][4].payoff == payoff
    desk.send("bid", player="blue", face="X")
    desk.send("bid", player="red", face=7)
    assert set(desk.view.sources["landings A"]["blue"]) == {None}
    assert desk.view.payoffs.caption == "The payoffs show when a round is about to be bid."


def test_a_preview_adds_nothing_until_it_is_kept():
    page = Page(DASH)
    board, before = page.board, page.state
    page.bid(4)
    for degrees in range(5, 155, 5):
        board.preview(DASH.swung("A", degrees))
    assert (page.prompt["kind"], len(board.study.nodes), board.position) == ("preview", 1, DASH)
    assert page.state["seats"][0]["toGo"] == DASH.swung("A", 150).to_go("blue")
    eventually(lambda: page.advice["bar"]["chances"], chances(DASH.swung("A", 150)))
    board.preview(None)
    assert (page.state["scene"], page.state["seats"][0]["die"]) == (before["scene"], "sealed")
    assert page.advice["bar"] is None

    board.preview(DASH.swung("A", 20))
    late = {"type": "leave-preview", "keep": True, "at": page.state["stamps"]["moment"]}
    board.preview(DASH.swung("A", 30))
    assert page.post(late) == {"stale": True}
    assert "not kept yet" in page.send("share", what="svg")["refusal"]["text"]
    page.send("leave-preview", keep=True)
    assert (board.position, len(board.study.nodes)) == (DASH.swung("A", 30), 2)


@pytest.mark.parametrize("other", [Position.start(5), PIVOTING, DASH.play(Round(red=7, blue=4))])
def test_any_table_can_be_previewed_and_kept_and_a_move_ends_a_preview(other, tmp_path):
    page = Page(DASH, plots=["race", "swing", "pivot", "solve", "bid_worth"])
    page.board.preview(other)
    assert [seat["colour"] for seat in page.state["seats"]] == [*other.players]
    page.board.play(Round(blue=4, red=5))
    assert page.prompt["kind"] == "bid"
    page.board.preview(other)
    page.send("leave-preview", keep=True)
    assert page.board.position == other
    page.board.study.save(tmp_path / "kept.wormup.json")
    assert wu.Study.load(tmp_path / "kept.wormup.json") == page.board.study


def test_a_preview_leaves_a_table_that_is_being_set_up_alone():
    page = Page(DASH, mode="setup")
    page.send("slide-worm", player="blue", by=[3, 0])
    page.board.preview(Position.start(2))
    page.send("leave-preview", keep=False)
    page.send("mode", mode="setup")
    assert page.state["seats"][0]["toGo"] == 6
    with pytest.raises((TypeError, ValueError), match="30"):
        page.board.preview(30)
    with pytest.raises(ValueError, match="arcade"):
        page.board.preview(Position.start(1).arcade())


def test_previews_in_quick_succession_pile_nothing_up():
    desk = Desk(DASH, panel=False)
    for degrees in range(200):
        desk.model.change(lambda d=degrees: desk.model.preview(DASH.swung("A", d % 100 + 1)))
        assert desk.view.advice.bar.is_working
    assert len(desk.jobs) == 1
    assert desk.settled().bar.chances == chances(DASH.swung("A", 100))
    assert desk.model.analysis.answer_count == 1
    assert desk.model.analysis.answer(ChancesProblem(DASH.swung("A", 100)))


def test_the_chances_trait_can_be_observed_and_linked():
    class Dial(traitlets.HasTraits):
        value = traitlets.Any()

    board, dial, heard = wu.Board(DASH), Dial(), []
    board.observe(lambda change: heard.append(change.new), "chances")
    eventually(lambda: heard, [wu.solve(DASH, slips=0.1).chances])
    traitlets.dlink((board, "chances"), (dial, "value"))
    board.play(Round(blue=4, red=5))
    eventually(lambda: heard[1:], [None, wu.solve(board.position, slips=0.1).chances])
    assert dial.value == board.chances == heard[-1]
    with pytest.raises(traitlets.TraitError, match="read-only"):
        board.chances = {}


def test_a_slow_observer_still_hears_the_latest_chances_last():
    board, heard = wu.Board(DASH), []
    until(lambda: board.chances)

    def slow(change):
        if change.new is None:
            assert threading.current_thread() is threading.main_thread()
            until(lambda: board.chances)

    board.observe(slow, "chances")
    board.observe(lambda change: heard.append(change.new), "chances")
    board.play(Round(blue=4, red=5))
    eventually(lambda: heard[-2:], [None, wu.solve(board.position, slips=0.1).chances])


def test_a_round_swings_as_the_solver_would():
    played = DASH.play(Round(blue="X", red=7, take=4, pivot="best"))
    assert DASH.play(Round(blue="X", red=7, take=4)).winner == "red"
    assert played.winner is None
    swing = wu.advice(PIVOTING).best
    assert PIVOTING.play(swing, Move()) == played
    assert [*wu.solve(PIVOTING.play(swing), slips=0.1).chances.values()] == chances(PIVOTING)
    assert DASH.play(Round(blue=4, red=5, pivot="best")) == DASH.play(Round(blue=4, red=5))
    with pytest.raises(wu.IllegalAction, match='"best", or like'):
        Round(blue="X", red=7, pivot="worst")
    task = wu.Task(
        "Stop Red.",
        DASH,
        rivals=[{"red": 7}],
        goal=lambda p: p.round == 2 and not p.winner,
        solution=[Round(blue="X", take=4, pivot="best")],
    )
    assert wu.Lesson("Swing", [task]).check().startswith("No faults")
