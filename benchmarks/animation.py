"""The browser's processor time while worms crawl: python -m benchmarks.animation

The same round is played on this board and on the last release's, in one JupyterLab, by turns.
"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.release import release_source
from benchmarks.targets import verdict
from tests.browser.lab import running_lab, showing

BOARD = "Board(Position.start(5).play(Bids(blue=7, red=6, yellow=6, green=5, purple=5)))"
STILL = "[data-still=true]"


def processor_time(session):
    return sum(each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"])


def share_of_a_core(session, notebook, board):
    """From the first frame of a move of seven segments to its last."""
    notebook.python(run="board.index = 0")
    board.page.wait_for_timeout(700)
    watch = f"""root => {{ window.until = wanted => new Promise(done => {{
        const look = () => !!root.querySelector("{STILL}") === wanted && done(seen.disconnect());
        const seen = new MutationObserver(look);
        seen.observe(root, {{subtree: true, attributeFilter: ["data-still"]}}) }});
        window.began = until(false); window.ended = began.then(() => until(true)) }}"""
    board.root.evaluate(watch)
    board.page.keyboard.press("Enter")
    board.page.evaluate("began")
    before, began = processor_time(session), time.perf_counter()
    board.page.evaluate("ended")
    return (processor_time(session) - before) / (time.perf_counter() - began)


def main(laps=8):
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
        first = f"import sys; sys.path.insert(0, {str(release_source(Path(home)))!r})\n"
        session, shares = lab.browser.new_browser_cdp_session(), {"0.1.0": [], "now": []}
        for name in [*shares] * 2:
            with lab.page(height=1150) as page:
                notebook = lab.open(page, first * (name != "now") + showing(BOARD))
                (board := notebook.board()).root.locator(".wu-hint").click()
                page.mouse.move(0, 0)
                shares[name] += [share_of_a_core(session, notebook, board) for _ in range(laps)]
    was, now = map(statistics.median, shares.values())
    print(
        f"a move: {now:.0%} of a core, 0.1.0 {was:.0%}, ratio {now / was:.2f}; "
        f"of 0.5: {verdict(now <= was / 2)}"
    )


if __name__ == "__main__":
    main()
