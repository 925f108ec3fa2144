import gc
import os

from hypothesis import settings

from wormup_widget.hosts.analysis_process import analysis_process

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ["WORMUP_ROOM_HOST"] = "127.0.0.1"  # every kernel that a test starts inherits it
analysis_process.low_priority = False  # the other tests leave no core idle for it


def pytest_collection_finish():
    # Or every collection of garbage walks all the libraries that the tests have imported.
    gc.freeze()
    gc.set_threshold(20_000)
