"""Whole games on the solver's quick model, a few thousand at a time."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.values import Face
from ..solver.arrays import NOBODY, Ints
from ..solver.model.quick_model import TableBatch, crawled
from ..solver.model.swings import every_swing
from ..solver.model.turn_lists import Turns, resting_faces, turn_lists, turns_left
from ..solver.model.ways import direct_way
from ..solver.valuers import routed
from .limit import ROUND_LIMIT
from .policy import bid_weights, choose_number, near_needs, swing_gains

GAMES_AT_ONCE = 2500
CROWDED_WITHIN = 4  # segments beyond a move; further from the line, worms pass through each other


def count_wins(
    position: Position, given: Mapping[str, Face], seed: int, games: int, cores: int
) -> list[int]:
    """Each seat's wins, and last, the games that nobody won. Each batch has a seed of its own."""
    start = routed([position])

    def play(first: int) -> Ints:
        rng = np.random.default_rng(Random(f"{seed} {first}").getrandbits(63))
        tables = start.rows(np.zeros(min(GAMES_AT_ONCE, games - first), np.intp))
        return _play_games(position, given, tables, rng)

    firsts = range(0, games, GAMES_AT_ONCE)
    if cores == 1:  # as in a browser, which has no threads
        return [*map(int, sum(map(play, firsts), np.zeros(1, np.intp)))]
    pool = ThreadPoolExecutor(cores)
    try:
        return [*map(int, sum(pool.map(play, firsts), np.zeros(1, np.intp)))]
    finally:
        pool.shutdown(cancel_futures=True)  # so that an interrupt need not wait for the rest


def list_after_the_bids(position: Position, tables: TableBatch) -> int:
    """The list of turns that X chooses, at a position where it is to take its number."""
    rules, faces = position.rules, [*position.bids.values()]
    lists = turn_lists(rules, len(faces))
    bids = np.ravel_multi_index([*map(rules.faces.index, faces)], [len(rules.faces)] * len(faces))
    needs = near_needs(tables.rows(np.zeros(1, np.intp)), rules.numbers[-1])
    return int(choose_number(needs, lists.turns, lists.options[None, bids])[0])


def _play_games(
    position: Position, given: Mapping[str, Face], tables: TableBatch, rng: np.random.Generator
) -> Ints:
    rules, players = position.rules, len(position.players)
    lists, every = turn_lists(rules, players), np.zeros(len(tables.worms), np.intp)
    resting = np.array([resting_faces(position.players, rules, position.resting)])[every]
    fixed = np.array(resting_faces(position.players, rules, given))
    if position.phase == "take":
        _play_round(tables, rules, lists.turns.rows(every + list_after_the_bids(position, tables)))
    elif position.phase != "bid":
        _play_round(tables, rules, turns_left([position]).rows(every))
    wins = np.zeros(players + 1, np.intp)
    for round in range(ROUND_LIMIT + 1):
        wins[:-1] += np.bincount(tables.winner + 1, minlength=players + 1)[1:]
        (going_on,) = (tables.winner == NOBODY).nonzero()
        if not len(going_on) or round == ROUND_LIMIT:
            break
        tables, resting = tables.rows(going_on), resting[going_on]
        needs = near_needs(tables, rules.numbers[-1])
        weights = bid_weights(needs, resting, rules).cumsum(2)
        faces = (weights > weights[..., -1:] * rng.random((*resting.shape, 1))).argmax(2)
        faces = faces if round else np.where(fixed == NOBODY, faces, fixed)
        options = lists.options[np.ravel_multi_index(tuple(faces.T), [len(rules.faces)] * players)]
        chosen = options[:, 0].copy()
        (choosing,) = (options[:, 0] != options[:, 1]).nonzero()
        chosen[choosing] = choose_number(needs[choosing], lists.turns, options[choosing])
        turns = lists.turns.rows(chosen)
        _play_round(tables, rules, turns)
        resting = turns.resting
    wins[-1] = len(going_on)
    return wins


def _play_round(tables: TableBatch, rules: Rules, turns: Turns) -> None:
    for turn in range(turns.seats.shape[1]):
        (rows,) = ((turns.steps[:, turn] > 0) & (tables.winner == NOBODY)).nonzero()
        if len(rows):
            _move(tables, rows, turns.seats[rows, turn], turns.steps[rows, turn])
        (rows,) = ((turns.x_turn == turn) & (tables.winner == NOBODY)).nonzero()
        if len(rows):
            _swing(tables, rules, rows, turns.rows(rows))


def _move(tables: TableBatch, rows: Ints, seats: Ints, steps: Ints) -> None:
    worms, error = tables.worms[rows, seats], tables.error[rows, seats]
    way = direct_way(worms[:, 0], tables.posts[rows])
    corners, needs = np.stack([worms[:, 0], *way[1:4]], 1), way.need + error
    (near,) = (needs <= steps + CROWDED_WITHIN).nonzero()
    round_others = tables.way(rows[near], seats[near])
    needs[near], corners[near, 1:] = round_others.need, np.stack(round_others[1:4], 1)
    tables.winner[rows] = np.where(needs <= steps, seats, NOBODY)
    tables.worms[rows, seats] = crawled(worms, corners, steps, needs - error)


def _swing(tables: TableBatch, rules: Rules, rows: Ints, turns: Turns) -> None:
    some, each = tables.rows(rows), np.arange(len(rows))
    swings = every_swing(some.worms, some.posts, turns, swing_wins=rules.swing_wins)
    gains = swing_gains(some, turns, swings)
    best = gains.argmax(1)
    tables.winner[rows] = np.where(swings.wins[each, best], turns.seats[each, turns.x_turn], NOBODY)
    (made,) = (gains[each, best] > 0).nonzero()
    tables.posts[rows[made]], tables.error[rows[made]] = swings.landed(made, best[made]), 0
