"""The three lowest rivals, `"sleepy"`, `"hasty"` and `"wary"`, who make a person's mistakes."""

from random import Random

from ...engine.bidding import cancelled
from ...engine.position import Position
from ...engine.reach import winning_numbers
from ...engine.values import Face, X

STUBBORNNESS = 0.4  # how often a bid that has just clashed is made again


def sleepy_bid(position: Position, me: str, rng: Random) -> Face:
    """It likes small numbers, forgets X, and never counts how far it has to go."""
    numbers = _numbers(position, me)
    return rng.choices(numbers, [2**-rank for rank in range(len(numbers))])[0]


def hasty_bid(position: Position, me: str, rng: Random) -> Face:
    """The obvious bid, which is its highest number. It forgets X, and never looks at a rival."""
    return _first_or_next(position, me, rng, _numbers(position, me)[::-1])


def wary_bid(position: Position, me: str, rng: Random) -> Face:
    """It counts, reads the resting dice and clashes on purpose, but looks no further ahead."""
    numbers, rivals = _numbers(position, me), [p for p in position.players if p != me]
    safe = [n for n in numbers if all(position.resting.get(rival) == n for rival in rivals)]
    wins: list[Face] = [n for n in winning_numbers(position, me) if n in numbers]
    threats: list[Face] = [
        number
        for rival in rivals
        for number in winning_numbers(position, rival)
        if number in numbers and number != position.resting.get(rival)
    ]
    joker: list[Face] = [X] if X in position.legal_bids(me) else []
    if wins or threats:
        return _first_or_next(position, me, rng, [*(wins or [*joker, *threats]), *numbers[::-1]])
    high = [*numbers[::-1][:2], *joker]
    return next((number for number in safe if number in high), None) or rng.choice(high)


def _numbers(position: Position, me: str) -> list[Face]:
    """From the lowest up."""
    return [face for face in position.legal_bids(me) if face != X]


def _first_or_next(position: Position, me: str, rng: Random, wishes: list[Face]) -> Face:
    """The first wish. After a clash it mostly gives way, or two alike would cancel for ever."""
    clashed = position.bids[me] if me in cancelled(position.bids) else None
    others = [face for face in dict.fromkeys(wishes) if face != clashed]
    if clashed is None or not others or rng.random() < STUBBORNNESS:
        return wishes[0]
    return rng.choice(others[:2])
