"""How a learner is getting on with each task, and the file that keeps it."""

import json
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Literal

import msgspec

from ..study import files


@dataclass
class Score:
    solved: bool = False
    tries: int = 0
    hints: int = 0
    shown: bool = False


@dataclass
class _Kept:
    at: str
    tasks: dict[str, Score]


@dataclass
class _File:
    format: Literal["wormup-progress"]
    version: Literal[1]
    lessons: dict[str, _Kept]


class Progress:
    """One file may keep several lessons, each under its title. `fault` says why a save failed."""

    def __init__(self, title: str, path: str | PathLike[str] | None) -> None:
        self.title, self.fault = title, ""
        self.path = None if path is None else files.full_path(path)
        if self.path and not self.path.parent.is_dir():
            raise ValueError(f"There is no folder {self.path.parent} to keep progress in.")
        kept = self._read().lessons.get(title, _Kept("", {}))
        self.at, self.scores = kept.at, kept.tasks
        self._saved = asdict(kept)

    def score(self, key: str) -> Score:
        return self.scores.setdefault(key, Score())

    def save(self) -> None:
        """Add what has changed here to what the file holds now, so that nothing is lost."""
        played = {key: score for key, score in self.scores.items() if score != Score()}
        now = asdict(_Kept(self.at, played))
        if self.path is None or now == self._saved:
            return
        try:
            file = self._read()
            kept = file.lessons.setdefault(self.title, _Kept("", {}))
            kept.at = self.at
            for key, score in played.items():
                if key not in kept.tasks or asdict(score) != self._saved["tasks"].get(key):
                    kept.tasks[key] = _best(score, kept.tasks.get(key, score))
            text = json.dumps(asdict(file), ensure_ascii=False, indent=1)
            files.write_atomically(self.path, f"{text}\n".encode())
        except (OSError, ValueError) as error:
            self.fault = f"Your progress is not being saved. {error}"
        else:
            self.fault, self._saved = "", now

    def _read(self) -> _File:
        if self.path is None or not self.path.exists():
            return _File("wormup-progress", 1, {})
        try:
            return msgspec.convert(files.parse(files.read(self.path)), _File)
        except (ValueError, msgspec.ValidationError) as error:
            raise ValueError(
                f"{self.path} is not a progress file that can be read, so it has been left as it "
                f"is. Choose another path=. {error}"
            ) from None


def _best(ours: Score, theirs: Score) -> Score:
    return Score(**{key: max(value, getattr(theirs, key)) for key, value in asdict(ours).items()})
