"""The keeping of a study in a file as it changes, which never overwrites others' work."""

from __future__ import annotations

import weakref
from pathlib import Path

from ...storage import disk
from ...storage.autosave import DELAY, Autosaver
from ...text import Message, Text
from ..errors import StudyFileError
from ..tree import Study
from . import copies, files

_autosavers: weakref.WeakValueDictionary[Path, StudyAutosaver] = weakref.WeakValueDictionary()


class StudyAutosaver(Autosaver):
    """The autosaver of one study. It writes with the study's lock released.

    `fault` says why the last save failed, and `news` what else the user has to be told. `copy` is
    another file, with work that the user may want to add. A path that `is_chosen` is one that the
    user knows of, unlike one in the data folder.
    """

    def __init__(
        self, study: Study, path: Path, news: Text = "", *, is_chosen: bool = True
    ) -> None:
        super().__init__()
        self.study, self.path, self.news, self.is_chosen = study, path, news, is_chosen
        self.fault: Text = ""
        self.copy: copies.Copy | None = None
        self.retired = False
        self._first_path = path
        self._written = -1
        study.autosaver = _autosavers[path] = self
        self.save_soon()

    def save_soon(self, delay: float = DELAY) -> None:
        if not self.retired:
            super().save_soon(delay)

    def save(self) -> bool:
        """A failure is kept in `fault`, and the study stays in memory."""
        study, retry = self.study, False
        fault: Text = ""
        try:
            with study.lock:
                revision = study.revision
                if self.retired or (revision == self._written and not self.fault):
                    return True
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
            study.tell_listeners()
        return not retry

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
        theirs, path = self.path, self.path if self._is_ours(there) else free_path(self.path)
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


def autosaver_of(path: Path) -> StudyAutosaver | None:
    return _autosavers.get(path)


def free_path(path: Path) -> Path:
    """This path or a numbered one, where there is no file and none is about to be written."""
    names = disk.numbered_names(path)
    return next(name for name in names if not name.exists() and name not in _autosavers)
