"""The files in a folder or a zip, as a learning platform gives them to a teacher."""

import bz2
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from copy import copy
from pathlib import Path, PurePosixPath

from ...study.file.files import MOST_BYTES

MOST_UNPACKED = 200_000_000  # bytes, in all
MOST_IN_A_ZIP = 10_000  # files

_CLUTTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".ipynb_checkpoints"}
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, UnicodeError

File = tuple[str, bytes | str]
"""A file's path, and its bytes or else the reason why they could not be read."""


class TooLarge(ValueError):
    """A zip that would unpack to more than a class could hand in."""


class DownloadedFiles:
    """A reader of one class's files, which counts them against the limits. It unpacks in memory."""

    def __init__(self) -> None:
        self._unpacked = self._count = 0

    def at(self, root: Path) -> Iterator[File]:
        """Those in a folder or a zip, or one file."""
        if not root.exists():
            raise FileNotFoundError(f"There is no folder or zip {root}.")
        if root.is_file() and zipfile.is_zipfile(root):
            for name, data in self._unzip(root, "", depth=0):
                yield name or root.name, data
            return
        for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
            name = file.relative_to(root if root.is_dir() else root.parent).as_posix()
            if file.is_file() and not _is_clutter(name):
                try:
                    yield from self._read(file, name)
                except OSError as error:
                    yield name, f"It cannot be opened: {error.strerror}."

    def dropped(self, name: str, data: bytes) -> Iterator[File]:
        """One file that a page has sent, or those in it."""
        if _is_a_zip(name):
            yield from self._inner_zip(io.BytesIO(data), name, depth=0)
        elif not _is_clutter(name):
            try:
                self._count_in([len(data)], 1)
            except TooLarge:
                yield name, "Too many files have been dropped. Clear them first."
            else:
                yield name, _too_large(len(data)) or data

    def _read(self, file: Path, name: str) -> Iterator[File]:
        if _is_a_zip(name):
            yield from self._inner_zip(file, name, depth=0)
        else:
            yield name, _too_large(file.stat().st_size) or file.read_bytes()

    def _inner_zip(self, zip: Path | io.BytesIO, name: str, depth: int) -> Iterator[File]:
        try:
            yield from self._unzip(zip, f"{name}/", depth)
        except TooLarge as error:
            yield name, str(error)

    def _unzip(self, zip: Path | io.BytesIO, folder: str, depth: int) -> Iterator[File]:
        try:
            # For names that are not marked as UTF-8: Windows writes them in its DOS code page.
            archive = zipfile.ZipFile(zip, metadata_encoding="cp850")
        except _ZIP_ERRORS:
            yield folder.rstrip("/"), "It is a damaged zip."
            return
        with archive:
            members = [m for m in archive.infolist() if not (m.is_dir() or _is_clutter(m.filename))]
            self._count_in(
                [m.file_size for m in members if not _too_large(m.file_size)], len(members)
            )
            for member in sorted(members, key=lambda member: member.filename):
                name = folder + member.filename.replace("\\", "/")  # as some Windows tools write
                data = _too_large(member.file_size) or _extract(archive, member)
                # A student may have zipped their file, but not over and over.
                if isinstance(data, bytes) and _is_a_zip(name) and depth < 2:
                    yield from self._inner_zip(io.BytesIO(data), name, depth + 1)
                else:
                    yield name, data

    def _count_in(self, sizes: list[int], count: int) -> None:
        if self._unpacked + sum(sizes) > MOST_UNPACKED or self._count + count > MOST_IN_A_ZIP:
            raise TooLarge(
                f"The zip is too large. At most {MOST_UNPACKED // 10**6} MB and "
                f"{MOST_IN_A_ZIP:,} files are unpacked."
            )
        self._unpacked, self._count = self._unpacked + sum(sizes), self._count + count


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | str:
    """Nothing is unpacked beyond the size that the zip claims, which has been counted."""
    try:
        if member.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            return _extract_within_its_size(archive, member)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return "It is compressed in an unusual way. Unzip it first."
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (*_ZIP_ERRORS, lzma.LZMAError):
        return "It cannot be unpacked: it is damaged, or needs a password."


def _extract_within_its_size(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """`zipfile` unpacks bzip2 and LZMA with no limit, however few bytes it is asked for."""
    raw = copy(member)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, member.compress_size
    del raw.CRC  # which is of the unpacked bytes
    with archive.open(raw) as file:
        packed = file.read(2 * member.file_size + 1000)
    if member.compress_type == zipfile.ZIP_BZIP2:
        data = bz2.BZ2Decompressor().decompress(packed, member.file_size + 1)
    else:
        # An .lzma file's header: the zip's settings, a window no larger than we need, and no size.
        header = packed[4:5] + member.file_size.to_bytes(4, "little") + b"\xff" * 8
        unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE)
        data = unpacker.decompress(header + packed[9:], member.file_size)
    if (len(data), zlib.crc32(data)) != (member.file_size, member.CRC):
        raise zipfile.BadZipFile
    return data


def _too_large(size: int) -> str:
    return f"It is over {MOST_BYTES // 10**6} MB, so it is not a hand-in." * (size > MOST_BYTES)


def _is_a_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    """What a system or an editor leaves in a folder, and no student put there."""
    parts = PurePosixPath(name.lower()).parts
    return any(part in _CLUTTER or part.startswith("._") for part in parts)
