import pytest

from tests.browser.lab import running_lab


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def page(lab):
    with lab.page() as opened:
        yield opened
