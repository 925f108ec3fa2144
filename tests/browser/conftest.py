import pytest

from tests.browser.environments import build_wheel
from tests.browser.lab import chromium, running_lab


@pytest.fixture(scope="session")
def browser():
    # With no graphics card, painting in software is quicker than pretending to have one.
    with chromium("--disable-gpu") as running:
        yield running


@pytest.fixture(scope="session")
def lab(tmp_path_factory, browser):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as running:
        yield running


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("dist"))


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
