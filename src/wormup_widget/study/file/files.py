"""Study files: JSON text on disk, within limits, and never half written."""

import json
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from ...storage import disk
from ..errors import StudyFileError
from ..merging import holds_more
from ..tree import Study
from .document import from_document, to_document

MOST_NODES = 100_000
MOST_BYTES = 20_000_000

_line = json.JSONEncoder(ensure_ascii=False).encode


def encode(study: Study) -> bytes:
    """A node to a line, so that the file can be read and compared."""
    _check_size(len(study.nodes), MOST_NODES, "nodes")
    parts = (f"  {_line(key)}: {_lines(value)}" for key, value in to_document(study).items())
    data = ("{\n" + ",\n".join(parts) + "\n}\n").encode()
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
    with disk.retrying(lambda: path.open("rb")) as file:
        return file.read(min(path.stat().st_size, MOST_BYTES) + 1)


def load(path: str | PathLike[str]) -> Study:
    target = disk.full_path(path)
    study = decode(data := read(target), target)
    study.on_disk[target] = data
    return study


def save(study: Study, path: str | PathLike[str]) -> None:
    target = disk.full_path(path)

    def may_replace(old: bytes) -> bool:
        if same_study(old, study.on_disk.get(target), anywhere=True):
            return True
        try:
            return not holds_more(decode(old, target), study)
        except StudyFileError as error:
            why = f"{error} It has been left as it is: save under another name."
            raise StudyFileError(why) from None

    with study.lock:
        data = encode(study)
        with disk.locked(target):
            backup = disk.write(target, data, may_replace)
            study.on_disk[target] = data
            if study.autosaver:
                study.autosaver.saved_by_hand(target, backup)
        study.saved_revision = study.revision
        study.tell_listeners()
    disk.warn_of_backup(target, backup)


def same_study(one: bytes, other: bytes | None, *, anywhere: bool = False) -> bool:
    """Whether two files differ only in their layout, line ends, encoding or version.

    With `anywhere`, they may also differ in where their boards were left.
    """
    if other is None or one == other:
        return one == other
    with suppress(StudyFileError):
        first, second = decode(one, Path()), decode(other, Path())
        if anywhere:
            first.resume_point = second.resume_point = None
        return encode(first) == encode(second)
    return False


def _lines(value: object) -> str:
    if value and isinstance(value, dict):
        items = (f"    {_line(key)}: {_line(item)}" for key, item in value.items())
        return "{\n" + ",\n".join(items) + "\n  }"
    if isinstance(value, list):
        return "[\n" + ",\n".join(f"    {_line(item)}" for item in value) + "\n  ]"
    return _line(value)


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
