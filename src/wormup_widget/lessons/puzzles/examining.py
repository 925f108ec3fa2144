"""Whether a moment of a game makes a puzzle.

The solver's network can be far out near the line, so whatever a puzzle claims is also played out
by the engine, and a moment where the two disagree is passed over.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from operator import getitem
from statistics import fmean
from typing import NamedTuple, cast

from ...analysis.solver.best_play import best_turn, forecast_of
from ...analysis.solver.choices import Turn, blocking_spots, play_out
from ...analysis.solver.judging import LEAST_MISTAKE, judge_bid
from ...analysis.solver.method import Method
from ...analysis.solver.rounds import solve_round
from ...bots.players.simple import greedy_pivot
from ...engine.actions import Bids, Move, Pass, Pivot, Playable, Take
from ...engine.bidding import free_numbers
from ...engine.pivoting import legal_swings
from ...engine.position import Position
from ...engine.reach import winning_numbers
from ...engine.values import Face, X
from ...study.file.document import action_data
from ..tasks.best_line import best_line
from .puzzle import Level, Puzzle, RatedChoice, Stake, Theme

LEAST_GAP = 0.15  # of a game, between the best choice and the obvious one
MOST_DISAGREEMENT = 0.1  # between the solver's figure for a choice, and its play-out's
MOST_SOUND_BIDS = 2
MOST_PLAYED_OUT = 3  # ways that the rivals may bid, for each bid that is checked
# How far a hand may miss the best swing, in degrees, and the best spot, in segments.
SWING_SLACK, SPOT_SLACK = 6, 0.3


class _Idea(NamedTuple):
    """What makes a moment a puzzle: its theme, and the two choices with their figures."""

    theme: Theme
    best: Playable
    obvious: Playable
    figures: tuple[RatedChoice, RatedChoice]


def find_puzzle(position: Position, me: str, level: Level, method: Method) -> Puzzle | None:
    """The quickest tests come first."""
    is_a_bid = position.phase == "bid"
    idea = (_bid_idea if is_a_bid else _turn_idea)(position, me, method)
    if not idea:
        return None
    solution, end = best_line(position, me, idea.best, method)
    _, otherwise = best_line(position, me, idea.obvious, method)
    stake = _stake(me, end, otherwise)
    if level < 3 and not stake:
        return None
    if level == 3 and not _holds_a_round_on(me, end, otherwise, method):
        return None
    for face in position.legal_bids(me) if is_a_bid else ():
        if _disagreement(position, {me: face}, me, method) > MOST_DISAGREEMENT:
            return None
    bids = idea.best.faces if isinstance(idea.best, Bids) else {}
    rivals = {player: face for player, face in bids.items() if player != me}
    actions = [action_data(action) for action in solution]
    return Puzzle(level, idea.theme, position.to_dict(), me, rivals, actions, *idea.figures, stake)


def _stake(me: str, end: Position, otherwise: Position) -> Stake | None:
    """What the best choice gains within the round, as the engine has played both out."""
    if end.winner == me != otherwise.winner:
        return "win"
    return "survive" if not end.winner and otherwise.winner not in (None, me) else None


def _bid_idea(position: Position, me: str, method: Method) -> _Idea | None:
    obvious = [face for face in position.legal_bids(me) if face != X][-1]
    judged = judge_bid(position, me, obvious, method)
    best = cast(Face, judged.better)
    is_clear = judged.is_mistake and judged.best - judged.got >= LEAST_GAP
    if not is_clear or len(judged.sound_bids) > MOST_SOUND_BIDS or best == X:
        return None
    mixes = solve_round(position, method).mixes
    likely = {p: max(mix, key=mix.__getitem__) for p, mix in mixes.items() if p != me}
    theme: Theme
    if _turns_on_a_resting_bid(position, best, likely):
        theme = "resting"
    elif {best, obvious} & {*likely.values()}:
        theme = "clash"
    else:
        return None
    figures = RatedChoice(round(judged.best, 3), best), RatedChoice(round(judged.got, 3), obvious)
    return _Idea(theme, Bids({**likely, me: best}), Bids({**likely, me: obvious}), figures)


def _turns_on_a_resting_bid(position: Position, best: Face, likely: Mapping[str, Face]) -> bool:
    """No rival may make the best bid, or it clashes with one who has a winning number resting."""
    resting = position.resting
    return all(resting.get(rival) == best for rival in likely) or any(
        face == best and resting.get(rival) in winning_numbers(position, rival)
        for rival, face in likely.items()
    )


def _turn_idea(position: Position, me: str, method: Method) -> _Idea | None:
    def chance(turn: Turn) -> float:
        return forecast_of(play_out(position, turn), method).chance(me)

    obvious: Turn = Move() if position.phase == "move" else Pass()
    if position.phase == "take":
        obvious = Take(max(free_numbers(position.bids, position.rules)))
    if (least := chance(obvious)) > 1 - LEAST_GAP:
        return None
    best, forecast = best_turn(position, method)
    theme: Theme
    if (most := forecast.chance(me)) - least < LEAST_GAP:
        return None
    if isinstance(best, Take):
        theme = "x-number"
    elif isinstance(best, Move) and best.towards in _blocks(position):
        theme = "block"
    elif isinstance(best, Pivot) and most - chance(greedy_pivot(position, me)) >= LEAST_GAP:
        theme = "swing"
    else:
        return None
    passes = [most - chance(miss) < LEAST_MISTAKE for miss in _near_misses(position, best)]
    if 2 * sum(passes) < len(passes):
        return None
    faces = [each.number if isinstance(each, Take) else None for each in (best, obvious)]
    figures = RatedChoice(round(most, 3), faces[0]), RatedChoice(round(least, 3), faces[1])
    return _Idea(theme, best, obvious, figures)


def _blocks(position: Position) -> list[tuple[float, float]]:
    rivals = (player for player in position.players if player != position.turn)
    return [spot for rival in rivals for spot in blocking_spots(position, rival)]


def _near_misses(position: Position, best: Turn) -> Iterator[Turn]:
    """What a hand might do that meant the best choice. Half of them have to be sound too."""
    if isinstance(best, Pivot):
        for by in (-SWING_SLACK, SWING_SLACK):
            if (degrees := (best.degrees + by) % 360) in legal_swings(position, best.hold):
                yield Pivot(best.hold, degrees)
    elif isinstance(best, Move) and best.towards:
        x, y = best.towards
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            yield Move(towards=(x + dx * SPOT_SLACK, y + dy * SPOT_SLACK))


def _holds_a_round_on(me: str, after_best: Position, otherwise: Position, method: Method) -> bool:
    """Whether this round decides nothing, and the next, played out, bears out the figures."""
    ends = after_best, otherwise
    if any(end.winner for end in ends):
        return False
    best, other = (forecast_of(end, method).chance(me) for end in ends)
    return best - other >= LEAST_GAP and all(
        _disagreement(end, {}, me, method) <= MOST_DISAGREEMENT for end in ends
    )


def _disagreement(position: Position, given: Mapping[str, Face], me: str, method: Method) -> float:
    """How far the solver's table is from the engine's play-out, over the likeliest bids."""
    solved = solve_round(position, method)
    mixes = [{given[p]: 1.0} if p in given else mix for p, mix in solved.mixes.items()]
    shares = {faces: math.prod(map(getitem, mixes, faces)) for faces in product(*mixes)}
    likeliest = sorted(shares, key=shares.__getitem__, reverse=True)[:MOST_PLAYED_OUT]
    likeliest = [faces for faces in likeliest if shares[faces] >= shares[likeliest[0]] / 5]

    def error(faces: tuple[Face, ...]) -> float:
        bids = dict(zip(position.players, faces, strict=True))
        played = forecast_of(position.play(Bids(bids)), method)
        return played.chance(me) - solved.after(bids).chance(me)

    return abs(fmean(map(error, likeliest), [shares[faces] for faces in likeliest]))
