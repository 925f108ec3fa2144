import math
import random
from contextlib import suppress
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import wormup_widget as wu
from wormup_widget import Bids, Move, Obstacle, Pivot, Position, PowerUp, Round, Step, Tick
from wormup_widget.bots.players.steering import steer
from wormup_widget.engine.moving import lay
from wormup_widget.engine.routing import route
from wormup_widget.engine.wayfinding import shut_out
from wormup_widget.lessons.content.layouts import dead_end, on_course, straight_worm

rock, wall = Obstacle.rock, Obstacle.wall

# Each lies right in the way of a worm that goes along y = 0, with its near edge at x = 15.
AHEAD = {
    "rock": rock((16, 0)),
    "wall": wall((15.5, -3), (15.5, 3)),
    "patrol": rock((16, 0), patrol=(16, 0.3), pace=0.05),
}


def steps(count):
    return [Step(0)] * count


def approaching(kind, obstacle):
    """The power-up is collected by the first segment, and the obstacle met by the fifth."""
    return on_course((10, 0), PowerUp(kind, (11.9, 0)), AHEAD[obstacle])


@pytest.mark.parametrize("obstacle", AHEAD)
def test_speed_gives_two_more_segments_and_is_no_help_against_an_obstacle(obstacle):
    moved = approaching("speed", obstacle).play(Bids(blue=4), *steps(4))
    assert (moved.steps_left, moved.power_ups) == (2, ())
    with pytest.raises(wu.IllegalAction, match="would hit a") as refused:
        moved.play(Step(0))
    assert refused.value.rule == "obstacle"
    run = approaching("speed", obstacle).arcade().play(Tick(), Tick(), Tick())
    assert (run.worms["blue"][0], run.run["blue"].lives) == ((14, 0), 2)


@pytest.mark.parametrize("obstacle", AHEAD)
def test_invincible_knocks_it_off(obstacle):
    start = approaching("invincible", obstacle)
    for end in (start.play(Bids(blue=5), *steps(5)), start.arcade().play(*[Tick()] * 5)):
        assert (end.obstacles, end.worms["blue"][0], end.effects["blue"].invincible) == (
            (),
            (15, 0),
            3,
        )
    assert end.run["blue"].lives == 3


@pytest.mark.parametrize("obstacle", AHEAD)
def test_push_slides_it_just_far_enough_and_ends_its_patrol(obstacle):
    start = approaching("push", obstacle)
    for end in (start.play(Bids(blue=6), *steps(6)), start.arcade().play(*[Tick()] * 6)):
        (pushed,) = end.obstacles
        assert gap(pushed.ends, [(16, 0)] * 2) == pytest.approx(pushed.radius + 0.6, abs=1e-3)
        assert pushed.patrol is None
        assert math.dist(*pushed.ends) == pytest.approx(math.dist(*AHEAD[obstacle].ends))


def test_a_push_needs_room_and_moves_one_thing_and_no_worm():
    start = approaching("push", "rock")
    backed = start.replace(obstacles=[AHEAD["rock"], rock((18.1, 0))])
    pair = start.replace(obstacles=[rock((15.5, 1)), rock((15.5, -1))])
    worm = start.replace(obstacles=[], worms={"red": straight_worm((15.5, 3), facing=90)})
    for position in (
        backed.play(Bids(blue=7)),
        pair.play(Bids(blue=7)),
        worm.play(Bids(blue=5, red=7)),
    ):
        with pytest.raises(wu.IllegalAction, match=r"no room to be pushed|touch Red"):
            position.play(*steps(5))


def test_effects_begin_with_the_next_segment_run_out_and_restart():
    touching = on_course((10, 0), PowerUp("invincible", (11.5, 0)), rock((12.5, 0)))
    with pytest.raises(wu.IllegalAction):
        touching.play(Bids(blue=4), Step(0))
    two = on_course((0, 0), PowerUp("push", (2, 0)), PowerUp("push", (6, 0))).arcade()
    lefts = [two.play(*[Tick()] * n).effects.get("blue", (0, 0, 0))[2] for n in range(1, 17)]
    assert lefts == [10, 9, 8, 7, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0]
    fast = on_course((0, 0), PowerUp("speed", (2, 0))).arcade()
    assert [fast.play(*[Tick()] * n).worms["blue"][0][0] for n in (1, 2, 6, 7)] == [1, 3, 11, 12]


@pytest.mark.parametrize("kind", ["push", "invincible"])
def test_a_worm_that_could_force_its_way_out_of_a_dead_end_is_not_told_to_reverse(kind):
    nook = rock((16.7, 0)), wall((9, 1.2), (15, 1.2)), wall((9, -1.2), (15, -1.2))
    inside = on_course((10, 0), PowerUp(kind, (12, 0))).play(Bids(blue=7), *steps(5))
    inside = inside.replace(obstacles=nook)
    assert wu.Reverse() not in inside.legal_actions()
    assert wu.Reverse() in route(inside, "blue", (2, 0)).actions
    assert inside.play(Move(towards=(2, 0))) == inside
    assert inside.play(Move()).round == 2


