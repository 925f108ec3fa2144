"""The user's data folder. It holds ordinary files, and only its owner can read it."""

import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

VARIABLE = "WORMUP_DATA"

Kind = Literal["games", "lessons", "classes"]
SUFFIXES: dict[Kind, str] = {"games": ".wormup.json", "lessons": ".json", "classes": ".wormup-room"}


def puzzle_file() -> Path:
    return folder("lessons").with_name("puzzles.json")


def folder(kind: Kind) -> Path:
    from platformdirs import user_data_path  # an exported page has neither it nor this folder

    root = os.environ.get(VARIABLE) or user_data_path("wormup-widget", appauthor=False)
    return Path(root, kind).expanduser().resolve()


def new_file(kind: Kind, origin: str = "") -> Path:
    """An empty, private file. `origin` is a fingerprint of the cell that the work was made in.

    If it cannot be made, writing to it fails too, and the writer tells the user why.
    """
    name = "-".join(filter(None, [f"{datetime.now():%Y-%m-%d}", origin, secrets.token_hex(4)]))
    path = folder(kind) / (name + SUFFIXES[kind])
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
    return path


def kept_files(kind: Kind, origin: str = "") -> list[Path]:
    """The files that hold something, the last to be changed first. Without `origin`, all do."""
    found = []
    for path in folder(kind).glob(f"*{SUFFIXES[kind]}"):
        with suppress(OSError):  # another kernel may be deleting it
            if origin in path.name and (status := path.stat()).st_size:
                found.append((status.st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]
