import gc
import os
import secrets

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ["WORMUP_ROOM_HOST"] = "127.0.0.1"  # every kernel that a test starts inherits it


@pytest.fixture(autouse=True, scope="session")
def _scratch_data_folder(tmp_path_factory):
    """For the servers and kernels that outlive a test."""
    os.environ["WORMUP_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """A data folder of the test's own, which is not there until something is kept in it."""
    folder = tmp_path_factory.getbasetemp() / "kept" / secrets.token_hex(8)
    monkeypatch.setenv("WORMUP_DATA", str(folder))
    return folder


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests marked `needs_all`")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if "lab" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("every_run"):
            item.add_marker(pytest.mark.needs_all)
        if item.get_closest_marker("needs_all") and not config.getoption("--all"):
            item.add_marker(pytest.mark.skip(reason="it needs --all"))


def pytest_terminal_summary(terminalreporter, config):
    skipped = terminalreporter.stats.get("skipped", [])
    left_out = sum("needs_all" in report.keywords for report in skipped)
    if left_out and not config.getoption("--all"):
        terminalreporter.write_line(
            f"Tests that install packages or start a host: {left_out} left out. "
            "Add --all to run them."
        )


def pytest_collection_finish():
    # Or every collection of garbage walks all the libraries that the tests have imported.
    gc.freeze()
    gc.set_threshold(20_000)
