"""The Python that a page carries besides Pyodide's own, and its bytecode."""

import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module, metadata
from pathlib import Path

from ....storage import disk
from ....storage.fingerprint import fingerprint
from ....text.languages import compiled
from .runtime import MSGSPEC, NUMPY, PYODIDE_HASHES, Runtime, cache_folder, keep_in_cache

Files = dict[str, bytes]

STATIC = Path(__file__).parents[2] / "static"
STANDARD_LIBRARY = "python_stdlib.zip"

_PURE_PACKAGES = {
    "lazy_loader": "lazy-loader",
    "markdown_it": "markdown-it-py",
    "mdit_py_plugins": "mdit-py-plugins",
    "mdurl": "mdurl",
}
_UNUSED = re.compile(
    r"wormup_widget/(env|notebooks|views/table/font|hosts/(jupyter|server|static|page/export))/"
    r"|/(tests?|__pycache__|include|f2py|_examples)/|\.dist-info/|\.(pxd|a|po|pot)$"
    r"|^(?!wormup_widget/).*\.pyi$"  # our own stub lists the public names
)


def library_files(runtime: Runtime, *, numpy: bool) -> Files:
    """Everything that the page imports, by its path in `site-packages`."""
    files: Files = {}
    for name in ("wormup_widget", *_PURE_PACKAGES):
        folder = Path(import_module(name).__path__[0])
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            if not _UNUSED.search(path := file.relative_to(folder.parent).as_posix()):
                files[path] = file.read_bytes()
    for wheel in (MSGSPEC, *[NUMPY] * numpy):
        files |= {
            n: data for n, data in _unzipped(runtime.read(wheel)).items() if not _UNUSED.search(n)
        }
    return files


def catalogue_files(languages: list[str]) -> Files:
    """Compiled, since the page has no Babel."""
    return {f"wormup_widget/text/locale/{each}.mo": compiled(each) for each in languages[1:]}


def licences(runtime: Runtime, *, numpy: bool, bokeh: bool) -> Iterator[tuple[str, str]]:
    """The name and the licence of everything in the page."""
    for file in sorted(Path(__file__).with_name("licences").iterdir()):
        yield file.stem, file.read_text("utf-8")
    for name in ("wormup-widget", *_PURE_PACKAGES.values(), *["bokeh"] * bokeh):
        for path in metadata.files(name) or ():
            if _is_a_licence(path.as_posix()):
                yield name, path.read_text("utf-8")
    for wheel in (MSGSPEC, *[NUMPY] * numpy):
        for name, data in _unzipped(runtime.read(wheel)).items():
            if _is_a_licence(name):
                yield wheel.partition("-")[0], data.decode()


def with_bytecode(runtime: Runtime, library: Files) -> tuple[Files, Files, bool]:
    """Pyodide's files and the library, with bytecode for what the page imports as it starts.

    Only Pyodide can make that, and here only Node can run Pyodide. The flag says if it was made.
    """
    pyodide = {name: runtime.read(name) for name in PYODIDE_HASHES}
    standard = _unzipped(pyodide[STANDARD_LIBRARY])
    bytecode = _bytecode(pyodide, library)
    for path, data in bytecode.items():
        files = library if path in library else standard
        del files[path]
        files[f"{path}c"] = data
    return pyodide | {STANDARD_LIBRARY: zipped(standard)}, library, bool(bytecode)


def _bytecode(pyodide: Files, library: Files) -> Files:
    archive, script = packed(library), STATIC / "compile.mjs"
    name = f"bytecode-{fingerprint(archive, script.read_bytes())}.zip"
    if cached := disk.read(cache_folder() / name):
        with suppress(zipfile.BadZipFile):
            return _unzipped(cached)
    if not (node := shutil.which("node")):
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        for file, data in (pyodide | {"library": archive}).items():
            Path(scratch, file).write_bytes(data)
        if subprocess.run([node, script], cwd=scratch, capture_output=True).returncode:
            return {}  # as with a Node that is too old; the page still works
        made = Path(scratch, "bytecode.zip").read_bytes()
    with suppress(OSError):  # --runtime is for machines that may have no cache
        for older in sorted(cache_folder().glob("bytecode-*"), key=lambda f: -f.stat().st_mtime)[
            3:
        ]:
            older.unlink()
        keep_in_cache(name, made)
    return _unzipped(made)


def packed(files: Files) -> bytes:
    """A line of JSON with each file's name and size, and then their bytes. JavaScript reads it."""
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def zipped(files: Files) -> bytes:
    """Not compressed, since the page compresses it whole, which makes it smaller."""
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return made.getvalue()


def _unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {
            each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()
        }


def _is_a_licence(path: str) -> bool:
    return bool(re.search(r"\.dist-info/(.*/)?(LICEN[SC]E|COPYING)[^/]*$", path))
