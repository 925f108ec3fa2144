from functools import cache
from itertools import accumulate, pairwise, product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

import wormup_widget as wu
from tests.page import shown
from wormup_widget import Bids, Position, Rules
from wormup_widget.analysis.reports import per_cent
from wormup_widget.analysis.solver.mixing import solve_zero_sum
from wormup_widget.engine.geometry import ahead
from wormup_widget.engine.reach import winning_numbers

DASH = Position.custom(to_go={"blue": 5, "red": 6})
FACES = Rules().faces


def mid_game(players, seed):
    """A real table, two rounds before a game ended."""
    line = wu.play_game(["greedy"] * players, seed).main_line()
    return [node.position for node in line if node.position.phase == "bid"][-2]


def mirrored(position):
    worms = {player: [(x, -y) for x, y in worm] for player, worm in position.worms.items()}
    finish = [(x, -y) for x, y in position.finish[::-1]]
    return Position.custom(worms, finish, position.resting)


def value_by_linear_programming(payoffs):
    rows, columns = payoffs.shape
    return -linprog(
        [0] * rows + [-1],
        np.c_[-payoffs.T, np.ones(columns)],
        np.zeros(columns),
        [[1] * rows + [0]],
        [1],
        [(0, 1)] * rows + [(None, None)],
    ).fun


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_is_consistent(players):
    position = mid_game(players, players)
    solution, mirror = wu.solve(position), wu.solve(mirrored(position))
    assert sum(solution.chances.values()) + solution.standoff == pytest.approx(1)
    assert mirror.chances == pytest.approx(solution.chances, abs=0.01)
    assert solution.regret < (1e-4 if players == 2 else 0.07)

    average = dict.fromkeys(position.players, 0)
    for faces in product(*map(position.legal_bids, position.players)):
        bids = dict(zip(position.players, faces, strict=True))
        likelihood = np.prod([solution.mixes[player][face] for player, face in bids.items()])
        for player, payoff in solution.payoffs(bids).items():
            average[player] += likelihood * payoff
    share = solution.standoff / players
    assert average == pytest.approx({p: c + share for p, c in solution.chances.items()})
    for player, face in position.resting.items():
        assert solution.mixes[player][face] == 0


def test_equal_players_get_equal_chances():
    level = wu.solve(Position.custom(to_go={"blue": 5, "red": 5}), slips=0.1)
    assert level.chances["blue"] == pytest.approx(0.5, abs=1e-3)
    assert level.wins["blue"] < 0.5
    assert all(0.22 < chance < 0.28 for chance in wu.solve(Position.start(4)).chances.values())


def test_at_5_against_6_blue_can_announce_x_and_never_lose():
    solution = wu.solve(DASH)
    assert solution.standoff > 0.95
    assert solution.exploitability("blue", "X") == pytest.approx(0, abs=1e-3)
    assert solution.exploitability("blue", 7) > 0.45
    assert solution.exploitability("blue", {7: 1, "X": 1}) > 0.2
    assert repr(solution).startswith("Perfect play")


def test_two_rivals_who_know_a_bid_share_out_the_work_of_beating_it():
    solution = wu.solve(Position.custom(to_go={"blue": 4, "red": 8, "yellow": 8}))
    assert solution.payoffs({"blue": 4, "red": "X", "yellow": 4})["blue"] < 0.15
    assert solution.exploitability("blue", 4) > 0.35
    assert solution.exploitability("blue", solution.mixes["blue"]) == pytest.approx(0, abs=1e-6)


def test_every_answer_about_one_position_agrees():
    position = mid_game(3, 1)
    solution, advice = wu.solve(position, slips=0.1), wu.advice(position, "blue")
    assert (advice.mix, sum(solution.chances.values())) == (
        solution.mixes["blue"],
        pytest.approx(1),
    )
    for face, (chance, win, standoff) in advice.items():
        assert chance == pytest.approx(win + standoff / 3, abs=1e-4)
        assert chance == pytest.approx(solution.payoffs({"blue": face})["blue"], abs=1e-5)
    study = wu.Study(position)
    plotted = wu.plots.chances(study).figure.select_one({"name": "chances"}).data
    assert plotted["blue"] == pytest.approx([solution.chances["blue"]], abs=1e-5)
    study.root.play(Bids({p: position.legal_bids(p)[0] for p in position.players}))
    assert wu.review(study, progress=False).rows[0]["before"] == solution.chances["blue"]


