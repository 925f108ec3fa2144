"""The lowest rivals make a person's mistakes. benchmarks/levels.py has the whole ladder."""

from collections import Counter
from random import Random

import pytest

import wormup_widget as wu
from wormup_widget.bots.roster import BOTS


def bids(bot, position):
    return Counter(BOTS[bot].choose_bid(position, "blue", Random(k)) for k in range(100))


def test_sleepy_dawdles_and_forgets_x_even_when_7_would_win():
    made = bids("sleepy", wu.Position.custom(to_go={"blue": 7, "red": 9}))
    assert (made.most_common(1)[0][0], made["X"]) == (4, 0)


def test_hasty_bids_the_obvious_number_where_a_lower_one_would_be_first_home():
    assert bids("hasty", wu.Position.custom(to_go={"blue": 4, "red": 5})) == {7: 100}


def test_wary_counts_and_reads_a_resting_die():
    assert bids("wary", wu.Position.custom(to_go={"blue": 5, "red": 9})) == {5: 100}
    far = wu.Position.custom(to_go={"blue": 25, "red": 25}, resting={"red": 6})
    assert bids("wary", far) == {6: 100}


@pytest.mark.parametrize(("higher", "lower"), [("hasty", "sleepy"), ("wary", "hasty")])
def test_a_level_beats_the_one_below(higher, lower):
    winners = Counter(wu.play_game([lower, higher], seed).winner for seed in range(20))
    assert winners["red"] >= 13


@pytest.mark.parametrize("bot", ["sleepy", "hasty", "wary"])
@pytest.mark.parametrize("rules", [wu.Rules(), wu.Rules.wurmeln(), wu.Rules(numbers=(5, 6))])
def test_a_table_of_one_kind_plays_legally_to_the_end(bot, rules):
    game = wu.play_game([bot] * 2, 1, wu.Position.start(2, rules, length=12))
    assert game.winner
