"""Live chances and a user's own plots, in a real JupyterLab: python -m benchmarks.exploring

Name any of estimates, dragging, dropping, plotting and previews to run only those.
"""

import math
import sys
import tempfile
import time
from functools import partial
from random import Random
from statistics import mean, median

from playwright.sync_api import expect

import wormup_widget as wu
from benchmarks.clock import middle, timed_click
from benchmarks.good_play import solved
from benchmarks.solver import afresh, choosing, gathered, sharp_game
from benchmarks.targets import verdict
from tests.browser.lab import running_lab, showing
from wormup_widget.analysis.reports import per_cent
from wormup_widget.analysis.solver.landings import estimate_landings

MIDWAY = "Position.custom(to_go={'blue': 16, 'red': 14, 'yellow': 18, 'green': 15})"
PHASES = "bid", "move", "pivot"
EXACT = ".wu-shares[data-kind=exact]"
PLOTS = """
from bokeh.plotting import figure
def mine(node):
    plot, line = figure(name="mine", title=f"Moment {node.index}"), node.line()
    for player in node.position.players:
        plot.line([each.index for each in line], [each.position.to_go(player) for each in line])
    return plot
game = play_game(["greedy"] * 4, 1)
for plot in ("race", mine):
    display(Board(game.main_line()[1], plots=[plot]))"""

# From the button's release, until the first frame in which `ready` is true.
UNTIL = """([root, ready]) => {
    const test = eval(ready)(root);
    window.wait = new Promise(done => addEventListener("pointerup", ({timeStamp}) => {
        const look = () =>
            test() ? done(performance.now() - timeStamp) : requestAnimationFrame(look);
        requestAnimationFrame(look) }, {once: true, capture: true})) }"""
REDRAWN = """root => {
    const views = [...Object.values(wormupBokeh)[0].home.Bokeh.index.roots];
    const view = views.find(each => root.contains(each.el));
    const named = name => view.model.document.get_model_by_name(name);
    const [now, mine] = [named("now"), named("mine")];
    const read = () => now ? now.location : mine.title.text, before = read();
    return () => read() !== before }"""


def estimate_misses(game):
    """In each phase: for some landings, the most that any chance is out by."""
    rng, study, misses = (
        Random(game),
        sharp_game(2 + game % 3, game),
        {phase: [] for phase in PHASES},
    )
    for phase, found in misses.items():
        moments = choosing(study, phase)
        for position in rng.sample(moments, min(2, len(moments))):
            estimates = estimate_landings(position).chances
            every = [(hold, degrees) for hold in "AB" for degrees in estimates[hold] if degrees]
            for swing in rng.sample(every, min(4, len(every))):
                is_pivot = phase == "pivot"
                after = position.play(wu.Pivot(*swing)) if is_pivot else position.swung(*swing)
                pairs = zip(
                    estimates[swing[0]][swing[1]], solved(after).chances.values(), strict=True
                )
                found.append(100 * max(abs(round(shown, 2) - real) for shown, real in pairs))
    return tuple(misses.values())


def estimates(games=15):
    for when, misses in zip(PHASES, gathered(estimate_misses, games), strict=True):
        print(
            f"{len(misses)} landings at a {when}: {mean(misses):.1f} points out on average, and "
            f"{max(misses):.0f} at worst; at most 3: {verdict(mean(misses) <= 3)}"
        )


def dragging(lab, page, laps=6):
    """The page's own working time for each frame of a drag, with the bar and with no panel."""
    pivoting = f"{MIDWAY}.play(Bids(blue='X', red=7, yellow=7, green=7), Take(4), Move())"
    notebook = lab.open(page, showing(f"Board({pivoting})"))
    board, browser = notebook.board(), page.context.new_cdp_session(page)
    browser.send("Performance.enable", {"timeDomain": "threadTicks"})
    notebook.python(run="heard = []; board.on_msg(lambda *message: heard.append(message))")

    def worked():
        metrics = browser.send("Performance.getMetrics")["metrics"]
        return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

    costs, messages = {True: [], False: []}, 0
    for lap in range(2 * laps):
        board.button("Study").click()
        if with_chances := lap % 2 == 0:
            expect(board.root.locator(EXACT)).to_be_visible(timeout=120_000)
        page.wait_for_timeout(10_000 if lap == 0 else 700)
        arc = [(32 + 6 * math.sin(k / 40), 3 - 6 * math.cos(k / 40)) for k in range(110)]
        pixels, before = [board.pixel(*point) for point in arc], notebook.python("len(heard)")
        page.mouse.move(*pixels[0])
        page.mouse.down()
        page.mouse.move(*pixels[9])
        expect(board.root.locator(".wu-shading")).to_have_count(int(with_chances))
        start = worked()
        for pixel in pixels[10:]:
            page.mouse.move(*pixel)
        costs[with_chances].append((worked() - start) / len(pixels[10:]))
        page.keyboard.press("Escape")
        page.mouse.up()
        messages += notebook.python("len(heard)") - before
    shaded, plain = map(median, costs.values())
    print(
        f"a drag's frame: {shaded:.2f} ms with chances, {plain:.2f} ms without, ratio "
        f"{shaded / plain:.2f}; of 1.2: {verdict(shaded <= 1.2 * plain)}. "
        f"{messages} messages to the kernel: {verdict(not messages)}"
    )


