"""Autosave, which keeps a study in a file as it changes, and never overwrites others' work."""

from __future__ import annotations

import atexit
import weakref
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Protocol

from ...storage import disk
from ...text import Message, Text
from ..errors import StudyFileError
from ..merging import merge_earlier
from ..tree import Study
from . import copies, files

DELAY = 0.4  # seconds; a burst of changes is saved once
RETRY = 5.0

_autosavers: weakref.WeakValueDictionary[Path, Autosaver] = weakref.WeakValueDictionary()


class Timer(Protocol):
    """A call that is waiting to be made."""

    def cancel(self) -> None: ...


StartTimer = Callable[[float, Callable[[], None]], Timer]
"""A host's way to call a function after some seconds."""


class Autosaver:
    """The writer that saves a study soon after each change.

    `fault` says why the last save failed, and `news` what else the user has to be told. `copy` is
    another file, with work that the user may want to add. A path that `is_chosen` is one that the
    user knows of, unlike one in the data folder.
    """

    def __init__(
        self,
        study: Study,
        path: Path,
        start_timer: StartTimer,
        news: Text = "",
        *,
        is_chosen: bool = True,
    ) -> None:
        self.study, self.path, self.news, self.is_chosen = study, path, news, is_chosen
        self.fault: Text = ""
        self._start_timer = start_timer
        self.copy: copies.Copy | None = None
        self.retired = False
        self._first_path = path
        self._written = -1
        self._timer: Timer | None = None
        study.autosaver = _autosavers[path] = self
        self.save_soon()

    def save_soon(self, delay: float = DELAY) -> None:
        if self._timer is None and not self.retired:
            self._timer = self._start_timer(delay, self.flush)

    def flush(self) -> None:
        """Save now. A failure is kept in `fault` and tried again, and the study stays in memory."""
        study, retry = self.study, False
        fault: Text = ""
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
            reason = str(error.strerror or error).rstrip(".")  # the system's words
            fault, retry = Message("{event}.", event=reason), True
        except StudyFileError as error:
            fault = Message("{reason} Delete a branch to make room.", reason=str(error))
        with study.lock:
            self.fault = fault
            if not fault:
                study.saved_revision = self._written
            if retry:
                self.save_soon(RETRY)
            study.tell_listeners()

    def retire(self, news: Text) -> None:
        self.flush()
        with self.study.lock:
            self.retired, self.news, self.copy = True, news, None
            self.study.tell_listeners()

    def holds_the_file(self) -> bool:
        """Whether the file is as this autosaver left it."""
        with disk.locked(self.path):
            return not self.retired and self._is_ours(disk.read(self.path))

    def saved_by_hand(self, path: Path, backup: Path | None) -> None:
        """`study.save` has written this path, and may have undone what the news says."""
        if path not in (self.path, self._first_path) or self.retired:
            return
        if path != self.path:
            self.news = ""
            if path not in _autosavers:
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
        return not there or files.same_study(
            there, self.study.on_disk.get(self.path), anywhere=True
        )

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
            self.news = Message(
                "Something else changed {theirs}, so it has been left as it is. "
                "Your work is now kept in {ours}.",
                theirs=theirs.name,
                ours=path.name,
            )
        if backup:
            self._tell_of_backup(path, backup)

    def _move_to(self, path: Path) -> None:
        _autosavers.pop(self.path, None)
        self.path, _autosavers[path] = path, self

    def _tell_of_backup(self, path: Path, backup: Path) -> None:
        self.news = Message(
            "Something else had changed {file}. That version is kept in {backup}, "
            "and your work is in {ours}.",
            file=path.name,
            backup=backup.name,
            ours=self.path.name,
        )


def open_with_autosave(
    path: str | PathLike[str],
    study: Study,
    start_timer: StartTimer,
    *,
    adopt: bool,
    any_start: bool,
    is_chosen: bool = True,
) -> Study:
    """The study to work on, joined with what the file holds and kept there from now on.

    With `adopt`, the caller holds `study` and its nodes, so that is the one returned.
    With `any_start`, `study` is only what to begin with if there is no file.
    """
    asked = disk.full_path(path)
    news: Text = ""
    for candidate in disk.numbered_names(asked):
        autosaver, found = _opened(candidate)
        if found is None or any_start or found.root.position == study.root.position:
            break
    if candidate != asked:
        news = Message(
            "{theirs} starts from another position, so it has been left as it is. "
            "This board is kept in {ours}.",
            theirs=asked.name,
            ours=candidate.name,
        )
    if found is not None and not adopt:
        study = found
    if found is study:
        study.bookmarks.begin_session()
    if not (autosaver and autosaver.study is study):
        if previous := _autosavers.get(candidate):
            taken_over = Message(
                "A newer board has taken over {file}, so what you do here no longer goes into "
                "it. Run this cell again before you go on.",
                file=candidate.name,
            )
            previous.retire(taken_over if previous.is_chosen else "")
        if (old := study.autosaver) and not old.retired:
            old.retire("")
            moved = Message(
                "This study is now kept in {new}, and not in {old}.",
                new=candidate.name,
                old=old.path.name,
            )
            news = news or (moved if old.is_chosen else "")
        if found is not None and found is not study:
            merge_earlier(study, found)
            study.on_disk[candidate] = found.on_disk.get(candidate, b"")
        autosaver = Autosaver(study, candidate, start_timer, is_chosen=is_chosen)
    with study.lock:
        autosaver.news, autosaver.copy = news, copies.find_copy(study, candidate)
    return study


def unused_name(path: Path) -> Path:
    names = disk.numbered_names(path)
    return next(name for name in names if not name.exists() and name not in _autosavers)


def _opened(path: Path) -> tuple[Autosaver | None, Study | None]:
    """A file's autosaver if it has one, and its study. Memory may be ahead of the disk."""
    if autosaver := _autosavers.get(path):
        autosaver.flush()
    exists = path.exists()
    if (
        autosaver
        and autosaver.path == path
        and autosaver.holds_the_file()
        and (exists or autosaver.fault)
    ):
        return autosaver, autosaver.study
    return None, files.load(path) if exists else None


@atexit.register
def flush_all() -> None:
    for autosaver in list(_autosavers.values()):
        autosaver.flush()
