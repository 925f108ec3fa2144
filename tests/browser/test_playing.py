"""Playing by pointer and keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, showing
from tests.tables import blocked
from tests.waiting import eventually

NEAR_THE_LINE = "Position.custom(to_go={'blue': 8, 'red': 14})"
TO_PIVOT = f"Board({NEAR_THE_LINE}.play(Bids(blue='X', red=7), Take(4), Move()))"


def near(points):
    return [pytest.approx(point, abs=2e-3) for point in points]


@pytest.mark.every_run
def test_a_whole_game_by_pointer_and_keys(lab, page):
    notebook = lab.open(page, showing("Board(2)"))
    board, keys = notebook.board(), page.keyboard
    cells = notebook.sources()

    # Round 1: bids by pointer, a move by arrow keys, and a move by a click.
    expect(board.prompt).to_have_text("Blue, choose your secret bid.")
    with board.changing():
        board.button("Bid 4").click()
    expect(board.seat("blue").locator(".wu-die")).to_have_text("?")
    with board.changing():
        board.button("Bid 7").click()
    expect(board.root.locator(".wu-fan")).to_be_visible()
    for key in ("Right", "Right", "Up", "Right"):
        keys.press(f"Arrow{key}")
    expect(board.prompt).to_have_text("Red, lay 7 segments.")
    board.settle()
    assert board.worm("blue")[0] == pytest.approx([2.25, 2.667], abs=1e-3)
    board.hover(12, -2)
    expect(board.root.locator(".wu-ghost")).to_have_count(7)
    previewed = board.drawn(".wu-ghost")
    with board.changing():
        board.click(12, -2)
    assert board.worm("red") == near(previewed[::-1])

    # Round 2: bids by keys, a resting face, a drawn path, and a post dragged.
    expect(board.button("Bid 4")).to_have_attribute("aria-disabled", "true")
    keys.press("4")
    expect(board.refusal).to_contain_text("Blue's 4 is resting")
    keys.type("x6")
    expect(board.prompt).to_have_text("Blue, take 4, 5 or 7 for your X.")
    with board.changing():
        keys.press("5")
    with board.changing():
        board.drag((2.25, 2.67), (4.25, 2.67), (4.25, 4.67), (6, 4.67))
    assert board.worm("blue")[0] == pytest.approx([5.25, 4.67], abs=0.3)
    with board.changing():
        board.drag((32, 3), (30, 2), (27.76, 1.24))
    assert notebook.python("repr(board.node.action)") == "Pivot('B', 45)"

    # The rest: Red runs for it, and Blue dawdles.
    page.emulate_media(reduced_motion="reduce")
    bids = iter(["47", "56", "47", "56"])
    while (offer := board.table.get_attribute("data-offer")) != "over":
        if offer == "bid":
            keys.type(next(bids))
            expect(board.table).to_have_attribute("data-offer", "move")
        with board.changing():
            board.button("Move for me").click()

    expect(board.prompt).to_contain_text("Red won")
    assert notebook.python("board.position.winner") == "red"
    assert board.worm("red") == near(notebook.python("board.position.worms['red']"))
    eventually(lambda: board.plotted()["red"][-1], 0)
    assert board.plotted()["red"][:2] == [33, 26]
    assert notebook.sources() == cells

    with board.changing():
        board.button("Play again").click()
    expect(board.seat("red").locator(".wu-to-go b")).to_have_text("33")


def test_the_first_notebook_opens_on_the_tutorial_and_plays_against_bots(lab, own_page):
    page = own_page
    (lab.home / "notebooks" / "my-progress.json").unlink(missing_ok=True)  # another test's
    notebook = lab.open(page, run=False)
    tutorial = page.locator(".wormup .wu-prompt strong").first
    expect(tutorial).to_have_text("Blue, lay 6 segments.", timeout=90_000)
    page.keyboard.press("Shift")  # until somebody does something, it keeps itself in view
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 5")
    notebook.command("notebook:run-cell")
    board = notebook.board(5)
    notebook.python(run="board.study.seed = 0")  # with this seed, the bot does not bid 4
    with board.changing():
        board.button("Bid 4").click()
    expect(board.prompt).to_have_text("Blue, lay 4 segments.")
    with board.changing():
        page.keyboard.press("Enter")
    expect(board.table).to_have_attribute("data-offer", "bot")
    expect(board.root.locator(".wu-lifted")).to_be_attached()
    expect(board.prompt).to_have_text("Blue, choose your bid.")
    assert notebook.python("board.position.round") == 2
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0

    with board.changing():
        board.button("Undo").click()
    expect(board.prompt).to_have_text("Blue, lay 4 segments.")
    board.root.get_by_label("Who plays Blue").select_option("random")
    expect(board.button("Let the bots play")).to_be_visible()


def test_a_post_follows_the_pointer_with_no_kernel_and_a_bad_drop_springs_back(lab, page):
    notebook = lab.open(page, showing(TO_PIVOT))
    board = notebook.board()
    expected = notebook.python("board.position.play(Pivot('A', 90)).to_go('red')")
    notebook.start("import time; time.sleep(60)")
    board.drag((32, -3), (36, -1), (38, 3), drop=False)
    expect(board.root.locator(".wu-angle")).to_have_text("90°")
    expect(board.root.locator(".wu-band")).to_have_count(1)
    expect(board.seat("red").locator(".wu-to-go b")).to_have_text(str(expected))
    assert expected != 14
    notebook.command("notebook:interrupt-kernel")

    board.hover(26.4, 1)
    expect(board.root.locator(".wu-post.wu-barred")).to_be_visible()
    page.mouse.up()
    expect(board.refusal).to_contain_text("would land on Blue's worm")
    eventually(lambda: board.drawn(".wu-post"), [[32, 3], [32, -3]])
    assert notebook.python("board.position.phase") == "pivot"

    # The same by keys.
    for key in ("b", "ArrowRight", "ArrowRight", "Shift+ArrowLeft"):
        page.keyboard.press(key)
    with board.changing():
        page.keyboard.press("Enter")
    assert notebook.python("repr(board.node.action)") == "Pivot('A', 9)"


def test_reverse_and_pass_appear_only_for_a_blocked_worm(site, tab):
    start = f"Position.custom({dict(blocked().worms)}).play(Bids(blue=4, red=7, yellow=7))"
    board = site.open(tab, showing(f"Board({start})")).board()
    expect(board.button("Pass")).to_be_visible()
    with board.changing():
        board.button("Reverse").click()
    assert board.worm("blue")[0] == [9, 0]
    expect(board.button("Pass")).to_have_count(0)
    expect(board.button("Reverse")).to_have_count(0)


def test_the_tail_travels_to_the_head(site, open_tab):
    page = open_tab(reduced_motion="no-preference")
    board = site.open(page, showing("Board(Position.start(1).play(Bids(blue=7)))")).board()
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # so that it never lands, however slow the machine
    board.root.press("ArrowRight")
    piece = board.root.locator(".wu-lifted > :last-child")
    points = """piece => [0, 0.25, 0.5, 0.75, 1].map(share => {
        const [motion] = piece.getAnimations();
        motion.currentTime = share * motion.effect.getTiming().duration;
        const {x, y, width, height} = piece.getBoundingClientRect();
        const world = piece.closest(".wu-surface").querySelector(".wu-world");
        const middle = new DOMPoint(x + width / 2, y + height / 2);
        return middle.matrixTransform(world.getScreenCTM().inverse()).x })"""
    eventually(lambda: piece.evaluate(points)[::4], pytest.approx([-6.75, 0.25], abs=0.05))
    flight = piece.evaluate(points)
    assert flight == sorted(flight)
    assert any(-6 < x < 0 for x in flight)
    page.clock.run_for(400)
    eventually(lambda: board.worm("blue")[0][0], 0.25)


def test_the_seats_wait_for_a_move_to_be_seen(site, moving_tab):
    board = site.open(moving_tab, showing("Board(Position.start(1).play(Bids(blue=7)))")).board()
    board.root.evaluate("""root => {
        window.seen = new Set();
        new MutationObserver(() => root.querySelector(".wu-lifted")
            && seen.add(root.querySelector(".wu-to-go b").textContent)
        ).observe(root, {subtree: true, attributes: true, childList: true}) }""")
    with board.changing():
        board.root.press("Enter")
    assert moving_tab.evaluate("[...seen]") == ["33"]
    expect(board.root.locator(".wu-to-go b")).to_have_text("26")


def test_no_key_reaches_the_notebook_and_a_double_click_bids_once(lab, page):
    notebook = lab.open(page, showing("Board(3)"), "# another cell")
    board, cells = notebook.board(), notebook.sources()
    with board.changing():
        board.button("Bid 5").dblclick(delay=60)
    expect(board.prompt).to_have_text("Red, choose your secret bid.")
    # The second half of a double click can leave the focus on a face that is about to go.
    board.button("Bid 6").focus()
    notebook.python(run="board.node = board.node.play(Bids(blue=4, red=4, yellow=4))")
    expect(board.root).to_be_focused()
    page.keyboard.type("564")
    expect(board.prompt).to_have_text("Yellow, lay 4 segments.")
    scrolled = board.root.bounding_box()
    page.keyboard.type("x1abddmrz ")
    for key in ("Escape", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(board.prompt).to_have_text("Yellow, lay 2 more segments.")
    expect(board.root).to_be_focused()
    assert notebook.sources() == cells
    assert board.root.bounding_box() == scrolled

    page.keyboard.press("Control+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
