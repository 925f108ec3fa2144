"""How the `"steady"` bot chooses, for many tables at once. It is every playout's player too."""

from functools import lru_cache

import numpy as np

from ...engine.rules import Rules
from ...engine.values import COLOURS
from ..odds.bids import equilibrium_mixes
from ..solver.arrays import NOBODY, Floats, Ints
from ..solver.model.quick_model import TableBatch
from ..solver.model.swings import Swings
from ..solver.model.turn_lists import Turns
from ..solver.model.ways import direct_way

LOST, WON = -1e3, 1e3  # leads, where a rival gets home in this round, or the swing itself wins


def near_needs(tables: TableBatch, within: float) -> Floats:
    """Each worm's need. Other worms are in its way only if it is `within` this of the line."""
    needs = direct_way(tables.worms[..., 0], tables.posts[:, None]).need + tables.error
    rows, seats = (needs <= within).nonzero()
    needs[rows, seats] = tables.way(rows, seats).need
    return needs


def bid_weights(needs: Floats, resting: Ints, rules: Rules) -> Floats:
    """By row, seat and face. They follow the equilibrium until some worm could get home.

    Then they are even among X and the numbers that would take it there: to win, or to spoil.
    """
    least = needs.min(1)[:, None]
    finishing = np.array([*rules.numbers, np.inf]) >= least
    weights = np.where(least <= rules.numbers[-1], finishing, _usual_mix(rules, needs.shape[1]))
    legal = resting[..., None] != np.arange(len(rules.faces))
    allowed: Floats = weights[:, None] * legal
    return allowed


def choose_number(needs: Floats, turns: Turns, options: Ints) -> Ints:
    """For each row, one of X's `options`, which are rows of `turns`.

    It is the lowest that wins, or else the highest, of those that go before a rival's win.
    """
    rows = np.arange(len(options))
    seats, steps, x_turn = turns.seats[options], turns.steps[options], turns.x_turn[options]
    wins, order = needs[rows[:, None, None], seats] <= steps, np.arange(seats.shape[2])
    is_x, is_late = order == x_turn[..., None], (wins & (order < x_turn[..., None])).any(2)
    number = (steps * is_x).sum(2)
    merit = np.where((wins & is_x).any(2), 50 - number, number) - 100 * is_late
    chosen: Ints = options[rows, merit.argmax(1)]
    return chosen


def swing_gains(tables: TableBatch, turns: Turns, swings: Swings) -> Floats:
    """By row and swing, what it adds to X's lead over the nearest rival, at the round's end."""
    rows = np.arange(len(turns.x_turn))
    theirs = direct_way(tables.worms[..., 0], tables.posts[:, None]).need + tables.error
    x = turns.seats[rows, turns.x_turn]
    mine = theirs[rows, x]
    for turn in range(1, turns.seats.shape[1]):
        comes = (turn > turns.x_turn) & (turns.seats[:, turn] != NOBODY)
        theirs[rows, turns.seats[:, turn]] -= turns.steps[:, turn] * comes
    theirs[rows, x] = 1e4
    leads = np.where(swings.wins, WON + 1e4, _lead(swings.mine, swings.theirs.min(0)))
    return np.where(swings.fits, leads - _lead(mine, theirs.min(1))[:, None], -np.inf)


def _lead(mine: Floats, nearest: Floats) -> Floats:
    return np.where(nearest > 0, np.ceil(nearest) - np.ceil(mine), LOST)


@lru_cache(maxsize=16)
def _usual_mix(rules: Rules, players: int) -> Floats:
    """The equilibrium with nothing resting. No share is quite 0, so some face is always left."""
    mix = equilibrium_mixes(rules, COLOURS[:players], {})[COLOURS[0]]
    return np.maximum([*mix.values()], 1e-6)
