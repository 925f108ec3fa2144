"""Stepping, what-ifs, annotating, setting up and sharing, in the page."""

import re

import pytest
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.lab import CLOSE_NOTEBOOKS, NOTEBOOK, showing
from tests.studies import HOSTILE
from tests.waiting import eventually

GAME = "board.play(Round(blue=4, red=5), Round(blue=7, red=7), Round(blue=5, red=6))"


def test_stepping(site, moving_tab):
    slider = "import ipywidgets as w; s = w.IntSlider(); _ = w.link((board, 'index'), (s, 'value'))"
    site.open(moving_tab, showing("Board(2)"), GAME, slider)
    board = site.board()
    said = board.root.locator(".wu-said")
    expect(board.root.locator(".wu-side")).to_have_count(0)
    top = board.root.bounding_box()
    for key, sentence in [
        ("Home", "The first worm"),
        ("PageDown", "No bids cancel"),
        ("Shift+PageDown", "Blue crawls 1 segment."),
        ("PageDown", "Blue crawls 4 segments."),
        ("End", "Red crawls 6 segments."),
        ("PageUp", "Blue crawls 5 segments."),
    ]:
        board.root.press(key)
        expect(said).to_contain_text(sentence)
    assert board.root.bounding_box() == top
    assert site.python("s.value") == 6

    x, y = board.root.evaluate("""root => {
        const bokeh = Object.values(wormupBokeh)[0].home.Bokeh;
        const view = [...bokeh.index.roots].find(view => root.contains(view.el));
        const box = view.el.getBoundingClientRect();
        return [box.x + view.frame.x_scale.compute(2.1), box.y + 40] }""")
    moving_tab.mouse.click(x, y)
    expect(said).to_have_text("Blue and Red both bid 7, so neither moves.")
    said.click()
    expect(board.root.locator(".wu-rule")).to_contain_text("Equal bids cancel")

    site.python(run="s.value = 5")
    expect(said).to_contain_text("No bids cancel")
    board.button("Replay").click()
    expect(said).to_have_text("Red crawls 6 segments.")
    expect(board.button("Replay")).to_be_visible()
    for button, index in [("First", 0), ("Forward", 1), ("Last", 7), ("Back", 6)]:
        with board.changing():
            board.button(button).click()
        assert site.python("board.index") == index


def test_a_what_if_from_a_die_compared_named_promoted_and_deleted(site, tab):
    site.open(tab, showing("Board(2)"), GAME)
    board = site.board()
    board.button("Study").click()
    board.button("Change the 7 that Red bid in round 2").click()
    board.button("What if 6").click()
    expect(board.root.locator(".wu-told")).to_contain_text("stops at round 3")
    board.button("Compare with how it went").click()
    expect(board.root.locator(".wu-differs")).to_contain_text("Red bid 6 instead of 7")
    assert board.drawn(".wu-ghost-worm[data-colour=red] circle")[0][0] == pytest.approx(4.25)
    eventually(lambda: board.plotted("other")["red"], [33, 28, 28, 22])

    board.button("Options for If Red bids 6").click()
    board.button("Rename").click()
    tab.keyboard.type("No clash x\n")
    board.button("Options for No clash x").click()
    board.button("Make main").click()
    eventually(lambda: site.python("board.study.main_line()[-1] is board.node"), True)
    board.button("Options for No clash x").click()
    board.button("Delete").click()
    expect(board.root.locator(".wu-branch")).to_have_count(0)
    board.button("Bring it back").click()
    expect(board.root.locator(".wu-branch")).to_have_count(2)


