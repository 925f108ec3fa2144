"""Which fixture to take. A fresh JupyterLab page costs about ten seconds, so most tests avoid one.

For the interface, take `site` and `tab`, which show an app on a plain page that stays loaded. For
what only Jupyter can break, take `page`, which shares one JupyterLab and one kernel. Such a test
runs only with `--all`. Take `own_page` only to change the page for good. A new mode belongs in
`modes.py`, which is swept for layout, accessibility and untranslated words.
"""

import pytest

from tests.browser.environments import build_wheel
from tests.browser.lab import Watched, chromium, running_lab
from tests.browser.plain_page import serving_site


@pytest.fixture(scope="session")
def browser():
    # With no graphics card, painting in software is quicker than pretending to have one.
    # Nor does a test need the spare processes that each new window would start.
    spare = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"
    # An exported page is closed before optimising its Python would have paid.
    flags = "--disable-gpu", f"--disable-features={spare}", "--js-flags=--liftoff-only"
    with chromium(*flags) as running:
        yield running


@pytest.fixture(scope="session")
def lab(tmp_path_factory, browser):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as running:
        yield running


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="session")
def shared_site():
    with serving_site() as running:
        yield running


@pytest.fixture
def site(shared_site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield shared_site
    shared_site.reset()


@pytest.fixture
def open_tab(browser, site):
    """Makes plain pages. Each fails its test if it asks another host for anything, or throws."""
    tabs = []

    def opened(**options):
        tabs.append(Watched(browser, **{"reduced_motion": "reduce", **options}))
        return tabs[-1].page

    yield opened
    for each in tabs:
        each.context.close()
        each.check()


@pytest.fixture(scope="session")
def shared_tab(browser):
    return Watched(browser)


@pytest.fixture
def moving_tab(shared_tab, site):
    """A plain page, in a tab that stays open for the next test."""
    yield shared_tab.page
    if not site.clear_page(shared_tab.page):
        shared_tab.page.goto("about:blank")
    shared_tab.reset()
    shared_tab.check()


@pytest.fixture
def tab(moving_tab):
    """The same, with nothing animated."""
    moving_tab.emulate_media(reduced_motion="reduce")
    return moving_tab


@pytest.fixture
def page(lab):
    with lab.shared_page() as opened:
        yield opened


@pytest.fixture
def still_page(page):
    """Where the motion is not the point, a test need not wait for it."""
    page.emulate_media(reduced_motion="reduce")
    return page


@pytest.fixture
def own_page(lab):
    with lab.page() as opened:
        yield opened
