"""One moment of a study, and what can be done there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..engine.actions import Action, Bids, Playable, Reverse, SetUp, Step, Tick
from ..engine.errors import IllegalAction
from ..engine.pictured import Drawable
from ..engine.position import Position
from ..engine.shorthand import Record
from ..engine.values import read_text
from ..text import Message
from .marks import Mark
from .narration import explain
from .notes import BLANK, Marks, Notes, read_marks
from .task_cards import TaskCard, joined, read_cards

if TYPE_CHECKING:
    from .tree import Study


class Node(Drawable):
    """A position in a study, the action that led to it, and what is written there."""

    __slots__ = (
        "_children",
        "action",
        "aside",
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
        self._children: dict[Action | None, Node] = {}
        self.aside = False  # whether it is a branch even with no other child before it
        self.notes = BLANK
        self.depth: int = parent.depth + 1 if parent else 0
        # The segments of one move share an index, because they are one moment.
        self.index: int = parent.index + (not parent.mid_move) if parent else 0
        # Unlike a position's round, which a set-up may change, this only rises along a line.
        self.reveals: int = parent.reveals + isinstance(action, Bids | Tick) if parent else 0
        study.nodes[self.id] = self
        if isinstance(action, SetUp):
            study.set_ups.append(self)

    @property
    def children(self) -> tuple[Node, ...]:
        """The nodes that follow this one, with the one that continues its line first."""
        return tuple(self._children.values())

    @children.setter
    def children(self, children: Iterable[Node]) -> None:
        self._children = {child.action: child for child in children}

    @property
    def next(self) -> Node | None:
        """The child that continues this line. Where a line ends, any children are what-ifs."""
        first = next(iter(self._children.values()), None)
        return None if first is None or first.aside else first

    @property
    def is_branch(self) -> bool:
        """Whether this node leaves the line that its parent is on."""
        return self.parent is not None and self.parent.next is not self

    @property
    def is_fork(self) -> bool:
        """Whether a branch leaves the line here."""
        return len(self._children) > (self.next is not None)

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
        return str(explain(self).text)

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

    def branch(self, *actions: Playable) -> Node:
        """Play these actions as a what-if. Unlike `play`, this never makes a line longer."""
        return self.grow(Record(self.position).play(actions).played, aside=True)

    def annotate(self, text: str | None = None, marks: Iterable[Mark] | None = None) -> Node:
        """Write a note in Markdown, with $maths$, and draw marks. Returns this node.

        Giving the same again changes nothing, so it undoes no edit that was made on a board.
        """
        with self.study.lock:
            notes = self.notes
            if text is not None:
                notes = notes.give_text(read_text(text, "A note", ValueError))
            if marks is not None:
                notes = notes.give_marks(read_marks(marks, self.position))
            self.write(notes)
        return self

    def rename(self, name: str) -> None:
        """Name the branch that leads here."""
        with self.study.lock:
            self.write(self.notes.give_name(read_text(name, "A name", ValueError)))

    def rename_by_hand(self, name: str) -> None:
        """Name the branch as a person does, which giving its old name again will not undo."""
        self.write(replace(self.notes, name=self.notes.name.edit(name)))

    def promote(self) -> None:
        """Make the line through this node the main line."""
        study = self.study
        with self._changing():
            if self in study.ignored_promotions:
                study.ignored_promotions.remove(self)
                return
            study.promotions.pop(self, None)  # so that the latest comes last
            study.promotions[self] = False
            self._make_main()

    def promote_by_hand(self) -> None:
        """Promote as a person does, which overrules all of Python's promotions so far."""
        with self._changing():
            self.study.promotions = dict.fromkeys(self.study.promotions, True)
            self._make_main()

    def delete(self) -> None:
        """Delete this node and all that follows it. `study.undelete()` brings them back."""
        if self.parent is None:
            raise IllegalAction("", Message("The start of a study cannot be deleted."))
        with self._changing():
            self.study.bin.append((self, self.parent.children.index(self)))
            del self.parent._children[self.action]
            for node in self.walk():
                del self.study.nodes[node.id]
                self.study.noted.discard(node)

    def line(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def played(self) -> list[tuple[Action, Position]]:
        """Each action from the start to this node, with the position that it led to."""
        return [(node.action, node.position) for node in self.line() if node.action]

    def onward(self) -> Iterator[Node]:
        """This node, and the rest of its line."""
        node: Node | None = self
        while node:
            yield node
            node = node.next

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each line before its alternatives."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node._children.values())

    def child(self, action: Action | None) -> Node | None:
        return self._children.get(action)

    def grow(self, played: Iterable[tuple[Action, Position]], *, aside: bool = False) -> Node:
        """Add what the engine has accepted. An action that is already here reuses its node.

        With `aside`, the first new node is a branch. So is whatever follows a game that is won.
        """
        node = self
        with self.study.lock:
            self.check_alive()
            before = len(self.study.nodes)
            for action, position in played:
                won = node.position.winner is not None and not node.position.run
                first = len(self.study.nodes) == before
                node = node.child(action) or node.sprout(action, position, won or (aside and first))
            if len(self.study.nodes) != before:
                self.study.changed()
        return node

    def sprout(self, action: Action | None, position: Position, aside: bool = False) -> Node:
        """Add a child, and tell nobody."""
        child = Node(self.study, position, self, action)
        child.aside = aside
        if self._children and not (aside or self.next):
            self.children = child, *self.children
        else:
            self._children[action] = child
        return child

    def write(self, notes: Notes) -> None:
        if notes != self.notes:
            with self._changing():
                self.set_notes(notes)

    def write_task(self, card: TaskCard) -> None:
        """Put a task's card here, in place of any that has its id."""
        cards = {each.id: each for each in (*self.notes.tasks, card)}
        self.write(replace(self.notes, tasks=tuple(cards.values())))

    def give_tasks(self, data: object) -> None:
        """Add tasks as a study file spells them. Giving the same again undoes no edit."""
        tasks = joined(self.notes.tasks, read_cards(data), theirs_are_later=True)
        self.write(replace(self.notes, tasks=tasks))

    def set_notes(self, notes: Notes) -> None:
        """Change the notes, and tell nobody."""
        self.notes = notes
        if self.note or self.marks or notes.replaced or any(not c.deleted for c in notes.tasks):
            self.study.noted.add(self)
        else:
            self.study.noted.discard(self)

    def check_alive(self) -> None:
        if self.deleted:
            raise ValueError("This node has been deleted. study.undelete() brings it back.")

    def _make_main(self) -> None:
        for node in self.line():
            if node.parent and node.is_branch:
                node.aside = False
                node.parent._children = {node.action: node, **node.parent._children}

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
