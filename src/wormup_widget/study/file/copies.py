"""The search for another copy of a study's file that holds work which the study lacks.

A board makes such a copy when two people change one file, and so does a sync client.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...storage import disk
from ...storage.fingerprint import fingerprint
from ..errors import StudyFileError
from ..merging import add_copy, holds_more
from ..tree import Study
from . import files


class Copy(NamedTuple):
    """Another file that holds a version of a study, with the fingerprint of its bytes."""

    path: Path
    study: Study
    fingerprint: str


def find_copy(study: Study, path: Path) -> Copy | None:
    """The newest copy that is worth offering, among the files that are named after this one."""
    found = []
    for other in _named_after(path):
        with suppress(OSError, StudyFileError):
            if (known_as := fingerprint(data := files.read(other))) in study.copies_seen:
                continue
            copy = files.decode(data, other)
            # A copy keeps the seed, unless two boards began the file at the same time.
            numbered = re.fullmatch(r"-\d+", other.name[len(_stem(path)) :].partition(".")[0])
            related = copy.seed == study.seed or numbered
            if related and copy.root.position == study.root.position and holds_more(copy, study):
                found.append((other.stat().st_mtime, Copy(other, copy, known_as)))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def settle(study: Study, copy: Copy, *, add: bool) -> None:
    """Add a copy's work to the study, or not. Either way it is not offered again."""
    with study.changing():
        study.copies_seen.add(copy.fingerprint)
        if add:
            add_copy(study, copy.study)


def _stem(path: Path) -> str:
    return disk.split_name(path)[0]


def _named_after(path: Path) -> Iterator[Path]:
    """Such as a-2.wormup.json, "a.wormup (1).json" and "a (conflicted copy).wormup.json"."""
    name = re.compile(rf"{re.escape(_stem(path))}\W.*")
    with suppress(OSError):
        for other in sorted(path.parent.iterdir()):
            if other != path and other.suffix == path.suffix and name.fullmatch(other.name):
                yield other