def test_invincible_outranks_push():
    both = on_course(
        (10, 0), PowerUp("push", (12, 0)), PowerUp("invincible", (13, 0)), rock((16, 0))
    )
    assert both.play(Bids(blue=5), *steps(5)).obstacles == ()


def test_a_patrol_goes_after_every_round_stops_at_an_end_and_waits_for_its_whole_sweep():
    position = Position.start(2).replace(obstacles=[rock((20, 0), patrol=(20, 5), pace=2)])
    ys = [(position := position.play(Bids(blue=7, red=7))).obstacles[0].middle[1] for _ in range(7)]
    assert ys == pytest.approx([2, 4, 5, 3, 1, 0, 2])
    for leaper in (
        rock((8, -4), patrol=(8, 4), pace=8),
        wall((0, -8), (20, -8), patrol=(10, 8), pace=16),
    ):
        start = on_course((6, 0), leaper).replace(start_posts=[(-9, 5), (-9, -5)])
        assert start.play(Round(blue=4)).obstacles == (leaper,)


def test_a_pivot_keeps_clear_of_obstacles():
    start = on_course((10, 0), rock((35, 3)), rock((26, 3)))
    pivoting = start.play(Bids(blue="X"), wu.Take(4), Move())
    for degrees, why in (
        (90, "The line would land on a rock"),
        (270, "Post B would land on a rock"),
    ):
        with pytest.raises(wu.IllegalAction, match=why):
            pivoting.play(Pivot("A", degrees))


def test_hits_grace_and_leaving_the_table():
    run = on_course((13, 0), rock((15, 0))).arcade()
    lives = [(run := run.play(Tick())).run["blue"].lives for _ in range(15)]
    assert lives == [2] * 7 + [1] * 7 + [0]
    assert (run.phase, run.winner, run.players) == ("over", None, ())
    with pytest.raises(wu.IllegalAction, match="every worm is out"):
        run.play(Tick())


def test_a_patrol_that_has_to_wait_is_a_hit():
    run = on_course((13, 0), rock((11, 2), patrol=(11, -5))).arcade().play(Tick())
    assert (run.run["blue"].lives, run.worms["blue"][0]) == (2, (14, 0))


def test_a_turn_back_is_ignored_and_a_blocked_worm_reverses():
    assert on_course((5, 0)).arcade().play(Tick(blue=135)).worms["blue"][0] == (6, 0)
    run = dead_end((20, 0)).arcade().play(Tick())
    assert (run.worms["blue"][0], run.run["blue"].lives) == ((13, 0), 3)


def test_the_first_seat_rotates():
    level = Position.custom(to_go={"blue": 2, "red": 2}).arcade()
    assert level.play(Tick(), Tick()).winner == "red"


def gap(one, other):
    """Between two lines, by points along them, and so without the engine's geometry."""
    a, b = (np.linspace(*np.array(line), 1 if line[0] == line[1] else 301) for line in (one, other))
    return cdist(a, b).min()


def check_table(position):
    segments = [(player, s) for player, worm in position.worms.items() for s in worm]
    for worm in position.worms.values():
        assert [math.dist(*pair) for pair in pairwise(worm)] == pytest.approx([1] * 6)
    for (p, a), (q, b) in combinations(segments, 2):
        assert math.dist(a, b) > (1 if p == q else 1.1) - 1e-6
    posts = (*position.finish, *position.table.start_posts)
    for each in position.obstacles:
        for point in (*(s for _, s in segments), *posts):
            assert gap(each.ends, [point] * 2) > each.radius + 0.6 - 1e-6
    for a, b in combinations(position.obstacles, 2):
        assert gap(a.ends, b.ends) > a.radius + b.radius - 1e-6


def cluttered(rng):
    position = Position.start(rng.randint(1, 4), length=20)

    def spot():
        return rng.uniform(1, 18), rng.uniform(-5, 5)

    for _ in range(12):
        at, patrol = spot(), rng.choice([None, spot()])
        end = rng.choice([at, (at[0] + rng.uniform(-3, 3), at[1] + rng.uniform(-3, 3))])
        with suppress(wu.InvalidPosition):
            piece = wall(at, end, rng.uniform(0.4, 2), patrol=patrol, pace=rng.uniform(0.2, 2))
            position = position.replace(obstacles=[*position.obstacles, piece])
    kinds = rng.choices(["speed", "invincible", "push", "push"], k=12)
    return position.replace(power_ups=[PowerUp(kind, spot()) for kind in kinds])


