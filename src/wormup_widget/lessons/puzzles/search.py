"""The solver's games, looked through for puzzles a round at a time."""

from collections.abc import Iterator
from itertools import product
from math import dist, inf, prod
from random import Random
from typing import NamedTuple

from ...analysis.solver.choices import blocking_spots, play_out
from ...analysis.solver.method import Method
from ...bots.players.sharp import SEARCH_LIMIT
from ...bots.roster import BOTS
from ...engine.actions import Bids, Move
from ...engine.bidding import free_numbers, turns_to_come
from ...engine.geometry import Point
from ...engine.position import Position
from ...engine.routing import route
from ...engine.values import Face
from .puzzle import THEMES, Level, Puzzle, Theme

PLAYERS: dict[Level, int] = {1: 2, 2: 3, 3: 2}
# A round ahead, good players mix their bids and numbers, so one is hardly ever clearly the best.
THEMES_AT: dict[Level, tuple[Theme, ...]] = {1: THEMES, 2: THEMES, 3: ("block", "swing")}
LENGTHS = 9, 18  # of a course; short, since only the end of a game has puzzles
MOST_ROUNDS = 8  # or two good players would swing the line for ever
CARELESSNESS = 0.4  # how often a bid is made at random, since flawless games are much alike
NEAR = 14  # segments that the leader may have to go
MOST_BIDDINGS = 30  # ways that one round is bid, in search of a turn that suits the theme
_PHASES: dict[Theme, str] = {"x-number": "take", "block": "move", "swing": "pivot"}


class PuzzleSearch(NamedTuple):
    """A round of the game that has this seed, in which a puzzle is looked for.

    The two themes of bidding are looked for together, so either may be found.
    """

    level: Level
    theme: Theme
    seed: str
    position: Position

    @classmethod
    def begin(cls, level: Level, theme: Theme, seed: str) -> "PuzzleSearch":
        length = round(Random(seed).uniform(*LENGTHS), 1)
        return cls(level, theme, seed, Position.start(PLAYERS[level], length=length))


class Searched(NamedTuple):
    """A round's puzzle, or else the next round if there is one. No game gives two puzzles."""

    puzzle: Puzzle | None
    next: PuzzleSearch | None


def search_round(search: PuzzleSearch, method: Method) -> Searched:
    from .examining import find_puzzle  # NumPy is slow to import

    position, rng = search.position, Random(f"{search.seed} {search.position.round}")
    biddings = _biddings(position, rng, method)
    if position.round > 1 and min(map(position.to_go, position.players)) <= NEAR:
        for moment, player in _moments(search, biddings, rng):
            if puzzle := find_puzzle(moment, player, search.level, method):
                return Searched(puzzle, None)
    *_, end = _played(position.play(biddings[0]), rng)
    has_ended = end.winner or end.round > MOST_ROUNDS
    return Searched(None, None if has_ended else search._replace(position=end))


def _biddings(position: Position, rng: Random, method: Method) -> list[Bids]:
    """Ways that the solver might bid this round, in the order that they were drawn."""
    from ...analysis.solver.rounds import solve_round

    mixes = solve_round(position, method).mixes

    def share(player: str, face: Face) -> float:
        legal = position.legal_bids(player)
        return (1 - CARELESSNESS) * mixes[player][face] + CARELESSNESS / len(legal)

    every = [*product(*map(position.legal_bids, position.players))]
    weights = [prod(map(share, position.players, faces)) for faces in every]
    drawn = dict.fromkeys(rng.choices(every, weights, k=MOST_BIDDINGS))
    return [Bids(dict(zip(position.players, faces, strict=True))) for faces in drawn]


def _played(position: Position, rng: Random) -> Iterator[Position]:
    """Each moment to the end of the round. Turns go by the solver's quick model."""
    yield position
    while position.mover:
        yield (position := BOTS["steady"].act(position, rng).position)


def _moments(search: PuzzleSearch, biddings: list[Bids], rng: Random) -> list[tuple[Position, str]]:
    """The moments that are worth the solver's time, each with the player who is to choose."""
    position, phase = search.position, _PHASES.get(search.theme)
    if not phase:
        return [(position, player) for player in position.players]
    for bids in biddings:
        revealed = position.play(bids)
        # X's own swing would do a block's work.
        if (phase == "move") == ("X" in bids.faces.values()):
            continue
        if (search.level < 3) != _might_end(revealed):
            continue
        for moment in _played(revealed, rng):
            if moment.phase == phase and _is_promising(moment, search.level):
                return [(moment, moment.turn)]
    return []


def _might_end(position: Position) -> bool:
    return any(n >= position.to_go(player) for player, n in turns_to_come(position).items())


def _is_promising(position: Position, level: Level) -> bool:
    me, top = position.turn, max(position.rules.numbers)
    coming = {player: n for player, n in turns_to_come(position).items() if player != me}
    rivals = [player for player in position.players if player != me]
    reach = 0 if level < 3 else top
    threats = [rival for rival in rivals if position.to_go(rival) - coming.get(rival, 0) <= reach]
    if position.phase == "take":
        free = free_numbers(position.bids, position.rules)
        return any(min(free) < coming.get(rival, 0) < max(free) for rival in threats)
    if position.phase == "move":
        return position.to_go(me) - position.steps_left in range(1, top + 1) and any(
            _can_block(position, rival, coming.get(rival, 0), reach) for rival in threats
        )
    return bool(threats)


def _can_block(position: Position, rival: str, number: int, reach: int) -> bool:
    """Whether a way across a rival keeps it from the line or, with more `reach`, sets it back."""
    head = position.worms[position.turn][0]

    def needs(towards: Point | None) -> float:
        way = route(play_out(position, Move(towards=towards)), rival, patience=SEARCH_LIMIT)
        return way.segments - number if way.arrives else inf

    spots = (s for s in blocking_spots(position, rival) if dist(s, head) <= position.steps_left + 1)
    usual = needs(None)
    return usual <= reach and any(needs(spot) > (usual if reach else 0) for spot in spots)
