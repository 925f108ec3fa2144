"""A board and an exported page work in Firefox and in WebKit.

The file's name keeps them out of the usual checks. To run them on Debian:

    sudo apt-get install firefox-esr webkit2gtk-driver xvfb xauth
    micromamba create -y -p /tmp/gecko -c conda-forge geckodriver
    PATH="$PATH:/tmp/gecko/bin" xvfb-run -a -s "-screen 0 1400x1100x24" \\
        .venv/bin/pytest tests/browser/other_browsers.py --basetemp=/tmp/browsers
"""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from tests.browser.lab import APP, KERNEL, NOTEBOOK, serving_lab, write_notebook
from tests.browser.servers import serving
from tests.browser.test_hosts import CELLS
from tests.browser.webdriver import ENTER, WebDriver
from tests.hosts.page.pages import export, write_own_lesson
from tests.waiting import eventually

DRIVERS = {
    "firefox": ("geckodriver", {"moz:firefoxOptions": {"args": ["-headless"]}}),
    "webkit": ("WebKitWebDriver", {}),
}
BOARD = "document.querySelector('.wormup')"
PLOTTED = f"""[...Object.values(wormupBokeh)[0].home.Bokeh.index.roots]
    .find(view => {BOARD}.contains(view.el)).model.document.get_model_by_name("race").data"""
SPOT = "new DOMPoint(6, 1.67).matrixTransform(document.querySelector('.wu-world').getScreenCTM())"


@pytest.fixture(params=DRIVERS)
def driver(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[WebDriver]:
    program, capabilities = DRIVERS[request.param]
    found = shutil.which(program)
    assert found, f"{program} is not on the path. The top of this file says how to install it."
    assert request.param != "webkit" or os.environ.get("DISPLAY"), "Run this under xvfb-run."
    (home := tmp_path / "driver").mkdir()
    with serving(home, [program, "--host=127.0.0.1"], Path(found).parent) as url:
        yield WebDriver(url, capabilities)


def test_a_board_plays_and_plots(driver: WebDriver, tmp_path: Path) -> None:
    def play(act: Callable[[], None]) -> None:
        before = driver.evaluate(f"{BOARD}.dataset.at")
        act()
        still = f"{BOARD}.querySelector('[data-still=true]')"
        driver.wait_for(f"{BOARD}.dataset.at !== {before!r} && !!{still}")

    with serving_lab(tmp_path) as (url, token):
        write_notebook(tmp_path / "notebooks" / "n.ipynb", *CELLS)
        driver.visit(f"{url}/lab/tree/n.ipynb?token={token}")
        driver.wait_for(f"{KERNEL.replace('.', '?.')}?.status === 'idle'")
        driver.evaluate(f"{APP}.commands.execute('notebook:run-all-cells').then(() => true)")
        driver.wait_for(f"!!{BOARD}?.querySelector('.bk-Figure')")
        driver.evaluate(f"{NOTEBOOK}.content.scrollToItem(1, 'start').then(() => true)")

        bid = f"{BOARD}.querySelector('[aria-label=\"Bid 4\"]').getBoundingClientRect()"
        play(lambda: driver.click(*driver.evaluate(f"[{bid}.x + 15, {bid}.y + 15]")))
        play(lambda: driver.press("7"))
        play(lambda: driver.click(*driver.evaluate(f"[{SPOT}.x, {SPOT}.y]")))
        play(lambda: driver.press(ENTER))
        race = {"round": [0, 1], "blue": [33, 29], "red": [33, 26]}
        eventually(lambda: driver.evaluate(PLOTTED), race)

        for cell, name in enumerate(["board", "lesson", "card"], start=1):
            driver.evaluate(f"{NOTEBOOK}.content.scrollToItem({cell}, 'start').then(() => true)")
            driver.screenshot(tmp_path / f"{name}.png")


def test_an_exported_page_plays_plots_and_remembers(driver: WebDriver, tmp_path: Path) -> None:
    export(page := tmp_path / "page.html", write_own_lesson(tmp_path), "--advice")
    game = "document.querySelector(\"[data-part='1']\")"

    def offered(kind: str) -> None:
        driver.wait_for(f"!!{game}?.querySelector('[data-offer={kind}][data-still=true]')")

    def press(name: str) -> None:
        named = f"each => (each.ariaLabel ?? each.textContent).trim() === {name!r}"
        driver.evaluate(f"[...{game}.querySelectorAll('button')].find({named}).click()")

    driver.visit(page.as_uri())
    driver.wait_for(f"!!{game}?.querySelector('.bk-Figure')")
    driver.evaluate(f"{game}.scrollIntoView()")
    press("Bid 4")
    offered("move")
    driver.visit("about:blank")
    driver.visit(page.as_uri())
    offered("move")
    driver.evaluate(f"{game}.scrollIntoView()")
    press("Study")
    driver.wait_for(f"!!{game}.querySelector('[aria-expanded=true]')")
    press("Advice")
    driver.wait_for(f"!!{game}.querySelector('button.wu-odds')")
    driver.screenshot(tmp_path / "page.png")