@settings(max_examples=20)
@given(st.randoms(use_true_random=True), st.booleans())
def test_nothing_overlaps_worms_stay_whole_and_every_game_replays(tmp_path_factory, rng, arcade):
    start = cluttered(rng)
    node = wu.Study(start.arcade() if arcade else start).root
    while (now := node.position).phase != "over" and node.depth < 40:
        if arcade:
            node = node.play(Tick({p: rng.choice([0, 0, 45, 315, 90, 270]) for p in now.players}))
        elif now.phase == "bid":
            node = node.play(Bids({p: rng.choice(now.legal_bids(p)) for p in now.players}))
        else:
            node = node.play(
                Move()
                if now.phase == "move" and rng.random() < 0.5
                else rng.choice(now.legal_actions())
            )
        if node.depth % 3 == 0:
            check_table(node.position)
        assert (
            not node.position.players
            or Position.from_dict(node.position.to_dict()) == node.position
        )
    node.study.save(path := tmp_path_factory.mktemp("run") / "run.json")
    assert wu.Study.load(path).main_line()[-1].position == node.position


@settings(max_examples=15)
@given(st.randoms(use_true_random=True))
def test_the_fan_is_exactly_the_steps_that_are_accepted(rng):
    position = cluttered(rng).replace(players=1).play(Bids(blue=7), Move())
    position = position.play(Bids(blue=6)) if position.phase == "bid" else position
    while position.phase == "move":
        accepted = []
        for heading in range(360):
            with suppress(wu.IllegalAction):
                accepted += [Step(heading)] * bool(lay(position, "blue", heading))
        legal = position.legal_actions()
        assert [action for action in legal if isinstance(action, Step)] == accepted
        position = position.play(
            min(legal, key=lambda a: abs((getattr(a, "heading", 0) + 180) % 360 - 180))
        )
        if position.steps_left < 4:
            break


@pytest.mark.parametrize("course", wu.COURSES)
@pytest.mark.parametrize("players", [1, 5])
def test_every_course_can_be_won_with_dice_and_with_arrow_keys(course, players, monkeypatch):
    monkeypatch.setattr("wormup_widget.bots.players.steering.STEERING_NOISE", 0)
    start = Position.start(players, course=course)
    assert wu.play_game(["greedy"] * players, 1, start).main_line()[-1].position.winner
    run, rng = start.arcade(), random.Random(0)
    while run.phase == "tick" and run.round < 200:
        run = run.play(Tick({player: steer(run, player, rng) for player in run.players}))
    assert run.winner


def test_two_courses_need_a_power_up_and_the_orchards_detour_pays():
    shut = [course for course in wu.COURSES if shut_out(Position.start(1, course=course))]
    assert shut == ["quarry", "fortress"]
    orchard = Position.start(1, course="orchard")
    detour = [45] * 8 + [0] * 14 + [315] * 6 + [0] * 19
    run = orchard.arcade()
    while not run.winner:
        run = run.play(Tick(blue=detour[run.round - 1]))
    assert run.round < orchard.to_go("blue")


def test_chances_and_advice_go_by_the_pieces():
    level = Position.custom({"blue": straight_worm((24, 2)), "red": straight_worm((24, -2))})
    walled = level.replace(obstacles=[wall((26, 0), (26, 12)), wall((24.9, 0), (6, 0))])
    assert wu.win_chances(walled, 60, seed=1)["red"].chance > 0.9
    shut = on_course((25.5, 0.5), PowerUp("invincible", (27, 0.5)), wall((29.5, -17), (29.5, 17)))
    assert shut.play(Round(blue=7)).winner == "blue"
    assert wu.solve(walled, slips=0.1).chances["red"] > 0.9


@pytest.mark.parametrize(
    ("pieces", "why"),
    [
        ({"obstacles": [rock((-2, 0))]}, r"rock at \(-2, 0\) is too close to Blue's worm"),
        ({"obstacles": [wall((30, 0), (34, 0))]}, "too close to the finish line"),
        ({"obstacles": [wall((9, -2), (9, 2)), wall((7, 0), (11, 0))]}, "too close to a wall"),
        ({"obstacles": [rock((9, 17.5))]}, "hangs over the table's edge"),
        ({"obstacles": [rock((9, 0), patrol=(9, 30))]}, "would patrol off the table"),
        ({"obstacles": [rock((9, 0))] * 2}, "twice"),
        ({"obstacles": [(9, 0)]}, "is like Obstacle.rock"),
        ({"power_ups": [PowerUp("push", (9, 30))]}, "off the table"),
    ],
)
def test_an_impossible_course_is_refused(pieces, why):
    with pytest.raises(wu.InvalidPosition, match=why):
        Position.start(1).replace(**pieces)
