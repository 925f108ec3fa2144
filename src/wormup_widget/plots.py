"""Plots that show themselves in a cell, with no network. Each has its Bokeh figure as `.figure`.

>>> equilibrium(4)
<Plot: The equilibrium>
"""

from collections.abc import Callable, Iterable
from functools import partial

from .analysis.odds import bids as odds
from .engine.actions import Pivot
from .engine.position import Position
from .engine.rules import Rules
from .engine.values import HasPosition, position_of, read_position
from .hosts.jupyter.widgets.board import Board
from .hosts.jupyter.widgets.plot import HEIGHT, Plot
from .study.node import Node
from .study.tree import Study
from .text import Translator
from .views.charts.context import PlotContext
from .views.charts.plots import CHARTS

__all__ = ["bid_worth", "bids", "chances", "equilibrium", "pivot", "race", "swing"]


def race(game: Study | Node | Board, *, language: str | None = None) -> Plot:
    """Each player's segments to go, by round: on a study's main line, or a node's or board's.

    >>> race(Study(Position.start(2))).figure.yaxis.axis_label
    'Segments to go'
    """
    return _make_plot("race", _line_context("race", game), language)


def bids(game: Study | Node | Board, *, language: str | None = None) -> Plot:
    """Who bid what in each round, and the clashes.

    >>> bids(Study(Position.start(2))).figure.yaxis.axis_label
    'Bid'
    """
    return _make_plot("bids", _line_context("bids", game), language)


def chances(game: Study | Node | Board, *, language: str | None = None) -> Plot:
    """Each player's chance after each round, as `solve` gives it, with a standoff shared out.

    >>> chances(Study(Position.start(2))).figure.yaxis.axis_label
    'Chance to win'
    """
    return _make_plot("chances", _line_context("chances", game), language)


def bid_worth(
    rivals: Iterable[odds.Shares | int | str] | int | Position | HasPosition = 4,
    rules: Rules | None = None,
    *,
    language: str | None = None,
) -> Plot:
    """The segments that each bid earns against these rivals, as `wu.bid_worth` takes them.

    Given a position or a number of players, it shows every player's, against rivals at random.

    >>> bid_worth([7, 7, "X"]).figure.yaxis.axis_label
    'Segments expected'
    """
    if not isinstance(rivals, Iterable):
        return _make_plot("bid_worth", _moment_context(rivals, rules), language)
    from .views.charts.moment_charts import worth_against_rivals_figure

    draw = partial(worth_against_rivals_figure, odds.bid_worth(rivals, rules), HEIGHT)
    return Plot(draw, CHARTS["bid_worth"].title, language=language)


def equilibrium(
    players: int | Position | HasPosition = 4,
    rules: Rules | None = None,
    *,
    language: str | None = None,
) -> Plot:
    """Each player's mix in `wu.equilibrium`.

    >>> equilibrium(3).figure.yaxis.axis_label
    'Share of bids'
    """
    if position_of(players):
        return _make_plot("equilibrium", _moment_context(players, rules), language)
    from .views.charts.moment_charts import shared_equilibrium_figure

    draw = partial(shared_equilibrium_figure, odds.equilibrium(players, rules).mix, HEIGHT)
    return Plot(draw, CHARTS["equilibrium"].title, language=language)


def pivot(
    position: Position | HasPosition, hold: str = "A", *, language: str | None = None
) -> Plot:
    """Each player's segments to go, against the angle that the other post is swung by.

    >>> pivot(Position.start(2), hold="B").figure.xaxis.axis_label
    'Degrees that post A swings, anticlockwise'
    """
    from .views.charts.swing_charts import pivot_figure

    return _angle_plot("pivot", pivot_figure, position, hold, language)


def swing(
    position: Position | HasPosition, hold: str = "A", *, language: str | None = None
) -> Plot:
    """Each player's chance, against the angle that the other post is swung by.

    They are the estimates that a board shows while a post is dragged.

    >>> swing(Position.start(2)).figure.yaxis.axis_label
    'Chance to win'
    """
    from .views.charts.swing_charts import swing_figure

    if read_position(position).run:
        raise ValueError("Chances are for the bidding game, and this is an arcade run.")
    return _angle_plot("swing", swing_figure, position, hold, language)


def _angle_plot(
    name: str, figure: Callable[..., object], position: object, hold: str, language: str | None
) -> Plot:
    context, held = _moment_context(read_position(position), None), Pivot(hold, 0).hold
    sources = CHARTS[name].data(context)

    def draw(say: Translator) -> object:
        return figure(context._replace(say=say), sources, HEIGHT, held)

    return Plot(draw, CHARTS[name].title, language=language)


def _make_plot(name: str, context: PlotContext, language: str | None) -> Plot:
    def draw(say: Translator) -> object:
        return CHARTS[name].build_figure(context._replace(say=say), HEIGHT)

    return Plot(draw, CHARTS[name].title, language=language)


def _line_context(plot: str, game: object) -> PlotContext:
    game = game.node if isinstance(game, Board) else game
    if not isinstance(game, Study | Node):
        raise TypeError(f"{plot}() takes a Study, a node or a board, not {game!r}.")
    return PlotContext.through(game.root if isinstance(game, Study) else game)


def _moment_context(game: object, rules: Rules | None) -> PlotContext:
    if not (position := odds.position_under(game, rules)):
        position = Position.start(odds.read_player_count(game), rules)
    return PlotContext.through(Study(position).root)
