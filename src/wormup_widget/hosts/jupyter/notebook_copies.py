"""The user's copies of the shipped notebooks: making them, renewing them, and trusting them."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from ...storage import disk
from ...storage.fingerprint import fingerprint
from ...study.file.files import parse
from ...views.documents.exports import cells_fingerprint

MANIFEST_NAME = ".wormup-notebooks.json"


class _Manifest(msgspec.Struct):
    """A folder's record of the notebooks that have been copied into it.

    It holds fingerprints: of each notebook's file as last copied, and of all cells ever copied.
    """

    files: dict[str, str] = {}
    cells: set[str] = set()


def update_copies(notebooks: Iterable[Path], folder: Path) -> list[str]:
    """Give a folder these notebooks, never over the user's edits. Returns what to tell the user."""
    folder.mkdir(parents=True, exist_ok=True)
    news, renewed = [], []
    with disk.locked(folder / MANIFEST_NAME):
        manifest, was = _Manifest(), disk.read(folder / MANIFEST_NAME)
        with suppress(msgspec.DecodeError):
            manifest = msgspec.json.decode(was or b"{}", type=_Manifest)
        for notebook in notebooks:
            data, copy = notebook.read_bytes(), folder / notebook.name
            manifest.cells.add(_notebook_fingerprint(data))
            old, delivered = disk.read(copy), manifest.files.get(copy.name) == fingerprint(data)
            manifest.files[copy.name] = str(fingerprint(data))
            if old == data or (old is not None and delivered):
                continue
            target = next(
                each for each in _candidate_paths(copy) if _is_unedited(disk.read(each), manifest)
            )
            disk.write(target, data, lambda old: _is_unedited(old, manifest))
            if target != copy:
                news.append(f"You have edited {copy.name}, so its new version is {target.name}.")
            elif old is not None:
                renewed.append(copy.name)
        written = json.dumps({"files": manifest.files, "cells": sorted(manifest.cells)}).encode()
        if written != was:
            disk.write(folder / MANIFEST_NAME, written, lambda old: True)
    return [f"Renewed, since you had not edited them: {', '.join(renewed)}."] * bool(renewed) + news


def trust(notebooks: Iterable[Path]) -> None:
    """Tell Jupyter that these notebooks' stored pictures are safe.

    One untrusted picture leaves a whole notebook untrusted when it is saved, and after a reload
    Jupyter then shows none of its widgets. The signature is of the contents, so it covers a copy.
    """
    import nbformat
    from nbformat.sign import NotebookNotary

    with suppress(OSError, sqlite3.Error):  # the notebooks still work until the page is reloaded
        notary = NotebookNotary()
        for notebook in notebooks:
            notary.sign(nbformat.read(notebook, 4))
        notary.store.close()


def _candidate_paths(copy: Path) -> Iterable[Path]:
    yield copy
    yield from disk.numbered_names(disk.with_label(copy, "new"))


def _is_unedited(data: bytes | None, manifest: _Manifest) -> bool:
    return data is None or _notebook_fingerprint(data) in manifest.cells


def _notebook_fingerprint(data: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        return cells_fingerprint(parse(data))
    return str(fingerprint(data))
