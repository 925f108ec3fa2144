"""The `"sharp"` bot: it looks one round ahead, blocks, and pivots for its chance to win."""

import math
from collections.abc import Mapping
from itertools import product
from random import Random

from ...analysis.odds.bids import equilibrium_mixes
from ...analysis.solver.choices import blocking_spots, candidate_swings
from ...engine.actions import Move, Pass, Pivot, Reverse, Step
from ...engine.bidding import free_numbers, successful, turns_to_come
from ...engine.pivoting import to_go_after
from ...engine.position import Position
from ...engine.routing import route
from ...engine.rules import Rules
from ...engine.shorthand import Record
from ...engine.values import Face, X
from .outlook import estimate_win_chance

SEARCH_LIMIT = 150  # places that a search may try, so that a decision stays quick
PIVOT_GAIN = 2  # segments that a pivot near the line is reckoned to cost each rival
BID_TEMPERATURE = 0.01  # a bid this much worse than the best is chosen a third as often


def _chance_after_turns(
    rules: Rules, me: str, to_go: Mapping[str, int], coming: Mapping[str, int]
) -> float:
    """My chance, once these turns have been played in order."""
    left = dict(to_go)
    for player, number in coming.items() if to_go[me] else ():
        left[player] -= number
        if left[player] <= 0:
            return float(player == me)
    return estimate_win_chance(rules, left.pop(me), tuple(sorted(left.values())))


def _segments_to_win(position: Position) -> dict[str, int]:
    """Segments to go, counting the way round other worms for those near the line."""
    needs = {player: position.to_go(player) for player in position.players}
    for player, least in needs.items():
        if 0 < least <= 2 * max(position.rules.numbers):
            way = route(position, player, patience=SEARCH_LIMIT)
            needs[player] = way.segments if way.arrives else least + 3
    return needs


def sharp_bid(position: Position, me: str, rng: Random) -> Face:
    """The best reply to rivals who bid by the equilibrium, and lean to bids that win."""
    rules, needs, legal = position.rules, _segments_to_win(position), position.legal_bids(me)
    mixes = equilibrium_mixes(rules, position.players, position.resting)
    if min(needs.values()) > 3 * max(rules.numbers):
        return rng.choices(legal, [mixes[me][face] for face in legal])[0]
    rivals, most = [player for player in position.players if player != me], max(rules.numbers)
    expected = []
    for rival in rivals:
        leaning = {
            face: share * (2 if needs[rival] <= (most if face == X else face) else 1)
            for face, share in mixes[rival].items()
        }
        total = sum(leaning.values())
        expected.append([(face, share / total) for face, share in leaning.items() if share])
    worth = dict.fromkeys(legal, 0.0)
    for theirs in product(*expected):
        bids = {rival: face for rival, (face, _) in zip(rivals, theirs, strict=True)}
        likely = math.prod(share for _, share in theirs)
        for face in legal:
            worth[face] += likely * _chance_after_bids(rules, me, needs, {**bids, me: face})
    best = max(worth.values())
    weights = [math.exp((worth[face] - best) / BID_TEMPERATURE) for face in legal]
    return rng.choices(legal, weights)[0]


def _chance_after_bids(
    rules: Rules, me: str, needs: dict[str, int], bids: dict[str, Face]
) -> float:
    numbers, pivots = {}, False
    for player in successful(bids, rules):
        if isinstance(face := bids[player], int):
            numbers[player] = face
        else:
            free, pivots = free_numbers(bids, rules), player == me
            numbers[player] = min((n for n in free if n >= needs[player]), default=max(free or [0]))
    coming = dict(sorted(numbers.items(), key=lambda turn: turn[1]))
    if pivots:
        # A rival who wins before my turn is not held back.
        first = {p for p in coming if coming[p] < coming[me] and coming[p] >= needs[p]}
        needs = {p: n + PIVOT_GAIN * (p != me and p not in first) for p, n in needs.items()}
    return _chance_after_turns(rules, me, needs, coming)


def sharp_take(position: Position, me: str, rng: Random) -> int:
    """The highest number, unless a lower one wins, or gets in before a rival who would."""
    needs, free = _segments_to_win(position), free_numbers(position.bids, position.rules)
    winning = [n for p, n in turns_to_come(position).items() if p != me and n >= needs[p]]
    in_time = [number for number in free if number < min(winning, default=math.inf)] or free
    return next((number for number in in_time if number >= needs[me]), in_time[-1])


def sharp_move(position: Position, me: str, rng: Random) -> Move | Step | Reverse | Pass:
    """The shortest way, unless lying across a rival's is worth more."""
    coming = turns_to_come(position)
    del coming[me]
    most, head = max(position.rules.numbers), position.worms[me][0]
    spots = [
        spot
        for rival in position.players
        if rival != me and position.to_go(rival) <= most + coming.get(rival, 0)
        for spot in blocking_spots(position, rival)
        # With segments to spare it would be asked again, and might dither.
        if abs(math.dist(spot, head) - position.steps_left) <= 1.5
    ]
    if not spots or not route(position, me, patience=SEARCH_LIMIT).actions:
        return Move()

    def worth(spot: tuple[float, float] | None) -> float:
        record = Record(position)
        for towards in (spot, None):
            for action in route(record.position, me, towards, SEARCH_LIMIT).actions:
                if not record.can_follow(me, action):
                    break
                record.play([action])
            if not record.played:
                return -1
        return _chance_after_turns(position.rules, me, _segments_to_win(record.position), coming)

    return Move(towards=max([None, *spots[:4]], key=worth))


def sharp_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    """Sifts the swings by straight distances, and then looks hard at the best few."""
    rules, coming = position.rules, turns_to_come(position)
    del coming[me]

    def roughly(swing: Pivot) -> float:
        return _chance_after_turns(
            rules, me, to_go_after(position, swing.hold, swing.degrees), coming
        )

    few = sorted(candidate_swings(position, 5), key=roughly, reverse=True)[:15:3]
    choices: list[Pivot | Pass] = [Pass(), *few]
    return max(
        choices,
        key=lambda each: _chance_after_turns(
            rules, me, _segments_to_win(position.play(each)), coming
        ),
    )
