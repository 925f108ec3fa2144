"""Playouts on an obstacle course, which the compiled loop knows nothing of, by the engine."""

from collections.abc import Mapping
from functools import partial
from random import Random

from ...engine.actions import Action, Bids, Pass, Reverse, Step, Take
from ...engine.geometry import ahead
from ...engine.moving import fan, may_reverse
from ...engine.position import Position
from ...engine.referee import apply
from ...engine.values import Face
from ...engine.wayfinding import way_on
from .policy import out_of_rounds, playout_bid, playout_swing, playout_take


def count_wins(start: Position, given: Mapping[str, Face], seed: int, games: int) -> list[int]:
    """Each seat's wins, and last, the games that nobody won."""
    counts = dict.fromkeys((*start.players, None), 0)
    for game in range(games):
        position, rng, fixed = start, Random(f"{seed} {game}"), given
        while not (position.winner or out_of_rounds(start, position)):
            if position.mover:
                position = apply(position, choose_action(position))
            else:
                least = min(segments_to_win(position, player) for player in position.players)
                bids = {p: playout_bid(position, p, rng, least) for p in position.players}
                position, fixed = apply(position, Bids({**bids, **fixed})), {}
        counts[position.winner] += 1
    return list(counts.values())


def segments_to_win(position: Position, player: str) -> float:
    """The segments to the line, round the obstacles."""
    least = position.to_go(player)
    if least > max(position.rules.numbers):
        return least
    return max(least, way_on(position, player)(position.worms[player][0]) - 1.5)


def choose_action(position: Position) -> Action:
    if position.phase == "take":
        return Take(playout_take(position, partial(segments_to_win, position)))
    return playout_swing(position) if position.phase == "pivot" else choose_step(position)


def choose_step(position: Position) -> Step | Reverse | Pass:
    me = position.turn
    if not (headings := fan(position)):
        return Reverse() if may_reverse(position) else Pass()
    head, measure = position.worms[me][0], way_on(position, me)
    tried = {h for h in range(0, 360, 15) if h in headings}.union(*headings.arcs())
    return Step(min(sorted(tried), key=lambda heading: measure(ahead(head, heading))))
