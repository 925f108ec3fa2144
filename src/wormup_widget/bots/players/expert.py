"""The `"expert"` bot, which plays by the solver."""

from random import Random
from typing import cast

from ...analysis.odds.bids import Mix
from ...analysis.solver.choices import Turn
from ...analysis.solver.method import GOOD_PLAY, HASTE, PERFECT_PLAY, Method
from ...engine.actions import Move, Pass, Pivot, Reverse, Step, Take
from ...engine.position import Position
from ...engine.reach import best_number
from ...engine.rules import Rules
from ...engine.values import Face
from .sharp import sharp_bid

IMPATIENCE = 0.3  # how often it tries to end a run of clashes, where that is safe
SAFE_LOSS = 0.02  # the most that a safe bid may lose, whatever the rival bids


def expert_bid(position: Position, me: str, rng: Random) -> Face:
    if len(position.players) == 1:  # every bid wins in the end
        return sharp_bid(position, me, rng)
    mix = expert_mix(position, me)
    return rng.choices(list(mix), list(mix.values()))[0]


def expert_mix(position: Position, me: str) -> Mix:
    """The solver's mix. The expert expects hasty bids, and makes none of its own."""
    from ...analysis.solver.rounds import solve_round  # NumPy is slow to import

    method = _method(position, me)
    mix = solve_round(position, method).mixes[me]
    if method == GOOD_PLAY:
        slip = method.slips / len(position.legal_bids(me))
        mix = {face: max(0, share - slip) / (1 - method.slips) for face, share in mix.items()}
    if (way_out := _safe_way_out(position, me)) is None:
        return mix
    return {
        face: (1 - IMPATIENCE) * share + IMPATIENCE * (face == way_out)
        for face, share in mix.items()
    }


def expert_take(position: Position, me: str, rng: Random) -> int | Take:
    if len(position.players) == 1:
        return best_number(position)
    return cast(Take, _turn(position))


def expert_move(
    position: Position, me: str, rng: Random
) -> list[Step | Reverse | Pass] | Move | Step | Reverse | Pass:
    from ...analysis.solver.best_play import whole_choice

    moved = whole_choice(position, _turn(position), _method(position, me))
    return cast(list[Step | Reverse | Pass], moved.actions)


def expert_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    return cast(Pivot | Pass, _turn(position))


def _safe_way_out(position: Position, me: str) -> Face | None:
    """Just after two players have clashed, the safe bid that does best if the rival stays put."""
    from ...analysis.solver.rounds import solve_round

    if len(position.players) != 2 or len(set(position.bids.values())) != 1:
        return None
    (rival,), (clashed,) = set(position.players) - {me}, set(position.bids.values())
    exact, hopeful = (
        solve_round(position, PERFECT_PLAY),
        solve_round(position, _method(position, me)),
    )
    least, replies = exact.after({}).chance(me) - SAFE_LOSS, position.legal_bids(rival)
    safe = [
        face
        for face in position.legal_bids(me)
        if face != clashed
        if all(exact.after({me: face, rival: reply}).chance(me) >= least for reply in replies)
    ]
    return max(safe, key=lambda f: hopeful.after({me: f, rival: clashed}).chance(me), default=None)


def _method(position: Position, me: str) -> Method:
    """Traps are for one rival, and the network that lays them knows only the standard die."""
    rules = position.rules
    is_standard = Rules(rules.numbers, rules.resting, swing_wins=rules.swing_wins) == Rules()
    if len(position.players) == 2 and is_standard:
        return Method(HASTE, hasty=1 - position.players.index(me))
    return GOOD_PLAY


def _turn(position: Position) -> Turn:
    from ...analysis.solver.best_play import best_turn

    return best_turn(position, _method(position, position.turn)).turn
