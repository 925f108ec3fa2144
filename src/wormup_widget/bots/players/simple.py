"""The choices of the `"random"`, `"greedy"` and `"equilibrium"` bots."""

from random import Random

from ...analysis.odds.bids import equilibrium_mixes
from ...engine.actions import Pass, Pivot
from ...engine.bidding import cancelled, free_numbers
from ...engine.pivoting import to_go_after
from ...engine.position import Position
from ...engine.reach import winning_numbers
from ...engine.values import Face, X


def _legal_pivots(position: Position) -> list[Pivot]:
    return [action for action in position.legal_actions() if isinstance(action, Pivot)]


def random_bid(position: Position, me: str, rng: Random) -> Face:
    return rng.choice(position.legal_bids(me))


def random_take(position: Position, me: str, rng: Random) -> int:
    return rng.choice(free_numbers(position.bids, position.rules))


def random_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    swings = _legal_pivots(position)
    return rng.choice(swings) if swings and rng.random() < 0.5 else Pass()


def greedy_bid(position: Position, me: str, rng: Random) -> Face:
    """A bid that wins if there is one, and otherwise a high one."""
    legal, winning = position.legal_bids(me), winning_numbers(position, me)
    wins: list[Face] = [face for face in legal if face in winning]
    # X can take the bot's own resting number.
    if winning and not wins and X in legal:
        wins = [X]
    # Two bots with the same single winning bid would cancel for ever, so one has to give way.
    deadlocked = me in cancelled(position.bids) and wins == [position.bids[me]]
    if wins and not (deadlocked and rng.random() < 0.5):
        return rng.choice(wins)
    numbers = position.rules.numbers
    ranks = [len(numbers) - 1 if face == X else numbers.index(face) + 1 for face in legal]
    return rng.choices(legal, weights=ranks)[0]


def greedy_pivot(position: Position, me: str, rng: Random | None = None) -> Pivot | Pass:
    """Pull the line as near as it will come, unless that helps a rival more."""
    now = {player: position.to_go(player) for player in position.players}
    best: Pivot | Pass = Pass()
    least = now[me]
    for swing in _legal_pivots(position):
        then = to_go_after(position, swing.hold, swing.degrees)
        if then[me] == 0:
            return swing
        if then[me] < least and now[me] - then[me] == max(now[p] - then[p] for p in now):
            best, least = swing, then[me]
    return best


def equilibrium_bid(position: Position, me: str, rng: Random) -> Face:
    """By its mix in the one-round equilibrium, given everyone's resting bids."""
    mix = equilibrium_mixes(position.rules, position.players, position.resting)[me]
    return rng.choices(list(mix), list(mix.values()))[0]
