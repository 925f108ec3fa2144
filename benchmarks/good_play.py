"""Games on the real table, among players who are just what the solver takes everyone to be."""

import wormup_widget as wu
from wormup_widget.analysis.solver.best_play import best_turn, whole_choice
from wormup_widget.analysis.solver.method import GOOD_PLAY


def solved(position):
    return wu.solve(position, slips=GOOD_PLAY.slips)


def _bid(position, me, rng):
    mix = solved(position).mixes[me]
    return rng.choices(list(mix), list(mix.values()))[0]


def _turn(position, me, rng):
    return best_turn(position, GOOD_PLAY).turn


def _move(position, me, rng):
    return whole_choice(position, _turn(position, me, rng), GOOD_PLAY).actions


GOOD_PLAYER = wu.Bot(_bid, take=_turn, move=_move, pivot=_turn, name="good")


def varied_start(players, game, **options):
    """The standard start repeats its games, so a bare table is from 28 to 36 long."""
    if "course" in options:
        return wu.Position.start(players, **options)
    return wu.Position.start(players, length=28 + 8 * (game * 0.618034 % 1), **options)


def round_starts(study):
    """Each table that was bid on, once, however often everybody clashed on it."""
    bidding = (node.position for node in study.main_line() if node.position.phase == "bid")
    return list({repr(each.worms): each for each in reversed(list(bidding))}.values())[::-1]
