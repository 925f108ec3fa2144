"""A study: every position that has been reached from one start, and how."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from typing import TYPE_CHECKING, Any

from ..engine.position import Position
from ..engine.values import read_text, read_whole
from .node import Node

if TYPE_CHECKING:
    from .keeper import Keeper


class Study:
    """A tree of positions. Playing differently at any node makes a branch, and destroys nothing.

    `seed` fixes what the bots choose. Without one, the study draws its own and keeps it.
    Two studies are equal when their titles, trees, notes, marks and names are.

    >>> from wormup_widget import Bids, Move
    >>> study = Study(Position.start(2))
    >>> study.root.play(Bids(blue=4, red=6), Move())
    <Node 2: Blue crawls 4 segments.>
    >>> len(study.main_line())
    6
    """

    def __init__(self, start: Position, title: str = "", *, seed: int | None = None) -> None:
        if not isinstance(start, Position):
            raise TypeError(f"A study starts from a Position, not {start!r}.")
        self._title = read_text(title, "title", ValueError)
        self.seed = secrets.randbits(32) if seed is None else read_whole(seed, "seed", ValueError)
        self._seed_chosen = seed is not None
        # Cells, clicks and saving may be on different threads, so every change takes this lock.
        self.lock = threading.RLock()
        self.nodes: dict[int, Node] = {}
        self.noted: set[Node] = set()
        self.bin: list[tuple[Node, int]] = []  # deleted nodes, each with its place among siblings
        self.revision = self.saved_revision = 0
        self.listeners: list[Callable[[], None]] = []
        self.keeper: Keeper | None = None
        self.last_id = 0
        self.root = Node(self, start, None, None)

    @property
    def title(self) -> str:
        return self._title

    @title.setter
    def title(self, title: str) -> None:
        with self.changing():
            self._title = read_text(title, "title", ValueError)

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
                again = parent.child(node.action) or parent.sprout(node.action, node.position)
                _graft(node, again)
                return again
            parent.children = (*parent.children[:place], node, *parent.children[place:])
            for each in node.walk():
                self.nodes[each.id] = each
                each.set_notes(each.notes)
            return node

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `*.wormup.json` file, atomically. Only a study is ever overwritten."""
        from .files import save

        save(self, path)

    @staticmethod
    def load(path: str | PathLike[str]) -> Study:
        """Read a study, replaying it through the engine. Raises `StudyFileError` if it cannot."""
        from .files import load

        return load(path)

    def to_notebook(self, path: str | PathLike[str]) -> None:
        """Write a notebook that rebuilds this study by itself, with a section for each note."""
        from ..views.notebook import notebook
        from .files import write_atomically

        write_atomically(path, notebook(self).encode())

    def to_html(self, path: str | PathLike[str], plots: Iterable[object] = ("race",)) -> None:
        """Write a printable handout in one file: the plots, and each note beside its picture."""
        from ..views.handout import handout
        from .files import write_atomically

        write_atomically(path, handout(self, plots).encode())

    def take_in(self, earlier: Study) -> None:
        """Add an earlier study from the same start, as if this one had been made on top of it."""
        with self.changing():
            _graft(earlier.root, self.root)
            self.bin[:0] = earlier.bin
            self._title = self._title or earlier.title
            self.seed = self.seed if self._seed_chosen else earlier.seed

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
        if self.keeper:
            self.keeper.save_soon()
        self.tell_listeners()

    def tell_listeners(self) -> None:
        for listener in tuple(self.listeners):
            listener()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Study):
            return NotImplemented
        return self is other or self._contents() == other._contents()

    def _contents(self) -> tuple[object, ...]:
        nodes = [(node.depth, node.action, node.notes.values) for node in self.root.walk()]
        return self.title, self.root.position, nodes

    def __reduce__(self) -> tuple[Any, ...]:
        from .document import from_document, to_document

        return from_document, (to_document(self),)

    def __repr__(self) -> str:
        return f"<Study {self.title!r}: {len(self.nodes)} nodes, {len(self.noted)} annotated>"


def _graft(earlier: Node, onto: Node) -> None:
    """Copy one tree into another. The earlier one's lines come first, and no note is lost."""
    pairs = [(earlier, onto)]
    while pairs:
        old, new = pairs.pop()
        new.set_notes(old.notes.then(new.notes))
        first = [new.child(c.action) or new.sprout(c.action, c.position) for c in old.children]
        new.children = (*first, *(child for child in new.children if child not in first))
        pairs += zip(old.children, first, strict=True)
