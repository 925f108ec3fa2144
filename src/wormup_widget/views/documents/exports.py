"""Writing a notebook, a handout or a picture, and knowing one that nobody has edited since.

Each export carries a seal, which is the fingerprint of the rest of it.
"""

import re
import struct
import zlib
from contextlib import suppress
from os import PathLike
from typing import Any

from ...storage import disk
from ...storage.fingerprint import fingerprint
from ...study.file.files import parse

_LABEL = "wormup-widget"
_PNG_END = 12  # bytes
_SEALED_MARKUP = re.compile(rb"(.*)<!-- wormup-widget (\w{16}) -->(</svg>|</html>)\s*", re.DOTALL)
_SEALED_PNG = re.compile(rb"(.*).{4}tEXtwormup-widget\0(\w{16}).{8}IEND.{4}", re.DOTALL)


def export(path: str | PathLike[str], data: bytes) -> None:
    """Write a file. Anything there but an unedited export is first kept under another name."""
    target = disk.full_path(path)
    disk.warn_of_backup(target, disk.write(target, data, _is_unedited))


def sealed_markup(text: str) -> str:
    """HTML or SVG, with the seal in a comment before its last tag."""
    body, opening, last_tag = text.rpartition("</")
    return f"{body}<!-- {_LABEL} {_markup_seal(body.encode())} -->{opening}{last_tag}"


def sealed_png(png: bytes) -> bytes:
    """A PNG, with the seal in a text chunk before its end."""
    body, text = png[:-_PNG_END], f"{_LABEL}\0{fingerprint(png[:-_PNG_END])}".encode()
    length, check = struct.pack(">I", len(text)), struct.pack(">I", zlib.crc32(b"tEXt" + text))
    return b"".join([body, length, b"tEXt", text, check, png[-_PNG_END:]])


def notebook_seal(notebook: Any) -> dict[str, str]:
    """The metadata that seals a notebook."""
    return {_LABEL: cells_fingerprint(notebook)}


def cells_fingerprint(notebook: Any) -> str:
    """The fingerprint of what is typed in a notebook. Running it and saving it leave this alone."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    # Running the last cell adds an empty one.
    return str(fingerprint([cell for cell in cells if cell[1].strip()]))


def _markup_seal(body: bytes) -> str:
    return fingerprint(body.replace(b"\r\n", b"\n"))


def _is_unedited(data: bytes) -> bool:
    if found := _SEALED_MARKUP.fullmatch(data):
        return found[2].decode() == _markup_seal(found[1])
    if found := _SEALED_PNG.fullmatch(data):
        return found[2].decode() == fingerprint(found[1])
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        notebook: Any = parse(data)
        return bool(notebook["metadata"][_LABEL] == cells_fingerprint(notebook))
    return False
