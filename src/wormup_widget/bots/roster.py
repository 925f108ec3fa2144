"""The bots that come with the game, by name."""

from ..engine.words import listing
from .bot import Bot
from .players.expert import expert_bid, expert_move, expert_pivot, expert_take
from .players.sharp import sharp_bid, sharp_move, sharp_pivot, sharp_take
from .players.simple import (
    equilibrium_bid,
    greedy_bid,
    greedy_pivot,
    random_bid,
    random_pivot,
    random_take,
)
from .players.steady import steady_bid, steady_move, steady_pivot, steady_take

BOTS = {
    bot.name: bot
    for bot in (
        Bot(greedy_bid, pivot=greedy_pivot, name="greedy"),
        Bot(random_bid, take=random_take, pivot=random_pivot, name="random"),
        Bot(equilibrium_bid, name="equilibrium"),
        Bot(steady_bid, take=steady_take, move=steady_move, pivot=steady_pivot, name="steady"),
        Bot(sharp_bid, take=sharp_take, move=sharp_move, pivot=sharp_pivot, name="sharp"),
        Bot(expert_bid, take=expert_take, move=expert_move, pivot=expert_pivot, name="expert"),
    )
}


def built_in_name(bot: Bot) -> str | None:
    """A bot's name if it comes with the game, and None for a user's own."""
    return bot.name if bot in BOTS.values() else None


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
