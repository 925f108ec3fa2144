"""A whole game among bots."""

from collections.abc import Callable, Iterable, Mapping

from ..analysis.simulation.limit import ROUND_LIMIT, out_of_rounds
from ..engine.actions import Bids
from ..engine.position import Position
from ..engine.values import HasPosition, read_by_colour, read_items, read_position
from ..engine.words import listing, name
from ..study.node import Node
from ..study.standoffs import BOTS_STOP_AFTER, find_standoff
from ..study.tree import Study
from ..text import Message
from .bot import Bot
from .roster import read_bot
from .seats import BotFailure, BotSeat, ask_seats

Player = str | Bot | Callable[..., object]


def play_game(
    bots: Iterable[Player] | Mapping[str, Player],
    seed: int | None = None,
    start: Position | HasPosition | None = None,
) -> Study:
    """Play one game, to its end, a standoff or 100 rounds. A bot's error is raised as it is.

    bots: a name, a function or a `Bot` for each seat, in order or by colour.

    >>> def my_bot(position, me, rng):
    ...     return rng.choice(position.legal_bids(me))
    >>> play_game(["greedy", my_bot], seed=1).main_line()[-1].position.phase
    'over'
    """
    if isinstance(bots, Mapping):
        given = read_by_colour(bots, "bots", ValueError)
        start = Position.start(list(given)) if start is None else read_position(start)
        seats = [given.pop(player) for player in start.players if player in given]
        seats += [None] * len(given)
    else:
        seats = read_items(bots, "bots must be a list, with one for each seat", ValueError)
        start = Position.start(len(seats)) if start is None else read_position(start)
    if start.run:
        raise ValueError("Bots play the bidding game, and this is an arcade run.")
    if len(seats) != len(start.players) or None in seats:
        raise ValueError(f"Give one bot each for {listing(map(name, start.players))}.")
    seated = dict(zip(start.players, map(read_bot, seats), strict=True))
    study = Study(start, listing(f"{name(p)} ({bot.name})" for p, bot in seated.items()), seed=seed)
    node = study.root
    while not is_over(node):
        try:
            node = play_moment(node, seated)
        except BotFailure as failure:
            error, who = failure.error, failure.player
            break
    else:
        return study
    error.add_note(f"{seated[who].name} was playing {name(who)}, at {node.position!r}.")
    raise error


def is_over(node: Node) -> bool:
    return node.position.phase == "over" or why_bots_stop(node) is not None


def why_bots_stop(node: Node) -> Message | None:
    """Why a game among bots alone goes no further than this, though nobody has won it."""
    if find_standoff(node, BOTS_STOP_AFTER):
        return Message("Nobody can get through, so the bots stop.")
    if out_of_rounds(node.study.root.position, node.position):
        return Message("Nobody has won after {count} rounds, so the bots stop.", count=ROUND_LIMIT)
    return None


def play_moment(node: Node, bots: Mapping[str, Bot]) -> Node:
    """Everyone's bids, or one choice by the mover. The same seed gives the same on a board."""
    seats = {player: BotSeat(bot) for player, bot in bots.items()}
    faces, turn = ask_seats(seats, node.position, (node.study.seed, 0), node.played())
    return node.play(Bids(faces)) if faces else node.grow(turn.played)
