"""A submission's process, as its parent sees it. `serving.py` is the other end.

A call goes out pickled, but its answer comes back as JSON, since unpickling would run the
student's code here. It is a plain subprocess, because Dask's workers may start no other kind.
"""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Callable
from multiprocessing.connection import Listener
from pathlib import Path
from typing import Any

from ...processes import BROUGHT_DOWN, kill_descendants
from . import serving
from .serving import READY


class ProcessEnded(RuntimeError):
    """The error for a call that a submission's process did not live to answer."""


class SubmissionProcess:
    """A fresh interpreter that runs our calls one by one. It ends with this object, or sooner."""

    def __init__(self, hash_seed: int = 0) -> None:
        with (
            tempfile.TemporaryDirectory() as folder,
            Listener(None if sys.platform == "win32" else str(Path(folder, "pipe"))) as listener,
        ):
            self._popen = _start(str(listener.address), hash_seed)
            self.close = weakref.finalize(self, _end, self._popen)
            try:
                _wait_until_ready(self._popen)
                self._connection = listener.accept()
            except BaseException:
                self.close()
                raise

    @property
    def is_alive(self) -> bool:
        return self._popen.poll() is None

    def call(self, seconds: float, function: Callable[..., object], *arguments: object) -> Any:
        """What the function returns there. Raises `TimeoutError` or `ProcessEnded`."""
        call = pickle.dumps((seconds, function, arguments))
        try:
            self._connection.send_bytes(call)
            return json.loads(self._receive(seconds))
        except BaseException as error:
            self.close()  # after an interrupt too, or the next call would get this one's answer
            if isinstance(error, EOFError | ConnectionError):
                raise ProcessEnded(BROUGHT_DOWN) from None
            raise

    def _receive(self, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        # Waking now and then lets an interrupt through on Windows, and a room's stopwatch.
        while not self._connection.poll(min(0.05, seconds)):
            if time.monotonic() > deadline:
                raise TimeoutError
        return self._connection.recv_bytes()


def _start(address: str, hash_seed: int) -> "subprocess.Popen[bytes]":
    code = f"import {serving.__name__} as serving; serving.serve({address!a}, {os.getpid()})"
    env = {"OMP_NUM_THREADS": "1", **os.environ}  # or NumPy starts a thread for every core
    env |= {"PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", code],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=env,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _wait_until_ready(popen: "subprocess.Popen[bytes]") -> None:
    assert popen.stdout
    last = ""
    with popen.stdout as printed:
        for line in printed:
            if (last := line.decode(errors="replace").strip()).endswith(READY):
                return
    raise OSError(f"A process for a bot could not start. {last}")


def _end(popen: "subprocess.Popen[bytes]") -> None:
    if popen.poll() is None:
        kill_descendants(popen.pid)
        popen.kill()
        popen.wait()