def race(*to_go, **more):
    return Position.custom(to_go=dict(zip(("blue", "red", "yellow"), to_go, strict=False)), **more)


@pytest.mark.parametrize("start", [race(8, 6), race(9, 6, 12)], ids=["two", "three"])
def test_a_choice_is_worth_what_it_leads_to(start):
    position = start.play(Bids(dict(zip(start.players, ("X", 6, 7), strict=False))))
    phases = set()
    while position.mover:
        listed, me = wu.advice(position), position.mover
        for choice, figure in listed.items():
            then = wu.solve(position.play(choice), slips=0.1).chances[me]
            assert figure.chance == pytest.approx(then, abs=1e-4)
        phases.add(position.phase)
        position = position.play(listed.best)
    assert phases == {"take", "move", "pivot"}


@pytest.mark.parametrize("position", [race(6, 11, 12), race(5, 5, 5), mid_game(4, 2)], ids=range(3))
def test_a_better_bid_is_bid_more_often(position):
    for player in position.players:
        listed = wu.advice(position, player)
        shares = [listed.mix[face] for face in listed]
        assert all(better > worse - 0.005 for better, worse in pairwise(shares))


@pytest.mark.parametrize("to_go", [(4, 11, 12), (9, 14, 15), (20, 25, 26)], ids=str)
def test_a_leader_of_three_whom_no_single_bid_can_stop_is_the_favourite(to_go):
    chances = wu.solve(race(*to_go), slips=0.1).chances
    assert max(chances, key=chances.get) == "blue"


def test_a_bid_that_loses_to_the_natural_replies_is_rated_low():
    listed = wu.advice(race(3, 5, resting={"blue": "X"}), "blue")
    assert (listed.best, listed[7].chance < 0.1) == (4, True)


def test_a_degree_moves_the_chances_only_where_it_changes_who_can_get_home():
    tables = {degrees: race(9, 11, 12).swung("A", degrees) for degrees in range(-80, -88, -1)}
    chances = {d: wu.solve(table, slips=0.1).chances["blue"] for d, table in tables.items()}
    wins_with_4 = {d: 4 in winning_numbers(table, "blue") for d, table in tables.items()}
    assert [d for d, wins in wins_with_4.items() if not wins] == [
        -83,
        -84,
    ]  # the post is in the way
    for one, other in pairwise(tables):
        if wins_with_4[one] == wins_with_4[other]:
            assert abs(chances[one] - chances[other]) < 0.15


WHY = [
    (
        race(12, 7, resting={"red": 7}),
        "Red can get home with 7, but must rest the 7. With X, Red could still take the 7. For ",
    ),
    (race(7, 7, 7), "Blue can get home with 7. Yellow can get home with 7. For Red, "),
    (race(9, 12).replace(power_ups=[wu.PowerUp("speed", (25, 1))]), "The nearest is Blue, with 9"),
    (
        race(9, 9, rules=Rules(swing_wins=True)),
        "No number takes anyone home this round, but in these rules a swing can win. ",
    ),
    (
        race(12, 6, resting={"red": 7}),
        "Red can get home with 6 or 7, but must rest the 7. "
        "So bidding 6 stops Red, unless Red bids X. For Blue, ",
    ),
    (
        race(12, 7, resting={"red": "X"}),
        "Red can get home with 7. So bidding 7 stops Red. For Blue, ",
    ),
    (DASH, "Blue can get home with 5, 6 or 7. With X, Red can take a lower number, go first, and"),
    (race(20, 23), "No number takes anyone home this round. The nearest is Blue, with 20 to go. "),
    (DASH.play(Bids(blue="X", red=6)), "Blue can get home in this turn. “Take 5” wins."),
    (race(8, 6).play(Bids(blue="X", red=6)), "Red can get home in this round, with 6. “Take 5” is"),
    (DASH.play(wu.Round(blue=5, red=6)), "Blue got home first. The game is over."),
]


@pytest.mark.parametrize(("position", "beginning"), WHY, ids=range(len(WHY)))
def test_it_says_why(position, beginning):
    why = wu.solve(position, slips=0.1).why
    assert why.startswith(beginning)
    assert why.count(". ") in (1, 2)


def test_a_payoff_is_the_value_once_those_bids_are_revealed():
    revealed = DASH.play(Bids(blue=5, red="X"))
    promised, numbers = wu.solve(DASH).payoffs(revealed.bids)["red"], wu.advice(revealed, slips=0)
    assert numbers.best == wu.Take(4)
    assert numbers[numbers.best].chance == pytest.approx(promised, abs=0.05)


