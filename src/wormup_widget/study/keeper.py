"""Keeps a study in a file as it changes, and never writes over anyone else's work."""

from __future__ import annotations

import atexit
import threading
import weakref
from os import PathLike
from pathlib import Path

from . import copies, disk, files
from .errors import StudyFileError
from .merging import take_in
from .tree import Study

DELAY = 0.4  # seconds; a burst of changes is saved once
RETRY = 5.0

_keepers: weakref.WeakValueDictionary[Path, Keeper] = weakref.WeakValueDictionary()


class Keeper:
    """A study's autosave.

    `fault` says why the last save failed, and `news` what else the user has to be told. `copy` is
    another file, with work that the user may want to add.
    """

    def __init__(self, study: Study, path: Path, news: str = "") -> None:
        self.study, self.path, self.news, self.fault = study, path, news, ""
        self.copy: copies.Copy | None = None
        self.retired = False
        self._first_path = path
        self._written = -1
        self._timer: threading.Timer | None = None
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
            # Nobody waits for a study's lock while holding the disk's, so the two cannot deadlock.
            with disk.locked(self.path):
                if revision >= self._written:
                    self._write(data)
                    self._written = revision
        except OSError as error:
            fault, retry = f"{str(error.strerror or error).rstrip('.')}.", True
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
            self.retired, self.news, self.copy = True, news, None
            self.study.tell_listeners()

    def holds_the_file(self) -> bool:
        """Whether the file is as this keeper left it."""
        with disk.locked(self.path):
            return not self.retired and self._is_ours(disk.read(self.path))

    def saved_by_hand(self, path: Path, backup: Path | None) -> None:
        """`study.save` has written this path, and may have undone what the news says."""
        if path not in (self.path, self._first_path) or self.retired:
            return
        if path != self.path:
            self.news = ""
            if path not in _keepers:
                self._move_to(path)
        if path == self.path:
            self._written, self.fault = self.study.revision, ""
        if backup:
            self._tell_of_backup(path, backup)

    def settle_copy(self, *, add: bool) -> None:
        if self.copy:
            copy, self.copy = self.copy, None
            copies.settle(self.study, copy, add=add)
            self.copy = copies.find_copy(self.study, self.path)

    def _is_ours(self, there: bytes | None) -> bool:
        return not there or files.same_study(there, self.study.on_disk.get(self.path))

    def _write(self, data: bytes) -> None:
        there = disk.read(self.path)
        # Opening a file is no reason to write it again, in our layout or a newer version.
        if there == data or (there and self._written < 0 and files.same_study(there, data)):
            self.study.on_disk[self.path] = there
            return
        theirs, path = self.path, self.path if self._is_ours(there) else unused_name(self.path)
        backup = disk.write(path, data, lambda old: old == there)
        self.study.on_disk[path] = data
        if path != theirs:
            self._move_to(path)
            self.news = (
                f"Something else changed {theirs.name}, so it has been left as it is. "
                f"Your work is now kept in {path.name}."
            )
        if backup:
            self._tell_of_backup(path, backup)

    def _move_to(self, path: Path) -> None:
        _keepers.pop(self.path, None)
        self.path, _keepers[path] = path, self

    def _tell_of_backup(self, path: Path, backup: Path) -> None:
        self.news = (
            f"Something else had changed {path.name}. That version is kept in {backup.name}, "
            f"and your work is in {self.path.name}."
        )


def kept(path: str | PathLike[str], study: Study, *, adopt: bool, any_start: bool) -> Study:
    """The study to work on, joined with what the file holds and kept there from now on.

    With `adopt`, the caller holds `study` and its nodes, so that is the one returned.
    With `any_start`, `study` is only what to begin with if there is no file.
    """
    asked, news = disk.full_path(path), ""
    for candidate in disk.numbered_names(asked):
        keeper, found = _opened(candidate)
        if found is None or any_start or found.root.position == study.root.position:
            break
    if candidate != asked:
        news = (
            f"{asked.name} starts from another position, so it has been left as it is. "
            f"This board is kept in {candidate.name}."
        )
    if found is not None and not adopt:
        study = found
    if found is study:
        study.bookmarks.begin_run()
    if not (keeper and keeper.study is study):
        if previous := _keepers.get(candidate):
            previous.retire(
                f"A newer board has taken over {candidate.name}, so what you do here is no longer "
                "saved. Run this cell again before you go on."
            )
        if (old := study.keeper) and not old.retired:
            old.retire("")
            moved = f"This study is now kept in {candidate.name}, and not in {old.path.name}."
            news = news or moved
        if found is not None and found is not study:
            take_in(study, found)
            study.on_disk[candidate] = found.on_disk.get(candidate, b"")
        keeper = Keeper(study, candidate)
    with study.lock:
        keeper.news, keeper.copy = news, copies.find_copy(study, candidate)
    return study


def unused_name(path: Path) -> Path:
    names = disk.numbered_names(path)
    return next(name for name in names if not name.exists() and name not in _keepers)


def _opened(path: Path) -> tuple[Keeper | None, Study | None]:
    """A file's keeper if it has one, and its study. Memory may be ahead of the disk."""
    if keeper := _keepers.get(path):
        keeper.flush()
    exists = path.exists()
    if keeper and keeper.path == path and keeper.holds_the_file() and (exists or keeper.fault):
        return keeper, keeper.study
    return None, files.load(path) if exists else None


@atexit.register
def _flush_all() -> None:
    for keeper in list(_keepers.values()):
        keeper.flush()
