"""Runs a notebook server on loopback, with throwaway settings."""

import os
import shutil
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.waiting import until

PROGRAMS = Path(sys.executable).parent
FOLDERS = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
FOLDERS += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
FOLDERS += ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "WORMUP_DATA"]


def fetch(url, method="GET"):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, method=method), timeout=30) as response:
        return response.read()


@contextmanager
def serving(home, command, programs=PROGRAMS):
    """Yields the server's address. The command is given a `--port`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    env = os.environ | {name: str(home / name) for name in FOLDERS}
    env["PATH"] = str(programs)  # with no Node, which Jupyter would start again and again
    env.pop("PYTHONPATH", None)
    program, log = shutil.which(command[0], path=programs), home / "server.log"
    with log.open("wb") as output:
        server = psutil.Popen(
            [program, *command[1:], f"--port={port}"],
            env=env,
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        with suppress(TimeoutError):
            until(lambda: server.poll() is not None or _is_listening(port), seconds=120)
        assert _is_listening(port), log.read_text("utf-8", "replace")
        yield f"http://127.0.0.1:{port}"
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in [server, *server.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait(30)


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
