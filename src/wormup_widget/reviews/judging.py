"""One decision of a game, held against the solver."""

from math import sqrt
from typing import NamedTuple

from ..analysis.simulation.chances import default_playouts
from ..analysis.solver.advice import Choice
from ..analysis.solver.forecast import Forecast
from ..analysis.solver.method import USUAL_SLIPS, Method
from ..engine.actions import Action, Bids
from ..engine.position import Position
from ..engine.values import Face

LEAST_MISTAKE = 0.1  # of a game; the solver is not sure enough of smaller losses
SOUND_SHARE = 0.05  # a bid that the solver would make this often is no mistake


class Judgement(NamedTuple):
    """What one player's choice was worth, before it was known what the others had bid.

    `got`, `best` and `expected` are payoffs: of that choice, of `better`, and of sound play.
    `sound_bids` are those that would have been no mistake, and `result` is where `better` leads.
    """

    player: str
    got: float
    best: float
    expected: float
    better: Choice
    is_mistake: bool
    sound_bids: tuple[Face, ...] = ()
    result: Position | None = None


class JudgedMoment(NamedTuple):
    """The chances at a position, and a judgement for each player who then chose something."""

    forecast: Forecast
    judgements: list[Judgement]


def review_method(position: Position) -> Method:
    """Between two perfect players nearly every choice is a standoff, so they are taken to slip."""
    slips = USUAL_SLIPS if len(position.players) == 2 else 0
    return Method(slips, playouts=default_playouts(position, 1000))


def least_mistake(position: Position, method: Method) -> float:
    """The loss that counts as a mistake. With few playouts, a small one may be their luck."""
    games = method.games(position)
    return max(LEAST_MISTAKE, 3 * sqrt(0.5 / games) if games else 0)


def judge(position: Position, actions: tuple[Action, ...], method: Method) -> JudgedMoment:
    """Judge the bids, or one whole turn. With no actions, this gives only the chances."""
    from ..analysis.solver.rounds import forecast_of  # NumPy is slow to import

    forecast = forecast_of(position, method)
    if not actions:
        return JudgedMoment(forecast, [])
    if isinstance(bids := actions[0], Bids):
        return JudgedMoment(
            forecast, [_judge_bid(position, *bid, method) for bid in bids.faces.items()]
        )
    return JudgedMoment(forecast, [judge_turn(position, position.play(*actions), method)])


def judge_turn(position: Position, result: Position, method: Method) -> Judgement:
    from ..analysis.solver.rounds import list_turns, weigh

    me, turns = position.turn, list_turns(position, method)
    forecasts = weigh(position, method, tuple(turns.values()))
    payoffs = {turn: forecast.payoff(me) for turn, forecast in zip(turns, forecasts, strict=True)}
    better = max(payoffs, key=payoffs.__getitem__)
    got = weigh(position, method, (result,))[0].payoff(me)
    best = payoffs[better]
    is_mistake = best - got >= least_mistake(position, method)
    return Judgement(me, got, best, best, better, is_mistake, result=turns[better])


def _judge_bid(position: Position, me: str, face: Face, method: Method) -> Judgement:
    from ..analysis.solver.rounds import solve_round

    solved, least = solve_round(position, method), least_mistake(position, method)
    payoffs = {each: solved.after({me: each}).payoff(me) for each in position.legal_bids(me)}
    mix, expected = solved.mixes[me], solved.after({}).payoff(me)
    sound = tuple(
        f for f, payoff in payoffs.items() if expected - payoff < least or mix[f] >= SOUND_SHARE
    )
    better = max(payoffs, key=lambda each: (round(payoffs[each], 3), mix[each]))
    return Judgement(me, payoffs[face], payoffs[better], expected, better, face not in sound, sound)
