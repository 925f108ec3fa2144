"""Live chances and a user's own plots: first on the plain page, and then in JupyterLab."""

import re

from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, showing
from tests.waiting import eventually, until
from wormup_widget.analysis.reports import per_cent

DASH = "Position.custom(to_go={'blue': 9, 'red': 7})"
MOVING = f"{DASH}.play(Bids(blue='X', red=7), Take(4))"
PIVOTING = f"{MOVING}.play(Move())"
OWN_PLOTS = """
from wormup_widget import *
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure

def lead(node):
    if node.index == 1:
        raise ValueError("<b>not here</b>")
    line = node.study.main_line()
    moments = {each.index: each.position.to_go("blue") + node.index for each in line}
    data = ColumnDataSource({"index": [*moments], "y": [*moments.values()]}, name="lead")
    plot = figure(title=f"Moment {node.index}", name="plot")
    plot.scatter("index", "y", source=data)
    if node.index == 5:
        plot.line([0, 1], [30, 30])
    return plot

source = ColumnDataSource({"x": [1], "y": [1]}, name="fixed")
fixed = figure()
fixed.line("x", "y", source=source)
board = Board(2, plots=[lead, fixed])
board.play(Round(blue=4, red=6), Round(blue=5, red=7))
board"""
SLIDER = f"""
import ipywidgets, traitlets
from wormup_widget import *
start = {DASH}
board, label = Board(start), ipywidgets.Label().add_class("linked")
traitlets.dlink((board, "chances"), (label, "value"), lambda c: f"{{c['blue']:.0%}}" if c else "")
display(board, label)

@ipywidgets.interact(degrees=(0, 90, 10))
def swing(degrees=0):
    board.preview(start.swung("A", degrees))"""

# Runs a function on the model with this name, and on the view of its figure.
IN_BOKEH = """(root, [name, action]) => {
    const views = [...Object.values(wormupBokeh)[0].home.Bokeh.index.roots];
    const named = view => root.contains(view.el) && view.model.document?.get_model_by_name(name);
    const view = views.findLast(named);
    return view && eval(action)(named(view), view) }"""


def in_bokeh(board, name, action):
    return board.root.evaluate(IN_BOKEH, [name, action])


def click_in_plot(board, name, x, y):
    where = f"""(_, view) => {{
        const {{left, top}} = view.el.getBoundingClientRect(), {{x_scale, y_scale}} = view.frame;
        return [left + x_scale.compute({x}), top + y_scale.compute({y})] }}"""
    board.page.mouse.click(*in_bokeh(board, name, where))


def bar(board, kind="exact"):
    """Blue's figure, once the bar is of this kind."""
    return board.root.locator(f".wu-shares[data-kind={kind}] [data-colour=blue]")


def blues(host, position):
    chance = f"solve({position}, slips=0.1).chances['blue']"
    return per_cent(host.python(chance))


def hold_post_b(board):
    """Once the arcs have come. Picking the post up before that would have to ask for them."""
    board.root.press("B")
    expect(board.root.locator(".wu-shading .wu-star")).to_be_attached(timeout=120_000)
    board.root.press("Escape")
    expect(board.root.locator(".wu-shading")).to_have_count(0)


def test_the_bar_follows_a_dragged_post_with_no_message_and_advice_stands_aside(site, tab):
    board = site.open(tab, showing(f"Board({DASH}, plots=['swing'])")).board()
    expect(board.root.locator(".wu-chances")).to_have_count(0)
    board.button("Study").click()
    board.button("Advice").click()
    expect(bar(board)).to_have_text(blues(site, DASH), timeout=120_000)
    hold_post_b(board)
    sent = []
    tab.on("request", listen := lambda asked: sent.append(asked.url))
    board.drag((32, -3), (36, -1), (38, 3), drop=False)
    rough = site.python("board._sources['landings A']['blue'][180 + 90]")
    expect(bar(board, "rough")).to_have_text(re.compile(r"≈\d+%"))
    assert abs(int(bar(board, "rough").inner_text()[1:-1]) - 100 * rough) < 0.6
    assert board.plotted("swing", "location") == 90
    expect(board.root.locator(".wu-odds")).to_have_count(0)
    tab.remove_listener("request", listen)
    assert [url for url in sent if "intent" in url] == []
    tab.mouse.up()
    board.button("Keep as a what-if").click()
    expect(bar(board)).to_have_text(blues(site, f"{DASH}.swung('A', 90)"))


def test_a_click_on_the_swing_plot_swings_the_post_and_best_is_drawn(site, tab):
    board = site.open(tab, showing(f"Board({PIVOTING}, plots=['swing'])")).board()
    board.button("Study").click()
    board.button("Best").click()
    expect(board.root.locator(".wu-best .wu-landing")).to_be_attached(timeout=120_000)
    expect(board.root.locator(".wu-chances > p")).to_have_text(site.python("advice(board).why"))
    click_in_plot(board, "landings", 60, 0.5)
    expect(board.root.locator(".wu-angle")).to_have_text(re.compile("(59|60|61)°"))
    expect(board.root.locator(".wu-best")).to_have_count(0)
    with board.changing():
        board.button("Swing it here").click()
    assert abs(site.python("board.node.action.degrees") - 60) <= 1


