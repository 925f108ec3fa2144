"""The main loop inside a submission's process. `process.py` is the other end."""

import faulthandler
import json
import os
import sys
import time
from contextlib import suppress
from multiprocessing.connection import Client

from ...processes import exit_with_descendants, follow_parent
from .luck import seeding_numpy

READY = "The bot's process is ready."
SETUP_SECONDS = 300  # for what is our cost, and not the bot's: unpickling


class _Fuse:
    """A timer that ends this process a few seconds after a call's time is up.

    The parent does that sooner, unless it has been killed. This works even while a bot hangs in
    compiled code, where no thread of Python's gets a turn.
    """

    def __init__(self) -> None:
        self.seconds, self._renew_at = 0.0, 0.0

    def light(self, seconds: float) -> None:
        # Setting it starts a thread, which takes longer than most choices, so one serves several.
        if seconds != self.seconds or time.monotonic() > self._renew_at:
            self.seconds, self._renew_at = seconds, time.monotonic() + 1
            limit = min(seconds + 3, 1e6)  # a longer one overflows on Windows
            faulthandler.dump_traceback_later(limit, exit=True, file=2)

    def put_out(self) -> None:
        self.seconds = 0
        faulthandler.cancel_dump_traceback_later()


def serve(address: str, parent: int) -> None:
    follow_parent(parent)
    connection, fuse = Client(address), _Fuse()
    print(READY, flush=True)
    _discard_output()

    with seeding_numpy(), suppress(EOFError, ConnectionError):
        while True:
            if not connection.poll(0.5):
                fuse.put_out()
            seconds, function, arguments = connection.recv()
            fuse.light(seconds)
            connection.send_bytes(json.dumps(function(*arguments)).encode())
    exit_with_descendants()


def _discard_output() -> None:
    null = os.open(os.devnull, os.O_WRONLY)
    for standard in (1, 2):
        os.dup2(null, standard)
    # Or printing an emoji would be an error on Windows.
    sys.stdout = sys.stderr = os.fdopen(null, "w", encoding="utf-8", errors="replace")
