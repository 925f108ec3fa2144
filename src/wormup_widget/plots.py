"""Plots that show themselves in a cell, with no network. Each has its Bokeh figure as `.figure`.

>>> equilibrium(4)
<Plot: The equilibrium>
"""

from collections.abc import Iterable

from .analysis import odds
from .analysis.class_bids import ClassBids
from .engine.actions import Pivot
from .engine.position import Position
from .engine.rules import Rules
from .engine.values import HasPosition, position_of, read_position
from .study.node import Node
from .study.tree import Study
from .views.plots import charts
from .views.scope import Scope
from .widget.board import Board
from .widget.plot import Plot

__all__ = ["bid_worth", "bids", "chances", "equilibrium", "pivot", "race"]

_HEIGHT = 260


def race(game: Study | Node | Board) -> Plot:
    """Each player's segments to go, by round: on a study's main line, or a node's or board's.

    >>> race(Study(Position.start(2))).figure.yaxis.axis_label
    'Segments to go'
    """
    return _plot("race", _line("race", game))


def bids(game: Study | Node | Board) -> Plot:
    """Who bid what in each round, and the clashes.

    >>> bids(Study(Position.start(2))).figure.yaxis.axis_label
    'Bid'
    """
    return _plot("bids", _line("bids", game))


def chances(game: Study | Node | Board) -> Plot:
    """Each player's `win_chances` after each round, with 95% intervals.

    >>> chances(Study(Position.start(2))).figure.yaxis.axis_label
    'Chance to win'
    """
    return _plot("chances", _line("chances", game))


def bid_worth(
    rivals: Iterable[odds.Shares | int | str] | int | Position | HasPosition = 4,
    rules: Rules | None = None,
) -> Plot:
    """The segments that each bid earns against these rivals, as `wu.bid_worth` takes them.

    Given a position or a number of players, it shows every player's, against rivals at random.

    >>> bid_worth([7, 7, "X"]).figure.yaxis.axis_label
    'Segments expected'
    """
    if not isinstance(rivals, Iterable):
        return _plot("bid_worth", _moment(rivals, rules))
    from .views.moment_charts import worth_against

    return Plot(worth_against(odds.bid_worth(rivals, rules), _HEIGHT), "What each bid is worth")


def equilibrium(players: int | Position | HasPosition = 4, rules: Rules | None = None) -> Plot:
    """Each player's mix in `wu.equilibrium`.

    >>> equilibrium(3).figure.yaxis.axis_label
    'Share of bids'
    """
    if position_of(players):
        return _plot("equilibrium", _moment(players, rules))
    from .views.moment_charts import equilibrium_of_all

    mix = odds.equilibrium(players, rules).mix
    return Plot(equilibrium_of_all(mix, _HEIGHT), charts()["equilibrium"].title)


def pivot(position: Position | HasPosition, hold: str = "A") -> Plot:
    """Each player's segments to go, against the angle that the other post is swung by.

    >>> pivot(Position.start(2), hold="B").figure.xaxis.axis_label
    'Degrees that post A swings, anticlockwise'
    """
    from .views.moment_charts import pivot_data, pivot_figure

    scope, held = _moment(read_position(position), None), Pivot(hold, 0).hold
    return Plot(pivot_figure(scope, pivot_data(scope), _HEIGHT, held), charts()["pivot"].title)


def class_plot(hands: ClassBids) -> Plot:
    from .views.moment_charts import class_figure

    return Plot(class_figure(hands, _HEIGHT), "This class against the equilibrium", repr(hands))


def _plot(name: str, scope: Scope) -> Plot:
    return Plot(charts()[name].drawn(scope, _HEIGHT), charts()[name].title)


def _line(plot: str, game: object) -> Scope:
    game = game.node if isinstance(game, Board) else game
    if not isinstance(game, Study | Node):
        raise TypeError(f"{plot}() takes a Study, a node or a board, not {game!r}.")
    return Scope.through(game.root if isinstance(game, Study) else game)


def _moment(game: object, rules: Rules | None) -> Scope:
    if position := position_of(game):
        if rules not in (None, position.rules):
            raise ValueError("A position has its own rules. Leave rules= out.")
    else:
        position = Position.start(odds.read_count(game), rules)
    return Scope.through(Study(position).root)
