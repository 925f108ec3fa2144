"""A study: every position that has been reached from one start, and how."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import display
from ..engine.position import Position
from ..engine.values import HasPosition, read_position, read_text, read_whole
from .merging import graft
from .node import Node
from .notes import TrackedValue
from .places import Bookmark, ClassGame, ResumePoint
from .rounds import round_rows
from .runs import winner_at

if TYPE_CHECKING:
    from .file.autosave import StudyAutosaver


class Study:
    """A tree of positions. Playing differently at any node makes a branch, and destroys nothing.

    `seed` fixes what the bots choose. Without one, the study draws its own and keeps it.
    Two studies are equal when their titles, trees, notes, marks, names and tasks are.

    >>> from wormup_widget import Bids, Move
    >>> study = Study(Position.start(2))
    >>> study.root.play(Bids(blue=4, red=6), Move())
    <Node 2: Blue crawls 4 segments.>
    >>> len(study.main_line())
    6
    """

    def __init__(
        self, start: Position | HasPosition, title: str = "", *, seed: int | None = None
    ) -> None:
        start = read_position(start, "A study starts from")
        title = read_text(title, "title", ValueError)
        self.heading = TrackedValue(title, (title,) if title else ())
        self.seed = secrets.randbits(32) if seed is None else read_whole(seed, "seed", ValueError)
        self.seed_chosen = seed is not None
        # Python, clicks and saving may be on different threads, so every change takes this lock.
        self.lock = threading.RLock()
        self.nodes: dict[int, Node] = {}
        self.noted: set[Node] = set()
        self.set_ups: list[Node] = []  # in the order that they were made, deleted or not
        self.bookmarks: dict[str, Bookmark] = {}  # by names that only a host interprets
        # For each node that Python has promoted, whether a person has since promoted another.
        self.promotions: dict[Node, bool] = {}
        self.ignored_promotions: set[Node] = set()  # `promote` does nothing to each of these, once
        self.class_games: list[ClassGame] = []
        self.resume_point: ResumePoint | None = None
        self.played_on_board = False  # if so, no script could give its moves again
        self.copies_seen: set[str] = set()  # fingerprints of copies that are not to be offered
        self.on_disk: dict[Path, bytes] = {}  # what each file held when this last read or wrote it
        self.bin: list[tuple[Node, int]] = []  # deleted nodes, each with its place among siblings
        self.revision = self.saved_revision = 0
        self.listeners: list[Callable[[], None]] = []
        self.autosaver: StudyAutosaver | None = None
        self.last_id = 0
        self.root = Node(self, start, None, None)

    @property
    def title(self) -> str:
        return self.heading.value

    @title.setter
    def title(self, title: str) -> None:
        with self.changing():
            self.heading = self.heading.give(read_text(title, "title", ValueError))

    @property
    def winner(self) -> str | None:
        """The colour that wins the main line, or None if nobody has won it."""
        return winner_at(self.main_line()[-1])

    @property
    def rounds(self) -> list[dict[str, Any]]:
        """A row for each bid of the main line, for `pandas.DataFrame`.

        It has the `round`, `player` and `bid`, whether it `clashed`, the number `taken` by an X,
        the segments `moved`, and the segments `to_go` once the round was over.
        """
        return round_rows(self.main_line()[-1].played())

    def main_line(self) -> list[Node]:
        """The line that was played first, or last promoted, root first."""
        return list(self.root.onward())

    def undelete(self) -> Node:
        """Bring back the branch that was deleted last, and return its first node."""
        with self.changing():
            if not self.bin:
                raise ValueError("Nothing has been deleted.")
            node, place = self.bin.pop()
            # It may come from a study that this one took in, or have been played again since.
            way = node.line()[1:-1]
            parent = self.root.grow((each.action, each.position) for each in way if each.action)
            if node.parent is not parent or parent.child(node.action):
                again = parent.child(node.action)
                again = again or parent.sprout(node.action, node.position, node.aside)
                graft(node, again)
                return again
            parent.children = (*parent.children[:place], node, *parent.children[place:])
            for each in node.walk():
                self.nodes[each.id] = each
                each.set_notes(each.notes)
            return node

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `*.wormup.json` file, atomically. Only a study is ever overwritten.

        If the old one holds work that this study lacks, it is kept under another name first.
        """
        from .file.files import save

        save(self, path)

    @staticmethod
    def load(path: str | PathLike[str]) -> Study:
        """Read a study, replaying it through the engine. Raises `StudyFileError` if it cannot."""
        from .file.files import load

        return load(path)

    def to_notebook(self, path: str | PathLike[str]) -> None:
        """Write a notebook that rebuilds this study by itself, with a section for each note."""
        display.to_notebook(self, path)

    def to_html(
        self,
        path: str | PathLike[str],
        plots: Iterable[object] = ("race",),
        *,
        language: str | None = None,
    ) -> None:
        """Write a printable handout in one file: the plots, and each note beside its picture."""
        display.to_html(self, path, plots, language)

    def to_page(self, path: str | PathLike[str], *, language: str | None = None) -> None:
        """Write one offline page for students, with this study as its lesson."""
        display.study_to_page(self, path, language)

    def new_id(self) -> int:
        """A number higher than that of every node so far."""
        self.last_id += 1
        return self.last_id

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            yield
            self.changed()

    def changed(self) -> None:
        self.revision += 1
        if self.autosaver:
            self.autosaver.save_soon()
        self.tell_listeners()

    def tell_listeners(self) -> None:
        for listener in tuple(self.listeners):
            listener()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Study):
            return NotImplemented
        return self is other or self._contents() == other._contents()

    def _contents(self) -> tuple[object, ...]:
        nodes = [
            (n.depth, n.action, n.is_branch, n.notes.values, n.notes.tasks)
            for n in self.root.walk()
        ]
        return self.title, self.root.position, nodes

    def __reduce__(self) -> tuple[Any, ...]:
        from .file.document import from_document, to_document

        return from_document, (to_document(self),)

    def __repr__(self) -> str:
        return f"<Study {self.title!r}: {len(self.nodes)} nodes, {len(self.noted)} annotated>"
