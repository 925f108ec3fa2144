"""A learner's way through the endless puzzles. docs/file-formats.md describes its file."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Literal, cast

import msgspec

from ...storage import disk
from ...study.file import files
from ...text import Message, Text
from .puzzle import LEVELS, Level, Puzzle, Theme
from .search import THEMES_AT, PuzzleSearch

Outcome = Literal["solved", "helped", "missed", "skipped"]
"""How a puzzle's first try went. One that was `helped` was solved after a hint."""

UP_AFTER, DOWN_AFTER = 3, 2  # puzzles in a row
LEAST_READY, MOST_READY = 3, 12
RESERVE = 2  # with fewer to spare, one of the first level is found, since that is quickest


class PuzzleRecord(msgspec.Struct, forbid_unknown_fields=True):
    """The learner's level, and the puzzles that are `ready`. One stays there until it is tried.

    `run` counts puzzles solved in a row, and below 0, those missed. `missed` has each theme that
    is to come back, with the level at which it was missed. `games` counts those searched.
    """

    format: Literal["wormup-puzzles"] = "wormup-puzzles"
    version: Literal[1] = 1
    seed: int = msgspec.field(default_factory=lambda: secrets.randbits(32))
    games: int = 0
    level: Level = 1
    run: int = 0
    met: int = 0
    solved: int = 0
    last: Theme | None = None
    missed: dict[Theme, Level] = {}
    ready: list[Puzzle] = []

    def next_puzzle(self) -> Puzzle | None:
        """The same theme twice running would give itself away."""

        def unsuitability(puzzle: Puzzle) -> tuple[bool, bool, bool, int]:
            is_new = puzzle.theme not in self.missed
            distance = abs(puzzle.level - self.level)
            return puzzle.level > self.level, puzzle.theme == self.last, is_new, distance

        return min(self.ready, key=unsuitability, default=None)

    def finish(self, puzzle: Puzzle, outcome: Outcome) -> None:
        if puzzle not in self.ready:  # it has been tried, here or on another board
            return
        self.ready.remove(puzzle)
        self.met, self.last = self.met + 1, puzzle.theme
        if outcome == "solved":
            self.missed.pop(puzzle.theme, None)
            self.run = max(self.run, 0) + 1
        elif outcome == "missed":
            self.missed[puzzle.theme] = puzzle.level
            self.run = min(self.run, 0) - 1
        if step := (self.run >= UP_AFTER) - (self.run <= -DOWN_AFTER):
            self.level, self.run = _level(self.level + step), 0

    def count_solved(self) -> None:
        """At any try, though only the first moves the level."""
        self.solved += 1

    def add(self, puzzle: Puzzle) -> None:
        if puzzle not in self.ready:
            self.ready.append(puzzle)
        if len(self.ready) > MOST_READY:
            alike = [(each.level, each.theme) for each in self.ready]
            del self.ready[max(reversed(range(len(alike))), key=lambda k: alike.count(alike[k]))]

    def lacks(self, on_show: Puzzle | None) -> list[tuple[Level, list[Theme]]]:
        """What the next puzzles may have to be, and the stock has not, the most pressing first."""
        spare = [each for each in self.ready if each != on_show]

        def lacking(level: Level, least: int) -> list[tuple[Level, list[Theme]]]:
            there = {each.theme for each in spare if each.level == level}
            others = [theme for theme in THEMES_AT[level] if theme not in there]
            return [(level, others)] if len(there) < least else []

        if not (self.met or self.ready):  # a bid is the simplest way in
            return [(self.level, ["clash", "resting"])]
        within_reach = {each.theme for each in spare if each.level <= self.level}
        return [
            *lacking(LEVELS[0], 1 if len(spare) < RESERVE else 0),
            *lacking(self.level, 1),
            *(
                (min(level, self.level), [theme])
                for theme, level in self.missed.items()
                if theme not in within_reach
            ),
            *lacking(self.level, 2),
            *lacking(_level(self.level + 1), 1),
            *lacking(_level(self.level - 1), int(self.run < 0)),
            *lacking(self.level, min(LEAST_READY, len(THEMES_AT[self.level]))),
        ]

    def begin_search(self, on_show: Puzzle | None) -> PuzzleSearch | None:
        if not (lacking := self.lacks(on_show)):
            return None
        self.games += 1
        (level, themes), seed = lacking[0], f"{self.seed} {self.games}"
        return PuzzleSearch.begin(level, Random(seed).choice(themes), seed)


def _level(number: int) -> Level:
    return cast(Level, max(LEVELS[0], min(number, LEVELS[-1])))


class PuzzleFile:
    """The file that keeps a record. Two boards may share it, so each change starts from the file.

    `fault` says why the record is not being kept.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.record = path, PuzzleRecord()
        self.fault: Text = ""
        self._known: bytes | None = None

    def change(self, step: Callable[[PuzzleRecord], object]) -> None:
        is_done = False
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with disk.locked(self.path):
                self._take_in(disk.read(self.path))
                step(self.record)
                is_done, data = True, msgspec.json.encode(self.record)
                if data != self._known:
                    backup = disk.write(self.path, data, lambda old: old == self._known)
                    self._known, self.fault = data, _unreadable(backup) if backup else ""
        except OSError as error:
            self.fault = Message("Your progress is not being saved. {reason}", reason=str(error))
            if not is_done:
                step(self.record)

    def _take_in(self, data: bytes | None) -> None:
        """A file that cannot be read stays unknown, so writing keeps a backup of it."""
        if data and data != self._known:
            with suppress(ValueError):
                self.record, self._known = read_record(data), data


def _unreadable(backup: Path) -> Message:
    return Message(
        "Your record of puzzles could not be read, so it starts afresh. The old one is {backup}.",
        backup=str(backup),
    )


def read_record(data: bytes) -> PuzzleRecord:
    """Raises a `ValueError` unless all of it can be used."""
    record = msgspec.convert(files.parse(data), PuzzleRecord)
    for puzzle in record.ready:
        puzzle.task(0)
    return record
