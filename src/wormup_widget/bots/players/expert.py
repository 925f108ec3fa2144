"""The `"expert"` bot, which plays by the solver. With other rules or obstacles it is sharp."""

from random import Random
from typing import cast

from ...analysis.odds.bids import Mix
from ...analysis.solver.choices import Turn, play_out
from ...analysis.solver.method import HASTE, Method, network_applies
from ...engine.actions import Move, Pass, Pivot, Reverse, Step, Take
from ...engine.position import Position
from ...engine.values import Face
from .sharp import sharp_bid, sharp_move, sharp_pivot, sharp_take

IMPATIENCE = 0.3  # how often it tries to end a run of clashes, where that is safe
SAFE_LOSS = 0.02  # the most that a safe bid may lose, whatever the rival bids


def expert_bid(position: Position, me: str, rng: Random) -> Face:
    if not _can_solve(position):
        return sharp_bid(position, me, rng)
    mix = expert_mix(position, me)
    return rng.choices(list(mix), list(mix.values()))[0]


def expert_mix(position: Position, me: str) -> Mix:
    """The solver's mix. The expert expects hasty bids, and makes none of its own."""
    from ...analysis.solver.rounds import solve_round  # NumPy is slow to import

    mix = solve_round(position, _method(position, me)).mixes[me]
    if (way_out := _safe_way_out(position, me)) is None:
        return mix
    return {
        face: (1 - IMPATIENCE) * share + IMPATIENCE * (face == way_out)
        for face, share in mix.items()
    }


def expert_take(position: Position, me: str, rng: Random) -> int | Take:
    return cast(Take, _turn(position)) if _can_solve(position) else sharp_take(position, me, rng)


def expert_move(
    position: Position, me: str, rng: Random
) -> list[Step | Reverse | Pass] | Move | Step | Reverse | Pass:
    if not _can_solve(position):
        return sharp_move(position, me, rng)
    return cast(list[Step | Reverse | Pass], play_out(position, _turn(position)).actions)


def expert_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    if not _can_solve(position):
        return sharp_pivot(position, me, rng)
    return cast(Pivot | Pass, _turn(position))


def _safe_way_out(position: Position, me: str) -> Face | None:
    """Just after two players have clashed, the safe bid that does best if the rival stays put."""
    from ...analysis.solver.rounds import solve_round

    if len(position.players) != 2 or len(set(position.bids.values())) != 1:
        return None
    (rival,), (clashed,) = set(position.players) - {me}, set(position.bids.values())
    exact, hopeful = solve_round(position, Method()), solve_round(position, _method(position, me))
    least, replies = exact.after({}).payoff(me) - SAFE_LOSS, position.legal_bids(rival)
    safe = [
        face
        for face in position.legal_bids(me)
        if face != clashed
        if all(exact.after({me: face, rival: reply}).payoff(me) >= least for reply in replies)
    ]
    return max(safe, key=lambda f: hopeful.after({me: f, rival: clashed}).payoff(me), default=None)


def _can_solve(position: Position) -> bool:
    return len(position.players) > 1 and network_applies(position)


def _method(position: Position, me: str) -> Method:
    """Against one perfect rival nearly all is a standoff, so no choice would look better."""
    rival = 1 - position.players.index(me)
    return Method(HASTE, hasty=rival) if len(position.players) == 2 else Method()


def _turn(position: Position) -> Turn:
    from ...analysis.solver.rounds import wariest_turn

    return wariest_turn(position, _method(position, position.turn))
