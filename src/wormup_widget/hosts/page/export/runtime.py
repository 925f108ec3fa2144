"""Pyodide and the two wheels that run on it: fetched once, checked against their hashes, cached."""

import hashlib
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path

import certifi
import platformdirs

from ....storage import disk
from .errors import ExportError

PYODIDE = "314.0.8"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_DOWNLOADS = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}/"

MSGSPEC = f"msgspec-0.23.0-cp314-cp314-{_PLATFORM}.whl"
NUMPY = f"numpy-2.6.0rc1-cp314-cp314-{_PLATFORM}.whl"
PYODIDE_HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_HASHES = PYODIDE_HASHES | {
    MSGSPEC: "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    NUMPY: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
}


def cache_folder() -> Path:
    return platformdirs.user_cache_path("wormup-widget", appauthor=False) / f"pyodide-{PYODIDE}"


class Runtime:
    """The runtime's files, from a `local` folder if it has them, and otherwise from the cache."""

    def __init__(self, local: Path | None, tell: Callable[[str], None]) -> None:
        if local and not local.is_dir():
            raise ExportError(f"There is no folder {local}, which --runtime names.")
        self._local, self._tell = local, tell

    def read(self, name: str) -> bytes:
        if self._local and (self._local / name).is_file():
            return _checked(name, (self._local / name).read_bytes(), f"in {self._local}")
        if (data := disk.read(cache_folder() / name)) and _is_right(name, data):
            return data
        if self._local and name in PYODIDE_HASHES:
            raise ExportError(f"{self._local} has no {name}, so it is not a copy of Pyodide.")
        self._fetch(name)
        return (cache_folder() / name).read_bytes()

    def _fetch(self, name: str) -> None:
        is_wheel = name not in PYODIDE_HASHES
        what = name.partition("-")[0] if is_wheel else "Pyodide"
        self._tell(f"Fetching {what} for the browser. This is needed only once.")
        with tempfile.TemporaryDirectory() as scratch:
            try:
                fetched = (
                    {name: _wheel(name, Path(scratch))}
                    if is_wheel
                    else _pyodide(Path(scratch), self._tell)
                )
            except (OSError, HTTPException) as error:
                raise ExportError(
                    f"Could not fetch {what}: {error}\n"
                    "With no network, export once on another computer, copy the folder that it "
                    f"keeps (here it would be {cache_folder()}), and name the copy with --runtime."
                ) from None
        for each, data in fetched.items():
            keep_in_cache(each, _checked(each, data, "that was fetched"))


def keep_in_cache(name: str, data: bytes) -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    disk.write(cache_folder() / name, data, may_replace=lambda _: True)


def _is_right(name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == _HASHES[name]


def _checked(name: str, data: bytes, where: str) -> bytes:
    if not _is_right(name, data):
        raise ExportError(
            f"The {name} {where} is damaged, or is not the one for Pyodide {PYODIDE}: its hash "
            "does not match."
        )
    return data


def _pyodide(scratch: Path, tell: Callable[[str], None]) -> dict[str, bytes]:
    """npm knows of a school's mirror, so it is asked first if it is there."""
    if npm := shutil.which("npm"):
        try:
            return _from_npm(npm, scratch)
        except (OSError, tarfile.TarError, KeyError) as error:
            tell(f"npm could not fetch it: {error}\nDownloading it from {_DOWNLOADS} instead.")
    return {name: _download(name) for name in PYODIDE_HASHES}


def _from_npm(npm: str, scratch: Path) -> dict[str, bytes]:
    _run([npm, "pack", "--ignore-scripts", f"pyodide@{PYODIDE}"], scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE}.tgz") as package:
        members = {name: package.extractfile(f"package/{name}") for name in PYODIDE_HASHES}
        return {name: member.read() if member else b"" for name, member in members.items()}


def _download(name: str) -> bytes:
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())  # python.org's Python on a Mac has none
    with urllib.request.urlopen(_DOWNLOADS + name, timeout=60, context=trusted) as response:
        return bytes(response.read())


def _wheel(name: str, scratch: Path) -> bytes:
    if not find_spec("pip"):
        raise ExportError(
            "The first export needs pip, and this Python has none. Install it, with "
            "`uv pip install pip` or `python -m ensurepip`, and export again."
        )
    wanted = "==".join(name.split("-")[:2])
    options = f"--no-deps --only-binary :all: --python-version {_PYTHON} --platform {_PLATFORM}"
    _run([sys.executable, "-m", "pip", "download", *options.split(), wanted], scratch)
    return (scratch / name).read_bytes()


def _run(command: list[str], folder: Path) -> None:
    """Raises `OSError` with all of a failing command's complaint, whose reason may be any line."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        said = done.stderr.strip() or done.stdout.strip()
        raise OSError(said or f"{Path(command[0]).name} ended with status {done.returncode}.")
