"""One student's progress file, which has all their lessons, and the hand-ins made from it."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from ....app.protocol.page_messages import HandInText
from ....lessons.lesson import Lesson
from ....lessons.progress import progress_file
from ....lessons.progress.progress_file import ProgressFile
from ....storage import disk
from ....study.file import files
from ....text import Message
from .chosen_files import why_unreadable


class StudentProgress:
    """The `file` that every lesson of the page saves in. The browser stores it under `key`."""

    def __init__(self, key: str, file: Path) -> None:
        self.key, self.file = key, file
        self._stored: bytes | None = None
        file.unlink(missing_ok=True)

    def take_in(self, texts: dict[str, str]) -> list[str]:
        """Add the progress that is stored under these keys. Returns any that cannot be read."""
        known = disk.read(self.file)
        found, unreadable = [_read(known)] if known else [], []
        # The first file says where the student left off, and their own is the latest.
        for key in sorted(texts, key=lambda key: key != self.key):
            try:
                found.append(_read(texts[key].encode()))
            except ValueError:
                unreadable.append(key)
        if found:
            data = progress_file.encode(progress_file.combine(found))
            disk.write(self.file, data, lambda old: old == known)
            self.mark_stored()
        return unreadable

    def mark_stored(self) -> None:
        """What came from the browser is not sent back, so an idle tab writes nothing."""
        self._stored = disk.read(self.file)

    def to_store(self) -> str | None:
        """The file, if it has changed since it was last asked for."""
        data, stored = disk.read(self.file), self._stored
        self._stored = data
        return data.decode() if data and data != stored else None


def write_hand_in(
    lessons: Iterable[Lesson], learner: str, learner_id: str, other_ids: list[str]
) -> bytes:
    entries = [
        replace(lesson.progress.as_entry(learner, learner_id), other_ids=other_ids)
        for lesson in lessons
    ]
    return progress_file.encode(ProgressFile(lessons=entries))


def for_pasting(hand_in: bytes) -> str:
    r"""The same JSON with nothing that a text box or an editor would wrap, change or misread.

    >>> print(for_pasting('{"learner": "Zoë <b>"}'.encode()))
    {"learner":"Zo\u00eb\u0020\u003cb\u003e"}
    """
    compact = json.dumps(json.loads(hand_in), separators=(",", ":"))
    return re.sub("[ <>&]", lambda found: f"\\u{ord(found[0]):04x}", compact)


def read_hand_in(data: bytes) -> HandInText | Message:
    """Whose it is, or why it cannot be opened."""
    try:
        file = _read(data)
    except ValueError:
        return why_unreadable(data, "wormup-progress")
    named = [each for each in file.lessons if each.learner]
    if not named:
        return Message("That has no student's name in it.")
    if len({each.learner_id or each.learner for each in named}) > 1:
        return Message("That has the work of more than one student.")
    text = progress_file.encode(file).decode()
    return HandInText(named[0].learner or "", named[0].learner_id, named[0].other_ids, text)


def _read(data: bytes) -> ProgressFile:
    return progress_file.from_document(files.parse(data))
