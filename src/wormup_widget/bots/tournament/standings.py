"""A tournament's result: the table, and every game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, zip_longest
from math import ceil
from typing import Any

from ...analysis.reports import Chance, Report
from ...engine.words import listing
from ...study.tree import Study
from .match import GameResult

MOST_NAMED = 4  # entries in one sentence


class Standings(Report):
    """The result of `tournament`: how each entry's games ended, and every game.

    `standings["name"]` is that entry's `Chance` to win from a seat.
    """

    def __init__(
        self,
        entries: Iterable[str],
        games: Iterable[GameResult],
        players: int,
        seed: int,
        stopped: str,
    ) -> None:
        self.games = sorted(games, key=lambda game: game.number)
        self.players, self.seed, self.stopped = players, seed, stopped
        self._seats = Counter(entry for game in self.games for entry in game.seats.values())
        self._results = Counter(
            (entry, game.result(colour))
            for game in self.games
            for colour, entry in game.seats.items()
        )
        self.errors: dict[str, list[tuple[int, str]]] = {}
        for game in self.games:
            for colour, error in game.errors.items():
                self.errors.setdefault(game.seats[colour], []).append((game.number, error))
        chances = {e: Chance.of(self._results[e, "wins"], self._seats[e]) for e in entries}
        self._chances = dict(sorted(chances.items(), key=lambda entry: -entry[1].chance))

    def __getitem__(self, entry: str) -> Chance:
        return self._chances[entry]

    @property
    def table(self) -> list[dict[str, Any]]:
        """A row for each entry, best first, for `pandas.DataFrame`.

        Entries in one `group` cannot be told from their neighbours. An entry's true place may be
        anywhere from `best_place` to `worst_place`.
        """
        rows, group = [], 1
        for entry, below in zip_longest(self._chances, list(self._chances)[1:]):
            mine, everyone = self[entry], self._chances.values()
            rows.append(
                {"bot": entry, "seats": self._seats[entry], "wins": self._results[entry, "wins"]}
                | mine._asdict()
                | {key: self._results[entry, key] for key in ("forfeits", "standoffs", "losses")}
                | {"group": group, "best_place": 1 + sum(each.low > mine.high for each in everyone)}
                | {"worst_place": sum(each.high >= mine.low for each in everyone)}
                | {"games_to_separate": below and self.games_to_separate(entry, below)}
            )
            group += below is not None and self[below].high < mine.low
        return rows

    @property
    def rows(self) -> list[dict[str, Any]]:
        return self.table

    @property
    def groups(self) -> list[list[str]]:
        """The entries, best first, parted only where these games show a real gap."""
        grouped = groupby(self.table, lambda row: row["group"])
        return [[row["bot"] for row in rows] for _, rows in grouped]

    def games_to_separate(self, entry: str, other: str) -> int | None:
        """About how many games in all would part two entries' intervals, if their rates held.

        It is None for equal rates, which no number of games is sure to part.
        """
        low, high = sorted([self[entry], self[other]])
        if low.chance == high.chance:
            return None
        doubt = high.chance - high.low + low.high - low.chance
        games = ceil(len(self.games) * (doubt / (high.chance - low.chance)) ** 2)
        step: int = 10 ** max(0, len(str(games)) - 2)
        return -(-games // step) * step

    def study(self, number: int) -> Study:
        """One game, counted from 0, to open on a `Board`."""
        for game in self.games:
            if game.number == number:
                return game.study
        raise ValueError(f"There is no game {number!r} among the {len(self.games)} played, from 0.")

    @property
    def assumes(self) -> str:
        said = [
            f"{len(self.games):,} games with {self.players} seats, rotated, seed {self.seed}. "
            f"An even share is {1 / self.players:.1%}.",
            *(self._doubt(group) for group in self.groups if len(group) > 1),
        ]
        if standoffs := sum(game.is_standoff for game in self.games):
            said.append(
                f"{standoffs:,} ended in a standoff, or ran for 100 rounds, and nobody won."
            )
        for entry, errors in self.errors.items():
            said.append(
                f"{entry} forfeited {len(errors):,}. In game {errors[0][0]}: {errors[0][1]}"
            )
        return "\n".join(filter(None, [*said, self.stopped]))

    def _doubt(self, group: list[str]) -> str:
        first, last = group[0], group[-1]
        who = (
            listing(group)
            if len(group) <= MOST_NAMED
            else f"The {len(group)} from {first} to {last}"
        )
        doubt = f"{who} cannot be told apart"
        doubt += (
            "." if len(group) == 2 else " from their neighbours, so do not grade by their order."
        )
        needs = {
            pair: games for pair in pairwise(group) if (games := self.games_to_separate(*pair))
        }
        if not needs:
            return f"{doubt} Their rates are equal, so more games may not separate them."
        upper, lower = easiest = min(needs, key=needs.__getitem__)
        return (
            f"{doubt} If these rates held, about {needs[easiest]:,} games would separate "
            f"{upper} from {lower}, but equally good bots never part."
        )

    def _table(self) -> list[Sequence[object]]:
        counts = "seats", "wins", "standoffs", "losses", "forfeits"
        rows = (
            (
                row["bot"],
                row["group"],
                " to ".join(map(str, sorted({row["best_place"], row["worst_place"]}))),
                *map(row.get, counts),
                *self[row["bot"]].cells,
            )
            for row in self.table
        )
        return [
            ("Bot", "Group", "Place", *map(str.title, counts), "Win rate", "95% interval"),
            *rows,
        ]
