"""Study files: JSON text on disk, within limits, and never half written."""

import json
import os
import secrets
import shutil
from os import PathLike
from pathlib import Path
from typing import Any

from .document import from_document, to_document
from .errors import StudyFileError
from .tree import Study

SUFFIX = ".wormup.json"
MOST_NODES = 100_000
MOST_BYTES = 20_000_000

_line = json.JSONEncoder(ensure_ascii=False).encode


def full_path(path: str | PathLike[str]) -> Path:
    """Resolved at once, so that a later change of folder does not move the file."""
    return Path(path).expanduser().resolve()


def encode(study: Study) -> bytes:
    """A node to a line, so that the file can be read and compared."""
    _check_size(len(study.nodes), MOST_NODES, "nodes")
    document = to_document(study)
    start = ",\n".join(f"    {_line(k)}: {_line(v)}" for k, v in document.pop("start").items())
    nodes = ",\n".join(f"    {_line(entry)}" for entry in document.pop("nodes"))
    head = "".join(f"  {_line(key)}: {_line(value)},\n" for key, value in document.items())
    data = f'{{\n{head}  "start": {{\n{start}\n  }},\n  "nodes": [\n{nodes}\n  ]\n}}\n'.encode()
    _check_size(len(data), MOST_BYTES, "bytes")
    return data


def decode(data: bytes, path: Path) -> Study:
    try:
        _check_size(len(data), MOST_BYTES, "bytes")
        document = parse(data)
        if isinstance(document, dict) and isinstance(document.get("nodes"), list):
            _check_size(len(document["nodes"]), MOST_NODES, "nodes")
        return from_document(document)
    except StudyFileError as error:
        raise StudyFileError(f"Cannot open {path}. {error}") from None


def read(path: Path) -> bytes:
    """The file, or enough of it to know that it is too large."""
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, MOST_BYTES) + 1)


def load(path: str | PathLike[str]) -> Study:
    return decode(read(full_path(path)), full_path(path))


def save(study: Study, path: str | PathLike[str]) -> None:
    target, keeper = full_path(path), study.keeper
    # Writing behind the keeper's back would look to it like someone else's change.
    if keeper and not keeper.retired and keeper.path == target:
        keeper.flush()
        if keeper.path == target and not keeper.fault and target.exists():
            return
    with study.lock:
        data, revision = encode(study), study.revision
    if target.exists() and (there := read(target)) not in (b"", data):
        try:
            decode(there, target)
        except StudyFileError as error:
            why = f"{error} It has been left as it is: save under another name."
            raise StudyFileError(why) from None
    write_atomically(target, data)
    with study.lock:
        study.saved_revision = revision
        study.tell_listeners()


def write_atomically(path: str | PathLike[str], data: bytes) -> None:
    """Whatever interrupts this, the file is either the old one or the new one."""
    target = full_path(path)
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(13, "The file is read-only", str(target))
    draft = target.with_name(f".{secrets.token_hex(6)}.wormup.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        if draft.exists():
            draft.unlink()


def _check_size(size: int, most: int, unit: str) -> None:
    if size > most:
        raise StudyFileError(f"It is too large: a study file holds at most {most:,} {unit}.")


def parse(data: bytes) -> object:
    if not data.strip():
        raise StudyFileError("It is empty.")
    try:
        return json.loads(data, object_pairs_hook=_no_key_twice)  # finds UTF-16 and a BOM itself
    except json.JSONDecodeError as error:
        ended = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        how = "is cut short" if ended else f"is not JSON ({error.msg})"
        raise StudyFileError(f"It {how} at line {error.lineno}, column {error.colno}.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        why = f"At line {line} it is cut short, or is not UTF-8 or UTF-16 text."
        raise StudyFileError(why) from None
    except RecursionError:
        raise StudyFileError("It is not a study: its brackets nest too deeply.") from None
    except ValueError as error:
        raise StudyFileError(str(error)) from None


def _no_key_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last, which would drop the other without a word."""
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError(f"A key is given twice in {_line(pairs):.100}.")
    return data
