import pytest
from bokeh.models import HoverTool

import wormup_widget as wu
from tests.page import shown
from wormup_widget import Position, Round
from wormup_widget.views.charts.plots import NAMES
from wormup_widget.views.table.palette import LOOKS


def game():
    study = wu.Study(Position.start(3, length=12))
    study.root.play(Round(blue=7, red=7, yellow=4), Round(blue=6, red="X", yellow=5))
    return study


@pytest.mark.parametrize("name", [name for name in NAMES if name != "solve"])  # which is a table
def test_each_plot_works_alone_on_a_board_in_a_card_and_in_a_handout(name, tmp_path):
    study = game()
    figure = getattr(wu.plots, name)(study.root).figure
    assert figure.yaxis.axis_label
    assert figure.xaxis.axis_label or "Round" in figure.xaxis.formatter.format
    assert figure.select(HoverTool)
    colours = {
        getattr(r.glyph, part, None)
        for r in figure.renderers
        for part in ("fill_color", "line_color")
    }
    assert colours >= {LOOKS[player].fill for player in study.root.position.players}
    board = wu.Board(study, plots=[name])
    assert shown(board, "plots")[0]["title"] == wu.explain("bid", plot=name)._plots[0].title
    board.close()
    study.to_html(tmp_path / "h.html", plots=[name])
    assert shown(board, "plots")[0]["title"] in (tmp_path / "h.html").read_text("utf-8")


def test_the_bids_plot_marks_the_clashes():
    sources = wu.Board(game(), plots=["bids"])._sources
    assert sources["clashes"] == {"round": [1], "y": [3]}
    assert sources["bids red"]["said"] == ["Blue and Red clash on 7", "Red bids X"]
    assert sources["bids red"]["solid"] == [0, 1]


def test_plots_of_a_moment_follow_the_board_and_keep_their_figures():
    board = wu.Board(game(), plots=["equilibrium", "bid_worth", "pivot"])
    figures = shown(board, "plots")
    board.index = 2
    position, sources = board.position, shown(board, "sources")
    assert shown(board, "plots") == figures
    assert sources["equilibrium yellow"]["top"] == [
        *wu.equilibrium(position).mixes["yellow"].values()
    ]
    assert sources["worth yellow"]["face"] == ["5", "6", "7", "X"]
    swung = dict(zip(sources["hold B"]["degrees"], sources["hold B"]["red"], strict=True))
    assert swung[45] == position.swung("B", 45).to_go("red")


def test_the_pivot_plot_has_a_gap_where_the_line_cannot_land():
    held = wu.Board(Position.custom(to_go={"blue": 3}), plots=["pivot"])._sources["hold A"]
    assert held["blue"][held["degrees"].index(-45)] is None


@pytest.mark.parametrize("name", ["race", "bids", "bid_worth", "equilibrium", "pivot"])
def test_players_differ_by_symbol_as_well_as_by_colour(name):
    node = wu.Study(wu.Position.start(5)).root
    glyphs = [drawn.glyph for drawn in getattr(wu.plots, name)(node).figure.renderers]
    assert len({glyph.marker for glyph in glyphs if hasattr(glyph, "marker")}) == 5
