"""One moment of a study, and what can be done there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..engine.actions import Action, Bids, Playable, Reverse, Step, Tick
from ..engine.errors import IllegalAction
from ..engine.pictured import Pictured
from ..engine.position import Position
from ..engine.shorthand import Record
from ..engine.values import read_text
from .marks import Mark
from .narration import explain
from .notes import BLANK, Marks, Notes, give_marks, read_marks

if TYPE_CHECKING:
    from .tree import Study


class Node(Pictured):
    """A position in a study, the action that led to it, and what is written there."""

    __slots__ = (
        "action",
        "children",
        "depth",
        "id",
        "index",
        "notes",
        "parent",
        "position",
        "reveals",
        "study",
    )

    def __init__(
        self, study: Study, position: Position, parent: Node | None, action: Action | None
    ) -> None:
        self.study = study
        self.id = study.new_id()
        self.position = position
        self.parent = parent
        self.action = action
        self.children: tuple[Node, ...] = ()
        self.notes = BLANK
        self.depth: int = parent.depth + 1 if parent else 0
        # The segments of one move share an index, because they are one moment.
        self.index: int = parent.index + (not parent.mid_move) if parent else 0
        # Unlike a position's round, which a set-up may change, this only rises along a line.
        self.reveals: int = parent.reveals + isinstance(action, Bids | Tick) if parent else 0
        study.nodes[self.id] = self

    @property
    def mid_move(self) -> bool:
        """Whether a worm has begun its move here, and not finished it."""
        return (
            self.parent is not None
            and isinstance(self.action, Step | Reverse)
            and self.position.phase == "move"
            and self.position.mover == self.parent.position.mover
        )

    @property
    def deleted(self) -> bool:
        return self.id not in self.study.nodes

    @property
    def explanation(self) -> str:
        """What happened at this moment, in a plain sentence."""
        return explain(self).text

    @property
    def note(self) -> str:
        return self.notes.text.value

    @property
    def marks(self) -> Marks:
        return self.notes.marks.value

    @property
    def name(self) -> str:
        """The name of the branch that leads here, if `rename` gave it one."""
        return self.notes.name.value

    def play(self, *actions: Playable) -> Node:
        """The node that these actions reach. If one is refused, the study is left as it was."""
        return self.grow(Record(self.position).play(actions).played)

    def annotate(self, text: str | None = None, marks: Iterable[Mark] | None = None) -> Node:
        """Write a note in Markdown, with $maths$, and draw marks. Returns this node.

        Giving the same again changes nothing, so edits made on a board outlast Run All.
        """
        with self.study.lock:
            notes = self.notes
            if text is not None:
                notes = notes.give_text(read_text(text, "A note", ValueError))
            if marks is not None:
                given = read_marks(marks, self.position)
                notes = replace(notes, marks=give_marks(notes.marks, given))
            self.write(notes)
        return self

    def rename(self, name: str) -> None:
        """Name the branch that leads here."""
        with self.study.lock:
            given = self.notes.name.give(read_text(name, "A name", ValueError))
            self.write(replace(self.notes, name=given))

    def promote(self) -> None:
        """Make the line through this node the main line."""
        with self._changing():
            for node in self.line():
                if node.parent:
                    others = (child for child in node.parent.children if child is not node)
                    node.parent.children = (node, *others)

    def delete(self) -> None:
        """Delete this node and all that follows it. `study.undelete()` brings them back."""
        if self.parent is None:
            raise IllegalAction("", "The start of a study cannot be deleted.")
        with self._changing():
            siblings = self.parent.children
            self.study.bin.append((self, siblings.index(self)))
            self.parent.children = tuple(child for child in siblings if child is not self)
            for node in self.walk():
                del self.study.nodes[node.id]
                self.study.noted.discard(node)

    def line(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def onward(self) -> Iterator[Node]:
        """This node, and the line that was played first from it."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each line before its alternatives."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def child(self, action: Action | None) -> Node | None:
        return next((child for child in self.children if child.action == action), None)

    def grow(self, played: Iterable[tuple[Action, Position]]) -> Node:
        """Add what the engine has accepted. An action that is already here reuses its node."""
        node = self
        with self.study.lock:
            self.check_alive()
            before = len(self.study.nodes)
            for action, position in played:
                node = node.child(action) or node.sprout(action, position)
            if len(self.study.nodes) != before:
                self.study.changed()
        return node

    def sprout(self, action: Action | None, position: Position) -> Node:
        """Add a child, and tell nobody."""
        self.children += (Node(self.study, position, self, action),)
        return self.children[-1]

    def write(self, notes: Notes) -> None:
        if notes != self.notes:
            with self._changing():
                self.set_notes(notes)

    def set_notes(self, notes: Notes) -> None:
        """Change the notes, and tell nobody."""
        self.notes = notes
        if self.note or self.marks or notes.replaced:
            self.study.noted.add(self)
        else:
            self.study.noted.discard(self)

    def check_alive(self) -> None:
        if self.deleted:
            raise ValueError("This node has been deleted. study.undelete() brings it back.")

    def _changing(self) -> AbstractContextManager[None]:
        self.check_alive()
        return self.study.changing()

    def __reduce__(self) -> tuple[Any, ...]:
        # By its way from the root, because following the links would overflow the stack.
        self.check_alive()
        return _reached, (self.study, [n.parent.children.index(n) for n in self.line() if n.parent])

    def __repr__(self) -> str:
        return f"<Node {self.index}: {self.explanation}>"


def _reached(study: Study, turnings: list[int]) -> Node:
    node = study.root
    for turning in turnings:
        node = node.children[turning]
    return node