def dropping(lab, page, laps=20):
    """A worm is dropped on the move, and after the hand has rested for a fifth of a second."""
    notebook = lab.open(page, showing(f"Board({MIDWAY}, mode='setup')"))
    board = notebook.board()
    expect(board.root.locator(EXACT)).to_be_visible(timeout=120_000)
    waits, solves = {0: [], 200: []}, []
    for lap in range(2 * laps):
        board.settle()
        (x, y), rest = board.worm("blue")[3], 200 * (lap % 2)
        board.drag((x, y), (x + (-1) ** lap * (2 + lap / 50), y), drop=False)
        page.wait_for_timeout(rest)
        exact = f"root => () => root.querySelector('{EXACT}')"
        page.evaluate(UNTIL, [board.root.element_handle(), exact])
        page.mouse.up()
        waits[rest].append(page.evaluate("wait"))
        page.wait_for_timeout(300)
        table = wu.Position.from_dict(notebook.python("board._model.shown_position.to_dict()"))
        solves.append(1000 * afresh(partial(solved, table)))
    for how, wait in zip(("on the move", "after a rest"), map(median, waits.values()), strict=True):
        ratio = wait / median(solves)
        print(
            f"a drop {how}: chances after {wait:.0f} ms, a solve {median(solves):.0f} ms, "
            f"ratio {ratio:.2f}; of 2: {verdict(ratio <= 2)}"
        )


def plotting(lab, page, laps=30):
    """A step back to the start, and on to the reveal, so that each plot has to change."""
    notebook = lab.open(page, f"from wormup_widget import *{PLOTS}")
    expect(page.locator(".wormup .bk-Figure")).to_have_count(2)
    boards, answered = page.locator(".wormup").all(), {"attributeFilter": ["data-at"]}
    frames, plots = ([], []), ([], [])
    page.emulate_media(reduced_motion="reduce")
    notebook.python()
    for lap in range(laps):
        for k, board in enumerate(boards):
            step = board.get_by_role("button", name="Forward" if lap % 2 else "Back").first
            step.scroll_into_view_if_needed()
            board.locator(".wu-hint").click()
            page.evaluate(UNTIL, [board.element_handle(), REDRAWN])
            frames[k].append(timed_click(page, board, answered, middle(step), lap))
            plots[k].append(page.evaluate("wait"))
    for what, times in (("the board's frame", frames), ("the plot's", plots)):
        race, mine = map(median, times)
        print(
            f"a step, until {what}: {mine:.0f} ms with a function, {race:.0f} ms with the race "
            f"plot, ratio {mine / race:.2f}; of 2: {verdict(mine <= 2 * race)}"
        )


def previews(lab, page, count=200):
    notebook = lab.open(page, showing(f"Board(start := {MIDWAY})"))
    board = notebook.board()
    notebook.python(run="import threading; board.preview(start)")
    expect(board.root.locator(EXACT)).to_be_visible(timeout=120_000)
    last = notebook.python(f"solve(start.swung('A', {count // 2}), slips=0.1).chances['blue']")
    before = notebook.python("threading.active_count()")
    began = time.perf_counter()
    notebook.python(run=f"for k in range({count}): board.preview(start.swung('A', k // 2 + 1))")
    ended = time.perf_counter()
    expect(board.root.locator(f"{EXACT} [data-colour=blue]")).to_have_text(per_cent(last))
    shown = time.perf_counter()
    page.wait_for_timeout(300)
    left = (
        "[len(board.study.nodes) - 1, board._model.analysis.has_job_out, threading.active_count()]"
    )
    nodes, is_busy, threads = notebook.python(left)
    print(
        f"{count} previews took {1000 * (ended - began) / count:.1f} ms each, and the last one's "
        f"chances showed {1000 * (shown - ended):.0f} ms later. Left over: {nodes} nodes, "
        f"{is_busy:d} jobs, {threads - before} threads: "
        f"{verdict(not (nodes or is_busy or threads > before))}"
    )


def main():
    asked = sys.argv[1:] or ["estimates", "dragging", "dropping", "plotting", "previews"]
    if "estimates" in asked:
        estimates()
    if parts := [
        each for each in (dragging, dropping, plotting, previews) if each.__name__ in asked
    ]:
        with tempfile.TemporaryDirectory() as home, running_lab(home) as lab:
            for part in parts:
                with lab.page(height=1400) as page:
                    part(lab, page)


if __name__ == "__main__":
    main()
