"""Over restarts and reloads in a real JupyterLab, nothing is lost and nothing moves."""

import json
import shutil

import psutil
import pytest
from playwright.sync_api import expect

import wormup_widget as wu
from tests.browser.lab import KERNEL, NOTEBOOK, running_lab, showing
from tests.browser.servers import fetch
from tests.page import Page
from tests.waiting import eventually
from wormup_widget import cli


def test_run_all_after_a_restart_leaves_notes_on_clicked_moves_where_they_were(lab, still_page):
    notebook = lab.open(still_page, showing("Board(2, path='clicked.wormup.json')"), "1", "2")
    board = notebook.board()

    def click_and_write(keys, cell, code):
        notebook.board().root.focus()
        for key in keys:
            with board.changing():
                still_page.keyboard.press(key)
        write(cell, code)
        notebook.command("notebook:run-cell")

    def write(cell, code):
        still_page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {cell}")
        source = f"{NOTEBOOK}.content.activeCell.model.sharedModel"
        still_page.evaluate(f"code => {source}.setSource(code)", code)

    click_and_write(["4", "6", "Enter", "Enter"], 1, "board.annotate('Red is ahaed')")
    click_and_write(["7", "7"], 2, "board.node.annotate('A clash');")
    write(1, "board.annotate('Red is ahead')")
    notebook.python(run="board.study.autosaver.flush()")
    still_page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    notes = "[(n.position.round, n.note) for n in board.study.root.walk() if n.note]"
    assert notebook.python(notes) == [[2, "Red is ahead"], [3, "A clash"]]
    expect(notebook.board().root).to_contain_text("A clash")


def test_a_board_and_a_lesson_with_no_path_carry_on_after_the_kernel_is_killed(lab, still_page):
    lesson = "lesson = Lesson('One', tutorial().tasks[2:3], id='killed')\nlesson"
    notebook = lab.open(still_page, showing("Board(2)"), lesson)
    board = notebook.board()
    board.root.focus()
    for key in ["4", "6", "Enter", "Enter"]:
        with board.changing():
            still_page.keyboard.press(key)
    board.button("Study").click()
    board.button("Annotate").click()
    board.root.locator("textarea").fill("Red is ahead")
    board.click(10, 3)
    notebook.board(1).button("Hint").click()
    kept = "[(len(n.line()), n.note, len(n.marks)) for n in {}.root.walk() if n.note]"
    on_disk = kept.format("Study.load(board.study.autosaver.path)")
    eventually(lambda: notebook.python("board.study.revision == board.study.saved_revision"), True)
    eventually(lambda: notebook.python(on_disk), [[12, "Red is ahead", 1]])
    psutil.Process(notebook.python("__import__('os').getpid()")).kill()

    still_page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    assert notebook.python("[len(board.study.nodes), lesson.results[0]['hints']]") == [1, 0]
    expect(notebook.board().root).to_contain_text("1 round, 1 note, “Red is ahead”")
    for cell in (0, 1):
        notebook.board(cell).button("Carry on").click()
        expect(notebook.board(cell).button("Carry on")).to_have_count(0)
    expect(notebook.board().root.locator(".wu-reading")).to_contain_text("Red is ahead")
    assert notebook.python(kept.format("board.study")) == [[12, "Red is ahead", 1]]
    assert notebook.python("[board.position.to_go('red'), lesson.results[0]['hints']]") == [27, 1]


def test_earlier_work_is_saved_opened_and_deleted_with_no_python(site, tab, tmp_path):
    for note in ("Monday", "Tuesday"):
        (earlier := Page(3)).send("note", node=1, text=note)
        earlier.board.close()
    board = site.open(tab, showing("Board(2)")).board()
    board.button("Earlier work").click()
    monday, tuesday = (board.root.locator("li", has_text=day) for day in ("Monday", "Tuesday"))
    monday.get_by_role("button", name="Save as…").click()
    tab.keyboard.type("Class 7x 46\n")
    expect(board.root).to_contain_text("Class 7x 46.wormup.json")
    monday.get_by_role("button", name="Delete").click()
    board.button("Delete for good").click()
    expect(monday).to_have_count(0)
    tuesday.get_by_role("button", name="Open").click()
    expect(board.root.locator(".wu-reading")).to_contain_text("Tuesday")
    expect(board.root.locator(".wu-seat")).to_have_count(3)
    assert wu.Study.load(tmp_path / "Class 7x 46.wormup.json").root.note == "Monday"


def test_the_work_in_another_copy_is_added_with_one_click(site, tab, tmp_path):
    path = tmp_path / "shared.wormup.json"
    wu.Study(wu.Position.start(2)).save(path)
    shutil.copyfile(path, other := path.with_name("shared.wormup (1).json"))
    wu.Study.load(other).root.annotate("From the laptop").study.save(other)
    board = site.open(tab, showing(f"Board(path={path.name!r})")).board()
    expect(board.root).to_contain_text(f"{other.name} holds work that is not in {path.name}.")
    board.button("Add it to this study").click()
    expect(board.root).to_contain_text("From the laptop")
    expect(board.root).not_to_contain_text("holds work")


@pytest.mark.usefixtures("still_page")
@pytest.mark.parametrize("number", [1, 5])
def test_a_shipped_notebook_stays_live_through_a_reload_with_one_cell_run(lab, page, number):
    notebook = lab.open(page, file=cli.shipped_notebooks()[number - 1], run=False)
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 1")
    notebook.command("notebook:run-cell")
    notebook.board(1)
    notebook.command("docmanager:save")
    with (lesson := notebook.reload(1)).changing():
        lesson.button("Skip to the next task").click()


@pytest.mark.needs_all
def test_the_sites_own_settings_still_apply(tmp_path):
    plugin = "@jupyterlab/apputils-extension"
    (site := tmp_path / "site").mkdir()
    overrides = {f"{plugin}:themes": {"theme": "JupyterLab Dark"}}
    (site / "overrides.json").write_text(json.dumps(overrides), "utf-8")
    (config := tmp_path / "JUPYTER_CONFIG_DIR").mkdir()
    settings = {"LabApp": {"app_settings_dir": str(site)}}
    (config / "jupyter_lab_config.json").write_text(json.dumps(settings), "utf-8")
    with running_lab(tmp_path, browser=object()) as lab:

        def default(part, name):
            found = fetch(f"{lab.url}/lab/api/settings/{plugin}:{part}?token={lab.token}")
            return json.loads(found)["schema"]["properties"][name]["default"]

        assert default("themes", "theme") == "JupyterLab Dark"
        assert default("notification", "fetchNews") == "false"
