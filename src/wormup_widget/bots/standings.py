"""A tournament's result: the table, and every game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ..analysis.reports import Chance, Report
from ..study.tree import Study
from .match import Game


class Standings(Report):
    """The result of `tournament`: each entry's wins, and every game.

    `standings["name"]` is that entry's `Chance` to win from a seat.
    """

    def __init__(
        self, entries: Iterable[str], games: Iterable[Game], players: int, seed: int, stopped: str
    ) -> None:
        self.games = sorted(games, key=lambda game: game.number)
        self.players, self.seed, self.stopped = players, seed, stopped
        self._seats = Counter(entry for game in self.games for entry in game.seats.values())
        self._wins = Counter(game.winner for game in self.games)
        self.errors: dict[str, list[tuple[int, str]]] = {}
        for game in self.games:
            for colour, error in game.errors.items():
                self.errors.setdefault(game.seats[colour], []).append((game.number, error))
        self._chances = {e: Chance.of(self._wins[e], self._seats[e]) for e in entries}

    def __getitem__(self, entry: str) -> Chance:
        return self._chances[entry]

    @property
    def table(self) -> list[dict[str, Any]]:
        """A row for each entry, best first, for `pandas.DataFrame`."""
        return [
            {"bot": entry, "seats": self._seats[entry], "wins": self._wins[entry]}
            | {**self[entry]._asdict(), "forfeits": len(self.errors.get(entry, ()))}
            for entry in sorted(self._chances, key=lambda entry: -self[entry].chance)
        ]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return self.table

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
            f"An even share is {1 / self.players:.1%}."
        ]
        if unfinished := self._wins[None]:
            said.append(f"Nobody won {unfinished:,}: all forfeited, or 100 rounds went by.")
        for entry, errors in self.errors.items():
            said.append(
                f"{entry} forfeited {len(errors):,}. In game {errors[0][0]}: {errors[0][1]}"
            )
        return "\n".join(filter(None, [*said, self.stopped]))

    def _table(self) -> list[Sequence[object]]:
        rows = (
            (row["bot"], row["seats"], row["wins"], *self[row["bot"]].cells, row["forfeits"])
            for row in self.table
        )
        return [("Bot", "Seats", "Wins", "Win rate", "95% interval", "Forfeits"), *rows]
