import gc

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Or every collection of garbage walks all the libraries that the tests have imported.
    gc.freeze()
    gc.set_threshold(20_000)
