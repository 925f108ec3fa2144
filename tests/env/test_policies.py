import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wormup_widget as wu
from wormup_widget.env import parallel_env, policy_bot

SUBMISSION = """
from wormup_widget.env import policy_bot
bot = policy_bot(lambda observation: observation["action_mask"].argmax())
"""


class Linear:
    """A policy with weights, which pays no heed to the mask."""

    def __init__(self, seed):
        self.weights = np.random.default_rng(seed).normal(size=(5, 60))

    def __call__(self, observation):
        return (self.weights @ np.sin(observation["observation"].ravel())).argmax()


def mixed(observation, rng):
    return rng.choices(range(5), observation["action_mask"])[0]


def tournament(bots, **options):
    return wu.tournament(bots, **{"players": 2, "games": 2, "seed": 1, "progress": False} | options)


def bids_of(game, entry):
    return [row["bid"] for row in game.study.rounds if game.seats[row["player"]] == entry]


def test_policies_play_the_same_game_as_bots_as_they_do_in_the_environment():
    policies = {"blue": Linear(1), "red": Linear(2), "yellow": lambda observation: 4}
    env, masked = parallel_env(3), 0
    seen, _ = env.reset(seed=5)
    while env.agents:
        seen, *_, infos = env.step({me: policies[me](seen[me]) for me in env.agents})
        masked += sum(info["masked"] for info in infos.values())
    study = wu.play_game({me: policy_bot(policy) for me, policy in policies.items()}, seed=5)
    assert study.main_line()[-1].played() == env.study.main_line()[-1].played()
    assert masked
    assert any(isinstance(node.action, wu.Pivot) for node in study.main_line())


def test_a_policy_plays_in_a_worker_process_as_it_does_here():
    here, linear = os.getpid(), Linear(1)

    def elsewhere(observation):
        assert os.getpid() != here
        return linear(observation)

    there = tournament({"mine": policy_bot(elsewhere), "rival": "random"}, cores=1)
    with ThreadPoolExecutor(1) as thread:
        local = tournament({"mine": policy_bot(linear), "rival": "random"}, executor=thread)
    assert [game.errors for game in there.games] == [{}, {}]
    assert [game.study for game in there.games] == [game.study for game in local.games]


def test_a_policy_that_takes_rng_has_new_luck_in_each_seat_and_game_and_follows_the_seed():
    with ThreadPoolExecutor(1) as thread:
        once, again = (tournament([policy_bot(mixed)], executor=thread).games for _ in range(2))
    assert [game.study for game in once] == [game.study for game in again]
    first, second = (bids_of(game, "mixed") for game in once)
    assert first != second
    assert first[::2] != first[1::2]


def test_an_action_that_is_no_face_forfeits_and_the_other_policies_play_on():
    bots = {"linear": policy_bot(Linear(1)), "wrong": policy_bot(lambda _: 7), "rival": "random"}
    with ThreadPoolExecutor(1) as thread:
        (game,) = tournament(bots, players=3, games=1, executor=thread).games
    ((colour, why),) = game.errors.items()
    assert game.seats[colour] == "wrong"
    assert "from 0 to 4, not 7" in why
    assert len(bids_of(game, "linear")) > 1


def test_a_student_can_hand_in_a_policy(tmp_path):
    (tmp_path / "wren.py").write_text(SUBMISSION)
    bots = wu.load_bots(tmp_path)
    assert (list(bots), bots.errors) == (["wren"], {})
    own = policy_bot(lambda observation: observation["action_mask"].argmax())
    theirs, ours = (wu.play_game([bot, "random"], seed=1) for bot in (bots["wren"], own))
    assert theirs.main_line()[-1].played() == ours.main_line()[-1].played()


def test_a_bot_is_named_after_its_policy_unless_it_is_given_a_name():
    bots = policy_bot(mixed), policy_bot(Linear(1)), policy_bot(mixed, name="Wren")
    assert [bot.name for bot in bots] == ["mixed", "Linear", "Wren"]


@pytest.mark.parametrize("policy", ["greedy", lambda position, me, rng: 7])
def test_what_is_no_policy_is_refused(policy):
    with pytest.raises(ValueError, match=r"function of \(observation\)"):
        policy_bot(policy)
