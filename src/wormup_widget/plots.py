"""Plots that show themselves in a cell, with no network."""

from .study.node import Node
from .study.tree import Study
from .views.race import race_data, race_figure
from .widget.shown import Plot

__all__ = ["race"]


def race(game: Study | Node) -> Plot:
    """Each player's segments to go, by round: a study's main line, or the line through a node.

    >>> from wormup_widget import Position
    >>> race(Study(Position.start(2))).figure.yaxis.axis_label
    'Segments to go'
    """
    if not isinstance(game, Study | Node):
        raise TypeError(f"race() takes a Study, such as board.study, or a node, not {game!r}.")
    node = game.root if isinstance(game, Study) else game
    return Plot(race_figure(race_data([*node.line()[:-1], *node.onward()]), height=260))
