"""An exported page's size, start, clicks and arcade: python -m benchmarks.homework"""

import os
import re
import statistics
import tempfile
from pathlib import Path

from benchmarks.clock import middle, timed_click
from benchmarks.release import release_source
from benchmarks.targets import verdict
from tests.browser.board_view import BoardView
from tests.browser.lab import running_lab, showing
from tests.hosts.page.pages import RUNTIME, export
from wormup_widget.hosts.page.export import page as pages
from wormup_widget.hosts.page.export.library import STATIC
from wormup_widget.hosts.page.export.runtime import MSGSPEC, NUMPY, PYODIDE_HASHES, cache_folder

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


def start(browser, path):
    """Seconds until the first task has answered a move, or bare Pyodide has started."""
    with browser.new_context(offline=True, reduced_motion="reduce") as context:
        tab = context.new_page()
        tab.goto(f"{path.as_uri()}#learn", wait_until="commit")
        if path.stem == "bare":
            return tab.evaluate(SINCE_OPENING, "#started") / 1000
        tab.evaluate(SINCE_OPENING, "[data-offer=move]")
        BoardView(tab, tab.locator("[data-part='0'] .wormup").first).click(32, 0)
        return tab.evaluate(SINCE_OPENING, "[data-tone=right]") / 1000


def starts(browser, folder, laps=7):
    write_bare_pyodide(folder / "bare.html")
    times = {name: [] for name in ("bare", "release", "game", "no-node")}
    for _ in range(laps):
        for name, timed in times.items():
            timed.append(start(browser, folder / f"{name}.html"))
    medians = {name: statistics.median(timed) for name, timed in times.items()}
    for name, seconds in medians.items():
        print(f"start, {name}: {seconds:.2f} s, {seconds / medians['bare']:.2f} of bare Pyodide")
    ratio = medians["game"] / medians["release"]
    print(f"against 0.1.0: {ratio:.2f}; of 1: {verdict(ratio <= 1)}")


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
        tab.goto(f"{path.as_uri()}#arcade")
        tab.wait_for_selector("[data-offer]")
        context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        board = BoardView(tab, tab.locator(".wu-frame > .wormup").first).ready()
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
        export(folder / "release.html", env=os.environ | {"PYTHONPATH": release_source(folder)})
        with tempfile.TemporaryDirectory() as cache:  # with no Node, and no bytecode from before
            (kept := Path(cache, *cache_folder().parts[-2:])).mkdir(parents=True)
            for wheel in (MSGSPEC, NUMPY):
                (kept / wheel).write_bytes((cache_folder() / wheel).read_bytes())
            export(folder / "no-node.html", env=os.environ | {"PATH": "", "XDG_CACHE_HOME": cache})
        for name in ("game", "no-node", "release"):
            size = (folder / f"{name}.html").stat().st_size / 1e6
            print(f"size, {name}: {size:.1f} MB; under 17: {verdict(size < 17)}")
        (folder / "board.py").write_text(f"from wormup_widget import Board\n{BOARD}")
        export(folder / "board.html", folder / "board.py")
        starts(lab.browser, folder)
        clicks(lab, folder / "board.html")
        arcade(lab.browser, folder / "game.html")


if __name__ == "__main__":
    main()
