import copy
import io
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils import parallel_to_aec
from PIL import Image

import wormup_widget as wu
from wormup_widget.env import parallel_env

GAMES = {
    "alone": (1, None),
    "two": (2, None),
    "four": (4, None),
    "five, with another die": (5, wu.Rules.wurmeln()),
    "every option": (
        ["green", "red", "blue"],
        wu.Rules((5, 9), resting=(), reverse="any", idle_x_pivots=True, swing_wins=True),
    ),
}
games = pytest.mark.parametrize(("players", "rules"), GAMES.values(), ids=GAMES)


def started(players=2, rules=None, seed=1):
    env = parallel_env(players, rules)
    env.reset(seed=seed)
    return env


def played_out(env, **actions):
    """What each step returns, when everyone always gives the same action."""
    return [env.step(actions) for _ in iter(lambda: env.agents, [])]


def seeded(env):
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    return env


@games
@pytest.mark.filterwarnings("error")  # PettingZoo only warns of some faults
def test_it_passes_pettingzoos_api_and_seed_tests(players, rules, capsys):
    parallel_api_test(seeded(parallel_env(players, rules)))
    parallel_seed_test(partial(parallel_env, players, rules))
    assert capsys.readouterr().out == "Passed Parallel API test\n"


@pytest.mark.filterwarnings("ignore:We recommend agents to be named")  # ours are the colours
def test_it_passes_the_turn_by_turn_tests_once_pettingzoo_has_converted_it(capsys):
    api_test(parallel_to_aec(seeded(parallel_env(3))))
    seed_test(lambda: parallel_to_aec(parallel_env(3)))
    assert "Passed API test" in capsys.readouterr().out


@games
def test_a_step_is_a_round_and_every_observation_is_in_its_space(players, rules):
    env, steps = seeded(started(players, rules)), 0
    while env.agents:
        seen, *_ = env.step({me: env.action_space(me).sample() for me in env.agents})
        position, steps = env.study.main_line()[-1].position, steps + 1
        assert position.round == steps + (position.phase == "bid")
        for me, observation in seen.items():
            assert observation in env.observation_space(me)
            allowed = [env.faces[k] for k in np.flatnonzero(observation["action_mask"])]
            assert tuple(allowed) == position.legal_bids(me)


def test_an_observation_has_the_agents_own_seat_first_and_only_revealed_bids():
    env = parallel_env(3)
    before, _ = env.reset()
    after, *_ = env.step({"blue": 0, "red": 3, "yellow": 0})
    to_go = env.study.main_line()[-1].position.to_go
    assert not before["red"]["observation"][:, 2:].any()
    assert after["red"]["observation"].tolist() == [
        [1, to_go("red"), *[0, 0, 0, 1, 0], *[0, 0, 0, 1, 0]],
        [1, to_go("yellow"), *[0, 0, 0, 0, 0], *[1, 0, 0, 0, 0]],
        [1, to_go("blue"), *[0, 0, 0, 0, 0], *[1, 0, 0, 0, 0]],
        [0] * 12,
        [0] * 12,
    ]


def test_only_the_winner_is_rewarded_and_only_at_the_end():
    env = started(rules=wu.Rules(resting=()))
    *earlier, last = (step[1:4] for step in played_out(env, blue=0, red=3))
    nobody, everybody = ({"blue": flag, "red": flag} for flag in (False, True))
    assert earlier == [({"blue": 0, "red": 0}, nobody, nobody)] * 4
    assert last == ({"blue": 0, "red": 1}, everybody, nobody)
    assert env.study.winner == "red"


def test_a_standoff_truncates_the_game_when_bots_would_stop():
    steps = played_out(started(), blue=3, red=3)
    _, rewards, terminated, truncated, _ = steps[-1]
    assert (len(steps), rewards) == (15, {"blue": 0, "red": 0})
    assert (any(terminated.values()), all(truncated.values())) == (False, True)


def test_the_round_limit_truncates_the_game():
    env = started(rules=wu.Rules((1, 2), resting=()))
    for step in range(100):
        _, _, _, truncated, _ = env.step({"blue": 0, "red": int(step % 14 == 0)})
    assert (env.agents, truncated) == ([], {"blue": True, "red": True})


def test_a_masked_action_is_played_as_any_legal_face_and_is_reported():
    bids = set()
    for seed in range(20):
        env = started(seed=seed)
        env.step({"blue": 0, "red": 3})
        *_, infos = env.step({"blue": 1, "red": 3})
        assert infos == {"blue": {"masked": False}, "red": {"masked": True}}
        bids.add(env.study.rounds[-1]["bid"])
    assert bids == {4, 5, 6, "X"}


def test_a_seed_fixes_its_game_and_the_games_after_it():
    def two_games(seed):
        env, rounds = started(1, seed=seed), []
        for _ in range(2):
            played_out(env, blue=0)
            rounds.append(env.study.rounds)
            env.reset()
        return rounds

    first, second = two_games(1)
    assert [first, second] == two_games(np.int64(1)) != two_games(2)
    assert first != second


def test_a_copy_plays_on_by_itself():
    env = started()
    env.step({"blue": 0, "red": 3})
    twin = copy.deepcopy(env)
    twin.step({"blue": 0, "red": 3})
    assert len(env.study.rounds) == 2
    env.step({"blue": 0, "red": 3})
    assert env.study == twin.study


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        *(
            ({"blue": 0, "red": bad}, "Red's action must be a whole number from 0 to 4.*7 and X")
            for bad in (7, -1, "X", 1.0, None, True, np.ones(5))
        ),
        ({"blue": 0}, "Give an action for Red too"),
        ({"blue": 0, "red": 1, "green": 2}, "Green is not in this game"),
        ([0, 1], "actions must be a dict"),
    ],
)
def test_bad_actions_are_refused_and_nothing_is_played(actions, why):
    env = started()
    with pytest.raises(ValueError, match=why):
        env.step(actions)
    assert (env.study.rounds, env.agents) == ([], ["blue", "red"])


def test_a_step_needs_a_game_that_is_under_way():
    ended = started()
    played_out(ended, blue=3, red=3)
    for env in (parallel_env(2), ended):
        with pytest.raises(ValueError, match="Call reset"):
            env.step({"blue": 0, "red": 1})


def test_a_frame_is_the_tables_own_picture_and_keeps_its_size():
    env = started(rules=wu.Rules(resting=()))
    first = env.render()
    played_out(env, blue=4, red=3)
    last = env.render()
    assert {(frame.shape, frame.dtype.name) for frame in (first, last)} == {
        ((490, 800, 3), "uint8")
    }
    png = env.study.main_line()[-1].to_png(width=800)
    picture = np.array(Image.open(io.BytesIO(png)).convert("RGB"))
    assert np.array_equal(last[: len(picture)], picture)
    assert not np.array_equal(first, last)


def test_the_only_other_render_mode_is_none():
    assert parallel_env(render_mode=None).render() is None
    with pytest.raises(ValueError, match="not 'human'"):
        parallel_env(render_mode="human")


WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "PIL"]))
import wormup_widget as wu
from wormup_widget.env import policy_bot
print(wu.play_game([policy_bot(lambda observation: 0)], seed=1).winner)
from wormup_widget.env import parallel_env
"""


def test_only_the_environment_needs_the_extra_and_it_says_so():
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_EXTRA], capture_output=True, text=True)
    assert done.stdout == "blue\n"
    assert done.stderr.splitlines()[-1].startswith("ModuleNotFoundError: The environment needs")
    assert 'pip install ".[rl]"' in done.stderr
