"""How a game is expected to end."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...engine.values import ByColour


class ChanceParts(NamedTuple):
    """A player's `chance`: how often they `win`, plus an equal share of the `standoff`."""

    chance: float
    win: float
    standoff: float


class Forecast(NamedTuple):
    """How often each player wins, and how often there is a standoff. Together they add up to 1."""

    wins: ByColour[float]
    standoff: float

    @classmethod
    def of(cls, players: Sequence[str], value: Iterable[float]) -> "Forecast":
        *wins, standoff = map(float, value)
        return cls(ByColour(zip(players, wins, strict=True)), standoff)

    def chance(self, player: str) -> float:
        """What a player plays for, and every screen shows."""
        return self.wins[player] + self.standoff / len(self.wins)

    @property
    def chances(self) -> ByColour[float]:
        return ByColour({player: self.chance(player) for player in self.wins})

    def parts(self, player: str) -> ChanceParts:
        # Rounded, so that choices which differ only by the arithmetic's noise are level.
        figures = self.chance(player), self.wins[player], self.standoff
        return ChanceParts(*(round(figure, 5) for figure in figures))
