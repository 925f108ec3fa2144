"""How a game is expected to end."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...engine.values import ByColour
from ..reports import Chance


class Forecast(NamedTuple):
    """Each player's chance to win, and the chance of a standoff. Together they add up to 1."""

    chances: ByColour[float]
    standoff: float

    @classmethod
    def of(cls, players: Sequence[str], value: Iterable[float]) -> "Forecast":
        *chances, standoff = map(float, value)
        return cls(ByColour(zip(players, chances, strict=True)), standoff)

    def payoff(self, player: str) -> float:
        """What a player plays for: their chance to win, plus an equal share of the standoff."""
        return self.chances[player] + self.standoff / len(self.chances)

    @property
    def payoffs(self) -> ByColour[float]:
        return ByColour({player: self.payoff(player) for player in self.chances})

    def chance(self, player: str) -> Chance:
        """The payoff, between what it would be if every standoff were lost, and won."""
        outright = self.chances[player]
        # Rounded, so that choices which differ only by the arithmetic's noise are level.
        figures = self.payoff(player), outright, outright + self.standoff
        return Chance(*(round(figure, 5) for figure in figures))
