"""How an answer shows itself: a table of figures, with its assumptions under it."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor, sqrt
from typing import Any, NamedTuple

Z_95 = 1.959964  # 95% of a normal distribution


class Chance(NamedTuple):
    """A share of games won, and its 95% interval."""

    chance: float
    low: float
    high: float

    @classmethod
    def of(cls, wins: int, games: int) -> "Chance":
        """Wilson's interval, which is still honest at no wins, or all."""
        if not games:
            return cls(0.0, 0.0, 1.0)
        middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
        half = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
        share = wins / games
        return cls(share, middle - half if wins else 0.0, middle + half if share < 1 else 1.0)

    @property
    def cells(self) -> tuple[str, str]:
        # Rounded outward, so that a likely thing is never shown as a certain one.
        low, high = floor(1000 * self.low) / 1000, ceil(1000 * self.high) / 1000
        return f"{self.chance:.1%}", f"{low:.1%} to {high:.1%}"


def per_cent(share: float, decimals: int = 0) -> str:
    """A whole figure is not rounded to a certainty, unless it is within the solver's noise."""
    if not decimals and 0.0005 < min(share, 1 - share) <= 0.005:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.{decimals}%}"


class Report:
    """An answer that shows itself as a table."""

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The figures as labelled rows, for `pandas.DataFrame`."""
        raise NotImplementedError

    def _table(self) -> Sequence[Sequence[object]]:
        """The heading, and then the rows."""
        raise NotImplementedError

    @property
    def assumes(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        rows = [[str(cell) for cell in row] for row in self._table()]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows)
        return "\n".join([*lines, self.assumes])

    def _repr_html_(self) -> str:
        heading, *rows = self._table()
        lines = [_html_row("th", heading), *(_html_row("td", row) for row in rows)]
        notes = escape(self.assumes).replace("\n", "<br>")
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><table style="margin-left: 0">'
            f"<thead>{lines[0]}</thead><tbody>{''.join(lines[1:])}</tbody></table>"
            f"<small>{notes}</small></div>"
        )


def _html_row(tag: str, cells: Sequence[object]) -> str:
    first, *rest = (escape(str(cell)) for cell in cells)
    others = "".join(f"<{tag}>{cell}</{tag}>" for cell in rest)
    return f'<tr><{tag} style="text-align: left">{first}</{tag}>{others}</tr>'
