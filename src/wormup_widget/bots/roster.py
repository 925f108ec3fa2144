"""The bots that come with the game, by name."""

from random import Random

from ..engine.actions import Pass, Pivot
from ..engine.bidding import cancelled, free_numbers
from ..engine.pivoting import to_go_after
from ..engine.position import Position
from ..engine.reach import winning_numbers
from ..engine.values import Face, X
from ..engine.words import listing
from .bot import Bot


def _swings(position: Position) -> list[Pivot]:
    return [action for action in position.legal_actions() if isinstance(action, Pivot)]


def random_bid(position: Position, me: str, rng: Random) -> Face:
    return rng.choice(position.legal_bids(me))


def random_take(position: Position, me: str, rng: Random) -> int:
    return rng.choice(free_numbers(position.bids, position.rules))


def random_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    swings = _swings(position)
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


def greedy_pivot(position: Position, me: str, rng: Random) -> Pivot | Pass:
    """Pull the line as near as it will come, unless that helps a rival more."""
    now = {player: position.to_go(player) for player in position.players}
    best: Pivot | Pass = Pass()
    least = now[me]
    for swing in _swings(position):
        then = to_go_after(position, swing.hold, swing.degrees)
        if then[me] == 0:
            return swing
        if then[me] < least and now[me] - then[me] == max(now[p] - then[p] for p in now):
            best, least = swing, then[me]
    return best


BOTS = {
    bot.name: bot
    for bot in (
        Bot("greedy", greedy_bid, pivot=greedy_pivot),
        Bot("random", random_bid, take=random_take, pivot=random_pivot),
    )
}


def read_bot(value: object) -> Bot:
    if isinstance(value, Bot):
        return value
    if isinstance(value, str) and value.lower() in BOTS:
        return BOTS[value.lower()]
    raise ValueError(f"There is no bot called {value!r}. Use {listing(map(repr, BOTS), 'or')}.")
