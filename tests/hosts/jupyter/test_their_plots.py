import json
import logging

import pytest
from bokeh.document import Document
from bokeh.embed import file_html
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure

import wormup_widget as wu
from tests.page import Page
from tests.waiting import eventually
from wormup_widget import Round


def blues_way(node):
    plot = figure(title=f"Blue has {node.position.to_go('blue')} to go")
    plot.scatter([0], [1])
    return plot


def says(page, words, place=0):
    eventually(lambda: words in json.dumps(page.plots[place]), True)


def test_a_function_is_drawn_again_as_the_board_moves_and_for_a_preview():
    page = Page(2, plots=["race", blues_way])
    assert [plot["name"] for plot in page.plots] == ["Race", "Blues way"]
    says(page, "Blue has 33 to go", 1)
    page.board.play(Round(blue=4, red=6))
    says(page, "Blue has 29 to go", 1)
    assert page.plots[1]["node"] == page.state["node"]
    page.board.preview(wu.Position.custom(to_go={"blue": 5, "red": 6}))
    says(page, "Blue has 5 to go", 1)


@pytest.mark.parametrize(
    ("plot", "fault"),
    [
        (lambda node: blues_way(node) if node.index != 3 else 1 / 0, "ZeroDivisionError"),
        (lambda node: blues_way(node) if node.index != 3 else None, "Bokeh figure, not NoneType"),
    ],
)
def test_an_error_shows_in_the_plots_place_and_the_board_plays_on(plot, fault):
    page = Page(2, plots=plot)
    page.board.play(Round(blue=4, red=6))
    eventually(lambda: fault in page.plots[0]["fault"], True)
    page.bid(5, 7)
    eventually(lambda: page.plots[0]["fault"], "")


def test_a_function_that_failed_is_tried_again_when_the_board_is_shown():
    later = {}
    page = Page(2, plots=[lambda node: later["plot"](node)])
    assert "KeyError" in page.plots[0]["fault"]
    later["plot"] = blues_way
    page.board._repr_mimebundle_()
    assert page.plots[0]["fault"] == ""


def test_every_board_follows_a_figures_data_and_the_figure_is_still_the_users(caplog):
    source, plot = ColumnDataSource({"x": [1], "y": [111]}), figure()
    plot.line("x", "y", source=source)
    pages = [Page(2, plots=[plot]) for _ in range(2)]
    changes = {
        "222": lambda: source.update(data={"x": [1], "y": [222]}),
        "333": lambda: source.stream({"x": [2], "y": [333]}),
        "444": lambda: source.patch({"y": [(0, 444)]}),
        "555": lambda: source.data.update(y=[555, 0]),
    }
    for number, change in changes.items():
        change()
        for page in pages:
            eventually(lambda p=page, n=number: n in str(_entries(p.plots[0]["item"])), True)
    added = plot.scatter([0], [0])
    says(pages[0], "Scatter")
    added.data_source.data = {"x": [0], "y": [0.625]}
    says(pages[0], "0.625")
    with caplog.at_level(logging.WARNING):
        Document().add_root(plot)
        file_html(plot, "cdn")
    assert caplog.text == ""


def _entries(part):
    """The data in a figure, without its models' ids."""
    if isinstance(part, dict):
        return part.get("entries") or [found for each in part.values() if (found := _entries(each))]
    return [found for each in part if (found := _entries(each))] if isinstance(part, list) else []


def test_one_of_our_own_functions_stands_for_its_name():
    assert [plot["name"] for plot in Page(2, plots=[wu.plots.race]).plots] == ["Race"]


def test_a_tapped_index_is_a_moment_of_the_boards_line():
    page = Page(2)
    page.board.play(Round(blue=4, red=6), Round(blue=5, red=7))
    for index, reached in ((2, 2), (99, 6), (-4, 0)):
        page.send("moment", index=index)
        assert page.board.index == reached


def test_a_handout_has_a_functions_plot_the_payoffs_and_a_failure_as_text(tmp_path):
    def broken(node):
        raise ValueError("<b>no</b>")

    study = wu.Study(wu.Position.custom(to_go={"blue": 5, "red": 6}))
    study.to_html(tmp_path / "out.html", plots=[blues_way, "solve", "swing", broken])
    html = (tmp_path / "out.html").read_text("utf-8")
    for words in ("Blue has 5 to go", "Payoffs, in round 1", "by the swing", "&lt;b&gt;no"):
        assert words in html


def test_a_card_refuses_a_plot_that_could_not_follow_it():
    with pytest.raises(ValueError, match="Show it on a Board"):
        wu.explain("clash", plot=blues_way)
