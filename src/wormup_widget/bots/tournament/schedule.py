"""Many games among many bots, with seats rotated."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack, closing
from itertools import combinations, islice, permutations
from math import comb
from random import Random

from ...analysis.simulation.chances import read_positive, read_seed
from ...engine.position import Position
from ...engine.values import HasPosition, read_items, read_position, read_text
from ..bot import Bot
from ..game import Player
from ..roster import read_bot
from ..stopwatch import read_time_limit
from .match import GameResult, Match, play_match
from .standings import Standings
from .submissions.pool import MOST_PROCESSES, POOL
from .submissions.submission import SubmittedFunction

MAX_PENDING_GAMES = 512  # games handed to an executor at once


def tournament(
    bots: Mapping[str, Player] | Iterable[Player],
    players: int | None = None,
    games: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    start: Position | HasPosition | None = None,
    seconds: float = 2,
    progress: bool = True,
    cores: int | None = None,
) -> Standings:
    """Play bots against each other, on every core. The result depends only on the seed.

    bots: entries by name, or a list. With fewer entries than seats, they take several each.
    players: seats in a game, 4 by default. Or give the `start` of every game.
    executor: any `concurrent.futures` executor, in place of this computer's cores.
    seconds: the time for one choice. A bot that is late, raises or cheats forfeits that game.
    cores: how many to use, if not all, as on a machine that a school shares.

    Each bot from `load_bots` plays in a process of its own, which is stopped if it hangs. An
    interrupt returns the games so far.

    >>> standings = tournament(["greedy", "random"], players=2, games=4, seed=1, progress=False)
    >>> standings.table[0]["seats"]
    4
    """
    from tqdm.auto import tqdm

    from .workers import Workers

    entries, games, seed = _read_entries(bots), read_positive(games, "games"), read_seed(seed)
    pickled = _pickle_entries(entries)
    start = (
        Position.start(4 if players is None else players) if start is None else read_position(start)
    )
    if players not in (None, len(start.players)):
        raise ValueError(f"This start has {len(start.players)} players. Leave players= out.")
    limit = read_time_limit(seconds)
    if not isinstance(executor, Executor | None):
        raise ValueError(
            "executor must be a concurrent.futures executor, such as a Dask "
            f"client.get_executor(), not {executor!r}."
        )

    if executor and cores is not None:
        raise ValueError("An executor has its own workers. Leave cores= out.")
    workers = min(
        games, _usual_workers(entries) if cores is None else read_positive(cores, "cores")
    )

    def matches() -> Iterator[Match]:
        rng, hash_seed = Random(f"{seed} games"), Random(f"{seed} hashes").getrandbits(32)
        tables = islice(_rotate_seats(list(pickled), len(start.players), games, seed), games)
        for number, table in enumerate(tables):
            seats = dict(zip(start.players, table, strict=True))
            theirs = {entry: pickled[entry] for entry in table}
            yield Match(number, seats, theirs, start, rng.getrandbits(32), hash_seed, limit)

    played: list[GameResult] = []
    with ExitStack() as stack:
        stack.callback(POOL.close_idle)  # an executor of threads plays in this very process
        pool = executor or stack.enter_context(closing(Workers(workers)))
        bar = stack.enter_context(tqdm(total=games, unit="game", leave=False, disable=not progress))

        def submit(match: Match) -> Future[GameResult]:
            if isinstance(pool, Workers):
                return pool.submit(match)
            return pool.submit(play_match, match)

        def keep(game: GameResult) -> None:
            played.append(game)
            bar.update()

        stopped = _play_all(matches(), submit, keep)
    return Standings(pickled, played, len(start.players), seed, stopped)


def _usual_workers(entries: dict[str, Bot]) -> int:
    """One for each core, as far as memory allows: each keeps a process for every submission."""
    from loky import cpu_count

    submissions = sum(
        any(isinstance(part, SubmittedFunction) for part in bot.parts.values())
        for bot in entries.values()
    )
    cores: int = cpu_count()
    return min(cores, max(1, MOST_PROCESSES // submissions)) if submissions else cores


def _play_all(
    matches: Iterator[Match],
    submit: Callable[[Match], Future[GameResult]],
    keep: Callable[[GameResult], object],
) -> str:
    """Returns what stopped any games from being played."""
    waiting: set[Future[GameResult]] = set()
    lost: list[BaseException] = []
    try:
        while True:
            for match in islice(matches, MAX_PENDING_GAMES - len(waiting)):
                waiting.add(submit(match))
            if not waiting:
                break
            # Waking now and then lets an interrupt through on Windows.
            for future in wait(waiting, 0.5, FIRST_COMPLETED).done:
                waiting.remove(future)
                if error := future.exception():
                    lost.append(error)
                else:
                    keep(future.result())
    except KeyboardInterrupt:
        return "Interrupted: these are the games so far."
    except Exception as error:  # the executor is broken, or has been shut down
        lost.append(error)
    finally:
        for future in waiting:
            future.cancel()
    return f"The executor failed to play some games. {lost[0]!r}" if lost else ""


def _draw_tables(entries: list[str], seats: int, count: int, rng: Random) -> Iterator[list[str]]:
    """Every possible table, as many times over as there is room for. Then the least met meet."""
    every = comb(len(entries), seats)
    for _ in range(count // every if every else 0):
        yield from map(list, rng.sample(list(combinations(entries, seats)), every))
    sat, met = Counter[str](), Counter[tuple[str, str]]()
    while True:
        table: list[str] = []
        order = rng.sample(entries, len(entries))
        while len(table) < seats:
            due = {
                e: (table.count(e), sat[e], sum(met[e, other] for other in table)) for e in order
            }
            table.append(min(due, key=due.__getitem__))
        sat.update(table)
        met.update(permutations(table, 2))
        yield table


def _rotate_seats(entries: list[str], seats: int, games: int, seed: int) -> Iterator[list[str]]:
    """Each table plays once from every seat."""
    rng = Random(f"{seed} seats")
    for table in _draw_tables(entries, seats, games // seats, rng):
        rng.shuffle(table)
        yield from (table[turn:] + table[:turn] for turn in range(seats))


def _read_entries(bots: object) -> dict[str, Bot]:
    if isinstance(bots, Mapping):
        entries = {
            read_text(n, "An entry's name", ValueError): read_bot(b) for n, b in bots.items()
        }
    else:
        entries, seen = {}, Counter[str]()
        for bot in map(read_bot, read_items(bots, "bots must be a dict or a list", ValueError)):
            seen[bot.name] += 1
            entries[bot.name + (f" ({n})" if (n := seen[bot.name]) > 1 else "")] = bot
    if not entries:
        raise ValueError("A tournament needs at least one bot.")
    return entries


def _pickle_entries(entries: dict[str, Bot]) -> dict[str, bytes]:
    from .pickling import pickle_bot

    pickled = {}
    for entry, bot in entries.items():
        try:
            pickled[entry] = pickle_bot(bot)
        except Exception as error:
            why = f"{entry} uses something that cannot be sent to another process: {error}"
            raise ValueError(why) from error
    return pickled
