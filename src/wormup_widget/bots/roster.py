"""The bots that come with the game, by name."""

from collections.abc import Iterable

from ..engine.values import read_by_colour
from ..engine.words import listing
from .bot import Bot
from .players.expert import expert_bid, expert_move, expert_pivot, expert_take
from .players.learners import hasty_bid, sleepy_bid, wary_bid
from .players.sharp import sharp_bid, sharp_move, sharp_pivot, sharp_take
from .players.simple import (
    equilibrium_bid,
    greedy_bid,
    greedy_pivot,
    random_bid,
    random_pivot,
    random_take,
)
from .players.steady import steady_bid, steady_pivot, steady_take

LEVELS = "sleepy", "hasty", "wary", "sharp", "expert"
"""The rivals that a learner works up through. Each beats the one before."""

NUMPY_BOTS = "sharp", "expert", "equilibrium", "steady"

BOTS = {
    bot.name: bot
    for bot in (
        Bot(sleepy_bid, name="sleepy"),
        Bot(hasty_bid, name="hasty"),
        Bot(wary_bid, pivot=greedy_pivot, name="wary"),
        Bot(sharp_bid, take=sharp_take, move=sharp_move, pivot=sharp_pivot, name="sharp"),
        Bot(expert_bid, take=expert_take, move=expert_move, pivot=expert_pivot, name="expert"),
        Bot(greedy_bid, pivot=greedy_pivot, name="greedy"),
        Bot(random_bid, take=random_take, pivot=random_pivot, name="random"),
        Bot(equilibrium_bid, name="equilibrium"),
        Bot(steady_bid, take=steady_take, pivot=steady_pivot, name="steady"),
    )
}


def built_in_name(bot: Bot) -> str | None:
    """A bot's name if it comes with the game, and None for a user's own."""
    return bot.name if bot in BOTS.values() else None


def lender_of(part: str, function: object) -> str | None:
    """A built-in bot whose part is this very function, and None for a user's own."""
    return next((name for name, bot in BOTS.items() if getattr(bot, part) is function), None)


def read_bot(value: object) -> Bot:
    """A bot from its name, or from a function that bids."""
    if isinstance(value, Bot):
        return value
    if callable(value):
        return Bot(value)
    if isinstance(value, str) and value.lower() in BOTS:
        return BOTS[value.lower()]
    known = listing([*map(repr, BOTS), "a function of your own"], "or")
    raise ValueError(f"There is no bot called {value!r}. Use {known}.")


def read_seated_bots(bots: object, players: Iterable[str]) -> dict[str, Bot]:
    """The bots that a user gave, by seat. One bot alone takes every seat but the first."""
    players = tuple(players)
    if isinstance(bots, str | Bot) or callable(bots):
        bots = dict.fromkeys(players[1:], bots)
    elif isinstance(bots, list | tuple):
        raise ValueError(
            'bots must be a dict that gives each its seat, as in bots={"red": "greedy"}. '
            'Or write bots="greedy" to give it every seat but the first.'
        )
    seated = read_by_colour({} if bots is None else bots, "bots", ValueError, players)
    return {player: read_bot(bot) for player, bot in seated.items()}
