"""An exported page's size, start, clicks and arcade: python -m benchmarks.homework"""

import os
import re
import statistics
import tempfile
from pathlib import Path

from benchmarks.clock import middle, timed_click
from benchmarks.targets import verdict
from tests.browser.board_view import BoardView
from tests.browser.lab import running_lab, showing
from tests.hosts.page.pages import RUNTIME, export
from wormup_widget.hosts.page.export import page as pages
from wormup_widget.hosts.page.export.library import STATIC
from wormup_widget.hosts.page.export.runtime import MSGSPEC, PYODIDE_HASHES, cache_folder

BOARD = "Board(5, bots='greedy', seed=0)"
SINCE_OPENING = """selector => new Promise(done => {
    const look = () =>
        document.querySelector(selector) ? done(performance.now()) : setTimeout(look, 5);
    look() })"""
# The worker is the page's own, and it says when Pyodide is up, before it needs anything of ours.
BARE = """<script>
const text = selector => document.querySelector(selector).textContent;
const worker = new Worker(URL.createObjectURL(new Blob([text("#w")])));
worker.onmessage = ({data}) => data.started && (document.body.id = "started");
async function wormupArrived(file) {
    const packed = await fetch(`data:;base64,${text(`[data-file="${file}"]`)}`);
    const stream = packed.body.pipeThrough(new DecompressionStream("gzip"));
    const bytes = await new Response(stream).bytes();
    worker.postMessage({file, bytes}, [bytes.buffer]);
}</script>"""


def write_bare_pyodide(path):
    """Pyodide just as it is published, started in the same way."""
    worker = f'<body><script type="text/plain" id="w">{(STATIC / "worker.js").read_text()}</script>'
    files = {name: (RUNTIME / name).read_bytes() for name in PYODIDE_HASHES}
    path.write_text(worker + BARE + "".join(pages._embedded(files)))


def start(browser, path, selector):
    with browser.new_context(offline=True) as context:
        tab = context.new_page()
        tab.goto(path.as_uri(), wait_until="commit")
        ready = tab.evaluate(SINCE_OPENING, selector)
        if path.stem != "bare":
            board = BoardView(tab, tab.locator(".wu-part .wormup").first)
            with board.changing():
                board.click(32, 0)
        return ready / 1000


def starts(browser, folder, laps=7):
    write_bare_pyodide(folder / "bare.html")
    waits = {"bare": "#started"} | dict.fromkeys(("game", "advice", "no-node"), "[data-offer=move]")
    times = {name: [] for name in waits}
    for _ in range(laps):
        for name, selector in waits.items():
            times[name].append(start(browser, folder / f"{name}.html", selector))
    floor = statistics.median(times["bare"])
    for name, laps in times.items():
        ratio = statistics.median(laps) / floor
        print(
            f"start, {name}: {ratio * floor:.2f} s, ratio {ratio:.2f}; of 2: {verdict(ratio <= 2)}"
        )


def clicks(lab, path, laps=30):
    with (
        lab.page(height=1150) as notebook,
        lab.browser.new_context(viewport=notebook.viewport_size) as context,
    ):
        tab = context.new_page()
        tab.goto(path.as_uri())
        tab.wait_for_selector("[data-offer=bid]")
        boards = {
            "JupyterLab": lab.open(notebook, showing(BOARD)).board(),
            "the page": BoardView(tab, tab.locator(".wu-part .wormup").first).ready(),
        }
        times = {name: ([], []) for name in boards}
        for lap in range(2 * laps):
            name = list(boards)[lap // 10 % 2]
            board, (die, table), answered = (
                boards[name],
                times[name],
                {"attributeFilter": ["data-at"]},
            )
            board.page.bring_to_front()
            die.append(
                timed_click(board.page, board.root, answered, middle(board.button("Bid 4")), lap)
            )
            board.settle()
            table.append(
                timed_click(board.page, board.root, answered, board.pixel(4, 3.4 + lap / 200), lap)
            )
            board.settle()
            with board.changing():
                board.button("First").click()
    for k, what in enumerate(("a die", "the table")):
        theirs, ours = (statistics.median(times[name][k]) for name in boards)
        print(f"{what}: {ours:.1f} ms, JupyterLab {theirs:.1f} ms; {verdict(ours <= theirs)}")


def arcade(browser, path, runs=3):
    """Chromium throttles only the page's own thread, so the worker's share is also reported."""
    watch = """const post = Worker.prototype.postMessage; window.laps = [];
        Worker.prototype.postMessage = function (message, ...rest) {
            const began = performance.now();
            const time = () => laps.push(performance.now() - began);
            if (message.request?.intent?.type === "tick")
                this.addEventListener("message", time, {once: true});
            post.call(this, message, ...rest) }"""
    with browser.new_context() as context:
        context.add_init_script(watch)
        tab, pauses = context.new_page(), 0
        tab.goto(path.as_uri())
        tab.wait_for_selector("[data-offer]")
        context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        board = BoardView(tab, tab.locator("[data-part='3'] .wormup").first).ready()
        for _ in range(runs):
            board.root.locator(".wu-hint").click()
            tab.keyboard.press("ArrowRight")
            tab.wait_for_timeout(1600)
            while board.table.get_attribute("data-offer") == "arcade":
                pauses += (
                    board.button("Pause").count() == 0
                    and board.table.get_attribute("data-offer") == "arcade"
                )
                tab.keyboard.press("ArrowRight")
                tab.wait_for_timeout(150)
            board.root.get_by_role("button", name=re.compile("^(Run it|Try) again")).first.click()
            tab.wait_for_timeout(500)
        laps = tab.evaluate("laps")
    print(
        f"arcade, throttled 4 times: {pauses} pauses in {len(laps)} ticks; {verdict(not pauses)}. "
        f"Python took {statistics.median(laps):.0f} ms, at most {max(laps):.0f}; it pauses at 600"
    )


def main():
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
        folder = Path(home)
        export(folder / "game.html")
        export(folder / "advice.html", "--advice")
        with tempfile.TemporaryDirectory() as cache:  # with no Node, and no bytecode from before
            (kept := Path(cache, *cache_folder().parts[-2:])).mkdir(parents=True)
            (kept / MSGSPEC).write_bytes((cache_folder() / MSGSPEC).read_bytes())
            export(folder / "no-node.html", env=os.environ | {"PATH": "", "XDG_CACHE_HOME": cache})
        for name, most in (("game", 13), ("no-node", 13), ("advice", 21)):
            size = (folder / f"{name}.html").stat().st_size / 1e6
            print(f"size, {name}: {size:.1f} MB; under {most}: {verdict(size < most)}")
        (folder / "board.py").write_text(f"from wormup_widget import Board\n{BOARD}")
        export(folder / "board.html", folder / "board.py")
        starts(lab.browser, folder)
        clicks(lab, folder / "board.html")
        arcade(lab.browser, folder / "game.html")


if __name__ == "__main__":
    main()
