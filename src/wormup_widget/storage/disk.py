"""The one way that this package writes a file: whole, in turn, and never over a person's words."""

import errno
import itertools
import os
import secrets
import shutil
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import TypeVar

from .fingerprint import fingerprint

STUDY_SUFFIX = ".wormup.json"
LOCK_TIMEOUT = 30  # seconds
RETRY_DELAYS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.0)  # seconds

_PACKAGE = str(Path(__file__).parents[1])

# One object for each lock, so that a thread that holds it may take it again.
_locks: dict[str, AbstractContextManager[object]] = {}
_ONE_PROCESS = threading.RLock()
_copies_in: Path | None = None

T = TypeVar("T")


def full_path(path: str | PathLike[str]) -> Path:
    """The path, resolved at once, so that a later change of folder does not move the file."""
    full = Path(path).expanduser().resolve()
    return _copy_of(full, _copies_in) if _copies_in else full


@contextmanager
def working_on_copies(folder: Path) -> Iterator[None]:
    """Have every file that is named meanwhile stand for a copy of itself, in this folder."""
    global _copies_in
    _copies_in = folder.resolve()
    try:
        yield
    finally:
        _copies_in = None


def _copy_of(path: Path, folder: Path) -> Path:
    if path.is_dir() or path.is_relative_to(folder) or not path.parent.is_dir():
        return path
    copy = folder / fingerprint(str(path.parent)) / path.name
    copy.parent.mkdir(exist_ok=True)
    if path.is_file() and not copy.exists():
        shutil.copyfile(path, copy)
    return copy


def read(path: Path) -> bytes | None:
    """A file's bytes, or None if there is no such file."""
    return retrying(lambda: _read_once(path))


def write(path: Path, data: bytes, may_replace: Callable[[bytes], bool]) -> Path | None:
    """Write a file. Whatever interrupts this, the file is either the old one or the new one.

    `may_replace` is given the old file's bytes, and says whether nobody would miss them. If
    somebody might, they are first copied to a backup, whose path is returned.
    """
    if path.exists() and not path.is_file():  # a pipe or a device has nothing to lose
        path.write_bytes(data)
        return None
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    draft = path.with_name(f".{secrets.token_hex(6)}.wormup.tmp")
    backup: Path | None = None
    seen: bytes | None = None

    def replace() -> None:
        # Other machines and sync clients take no lock of ours, so look at the last moment.
        nonlocal backup, seen
        old = _read_once(path)
        if old and old not in (data, seen) and not may_replace(old):
            backup = unused_name(with_label(path, "backup"))
            _create(backup, old)
        seen = old
        draft.replace(path)

    try:
        _create(draft, data)
        with suppress(OSError):  # there may be no old file, and a share may refuse chmod
            shutil.copymode(path, draft)
        with locked(path):
            retrying(replace)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return backup


def warn_of_backup(path: Path, backup: Path | None) -> None:
    """Tell the user where an old file went, if `write` had to keep it."""
    if backup:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
            frame, level = frame.f_back, level + 1
        warnings.warn(
            f"{path.name} held something that would have been lost, so the old file has been "
            f"kept as {backup}.",
            stacklevel=level,
        )


def locked(path: Path) -> AbstractContextManager[object]:
    """A lock on the file's folder, which this user's other threads and processes wait for."""
    try:
        from filelock import FileLock  # slow to import
    except ImportError:  # as in a browser, where there is no other process
        return _ONE_PROCESS

    # Not in the folder itself, where it would be synced to everyone, and a share may refuse it.
    bucket = fingerprint(os.path.normcase(path.parent))[:2]
    name = f"wormup-{fingerprint(os.path.expanduser('~'))}-{bucket}.lock"  # noqa: PTH111
    if name not in _locks:
        _locks.setdefault(name, FileLock(Path(tempfile.gettempdir(), name), timeout=LOCK_TIMEOUT))
    return _locks[name]


def retrying(attempt: Callable[[], T]) -> T:
    """Call a function, and wait a little for a sync client or virus scanner that holds the file."""
    for delay in RETRY_DELAYS:
        try:
            return attempt()
        except OSError as error:
            if not isinstance(error, PermissionError) and error.errno != errno.EBUSY:
                raise
        time.sleep(delay)
    return attempt()


def split_name(path: Path) -> tuple[str, str]:
    """A file's stem and suffix, where a study's suffix has two parts."""
    suffix = STUDY_SUFFIX if path.name.endswith(STUDY_SUFFIX) else path.suffix
    return path.name.removesuffix(suffix), suffix


def with_label(path: Path, label: object) -> Path:
    """
    >>> with_label(Path("class.wormup.json"), 2).name
    'class-2.wormup.json'
    """
    stem, suffix = split_name(path)
    return path.with_name(f"{stem}-{label}{suffix}")


def numbered_names(path: Path) -> Iterator[Path]:
    """The path, and then the same with 2, 3 and so on."""
    yield path
    yield from (with_label(path, number) for number in itertools.count(2))


def unused_name(path: Path) -> Path:
    return next(name for name in numbered_names(path) if not name.exists())


def _read_once(path: Path) -> bytes | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return path.read_bytes()
    return None


def _create(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        try:
            os.fsync(file.fileno())
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS):  # some shares
                raise