def test_dragging_a_post_as_a_what_if_and_setting_up(site, tab):
    site.open(tab, showing("Board(Position.custom(to_go={'blue': 20, 'red': 20}))"))
    board = site.board()
    board.drag((32, 3), (31, 3), (29.5, 2.45))
    expect(board.seat("blue").locator(".wu-to-go b")).to_have_text("18")
    assert site.python("len(board.study.nodes)") == 1
    with board.changing():
        board.button("Keep as a what-if").click()
    expect(board.root.locator(".wu-said")).to_have_text("Set up by hand: the finish line.")

    board.button("Study").click()
    with board.changing():
        board.button("Set up").click()
    board.drag(board.worm("red")[3], (9.25, 0.3))
    expect(board.root.locator(".wu-fault")).to_have_count(2)
    board.button("Keep this table").click()
    expect(board.refusal).to_contain_text("Too close: Blue's segment 1 and Red's segment 1")
    board.drag(board.worm("red")[3], (9, -3))
    expect(board.root.locator(".wu-fault")).to_have_count(0)
    for start, end in [((12.25, 1), (14, 4)), ((0, 5), (3, 4))]:
        board.settle()
        board.drag(start, end)
        site.python()  # after Python's answer
    # A box shows what Python last said, so `check` could find it unticked by an earlier answer.
    board.root.get_by_label("Green", exact=True).click()
    board.root.get_by_label("Red's resting bid").select_option("7")
    board.root.get_by_label("Any worm may reverse").click()
    with board.changing():
        board.button("Keep this table").click()

    position = wu.Position.from_dict(site.python("board.position.to_dict()"))
    assert (position.players[2], position.resting) == ("green", {"red": 7})
    assert position.rules.reverse == "any"
    assert position.worms["blue"][0] == pytest.approx((14, 4), abs=0.2)
    assert position.worms["blue"][-1][1] == pytest.approx(1, abs=0.2)
    assert position.table.start_posts[0] == pytest.approx((3, 4), abs=0.2)
    eventually(lambda: list(board.plotted()), ["round", "blue", "red", "green"])


@pytest.mark.usefixtures("still_page")
def test_annotating_saving_and_running_all_again(lab, page):
    cells = showing("Board(Study(Position.start(2), title='Class'))"), "board.annotate('Python')"
    notebook = lab.open(page, *cells)
    board, before = notebook.board(), notebook.sources()
    board.button("Study").click()
    with board.changing():
        board.button("Annotate").click()
    editor = board.root.get_by_label("The note at this moment")
    expect(editor).to_have_value("Python")
    editor.click()
    page.keyboard.type(" and **me**: $x^2$", delay=30)
    expect(board.root.locator(".wu-prose math msup")).to_be_visible()
    board.drag(board.worm("red")[0], (10, -4))
    board.click(32, 3)
    board.click(20, 0)
    board.button("Label").click()
    board.click(15, 3)
    page.keyboard.type("the gap x\n")
    board.button("Rub out").click()
    board.click(20, 0.5)
    marks = "[[type(m).__name__, m.anchors[0], getattr(m, 'text', '')] for m in board.node.marks]"
    label = ["Label", pytest.approx([15, 3], abs=0.2), "the gap x"]
    expected = [["Arrow", "red", ""], ["Ring", "A", ""], label]
    eventually(lambda: notebook.python(marks), expected)
    assert notebook.sources() == before

    expect(board.root.locator(".wu-saving")).to_contain_text("Kept")
    board.button("Earlier work").click()
    board.root.locator("li", has_text="open now").get_by_role("button", name="Save as…").click()
    page.keyboard.type("class\n")
    expect(board.root).to_contain_text("class.wormup.json")
    assert notebook.sources() == before
    eventually((lab.home / "notebooks" / "class.wormup.json").exists, True)

    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    page.evaluate(CLOSE_NOTEBOOKS)  # and next week, in a new kernel:
    notebook = lab.open(page, showing("Board(2, path='class.wormup.json')"), cells[1])
    expect(notebook.board().root.locator(".wu-prose strong")).to_have_text("me")
    assert notebook.python(marks) == expected
    notebook.python(run="board.annotate('Rewritten')")
    board = notebook.board()
    board.button("Add them back").click()
    expect(board.root.locator(".wu-prose")).to_contain_text("Rewritten Python and me")


