"""Keeps a study in a file as it changes, and never writes over anyone else's work."""

from __future__ import annotations

import atexit
import itertools
import threading
import weakref
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from . import files
from .errors import StudyFileError
from .tree import Study

DELAY = 0.4  # seconds; a burst of changes is saved once
RETRY = 5.0

_keepers: weakref.WeakValueDictionary[Path, Keeper] = weakref.WeakValueDictionary()


class Keeper:
    """`fault` says why the last save failed, and `news` what else the user has to be told."""

    def __init__(self, study: Study, path: Path, on_disk: bytes | None, news: str = "") -> None:
        self.study, self.path, self.news, self.fault = study, path, news, ""
        self.retired = False
        self._on_disk = on_disk
        self._written = -1
        self._timer: threading.Timer | None = None
        # Nobody waits for the study's lock while holding this one, so the two cannot deadlock.
        self._writing = threading.Lock()
        study.keeper = _keepers[path] = self
        self.save_soon()

    def save_soon(self, delay: float = DELAY) -> None:
        if self._timer is None and not self.retired:
            self._timer = threading.Timer(delay, self.flush)
            self._timer.daemon = True
            self._timer.start()

    def flush(self) -> None:
        """Save now. A failure is kept in `fault` and tried again, and the study stays in memory."""
        study, fault, retry = self.study, "", False
        try:
            with study.lock:
                if self._timer:
                    self._timer.cancel()
                self._timer, revision = None, study.revision
                if self.retired or (revision == self._written and not self.fault):
                    return
                data = files.encode(study)
            self._write(data, revision)
        except OSError as error:
            fault, retry = f"{error.strerror or error}.", True
        except StudyFileError as error:
            fault = f"{error} Delete a branch to make room."
        with study.lock:
            self.fault = fault
            if not fault:
                study.saved_revision = self._written
            if retry:
                self.save_soon(RETRY)
            study.tell_listeners()

    def retire(self, news: str) -> None:
        self.flush()
        with self.study.lock:
            self.retired, self.news = True, news
            self.study.tell_listeners()

    def holds_the_file(self) -> bool:
        """Whether the file is as this keeper left it."""
        with self._writing:
            return not self.retired and _contents(self.path) in (self._on_disk, None)

    def _write(self, data: bytes, revision: int) -> None:
        with self._writing:
            if revision < self._written:
                return
            there = _contents(self.path)
            if there not in (self._on_disk, None, data):
                theirs, self.path, there = self.path, unused_name(self.path), None
                _keepers.pop(theirs, None)
                _keepers[self.path] = self
                self.news = (
                    f"Something else changed {theirs.name}, so it has been left as it is. "
                    f"Your work is now kept in {self.path.name}."
                )
            if there != data:
                files.write_atomically(self.path, data)
            self._on_disk, self._written = data, revision


def kept(path: str | PathLike[str], study: Study, *, adopt: bool, any_start: bool) -> Study:
    """The study to work on, joined with what the file holds and kept there from now on.

    With `adopt`, the caller holds `study` and its nodes, so that is the one returned.
    With `any_start`, `study` is only what to begin with if there is no file.
    """
    asked, news = files.full_path(path), ""
    for candidate in _names(asked):
        keeper, on_disk, found = _opened(candidate)
        if found is None or any_start or found.root.position == study.root.position:
            break
    if candidate != asked:
        news = (
            f"{asked.name} starts from another position, so it has been left as it is. "
            f"This board is kept in {candidate.name}."
        )
    if found is not None and not adopt:
        study = found
    if keeper and keeper.study is study:
        keeper.news = news
        return study

    if previous := _keepers.get(candidate):
        previous.retire(
            f"A newer board has taken over {candidate.name}, so what you do here is no longer "
            "saved. Run this cell again before you go on."
        )
    if (old := study.keeper) and not old.retired:
        old.retire("")
        news = news or f"This study is now kept in {candidate.name}, and not in {old.path.name}."
    if found is not None and found is not study:
        study.take_in(found)
    Keeper(study, candidate, on_disk, news)
    return study


def unused_name(path: Path) -> Path:
    return next(name for name in _names(path) if not name.exists() and name not in _keepers)


def _opened(path: Path) -> tuple[Keeper | None, bytes | None, Study | None]:
    """A file's keeper if it has one, its bytes, and its study. Memory may be ahead of the disk."""
    if keeper := _keepers.get(path):
        keeper.flush()
    on_disk = _contents(path)
    if keeper and keeper.path == path and keeper.holds_the_file() and (on_disk or keeper.fault):
        return keeper, on_disk, keeper.study
    return None, on_disk, None if on_disk is None else files.decode(on_disk, path)


def _names(path: Path) -> Iterator[Path]:
    suffix = files.SUFFIX if path.name.endswith(files.SUFFIX) else path.suffix
    yield path
    for number in itertools.count(2):
        yield path.with_name(f"{path.name.removesuffix(suffix)}-{number}{suffix}")


def _contents(path: Path) -> bytes | None:
    try:
        return files.read(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


@atexit.register
def _flush_all() -> None:
    for keeper in list(_keepers.values()):
        keeper.flush()
