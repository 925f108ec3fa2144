"""How a test waits: for a condition, and never for a fixed time."""

import time
from contextlib import suppress

PATIENCE = 60  # seconds. Only a test that is failing waits so long.


def until(ready, seconds=PATIENCE):
    """What `ready` returns, as soon as that is true."""
    deadline = time.monotonic() + seconds
    while not (value := ready()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"It did not come true in {seconds} seconds.")
        time.sleep(0.02)
    return value


def eventually(read, expected):
    """Assert that `read` comes to give `expected`. Unlike `until`, it shows what it gave."""
    with suppress(TimeoutError):
        until(lambda: read() == expected)
    assert read() == expected
