"""One decision of a game, held against the solver."""

from typing import NamedTuple

from ...engine.actions import Action, Bids
from ...engine.position import Position
from ...engine.values import Face
from .advice import Choice
from .forecast import Forecast
from .method import Method
from .solution import chances_at

LEAST_MISTAKE = 0.1  # of a game; the solver is not sure enough of smaller losses
SOUND_SHARE = 0.05  # a bid that the solver would make this often is no mistake


class Judgement(NamedTuple):
    """What one player's choice was worth, before it was known what the others had bid.

    `got`, `best` and `expected` are chances: of that choice, of `better`, and of sound play.
    `sound_bids` are those that would have been no mistake. After a turn that was one,
    `better_played` has the actions of `better`, each with the position that it leads to.
    """

    player: str
    got: float
    best: float
    expected: float
    better: Choice
    is_mistake: bool
    sound_bids: tuple[Face, ...] = ()
    better_played: tuple[tuple[Action, Position], ...] = ()


class JudgedMoment(NamedTuple):
    """The chances at a position, and a judgement for each player who then chose something."""

    forecast: Forecast
    judgements: list[Judgement]


def judge(position: Position, actions: tuple[Action, ...], method: Method) -> JudgedMoment:
    """Judge the bids, or one whole turn. With no actions, this gives only the chances."""
    forecast = chances_at(position, method)
    if not actions:
        return JudgedMoment(forecast, [])
    if isinstance(bids := actions[0], Bids):
        return JudgedMoment(
            forecast, [judge_bid(position, *bid, method) for bid in bids.faces.items()]
        )
    return JudgedMoment(forecast, [judge_turn(position, position.play(*actions), method)])


def judge_turn(position: Position, result: Position, method: Method) -> Judgement:
    from .best_play import best_turn, whole_choice  # NumPy is slow to import

    me, (better, forecast) = position.turn, best_turn(position, method)
    got, best = chances_at(result, method).chance(me), forecast.chance(me)
    if best - got < LEAST_MISTAKE:
        return Judgement(me, got, best, best, better, is_mistake=False)
    played = tuple(whole_choice(position, better, method).played)
    return Judgement(me, got, best, best, better, is_mistake=True, better_played=played)


def judge_bid(position: Position, me: str, face: Face, method: Method) -> Judgement:
    from .rounds import solve_round

    solved = solve_round(position, method)
    chances = {each: solved.after({me: each}).chance(me) for each in position.legal_bids(me)}
    mix, expected = solved.mixes[me], solved.after({}).chance(me)
    sound = tuple(
        f
        for f, chance in chances.items()
        if expected - chance < LEAST_MISTAKE or mix[f] >= SOUND_SHARE
    )
    better = max(chances, key=lambda each: (round(chances[each], 3), mix[each]))
    return Judgement(me, chances[face], chances[better], expected, better, face not in sound, sound)
