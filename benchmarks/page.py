"""Click latency and dragging, in a real JupyterLab: python -m benchmarks.page

Name any of playing, five_boards, with_chances, keeping, next_task, while_advising and ticks to run
only those.
"""

import math
import re
import statistics
import sys
import tempfile

from playwright.sync_api import expect

from benchmarks.clock import BARE, CHESS, STOPWATCH, middle, timed_click
from benchmarks.targets import verdict
from tests.browser.lab import NOTEBOOK, running_lab, showing

PIVOTING = """
start = Position.start(4, Rules(swing_wins=True), length=32 + {} / 100)
pivoting = start.play(Bids(blue="X", red=7, yellow=7, green=7), Take(4), Move())
board.node = board.study.root.play(SetUp(pivoting))"""

FOUR_MORE = "for k in range(4): display(Board(play_game(['greedy'] * 4, k).main_line()[-1]))"

# The slow mode waits 45 ms for the second key of a diagonal, which is no part of a tick's cost.
TICK_WATCH = (
    "element => ("
    + STOPWATCH.replace("pointerup", "keydown").replace("e.timeStamp", "e.timeStamp + 45")
    + ")([element, {attributeFilter: ['data-at']}])"
)

# At each frame after the pointer has moved: has the picture moved too?
FRAMES = """([root, selector, attribute]) => {
    window.frames_ = {moved: 0, followed: 0};
    const read = () => root.querySelector(selector)?.getAttribute(attribute);
    let before = read();
    root.onpointermove = () => requestAnimationFrame(() => {
        frames_.moved++;
        frames_.followed += read() !== before;
        before = read();
    }) }"""


def clicks(page, notebook, board, target, laps=60):
    bare, answered = page.locator(".bare"), {"attributeFilter": ["data-at"]}
    chess, picture = page.get_by_text("Chess move", exact=True), page.locator(".chess")
    text = {"characterData": True, "childList": True, "subtree": True}
    names = "bare anywidget", "python-chess", "a die (the reveal)", "the table (a move)"
    floor, peer, die, table = times = [], [], [], []
    # In alternating blocks, each after an untimed click: moving the focus to a cell is slow,
    # and would pad the floor.
    for block in range(0, laps, 10):
        for button, watched, timed in ((bare, bare, floor), (chess, picture, peer)):
            button.click()
            for lap in range(block, block + 10):
                timed.append(timed_click(page, watched, text, middle(button), lap))
        board.root.locator(".wu-hint").click()
        for lap in range(block, block + 10):
            notebook.python(run="board.index = 0")
            page.wait_for_timeout(100)
            board.settle()
            die.append(timed_click(page, board.root, answered, middle(board.button("Bid 4")), lap))
            board.settle()
            point = board.pixel(4, 3.4 + lap / 100)
            table.append(timed_click(page, board.root, answered, point, lap))
    for name, timed in zip(names, times, strict=True):
        median, slow = statistics.median(timed), statistics.quantiles(timed, n=20)[-1]
        ratio, ahead = median / statistics.median(floor), median < statistics.median(peer)
        said = f"{name:20} median {median:5.1f} ms, 95% {slow:5.1f} ms, ratio {ratio:.2f}"
        targets = f"; of {target}: {verdict(ratio <= target)}; ahead of the peer: {verdict(ahead)}"
        print(said + targets * (timed is die or timed is table))


