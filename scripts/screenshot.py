"""Take the README's picture in a real JupyterLab: python -m scripts.screenshot"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import running_lab, showing

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "board.png"

GAME = """
board.play(
    Round(blue=7, red=6, yellow=5, green=4),
    Round(blue=6, red=7, yellow="X", green=5, pivot=Pivot("A", -20)),
    Round(blue=5, red=5, yellow=7, green=6),
    Bids(blue=7, red=4, yellow=4, green=5), Move(towards=(17.5, -4.5)), Move(),
    *map(Step, (25, 20, 0, -20, -45, -50, -30)),
    Bids(blue=6, red=7, yellow=7, green="X"), Take(5),
)
"""

with (
    tempfile.TemporaryDirectory() as home,
    running_lab(home) as lab,
    lab.page(device_scale_factor=2) as page,
):
    notebook = lab.open(page, showing("Board(4)"), GAME)
    board = notebook.board()
    expect(board.prompt).to_have_text("Green, lay 5 segments.")
    board.settle()
    board.hover(24, -0.5)
    expect(board.root.locator(".wu-ghost")).to_have_count(5)
    page.wait_for_timeout(500)
    board.root.screenshot(path=PICTURE)
