"""Why a file that a student has chosen cannot be opened, in words that can be translated."""

from typing import Literal

from ....lessons.progress import progress_file
from ....study.file import document, files
from ....text import Message

Format = Literal["wormup-study", "wormup-progress"]

_VERSIONS = {"wormup-study": document.VERSION, "wormup-progress": progress_file.VERSION}


def why_unreadable(data: bytes, wanted: Format) -> Message:
    """The reason that a reader of this format refused the data. Its own is in English."""
    if not data.strip():
        return Message("That is empty.")
    if len(data) > files.MOST_BYTES:
        return Message("That is too large to open.")
    opening = data[:200].replace(b"\0", b"")  # it may be UTF-16
    found = next((each for each in _VERSIONS if each.encode() in opening), None)
    if found == wanted:
        if _version(data) > _VERSIONS[wanted]:
            return Message("That was saved by a newer page. Open it there.")
        return Message("That is damaged, or a part of it is missing.")
    if found == "wormup-study":
        return Message("That is a saved game, and not a hand-in.")
    if found == "wormup-progress":
        return Message("That is a hand-in, and not a saved game.")
    if wanted == "wormup-study":
        return Message("That is not a saved game.")
    return Message("That is not a hand-in.")


def _version(data: bytes) -> int:
    try:
        parsed = files.parse(data)
    except ValueError:
        return 0
    version = parsed.get("version") if isinstance(parsed, dict) else None
    return version if isinstance(version, int) else 0
