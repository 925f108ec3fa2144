import pytest
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, showing
from tests.browser.timers import Timers
from tests.waiting import eventually

FILLER = "print('\\n' * 200)"


@pytest.mark.usefixtures("still_page")
def test_the_arrow_keys_scroll_nothing_and_change_nothing(lab, page):
    notebook = lab.open(page, showing("Arcade('garden', rivals=0, speed='gentle')"), FILLER)
    board = notebook.board()
    board.root.locator(".wu-hint").click()
    where = f"[{NOTEBOOK}.content.outerNode.scrollTop, {NOTEBOOK}.content.activeCellIndex]"
    before = page.evaluate(where), notebook.sources()

    page.keyboard.press("Space")
    expect(board.root.locator(".wu-count-in")).to_be_visible()
    for key in ["ArrowRight", *["ArrowUp"] * 4, "ArrowRight"]:
        page.keyboard.press(key)
    page.wait_for_function(
        "root => parseFloat(root.querySelector('.wu-gauges b').textContent) >= 1.1",
        arg=board.root.element_handle(),
    )
    page.keyboard.press("Space")
    expect(board.button("Go on")).to_be_visible()
    # Of the taps in the count-in, only the last counts.
    assert notebook.python("board.study.main_line()[6].position.worms['blue'][0]") == [5.25, 0]
    assert (page.evaluate(where), notebook.sources()) == before


def test_a_course_is_finished_by_the_arrow_keys_and_the_next_begins(site, tab):
    board = site.open(tab, showing("Arcade('garden', rivals=0)")).board()
    site.python(run="board.play(Tick(), Tick())")  # clear of the start posts
    board.root.get_by_label("Speed").select_option("step")
    while not site.python("board.position.winner"):
        x, y = site.python("board.position.worms['blue'][0]")
        lane = 5 if x < 17 else 3 if x < 36 else 1
        with board.changing():
            tab.keyboard.press("ArrowUp" if y < lane else "ArrowDown" if y > lane else "ArrowRight")
    expect(board.prompt).to_contain_text("You made it")
    tab.keyboard.press("Enter")
    expect(board.prompt).to_contain_text("Hedges")


def test_it_pauses_for_a_busy_kernel_and_a_lost_focus_and_a_hit_is_felt(lab, page):
    made = "Arcade(Position.start(1, length=200), speed='fast')"
    notebook = lab.open(page, showing(made), FILLER)
    board = notebook.board()
    timers = Timers(page)
    board.button("Steer right").click()
    eventually(lambda: notebook.python("board.index > 2"), True)
    notebook.start("import time; at = board.index; time.sleep(60)")
    expect(board.button("Go on")).to_be_visible()
    notebook.command("notebook:interrupt-kernel")
    notebook.wait_until_code_runs()
    timers.run_out()
    began, paused = notebook.python("[at, board.index]")
    assert paused - began <= 1

    board.button("Go on").click()
    eventually(lambda: notebook.python(f"board.index > {paused}"), True)
    board.button("Steer up").click()
    expect(board.root.locator(".wu-ouch")).to_be_attached()
    page.locator(".jp-Notebook .cm-content").first.focus()
    expect(board.button("Go on")).to_be_visible()
    assert notebook.python("board.position.run['blue'].lives") == 2


def test_after_a_hit_the_clock_waits_for_the_player_to_steer(site, tab):
    rock = "Position.custom(to_go={'blue': 9}, obstacles=[Obstacle.rock((26, 0))])"
    board = site.open(tab, showing(f"Arcade({rock}, speed='fast')")).board()
    timers = Timers(tab)
    board.button("Start").click()
    expect(board.root.get_by_text("Ouch!")).to_be_visible()
    expect(board.root.locator("[data-mood=flinching]")).to_have_count(1)
    hit = site.python("board.index")
    timers.run_out()
    assert site.python("board.index, board.position.run['blue'].lives") == [hit, 2]
    expect(board.button("Before the crash")).to_be_visible()
    tab.keyboard.press("ArrowUp")
    eventually(lambda: site.python("board.index") > hit, True)
    tab.keyboard.press("Space")
    with board.changing():
        board.button("Before the crash").click()
    assert site.python("board.position.run['blue'].lives") == 3


def test_space_pauses_after_a_click_on_the_pad_and_a_second_view_shows_the_run(site, tab):
    site.open(tab, showing("Arcade(Position.start(1, length=200), speed='fast')"), "board")
    board, second = site.board(), site.board(1)
    board.button("Steer right").click()
    eventually(lambda: site.python("board.index > 3"), True)
    assert "Paused" not in second.root.inner_text()
    tab.keyboard.press("Space")
    expect(second.root.get_by_text("Paused")).to_be_attached()


def test_a_worm_that_is_out_is_seen_to_go_and_a_run_has_no_dice_to_set_up(site, moving_tab):
    site.open(moving_tab, showing("Arcade('hedges', rivals=0)"))
    board = site.board()
    site.python(run="board.mode = 'setup'")
    expect(board.button("Add rock")).to_be_visible()
    expect(board.root.get_by_text("Numbers on the die")).to_be_hidden()
    site.python(run="board.mode = 'play'\nwhile board.position.players: board.play(Tick())")
    expect(board.root.locator(".wu-leaving .wu-worm")).to_be_attached()
    expect(board.root.locator(".wu-worm")).to_have_count(0)


def test_the_tape_reads_in_segments_and_says_if_a_worm_fits(site, tab):
    rocks = "[Obstacle.rock((16, y)) for y in (0, 2.5, -3.5)]"
    made = f"Board(Position.custom(to_go={{'blue': 30}}, obstacles={rocks}), mode='setup')"
    board = site.open(tab, showing(made)).board()
    board.button("Measure").click()
    for ends, words in [
        (((16, 0), (16, 2.5)), "The gap is 0.5 segments. A worm does not fit through."),
        (((16, -3.5), (16, 0)), "The gap is 1.5 segments. A worm fits through."),
        (
            ((20, 0), (23, 4)),
            "That is 5.0 segments. On a real table, lay that many segments in a row.",
        ),
    ]:
        board.settle()
        board.drag(*ends)
        text, verdict = words.split(". ", 1)
        expect(board.prompt).to_have_text(f"{text}.")
        expect(board.root.locator(".wu-hint")).to_have_text(verdict)
    assert board.root.locator(".wu-tape circle").count() == 5
    with board.changing():
        board.button("Keep this table").click()
    assert site.python("len(board.study.main_line())") == 1  # so nothing was dragged


def test_pieces_are_added_dragged_and_removed_in_set_up(site, tab):
    site.open(tab, showing("Board(2, mode='setup')"))
    board = site.board()
    board.button("Add rock").click()
    expect(board.button("Remove the rock at 16, 0")).to_be_visible()
    board.settle()
    board.drag((16, 0), (5, 0), (-1, 0))
    expect(board.refusal).to_contain_text("too close to Blue's worm")
    expect(board.root.locator(".wu-fault")).to_have_count(2)
    board.settle()
    board.drag((-0.6, 0), (5, 0), (9.4, 2))
    board.button("Add push").click()
    board.button("Remove the push at 16, 0").click()
    with board.changing():
        board.button("Keep this table").click()
    middle, power_ups = site.python(
        "[board.position.obstacles[0].middle, board.position.power_ups]"
    )
    assert ([round(n) for n in middle], power_ups) == ([9, 2], [])
