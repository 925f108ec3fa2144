"""Twenty boards on a page, and one cell run 200 times: python -m benchmarks.many_boards"""

import tempfile

from playwright.sync_api import expect

from benchmarks.clock import BARE
from benchmarks.targets import verdict
from tests.browser.lab import running_lab
from tests.browser.piles import AGAIN, Reruns

TWENTY = """
import ipywidgets, json, wormup_widget as wu
for seed in range(20):
    display(wu.Board(wu.play_game(["greedy"] * 4, seed=seed).main_line()[-1]))
"""
STATE = "len(json.dumps(ipywidgets.Widget.get_manager_state()).encode())"
CELLS = {
    "a bare anywidget": (f"exec({BARE!r}); display(bare)", ".bare"),
    "a board": (AGAIN, ".wormup"),
    "a board, kept in Out": ("wu.Board(study, path='kept.wormup.json')", ".wormup"),
}


def twenty(lab):
    with lab.page() as page:
        sizes = []
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: sizes.append(len(f))))
        notebook = lab.open(page, TWENTY)
        expect(page.locator(".wu-plot .bk-Figure")).to_have_count(20, timeout=120_000)
        state, loads = notebook.python(STATE), sum(size > 1_000_000 for size in sizes)
    print(f"20 boards: {state / 1e6:.2f} MB of state; at most 2: {verdict(state <= 2e6)}")
    print(f"BokehJS was sent {loads} time(s); once: {verdict(loads == 1)}")


def reruns(lab):
    for name, (cell, shows) in CELLS.items():
        with lab.page() as page:
            again = Reruns(lab, page, cell, shows)
            again.run(20)  # while code is still being compiled, and caches filled
            before = again.counts()
            again.run(200)
            grown = (f"{what} {count - before[what]:+}" for what, count in again.counts().items())
            print(f"200 more runs of {name}: {', '.join(grown)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, running_lab(home) as running:
        twenty(running)
        reruns(running)
