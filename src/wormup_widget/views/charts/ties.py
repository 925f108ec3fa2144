"""Dots and stripes that keep every player in sight where their plotted lines coincide."""

from collections import defaultdict
from typing import Any

from ...engine.geometry import between
from ..table.palette import LOOKS

Columns = dict[str, list[Any]]
"""A column called "round", and one for each player."""


STRIPES = 8  # in a round, at least
DOTS_APART = 0.018  # of the plot's width


def spread_tied_dots(columns: Columns) -> Columns:
    """The columns, and for each player an x that moves its dot off any dot of the same value."""
    rounds, players = columns["round"], list(columns)[1:]
    apart = DOTS_APART * max(5, len(rounds))
    dots: Columns = {f"{player} x": [] for player in players}
    for k, at in enumerate(rounds):
        for player in players:
            tied = [other for other in players if columns[other][k] == columns[player][k]]
            aside = min(apart, 0.8 / len(tied)) * (tied.index(player) - (len(tied) - 1) / 2)
            dots[f"{player} x"].append(round(at + aside, 3))
    return dots | {player: columns[player] for player in players}


def stripe_tied_lines(columns: Columns) -> Columns:
    """Each stretch that several players share, cut into pieces that take their colours in turn."""
    rounds, players = columns["round"], list(columns)[1:]
    pieces: Columns = {column: [] for column in ("x0", "y0", "x1", "y1", "colour")}
    for k in range(len(rounds) - 1):
        sharing = defaultdict(list)
        for player in players:
            sharing[*columns[player][k : k + 2]].append(player)
        for (y0, y1), tied in sharing.items():
            if len(tied) < 2 or None in (y0, y1):
                continue
            # A long game's rounds are narrow, so there each has one stripe a player.
            count = len(tied) * (-(-STRIPES // len(tied)) if len(rounds) < 16 else 1)
            ends = (rounds[k], y0), (rounds[k + 1], y1)
            for n in range(count):
                piece = (*between(*ends, n / count), *between(*ends, (n + 1) / count))
                row = (*(round(value, 3) for value in piece), LOOKS[tied[n % len(tied)]].fill)
                for column, value in zip(pieces.values(), row, strict=True):
                    column.append(value)
    return pieces
