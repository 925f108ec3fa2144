"""Film the README's animation in a real JupyterLab: python -m scripts.animation"""

import base64
import io
import math
import tempfile
import time
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from tests.browser.board_view import BoardView
from tests.browser.lab import running_lab, showing

FILM = Path(__file__).resolve().parents[1] / "docs" / "board.gif"
FRAME = 0.07  # seconds
GAME = """
board.play(
    Round(blue=7, red=6, yellow=5, green=4),
    Round(blue=6, red=7, yellow=4, green=5),
    Round(blue=5, red=5, yellow=7, green=6),
    Round(blue=7, red=4, yellow=4, green=7),
    Round(blue=4, red=6, yellow=5, green=5),
    Round(blue=5, red=5, yellow=6, green=7),
)
"""
# A screen recording has no pointer in it.
POINTER = """() => {
    const pointer = document.body.appendChild(document.createElement("div"));
    pointer.style = `position: fixed; z-index: 9999; pointer-events: none; width: 14px; top: -99px;
        height: 21px; background: #1f2530; clip-path: polygon(0 0, 100% 62%, 42% 66%, 0 100%)`;
    addEventListener("pointermove", ({x, y}) =>
        Object.assign(pointer.style, {left: `${x}px`, top: `${y}px`}), true) }"""


def glide(page: Page, *pixels: tuple[float, float]) -> None:
    for pixel in pixels:
        page.mouse.move(*pixel, steps=max(1, 14 // len(pixels)))
    page.wait_for_timeout(250)


def act(board: BoardView, think: Callable[[], None]) -> None:
    """Two bids clash, X takes a number and crawls, and then it drags a post."""
    page = board.page

    def press(name: str, pause: int = 250) -> None:
        box = board.button(name).bounding_box()
        glide(page, (box["x"] + 24, box["y"] + 24))
        with board.changing():
            board.button(name).click(position={"x": 24, "y": 24})
        page.wait_for_timeout(pause)

    for face in ("X", "6", "5"):
        press(f"Bid {face}")
    press("Bid 5", 1400)
    press("Take 4")
    x, y = board.worm("blue")[0]
    glide(page, board.pixel(x + 4, y - 0.4), board.pixel(x + 3.6, y + 2))
    page.wait_for_timeout(500)
    with board.changing():
        board.click(x + 3.6, y + 2)
    glide(page, board.pixel(32, -3))
    think()
    page.mouse.down()
    turns = [math.radians(degrees) for degrees in range(0, 112, 3)]
    glide(page, *(board.pixel(32 + 6 * math.sin(t), 3 - 6 * math.cos(t)) for t in turns))
    expect(board.root.locator(".wu-shading")).to_be_attached()
    page.wait_for_timeout(1200)
    with board.changing():
        page.mouse.up()
    press("Move for me", 1800)


def filmed(board: BoardView) -> list[Image.Image]:
    shots: list[tuple[float, str]] = []
    cuts: list[tuple[float, float]] = []
    screen = board.page.context.new_cdp_session(board.page)

    def keep(shot: dict) -> None:
        shots.append((shot["metadata"]["timestamp"], shot["data"]))
        screen.send("Page.screencastFrameAck", {"sessionId": shot["sessionId"]})

    def think() -> None:
        """The film leaves out the wait for the solver."""
        began = time.time()
        board.page.wait_for_timeout(10_000)
        cuts.append((began, time.time()))

    screen.on("Page.screencastFrame", keep)
    screen.send("Page.startScreencast", {"format": "png"})
    act(board, think)
    screen.send("Page.stopScreencast")
    x, y, width, height = board.root.bounding_box().values()
    times = [at - sum(max(0, min(at, end) - start) for start, end in cuts) for at, _ in shots]
    beats = (times[0] + k * FRAME for k in range(int((times[-1] + 1.5 - times[0]) / FRAME)))
    pictures = (base64.b64decode(shots[bisect_right(times, beat) - 1][1]) for beat in beats)
    edges = x, y, x + width, y + height
    return [Image.open(io.BytesIO(each)).convert("RGB").crop(edges) for each in pictures]


def save(frames: list[Image.Image]) -> None:
    # With one palette and no dither, what has not changed between frames takes no room.
    some = frames[:: len(frames) // 6]
    strip = Image.new("RGB", (some[0].width, some[0].height * len(some)))
    for k, frame in enumerate(some):
        strip.paste(frame, (0, k * frame.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FILM, save_all=True, append_images=rest, duration=1000 * FRAME, loop=0)
    print(f"{FILM.name}: {len(frames) * FRAME:.0f} s, {FILM.stat().st_size // 1000} kB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, running_lab(home) as lab, lab.page() as page:
        view = lab.open(page, showing("Board(4, plots=['swing'])"), GAME).board()
        expect(view.root.locator(".wu-round")).to_have_text("After round 6")
        view.button("Study").click()
        expect(view.root.locator(".wu-shares[data-kind=exact]")).to_be_visible(timeout=60_000)
        view.settle()
        view.root.locator(".wu-hint").click()
        page.evaluate(POINTER)
        page.wait_for_timeout(500)
        save(filmed(view))
