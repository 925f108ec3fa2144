"""The chances at any moment, and the mover's best choice.

Before the bids, they are those of the solved round. In the middle of a round, they are those of
the position that the mover's best choice leads to, played out by the engine. So a choice is worth
exactly what is shown once it has been played. Every figure comes through `forecast_of`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...engine.actions import Move, Pass, Pivot, Take
from ...engine.bidding import turns_to_come
from ...engine.pivoting import to_go_after
from ...engine.position import Position
from ...engine.shorthand import Record
from ...engine.table import SEGMENTS
from .arrays import payoffs_of
from .choices import Turn, candidate_swings, candidate_turns, play_one, play_out
from .forecast import Forecast
from .method import Method
from .model.turn_lists import turns_left
from .rounds import solve_round
from .valuers import NetworkValuer, routed, swung_tables

FINE_SWING_STEP = 4  # degrees between the swings that the quick model sifts
FINALISTS, UNALIKE = 4, 12  # swings that go on from there, and the least degrees between them
PLAINNESS = 0.005  # a detour or a swing has to look this much better than none
# The choices that may be played out, the most promising first. The next is tried only if one turns
# out this much worse than it looked. Between two players, one missed reply decides the game.
LOOKS, LOOKS_IN_A_CROWD, LET_DOWN = 5, 3, 0.02


class BestTurn(NamedTuple):
    """The mover's best choice, and the chances once it is played."""

    turn: Turn
    forecast: Forecast


@lru_cache(maxsize=4096)
def forecast_of(position: Position, method: Method) -> Forecast:
    players = position.players
    if position.winner:
        return Forecast.of(players, (p == position.winner for p in (*players, 0)))
    if position.phase == "bid":
        return solve_round(position, method).after({})
    if method.straight and position.phase != "take":  # there is nothing to choose
        return Forecast.of(players, method.valuer(position).values([position])[0])
    return best_turn(position, method).forecast


@lru_cache(maxsize=4096)
def best_turn(position: Position, method: Method) -> BestTurn:
    me, turns = position.turn, _shortlist(position, method)
    hopes = dict(zip(turns, _hopes(position, turns, method), strict=True))
    looks = LOOKS if len(position.players) == 2 else LOOKS_IN_A_CROWD
    # In a last dash, routes that the model cannot tell apart may win or draw.
    margin = -LET_DOWN if position.phase == "move" and _is_a_dash(position) else LET_DOWN
    looked: dict[Turn, Forecast] = {}
    while len(looked) < looks and (turn := max(hopes, key=hopes.__getitem__)) not in looked:
        looked[turn] = forecast_of(play_one(position, turn).position, method)
        hopes[turn] = min(hopes[turn], looked[turn].chance(me) + margin)
    return BestTurn(*max(looked.items(), key=lambda each: round(each[1].chance(me), 3)))


def every_turn(position: Position, method: Method) -> dict[Turn, Forecast]:
    """The choices that advice lists, each with the chances once it is played. This is slow."""
    promising = _shortlist(position, method) if position.phase == "pivot" else []
    turns = [*candidate_turns(position), *promising]
    return {turn: forecast_of(play_one(position, turn).position, method) for turn in turns}


def whole_choice(position: Position, turn: Turn, method: Method) -> Record:
    """A choice played. A route that leaves segments over goes on as is then best."""
    record = Record(position).play(play_one(position, turn).actions)
    while position.phase == "move" and record.moving(position.turn):
        record.play(play_one(record.position, best_turn(record.position, method).turn).actions)
    return record


def _shortlist(position: Position, method: Method) -> list[Turn]:
    """The choices that might be the best, with the plainest first."""
    if position.phase == "pivot":
        # A worm or a post may bar a way that looks open to the model. The router sees that.
        listed = candidate_turns(position) if _is_a_dash(position) else {}
        return list(dict.fromkeys([*_promising_swings(position, method), *listed]))
    is_moving = position.phase == "move"
    if is_moving and (play_out(position, Move()).winner or not _is_worth_a_detour(position)):
        return [Move()]
    return list(candidate_turns(position))


def _is_worth_a_detour(position: Position) -> bool:
    """Far from the line, no way across a rival makes up for the ground that it costs."""
    coming, rivals = turns_to_come(position), set(position.players) - {position.turn}
    within = 2 * SEGMENTS if len(rivals) == 1 else max(position.rules.numbers)
    return any(position.to_go(rival) - coming.get(rival, 0) <= within for rival in rivals)


def _is_a_dash(position: Position) -> bool:
    """Whether two worms will each be a move from the line, once this round's moves are made."""
    if len(position.players) != 2:
        return False
    steps = {**turns_to_come(position), position.turn: position.steps_left}
    top = max(position.rules.numbers)
    return all(position.to_go(player) - steps.get(player, 0) <= top for player in position.players)


def _hopes(position: Position, turns: list[Turn], method: Method) -> list[float]:
    """What the quick model expects of each choice, for the mover."""
    if len(turns) == 1 or method.straight:
        return [1] * len(turns)
    results, seat = [play_out(position, turn) for turn in turns], _seat(position)
    valuer = NetworkValuer(method.slips, method.hasty)
    values = valuer.blurred_values(routed(results), position.rules, turns_left(results), seat)
    hopes: list[float] = payoffs_of(values)[:, seat].tolist()
    hopes[0] += PLAINNESS * (not isinstance(turns[0], Take))
    return hopes


def _promising_swings(position: Position, method: Method) -> list[Turn]:
    swings, seat = candidate_swings(position, FINE_SWING_STEP), _seat(position)
    for swing in swings if position.rules.swing_wins else ():
        if not to_go_after(position, swing.hold, swing.degrees)[position.turn]:
            return [swing]
    if not swings:
        return [Pass()]
    left, each = position.play(Pass()), np.zeros(len(swings), np.intp)
    valuer, tables = NetworkValuer(method.slips, method.hasty), swung_tables(left, swings)
    values = valuer.blurred_values(tables, position.rules, turns_left([left]).rows(each), seat)
    finalists: list[Pivot] = []
    for k in np.argsort(-payoffs_of(values)[:, seat].round(4), kind="stable"):
        if len(finalists) < FINALISTS and not any(_are_alike(swings[k], s) for s in finalists):
            finalists.append(swings[k])
    return [Pass(), *finalists]


def _are_alike(one: Pivot, other: Pivot) -> bool:
    return one.hold == other.hold and abs((one.degrees - other.degrees + 180) % 360 - 180) < UNALIKE


def _seat(position: Position) -> int:
    return position.players.index(position.turn)
