"""One moment solved: the bidding of a round, or the choices of whoever is to act.

Solutions, advice, Compare, the chances plot and reviews all come through here, so they agree.
"""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from ...engine.actions import Move, Pass, Pivot
from ...engine.position import Position
from ...engine.values import ByColour, Face
from ..odds.bids import Mix
from . import mixing
from .arrays import payoffs_of
from .choices import Turn, candidate_swings, candidate_turns, play_out
from .forecast import Forecast
from .haste import slips_by_seat
from .method import Method
from .model.turn_lists import resting_faces, turn_lists
from .valuers import NetworkValuer

FINE_SWING_STEP = 3  # degrees between the swings that the network sifts
SECOND_LOOKS = 8  # choices whose results are solved in their turn, before one is made
FINALISTS = 5  # fine swings that the router then checks


class SolvedRound:
    """A round's table of payoffs, and the mixes that solve it."""

    def __init__(self, position: Position, method: Method) -> None:
        self.players, self.faces = position.players, position.rules.faces
        values, self._taken, giving_up, habits = method.valuer(position).table(position)
        resting = np.array(resting_faces(self.players, position.rules, position.resting))
        legal = resting[None, :, None] != np.arange(len(self.faces))
        slips = slips_by_seat(len(self.players), method.slips, method.hasty)
        games, mixes = mixing.Games(values[None], legal, slips, habits), None
        if giving_up is not None:
            repeats = turn_lists(position.rules, len(self.players)).all_cancel
            games, mixes = mixing.settle_clashes(games, repeats, giving_up)
        self._games, self.unfinished = games, float(values[:, -1].mean())
        self._mixes = mixing.find_mixes(games) if mixes is None or position.resting else mixes

    @property
    def mixes(self) -> ByColour[Mix]:
        shares = (dict(zip(self.faces, mix, strict=True)) for mix in self._mixes[0].tolist())
        return ByColour(zip(self.players, shares, strict=True))

    @property
    def regret(self) -> float:
        """The most that any player could gain by meaning to bid otherwise."""
        games = self._games
        worth = mixing.payoffs_by_face(games.values, self._mixes)
        best = games.slipped(np.eye(len(self.faces))[np.where(games.legal, worth, -1).argmax(2)])
        return max(0.0, float(((best - self._mixes) * worth).sum(2).max()))

    def after(self, bids: Mapping[str, Face]) -> Forecast:
        """What follows these bids, when anyone who is left out bids by their mix."""
        mixes = self._mixes.copy()
        for player, face in bids.items():
            mixes[0, self.players.index(player)] = np.eye(len(self.faces))[self.faces.index(face)]
        return Forecast.of(self.players, mixing.average(self._games.values, mixes)[0])

    def number_taken(self, bids: Mapping[str, Face]) -> int | None:
        digits = [self.faces.index(bids[player]) for player in self.players]
        return self._taken[np.ravel_multi_index(digits, [len(self.faces)] * len(digits))]

    def loss_if_known(self, player: str, mix: Mix) -> float:
        """How much worse this mix does than the player's own, once the rivals know which it is."""
        seat = self.players.index(player)
        least = partial(mixing.least_payoff, self._games, self._mixes, seat)
        return max(0.0, least(self._mixes[0, seat]) - least(np.array(list(mix.values()))))


solve_round = lru_cache(maxsize=64)(SolvedRound)


@lru_cache(maxsize=64)
def list_turns(position: Position, method: Method) -> dict[Turn, Position]:
    """The mover's choices that are worth weighing, and where each leads."""
    if method.straight and position.phase != "take":
        return {Pass(): position}  # there is nothing to choose
    turns: list[Turn] = list(candidate_turns(position))
    if position.phase == "pivot" and isinstance(valuer := method.valuer(position), NetworkValuer):
        turns += _best_fine_swing(position, valuer)
    return {turn: play_out(position, turn).position for turn in turns}


@lru_cache(maxsize=64)
def weigh(position: Position, method: Method, results: tuple[Position, ...]) -> list[Forecast]:
    """What follows each of some results of the mover's choice."""
    valuer = method.valuer(position)
    forecasts = [Forecast.of(position.players, value) for value in valuer.values(results)]
    for k, result in enumerate(results if isinstance(valuer, NetworkValuer) else ()):
        # Whether the next worm gets home can hang on a hair, so the engine says, and not the model.
        if result.phase == "move" and result.to_go(result.turn) <= result.steps_left:
            dash = play_out(result, Move()).position
            forecasts[k] = forecast_of(dash if dash.winner else result, method)
    return forecasts


def forecast_of(position: Position, method: Method) -> Forecast:
    if position.winner:
        return Forecast.of(position.players, (p == position.winner for p in (*position.players, 0)))
    if position.phase == "bid":
        return solve_round(position, method).after({})
    forecasts = weigh(position, method, tuple(list_turns(position, method).values()))
    return max(forecasts, key=lambda each: each.payoff(position.turn))


def unfinished_share(position: Position, method: Method) -> float:
    """The share of the playouts that nobody won. A standoff by clashing is no part of it."""
    if position.phase == "bid":
        return solve_round(position, method).unfinished
    return forecast_of(position, method).standoff


def wariest_turn(position: Position, method: Method) -> Turn:
    """The mover's best choice by the network, allowing for the quick model's being a little out."""
    turns, seat = list_turns(position, method), position.players.index(position.turn)
    valuer = NetworkValuer(method.slips, method.hasty)
    values = valuer.wary_values(list(turns.values()), seat, routed=True)
    payoffs, choices, checked = payoffs_of(values)[:, seat], list(turns), set[int]()
    while True:
        # Of choices that are as good as level, the first listed is the plainest.
        best = int((payoffs > payoffs.max() - 1e-6).argmax())
        if len(position.players) != 2 or best in checked or len(checked) == SECOND_LOOKS:
            return choices[best]
        # Between two, one reply that the model has missed decides the game.
        checked.add(best)
        payoffs[best] = min(
            payoffs[best], forecast_of(turns[choices[best]], method).payoff(position.turn)
        )


def _best_fine_swing(position: Position, valuer: NetworkValuer) -> list[Pivot]:
    swings = candidate_swings(position, FINE_SWING_STEP)
    seat = position.players.index(position.turn)
    results = {swing: position.play(swing) for swing in swings}
    for routed, kept in ((False, FINALISTS), (True, 1)) if swings else ():
        values = valuer.wary_values([results[swing] for swing in swings], seat, routed=routed)
        ranked = np.argsort(-payoffs_of(values)[:, seat], kind="stable")
        swings = [swings[k] for k in ranked[:kept]]
    return swings
