"""A folder of hand-ins: which files to run, why not the others, and whose each one is."""

import re
from collections import Counter
from collections.abc import Collection
from os import PathLike
from pathlib import Path

SUFFIXES = (".py", ".ipynb")
_MADE_BY_TOOLS = {"__macosx", "__pycache__", "desktop.ini", "thumbs.db"}
_MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_VERSION = re.compile(r"versi[oó]n[ _-]?(\d+)", re.IGNORECASE)


class Folder:
    """Everything in a folder, in three lists. Each path is relative to `root`.

    code: the `.py` files and notebooks to run.
    unread: what may be somebody's entry, but cannot be run, with the reason.
    skipped: what is nobody's entry, with the reason.
    """

    def __init__(self, folder: object) -> None:
        if not isinstance(folder, str | PathLike):
            raise ValueError(f"load_bots() takes the path of a folder, not {folder!r}.")
        self.root = root = Path(folder).expanduser().resolve()
        if not root.is_dir():
            why = "is a file. Give the folder that holds it" if root.exists() else "does not exist"
            raise ValueError(f"{root} {why}.")
        self.code: list[Path] = []
        self.unread: dict[Path, str] = {}
        self.skipped: dict[Path, str] = {}
        self._list(root)
        if not self.code:
            raise ValueError(
                f"{root} has no .py file and no notebook. If they are zipped, unzip them."
            )

    def names(self, bots: Collection[Path], failures: Collection[Path]) -> dict[Path, str]:
        """A name for each of these files: its path, or the student's where there are versions."""
        files = [*bots, *failures]
        holders = {file: _holder_of_versions(file) for file in files}
        wanted = {file: file.with_suffix("") for file in files}
        for holder in set(filter(None, holders.values())):
            student = _student(holder, set(filter(None, holders.values())))
            theirs = [file for file in files if holders[file] == holder]
            for file in theirs:
                wanted[file] = student / Path(*wanted[file].parts[len(holder.parts) + 1 :])
            entries = [file for file in theirs if file in bots] or theirs
            if len(entries) == 1 and student.parts:
                wanted[entries[0]] = student
        counts = Counter([*wanted.values(), *self.unread])
        return {f: (name if counts[name] == 1 else f).as_posix() for f, name in wanted.items()}

    def _list(self, folder: Path) -> None:
        here = folder.relative_to(self.root)
        try:
            inside = sorted(folder.iterdir())
        except OSError as error:
            self.unread[here] = f"It cannot be read: {error.strerror}."
            return
        if not inside:
            self.unread[here] = "It is an empty folder."
        versions = {path: int(v[1]) for path in inside if (v := _VERSION.fullmatch(path.name))}
        latest = max(filter(Path.is_dir, versions), key=versions.__getitem__, default=None)
        for path in inside:
            file = here / path.name
            if path.name.startswith(".") or path.name.lower() in _MADE_BY_TOOLS:
                self.skipped[file] = "It is hidden, or a tool made it."
            elif not path.is_dir():
                self._add_file(file)
            elif _is_an_environment(path):
                self.skipped[file] = "It holds installed packages."
            elif latest and path in versions and versions[path] < versions[latest]:
                self.skipped[file] = f"{latest.name} is later."
            elif path.is_symlink():
                self.unread[file] = "It is a link to a folder. Copy that folder in."
            else:
                self._list(path)

    def _add_file(self, file: Path) -> None:
        suffixes = [suffix.lower() for suffix in file.suffixes]
        if file.suffix.lower() in SUFFIXES:
            self.code.append(file)
        elif len(suffixes) > 1 and suffixes[-2] in SUFFIXES and suffixes[-1] in (".txt", ".json"):
            self.unread[file] = f"Its name ends in {file.suffix}. Rename it to {file.stem}."
        elif file.suffix.lower() == ".zip":
            self.unread[file] = "It is a zip file. Unzip it into a folder of its own."
        else:
            self.unread[file] = "It is not a .py file or a notebook, and no bot reads it."


def _is_an_environment(folder: Path) -> bool:
    if folder.name in ("site-packages", "node_modules"):
        return True
    # Unlike Path.exists, a glob takes a folder that cannot be read for an empty one.
    return any(any(folder.glob(mark)) for mark in _MARKS_OF_AN_ENVIRONMENT)


def _holder_of_versions(file: Path) -> Path | None:
    """`Otter/Homework`, for `Otter/Homework/Version 2/bot.py`."""
    return next((f.parent for f in reversed(file.parents) if _VERSION.fullmatch(f.name)), None)


def _student(holder: Path, holders: Collection[Path]) -> Path:
    """The shortest start of this path that no other shares, such as `Otter`."""
    others = [other for other in holders if other != holder]
    starts = (Path(*holder.parts[:count]) for count in range(1, len(holder.parts)))
    return next((s for s in starts if not any(o.is_relative_to(s) for o in others)), holder)