def test_the_simulations_x_takes_a_low_number_to_save_the_game():
    simulated = wu.win_chances(DASH, 1000, 1, given={"blue": 5, "red": "X"})
    assert simulated["red"].chance > 0.25
    assert "A simulation" in repr(simulated)


def test_an_answer_from_unfinished_games_says_so():
    endless = Position.start(2, length=1000)
    assert "did not finish" in repr(wu.win_chances(endless, 20, 1))
    assert "here it is rough" in repr(wu.solve(endless))


@pytest.mark.parametrize(
    "rules", [Rules.wurmeln(), Rules(resting=()), Rules((1, 2)), Rules((1, 3, 5, 7, 8, 9))]
)
def test_any_rules_are_solved_and_a_lead_counts(rules):
    near = min(rules.numbers) + 1
    ahead = Position.custom(to_go={"blue": near, "red": near + 2 * max(rules.numbers)}, rules=rules)
    solution = wu.solve(ahead, slips=0.1)
    assert (list(solution.mixes["blue"]), solution.chances["blue"] > 0.7) == ([*rules.faces], True)
    level = wu.solve(Position.start(2, rules), slips=0.1)
    assert level.chances["blue"] == pytest.approx(0.5, abs=0.01)


def test_a_swing_that_wins_is_counted():
    position = Position.custom(to_go={"blue": 9, "red": 11}, rules=Rules(swing_wins=True))
    assert wu.solve(position, slips=0.1).payoffs({"blue": "X", "red": 7})["blue"] == 1


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("change", ["idle_x_pivots", "a rock behind the start"])
def test_what_cannot_matter_changes_nothing(players, change):
    plain = mid_game(players, 1)
    other = plain.replace(rules=Rules(idle_x_pivots=True))
    if change != "idle_x_pivots":
        other = plain.replace(obstacles=[wu.Obstacle.rock((-9, 14))])
    assert wu.solve(other, slips=0.1).chances == wu.solve(plain, slips=0.1).chances


def test_a_worm_that_is_boxed_in_beside_the_line_is_not_counted_as_home():
    heads_and_bends = {
        "blue": ((23.049, -4.045), [146, 133, 150, 121, 120, 149]),
        "red": ((25.639, -7.158), [97, 97, 97, 110, 170, 290]),
        "yellow": ((23.573, -10.938), [107, 36, 90, 134, 132, 139]),
        "green": ((23.103, -8.887), [156] * 6),
    }
    worms = {
        p: [*accumulate(bends, ahead, initial=at)] for p, (at, bends) in heads_and_bends.items()
    }
    boxed = Position.custom(worms, [(26.457, -10.656), (23.278, -5.568)])
    assert (boxed.to_go("blue"), winning_numbers(boxed, "blue")) == (2, ())
    payoffs = wu.solve(boxed, slips=0.1).payoffs({"blue": 4, "red": 6, "yellow": 5, "green": 7})
    assert (payoffs["blue"], payoffs["yellow"]) == (0, 1)


def test_the_way_round_an_obstacle_counts():
    level = Position.custom(to_go={"blue": 12, "red": 12})
    x, y = level.worms["blue"][0]
    walled = level.replace(obstacles=[wu.Obstacle.wall((x + 1.5, y - 1), (x + 1.5, y + 8))])
    assert wu.solve(walled, slips=0.1).chances["blue"] < 0.48
    assert "The shortest way round the obstacles is for Red." in wu.solve(walled, slips=0.1).why


def test_a_chance_that_is_not_sure_is_not_rounded_to_a_certainty():
    shares = 0, 0.003, 0.006, 0.994, 0.997, 1
    assert [*map(per_cent, shares)] == ["0%", "<1%", "1%", "99%", ">99%", "100%"]


def test_the_leader_is_told_first_how_it_can_win():
    assert wu.advice(race(5, 7), "blue").why.startswith(
        "Blue can get home with 5, 6 or 7. Red can get home with 7. For Blue"
    )


def test_zero_sum_games_match_linear_programming():
    games = np.random.default_rng(1).integers(0, 4, (40, 5, 5)) / 3  # with many ties
    for game, (mine, theirs) in zip(games, solve_zero_sum(games), strict=True):
        value = value_by_linear_programming(game)
        assert ((mine @ game).min(), (game @ theirs).max()) == pytest.approx(
            (value, value), abs=1e-4
        )


