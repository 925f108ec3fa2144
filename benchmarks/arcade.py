"""The first and last ticks of a five-minute run, in Python: python -m benchmarks.arcade"""

import json
import statistics
import time

import wormup_widget as wu
from benchmarks.targets import verdict
from tests.page import Page

TICKS = 5 * 60 * 6


class ArcadePage(Page):
    widget = wu.Arcade


def run():
    """One worm, going round a square, so that the run lasts, with three patrols at work."""
    page, times = ArcadePage("crossing", rivals=0), []
    for tick in range(TICKS):
        start = time.perf_counter()
        page.send("tick", heading=tick // 4 % 4 * 90)
        json.dumps(page.heard.pop())
        times.append(time.perf_counter() - start)
    assert page.board.position.round == TICKS + 1
    return statistics.median(times[:96]), statistics.median(times[-96:])


if __name__ == "__main__":
    first, last = map(statistics.median, zip(*(run() for _ in range(5)), strict=True))
    met = verdict(last <= 1.25 * first)
    print(f"first {first * 1000:.2f} ms, last {last * 1000:.2f}, ratio {last / first:.2f}: {met}")
