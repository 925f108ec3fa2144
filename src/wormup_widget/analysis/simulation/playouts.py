"""The bridge to the compiled loop: it packs a position, and shares the games among cores."""

import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from random import Random

import numpy as np

from ...engine import table
from ...engine.actions import Action, Bids, Pass, Pivot, Reverse, Step, Take
from ...engine.bidding import free_numbers, lone_x, turns_to_come
from ...engine.geometry import ahead
from ...engine.pivoting import POSTS
from ...engine.position import Position
from ...engine.rules import Rules
from ...engine.values import Face
from ..odds.outcomes import outcomes
from . import loop
from .policy import ROUND_LIMIT, SWING_STEP, playout_mix

GAMES_PER_BATCH = 250  # games between looks at whether to stop

_DIRECTIONS = np.array([ahead((0.0, 0.0), heading) for heading in range(360)])
_ACTIONS_BY_CODE: dict[int, Reverse | Pass] = {loop.REVERSE: Reverse(), loop.PASS: Pass()}
_NO_LOG = np.zeros((0, 3), np.int64)


class Playouts:
    """A seeded series of games from one position, played by the compiled loop.

    Game k depends only on the seed and on k, so the cores that play it make no difference.
    """

    def __init__(self, position: Position, given: Mapping[str, Face], seed: int) -> None:
        self.position, rules = position, position.rules
        die, stream = _pack_die(rules, len(position.players)), Random(str(seed)).getrandbits(63)
        self._loop_arguments = (
            _pack_measures(position),
            die,
            _DIRECTIONS,
            _pack_state(position, given),
            stream,
        )

    def wins(self, games: int, cores: int) -> list[int]:
        """Each seat's wins, and last, the games that nobody won."""
        stop, firsts = threading.Event(), iter(range(0, games, GAMES_PER_BATCH))

        def work() -> loop.Ints:
            wins = np.zeros(len(self.position.players) + 1, np.int64)
            while not stop.is_set() and (first := next(firsts, None)) is not None:
                wins += loop.play_games(
                    *self._loop_arguments, first, min(GAMES_PER_BATCH, games - first), _NO_LOG
                )
            return wins

        # Numba's own threads abort the process when two callers use them at once.
        with ThreadPoolExecutor(cores) as pool:
            try:
                shares = [pool.submit(work) for _ in range(cores)]
                return [int(n) for n in np.sum([share.result() for share in shares], axis=0)]
            finally:
                stop.set()

    def record(self, game: int) -> tuple[list[Action], str | None]:
        """One game's actions and its winner, for the engine to check."""
        log = np.zeros((120 * (ROUND_LIMIT + 1), 3), np.int64)
        seat = int(loop.play_games(*self._loop_arguments, game, 1, log).argmax())
        players, faces = self.position.players, self.position.rules.faces
        actions: list[Action] = []
        bids = {}
        for kind, first, second in log[1 : log[0, 0] + 1].tolist():
            if kind == loop.BID:
                bids[players[first]] = faces[second]
                actions += [Bids(bids)] if first == len(players) - 1 else []
            elif kind == loop.PIVOT:
                actions.append(Pivot(POSTS[first], second))
            elif kind in (loop.STEP, loop.TAKE):
                actions.append(Step(first) if kind == loop.STEP else Take(first))
            else:
                actions.append(_ACTIONS_BY_CODE[kind])
        return actions, (*players, None)[seat]


def plan_move(position: Position) -> list[Step | Reverse | Pass]:
    """The rest of the mover's move, as the loop would steer it."""
    seat, left = position.players.index(position.turn), position.steps_left
    scratch = loop.allocate_scratch(*(pieces := _pack_pieces(position)))
    left = loop.plan_move(
        _pack_measures(position), *pieces, _DIRECTIONS, scratch, seat, left, position.just_reversed
    )
    actions: list[Step | Reverse | Pass] = []
    for heading in scratch.routes[0].tolist():
        actions.append(Step(heading) if heading >= 0 else _ACTIONS_BY_CODE[heading])
        left -= heading >= 0
        if not left or heading == loop.PASS:
            break
    return actions


def segments_to_win(position: Position, player: str) -> float:
    """The segments that the loop's steering takes to win, if a number on the die is enough."""
    seat, most = position.players.index(player), max(position.rules.numbers)
    scratch = loop.allocate_scratch(*(pieces := _pack_pieces(position)))
    return loop.segments_to_win(_pack_measures(position), *pieces, _DIRECTIONS, scratch, seat, most)


def _pack_measures(position: Position) -> loop.Measures:
    return loop.Measures(
        *(table.CLEAR, table.APART, table.INSIDE, table.TOUCH, table.LINE_CLEAR),
        *(table.POST_SHADOW, *position.table.edges),
        *(position.rules.reverse == "any", position.rules.swing_wins, SWING_STEP, ROUND_LIMIT),
    )


def _pack_pieces(position: Position) -> tuple[loop.Floats, loop.Floats]:
    worms = [position.worms[player] for player in position.players]
    return np.array(worms), np.array([*position.finish, *position.table.start_posts])


def _ints(values: object) -> loop.Ints:
    return np.array(values, np.int64)


@lru_cache(maxsize=16)
def _pack_die(rules: Rules, players: int) -> loop.Die:
    known = outcomes(rules, players)
    return loop.Die(
        _ints(rules.numbers),
        _ints([face in rules.resting for face in rules.faces]),
        np.array(list(playout_mix(rules, players).values())),
        known.turns.ravel(),
        known.free.ravel(),
    )


def _pack_state(position: Position, given: Mapping[str, Face]) -> loop.GameState:
    players, faces, phase = position.players, position.rules.faces, position.phase

    def by_seat(chosen: Mapping[str, Face]) -> loop.Ints:
        return _ints([faces.index(chosen[p]) if p in chosen else loop.NOBODY for p in players])

    order = turns_to_come(position)
    x = lone_x(position.bids)
    free = free_numbers(position.bids, position.rules) if phase == "take" else ()
    return loop.GameState(
        *_pack_pieces(position),
        by_seat(position.resting),
        by_seat(given),
        _ints([order[p] or loop.LAST_IN_ORDER if p in order else 0 for p in players]),
        players.index(x) if x else loop.NOBODY,
        sum(1 << number for number in free),
        position.steps_left if phase in ("move", "pivot") else loop.NOBODY,
        position.just_reversed,
    )