def keeping(page, notebook, laps=100):
    """The same clicks on one board, with its work kept in the data folder and with it not."""
    board, answered = notebook.board(), {"attributeFilter": ["data-at"]}
    board.root.locator(".wu-hint").click()
    board.button("Bid 4").click()
    expect(board.root).to_contain_text("Kept")
    notebook.python(run="saver = board.study.autosaver")
    times = {True: ([], []), False: ([], [])}
    for lap in range(2 * laps):
        die, table = times[kept := lap // 10 % 2 == 0]
        # Only the timer is left out, so that the page shows the same either way.
        how = "del saver.save_soon" if kept else "saver.save_soon = lambda: None"
        notebook.python(run=f"board.index = 0; {how if lap and lap % 10 == 0 else ''}")
        page.wait_for_timeout(100)
        board.settle()
        die.append(timed_click(page, board.root, answered, middle(board.button("Bid 4")), lap))
        board.settle()
        table.append(timed_click(page, board.root, answered, board.pixel(4, 3.4 + lap / 200), lap))
    for name, *both in zip(("a die", "the table"), times[True], times[False], strict=True):
        kept, unkept = map(statistics.median, both)
        slow = [f"{statistics.quantiles(each, n=20)[-1]:.1f}" for each in both]
        print(
            f"{name}: kept {kept:.1f} ms, not kept {unkept:.1f} ms, ratio {kept / unkept:.2f}; "
            f"95% {' and '.join(slow)} ms"
        )


def next_task(page, notebook, laps=60):
    """Against an ordinary click in the same lesson: a bid."""
    board, answered = notebook.board(), {"attributeFilter": ["data-at"]}
    bids, nexts = [], []

    def time(button, laps, lap):
        board.settle()
        laps.append(timed_click(page, board.root, answered, middle(board.button(button)), lap))

    for lap in range(laps):
        board.button("Chapters").click()
        board.root.get_by_role("button", name=re.compile("^Spoilsport")).click()
        time("Bid 6", bids, lap)
        time("Next", nexts, lap)
    click, task = statistics.median(bids), statistics.median(nexts)
    met = verdict(task <= 2 * click)
    print(f"next task {task:.1f} ms, bid {click:.1f} ms, ratio {task / click:.2f}; of 2: {met}")


def while_advising(page, notebook, laps=20):
    """The same click with the panel on Play, and on Advice with its work under way."""
    board, answered = notebook.board(), {"attributeFilter": ["data-at"]}
    board.button("Study").click()
    board.button("Advice").click()
    expect(board.root.locator("button.wu-odds").first).to_be_visible(timeout=300_000)
    times = {"Play": [], "Advice": []}
    for lap in range(2 * laps):
        tab = ("Play", "Advice")[lap // 10 % 2]
        board.button(tab).click()
        # A table that it has not met, with every swing to weigh, which takes it seconds.
        notebook.python(run=PIVOTING.format(lap))
        page.wait_for_timeout(400)
        board.settle()
        if tab == "Advice":
            expect(board.root.locator(".wu-advice [role=status]")).to_have_text("Working…")
        leave = middle(board.button("Leave the line"))
        times[tab].append(timed_click(page, board.root, answered, leave, lap))
    idle, busy = map(statistics.median, times.values())
    met = verdict(busy <= 1.25 * idle)
    print(f"advice {busy:.1f} ms, none {idle:.1f} ms, ratio {busy / idle:.2f}; of 1.25: {met}")


def ticks(page, notebook, laps=50):
    """A key in the arcade's slow mode, from the intent's sending, against the bare round trip."""
    board, bare = notebook.board(), page.locator(".bare")
    times = []
    board.root.locator(".wu-hint").click()
    for lap in range(laps):
        if lap % 10 == 0:
            notebook.python(run="board.index = 0")
        page.wait_for_timeout(300 + lap * 7 % 17)
        page.evaluate(TICK_WATCH, board.root.element_handle())
        page.keyboard.press(("ArrowUp", "ArrowRight", "ArrowDown", "ArrowRight")[lap % 4])
        times.append(page.evaluate("lap"))
    bare.click()
    text = {"characterData": True, "subtree": True}
    floor = statistics.median(timed_click(page, bare, text, middle(bare), k) for k in range(laps))
    tick = statistics.median(times)
    met = verdict(tick <= 2 * floor)
    print(f"a tick {tick:.1f} ms, bare {floor:.1f} ms, ratio {tick / floor:.2f}; of 2: {met}")


def drag(page, notebook, board, name, points, selector, attribute):
    board.settle()
    pixels = [board.pixel(*point) for point in points]
    notebook.start("import time; time.sleep(600)")
    page.mouse.move(*pixels[0])
    page.mouse.down()
    page.mouse.move(*pixels[3])
    page.evaluate(FRAMES, [board.root.element_handle(), selector, attribute])
    start = page.evaluate("performance.now()")
    for pixel in pixels[4:]:
        page.mouse.move(*pixel)
    frames, end = page.evaluate("[frames_, performance.now()]")
    pace = (end - start) / len(pixels[4:])
    print(
        f"dragging {name}, kernel blocked: followed in {frames['followed']} of "
        f"{frames['moved']} frames, {pace:.1f} ms a frame"
    )
    notebook.command("notebook:interrupt-kernel")
    page.mouse.up()
    page.wait_for_timeout(1000)


def playing(page, notebook):
    board = notebook.board()
    clicks(page, notebook, board, 1.15)
    notebook.python(run="board.index = 1")
    path = [(k / 6, 3 + math.sin(k / 10)) for k in range(120)]
    drag(page, notebook, board, "a path", path, ".wu-stroke", "points")
    bids = "Bids(blue='X', red=7, yellow=7, green=7, purple=7)"
    notebook.python(run=f"board.index = 0; board.play({bids}, Take(4), Move())")
    page.wait_for_timeout(500)
    arc = [(32 + 6 * math.sin(k / 20), 3 - 6 * math.cos(k / 20)) for k in range(120)]
    drag(page, notebook, board, "a post", arc, "[data-post=B]", "transform")


def five_boards(page, notebook):
    """The same clicks, with four finished games and their plots further down the page."""
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 2")
    notebook.begin_cell(FOUR_MORE)
    expect(page.locator(".wormup .bk-Figure")).to_have_count(5)
    print("With five boards on the page:")
    clicks(page, notebook, notebook.board(), 1.25)


def with_chances(page, notebook):
    """The same clicks, with the Study panel open, and so the bar of chances."""
    board = notebook.board()
    board.button("Study").click()
    expect(board.root.locator(".wu-chances")).to_contain_text("%", timeout=120_000)
    print("With the chances showing:")
    clicks(page, notebook, board, 1.25)


# Each has a page to itself. With the first's seed no bot bids 4 or X, so Blue moves first.
AGAINST_BOTS = "Board(5, bots='greedy', seed=0)"
PARTS = {
    playing: AGAINST_BOTS,
    five_boards: AGAINST_BOTS,
    with_chances: AGAINST_BOTS,
    keeping: AGAINST_BOTS,
    next_task: "tutorial(path='p.json')",
    while_advising: "Board(4, rules=Rules(swing_wins=True))",
    ticks: "Arcade('fortress', rivals=4, speed='step', seed=1)",
}


def main():
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
        for part, board in PARTS.items():
            if part.__name__ in sys.argv or not sys.argv[1:]:
                with lab.page(height=1150) as page:
                    others = f"exec({BARE + CHESS!r}); display(bare, peer)"
                    part(page, lab.open(page, showing(board), others, ""))


if __name__ == "__main__":
    main()