FIGURES = f"""
from wormup_widget import *
from bokeh.layouts import column
from bokeh.models import Slider
from bokeh.plotting import figure
text = {HOSTILE!r}
mine = figure(title=text.partition("$")[0])
mine.vbar(x=[4, 5], top=[1, 2])
study = Study(Position.start(2), title=text)
node = study.root.play(Round(blue=4, red=6))
node = study.root.play(Round(blue=5, red=6)).annotate(text, [Label("red", text)])
node.rename(text)
Board(node, plots=["race", mine, column(Slider(start=0, end=9, value=3))])
"""


def runs_nothing(page):
    assert page.evaluate("window.ran") is None
    assert (
        page.locator("a[href^='javascript' i], img[onerror], [href^='javascript' i]").count() == 0
    )


def test_plots_beside_a_note_and_sharing_with_text_that_stays_text(
    site, open_tab, lab, still_page, tmp_path
):
    page = open_tab(permissions=["clipboard-read", "clipboard-write"], height=1300)
    site.open(page, FIGURES, "plots.race(study)")
    board = site.board()
    expect(board.root.locator(".wu-title")).to_have_text(HOSTILE)
    for k, shown in enumerate(["Figure", "Figure", "Slider"], 1):
        board.root.locator(".wu-pane-tabs button").nth(k).click()
        expect(board.root.locator(f".wu-side .bk-{shown}")).to_be_visible()
    expect(page.locator(".wu-alone canvas").first).to_be_attached()
    board.button("Study").click()
    expect(board.root.locator(".wu-branch").last).to_contain_text("<script>")
    assert board.root.bounding_box()["height"] <= 560

    board.button("Share").click()
    board.button("Copy as Python").click()
    expect(board.root.locator(".wu-share p")).to_contain_text("Copied")
    exec(page.evaluate("navigator.clipboard.readText()"), made := {})
    assert (made["node"].note, made["node"].position.to_go("blue")) == (HOSTILE, 28)
    for name in ("Picture", "Picture for print", "Study file", "Notebook", "Handout"):
        with page.expect_download() as download:
            board.button(name).click()
        suffix = download.value.suggested_filename.rpartition(".")[2]
        download.value.save_as(tmp_path / f"shared.{suffix}")
    runs_nothing(page)
    assert (tmp_path / "shared.png").read_bytes().startswith(b"\x89PNG")
    assert wu.Study.load(tmp_path / "shared.json").title == HOSTILE

    page.goto((tmp_path / "shared.svg").as_uri())
    runs_nothing(page)
    page.goto((tmp_path / "shared.html").as_uri())
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator(".bk-Figure")).to_have_count(2)
    runs_nothing(page)

    page = still_page
    notebook = lab.open(page, file=tmp_path / "shared.ipynb")
    expect(notebook.board(3).root.locator(".wu-prose")).to_contain_text("<script>")
    page.evaluate(f"() => {{ {NOTEBOOK}.content.scrollToItem(0, 'start') }}")
    expect(page.locator(".jp-MarkdownCell h1")).to_contain_text(HOSTILE)
    runs_nothing(page)


@pytest.mark.usefixtures("still_page")
def test_the_what_if_notebook(lab, page):
    notebook = lab.open(page, file=lab.home / "notebooks" / "02-what-if.ipynb")
    trial, gauge = notebook.board(5).root, page.locator(".widget-hprogress .progress-bar")
    red = trial.locator(".wu-shares[data-kind=exact] [data-colour=red]")
    expect(red).to_have_text("100%", timeout=120_000)
    page.get_by_role("slider").press("End")
    expect(red).to_have_text(re.compile(r"^\d\d%$"))
    expect(gauge).to_have_attribute("style", re.compile(r"width: [1-9]"))
    expect(notebook.board(7).root.locator(".wu-plot canvas").first).to_be_attached()
    expect(notebook.board(9).root.locator(".wu-prose math")).to_be_visible()
    assert "swing the line" in (lab.home / "notebooks" / "the-swing.html").read_text("utf-8")