def test_the_straight_race_matches_a_plain_recursion():
    def after(state, mine, theirs):
        bids = mine, theirs
        free = [n for n in (4, 5, 6, 7) if n not in bids] if "X" in bids else [None]
        values = []
        for taken in free:
            steps = [taken if bid == "X" else bid for bid in bids]
            left = [state[0] - steps[0], state[1] - steps[1]]
            winners = [seat for seat in sorted((0, 1), key=steps.__getitem__) if left[seat] <= 0]
            values.append(1 - winners[0] if winners else value(*left, bids))
        return max(values) if mine == "X" else min(values)

    def solved(state, resting, clash):
        mine, theirs = ([face for face in FACES if face != each] for each in resting)
        table = [[clash if a == b else after(state, a, b) for b in theirs] for a in mine]
        return value_by_linear_programming(np.array(table))

    @cache
    def value(blue, red, resting):
        if resting != (None, None):
            return solved((blue, red), resting, value(blue, red, (None, None)))
        # A clash for ever is worth a half, so the value is the fixed point that is nearest to it.
        near, far = 0.5, float(solved((blue, red), resting, 0.5) > 0.5)
        for _ in range(12):
            middle = (near + far) / 2
            gains = (solved((blue, red), resting, middle) - middle) * (far - 0.5) > 1e-9
            near, far = (middle, far) if gains else (near, middle)
        return near

    for blue, red, resting in [
        (5, 6, (None, None)),
        (5, 5, ("X", 4)),
        (6, 5, (7, 5)),
        (9, 10, (7, "X")),
    ]:
        faces = {p: face for p, face in zip(("blue", "red"), resting, strict=True) if face}
        start = Position.custom(to_go={"blue": blue, "red": red}, resting=faces)
        solution = wu.solve(start, straight=True)
        payoff = solution.chances["blue"] + solution.standoff / 2
        assert payoff == pytest.approx(value(blue, red, resting), abs=0.005)
        assert "exact" in solution.assumes


def test_a_solution_shows_its_payoffs_beside_a_plot():
    widget = wu.solve(DASH).widget
    cells = shown(widget, "payoffs")["cells"]
    assert [cell["text"] for cell in cells[0][1:]] == [f"Red {face}" for face in FACES]
    assert (cells[2][5]["detail"], cells[2][4]["payoff"]) == ("X takes 4", 1)
    assert "network" in shown(widget, "plots")[0]["caption"]


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: wu.solve(DASH, slips=10), "from 0 to 1"),
        (lambda: wu.solve(Position.start(3), straight=True), "for two players"),
        (lambda: wu.solve(Position.start(2, length=500), straight=True), "up to 80"),
        (lambda: wu.solve(Position.start(2).arcade()), "arcade"),
        (lambda: wu.solve(DASH).exploitability("green", 7), "green"),
        (lambda: wu.solve(DASH.replace(resting={"red": 7})).exploitability("red", 7), "resting"),
        (lambda: wu.solve(DASH.play(Bids(blue=4, red=5))).payoffs({}), "about to be bid"),
    ],
)
def test_bad_input_is_named(call, why):
    with pytest.raises(ValueError, match=f"(?i){why}"):
        call()


def test_any_moment_of_any_game_can_be_solved():
    rng = Random(1)
    for players in (1, 2, 3):
        line = wu.play_game(["random"] * players, players).main_line()
        for node in [*rng.sample(line, 6), line[-1]]:
            solution = wu.solve(node)
            assert sum(solution.chances.values()) + solution.standoff == pytest.approx(1)
            assert solution.rows
            assert wu.solve(node, slips=0.1).why
        assert solution.chances[node.position.winner] == 1


def test_advice_knows_whether_a_block_holds_the_next_worm_off():
    finish = wu.Position.custom(to_go={"blue": 5, "red": 6}, resting={"blue": "X", "red": "X"})
    for blue, payoff in ((6, 0.5), (7, 0)):
        ranked = wu.advice(finish.play(wu.Bids(blue=blue, red=5)), slips=0)
        assert ranked[ranked.best].chance == pytest.approx(payoff, abs=0.01)
        table = wu.solve(finish).payoffs({"blue": blue, "red": 5})
        assert table["red"] == pytest.approx(payoff, abs=0.01)


def test_payoffs_takes_bids_as_a_board_does():
    solution = wu.solve(wu.Position.custom(to_go={"blue": 5, "red": 6}))
    assert solution.payoffs(wu.Bids(blue=5, red=7))["blue"] == pytest.approx(1)