def test_the_bar_follows_a_route_and_a_worm_that_is_being_set_up(site, tab):
    board = site.open(tab, showing(f"Board({MOVING})")).board()
    board.button("Study").click()
    expect(bar(board)).to_have_text(blues(site, MOVING), timeout=120_000)
    board.hover(22, 6)
    expect(board.root.locator(".wu-ghost")).to_have_count(4)
    pointed = until(lambda: bar(board).all_inner_texts())
    with board.changing():
        board.click(22, 6)
    assert pointed == [blues(site, "board")]

    board = site.open(tab, showing(f"Board({DASH}, mode='setup')")).board()
    board.button("Advice").click()
    board.settle()
    x, y = board.worm("blue")[3]
    board.drag((x, y), (x + 4, y), drop=False)
    ahead = "board._model.live.trial.table"
    eventually(lambda: site.python(f"bool(board._model.live.trial) and {ahead}.to_go('blue')"), 5)
    eventually(lambda: bar(board).all_inner_texts() == [blues(site, ahead)], True)
    assert blues(site, ahead) != blues(site, DASH)
    tab.mouse.up()
    why = site.python("advice(board._model.shown_position, 'blue').why")
    expect(board.root.locator(".wu-why-so")).to_have_text(why)


def check_own_plots(host, board):
    def title():
        return in_bokeh(board, "plot", "plot => plot.title.text")

    def zoomed():
        return in_bokeh(board, "plot", "plot => [plot.id, plot.x_range.start, plot.x_range.end]")

    eventually(title, "Moment 6")
    whole = zoomed()
    zoom_in = """(plot, view) => view.update_range(
        {xrs: new Map([[plot.x_range, {start: 1.5, end: 4.5}]]), yrs: new Map()})"""
    in_bokeh(board, "plot", zoom_in)
    click_in_plot(board, "plot", 3, 29 + 6)
    eventually(title, "Moment 3")
    assert host.python("board.index") == 3
    assert in_bokeh(board, "lead", "source => source.data.y[0]") == 33 + 3
    assert zoomed() == [whole[0], 1.5, 4.5]

    host.python(run="board.index = 1")
    expect(board.root.locator(".wu-theirs").first).to_contain_text("ValueError: <b>not here</b>")
    host.python(run="board.index = 5")
    eventually(title, "Moment 5")
    expect(board.root.locator(".wu-theirs").first.locator(".wu-bokeh > div")).to_have_count(1)
    expect(board.root).not_to_contain_text("not here")

    host.python(run="source.stream({'x': [2], 'y': [7]})")
    eventually(lambda: in_bokeh(board, "fixed", "source => [...source.data.y]"), [1, 7])


def test_a_users_plots_follow_the_board_and_keep_their_zoom(site, tab):
    check_own_plots(site, site.open(tab, OWN_PLOTS).board())


def test_a_plot_that_is_built_afresh_is_never_blank_for_a_frame(site, tab):
    board = site.open(tab, OWN_PLOTS).board()
    board.root.locator(".wu-theirs").first.evaluate("""figure => {
        window.blanks = 0;
        const look = () => {
            const shown = [...figure.querySelectorAll(".wu-bokeh > div")].filter(
                holder => holder.style.opacity !== "0" && holder.offsetHeight && holder.firstChild);
            blanks += shown.length !== 1;
            if (figure.isConnected) requestAnimationFrame(look) };
        look() }""")
    for index in (5, 4, 5):
        site.python(run=f"board.index = {index}")
        eventually(lambda: in_bokeh(board, "plot", "plot => plot.title.text"), f"Moment {index}")
    assert tab.evaluate("blanks") == 0


def test_own_plots_in_jupyterlab_outlast_a_reload_and_a_second_run(lab, still_page):
    notebook = lab.open(still_page, OWN_PLOTS)
    check_own_plots(notebook, notebook.board())
    notebook.command("docmanager:save")
    board = notebook.reload(0)
    eventually(lambda: in_bokeh(board, "plot", "plot => plot.title.text"), "Moment 5")
    eventually(lambda: in_bokeh(board, "fixed", "source => [...source.data.y]"), [1, 7])
    notebook.command("notebook:run-all-cells")
    eventually(lambda: notebook.python("board.index"), 6)
    check_own_plots(notebook, notebook.board())


def test_a_slider_in_jupyterlab_previews_and_a_label_follows_the_chances(lab, still_page):
    page = still_page
    notebook = lab.open(page, SLIDER)

    def slide(board, presses, degrees):
        for _ in range(presses):
            page.locator(".noUi-handle").press("ArrowRight")
        expected = blues(notebook, f"start.swung('A', {degrees})")
        eventually(lambda: notebook.python("swing.widget.kwargs"), {"degrees": degrees})
        expect(bar(board)).to_have_text(expected, timeout=120_000)
        expect(page.locator(".linked")).to_have_text(expected)

    slide(notebook.board(), 6, 60)
    assert notebook.python("len(board.study.nodes)") == 1
    notebook.command("docmanager:save")
    board = notebook.reload(0)
    slide(board, 2, 80)
    with board.changing():
        board.button("Keep").click()
    assert notebook.python("board.position == start.swung('A', 80)")
    page.evaluate(f"() => {{ {NOTEBOOK}.content.activeCellIndex = 0 }}")
    notebook.command("notebook:run-cell")
    eventually(lambda: notebook.python("swing.widget.kwargs"), {"degrees": 0})
    slide(notebook.board(), 3, 30)


def test_every_landing_is_in_view_at_a_pivot_that_was_played_long_ago(site, tab):
    code = """from wormup_widget import *
node = Study(Position.custom(to_go={"blue": 11, "red": 7})).root
node = node.play(Bids(blue="X", red=7), Take(4), Move())
node.play(Pass())
board = Board(node)
board"""
    board = site.open(tab, code).board()
    board.button("Study").click()
    expect(board.root.locator(".wu-shares")).to_be_visible()
    board.settle()
    table = board.root.locator(".wu-table").bounding_box()
    assert all(0 < board.pixel(32, y)[1] - table["y"] < table["height"] for y in (9, -9))
