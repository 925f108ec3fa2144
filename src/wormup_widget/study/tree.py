"""A study: every position that has been reached from one start, and how."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Iterable

from ..engine.actions import Action, Playable, Reverse, Step
from ..engine.position import Position
from ..engine.shorthand import Record
from ..engine.values import read_whole
from .narration import explain


class Node:
    """One position in a study, and the action that led to it."""

    __slots__ = ("action", "children", "depth", "id", "index", "parent", "position", "study")

    def __init__(
        self, study: Study, position: Position, parent: Node | None, action: Action | None
    ) -> None:
        self.study = study
        self.id = study.new_id()
        self.position = position
        self.parent = parent
        self.action = action
        self.children: tuple[Node, ...] = ()
        self.depth: int = parent.depth + 1 if parent else 0
        # The segments of one move share an index, because they are one moment.
        self.index: int = parent.index + (not parent.mid_move) if parent else 0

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
    def explanation(self) -> str:
        """What happened at this moment, in a plain sentence."""
        return explain(self).text

    def play(self, *actions: Playable) -> Node:
        """The node that these actions reach. If one is refused, the study is left as it was."""
        return self.grow(Record(self.position).play(actions).played)

    def grow(self, played: Iterable[tuple[Action, Position]]) -> Node:
        """Add what the engine has accepted. An action that is already here reuses its node."""
        node = self
        with self.study.lock:
            for action, position in played:
                child = node.child(action)
                if child is None:
                    child = Node(self.study, position, node, action)
                    node.children += (child,)
                node = child
        return node

    def child(self, action: Action) -> Node | None:
        return next((child for child in self.children if child.action == action), None)

    def line(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def __repr__(self) -> str:
        return f"<Node {self.index}: {self.explanation}>"


class Study:
    """A tree of positions. Playing differently at any node makes a branch, and destroys nothing.

    `seed` fixes what the bots choose. Without one, the study draws its own and keeps it.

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
        if not isinstance(title, str):
            raise TypeError(f"title must be text, not {title!r}.")
        self.title = title
        self.seed = secrets.randbits(32) if seed is None else read_whole(seed, "seed", ValueError)
        # Cells and clicks may be on different threads, so every change takes this lock.
        self.lock = threading.RLock()
        self._ids = 0
        self.root = Node(self, start, None, None)

    def new_id(self) -> int:
        """A number higher than that of every node so far."""
        self._ids += 1
        return self._ids

    def main_line(self) -> list[Node]:
        """The line that was played first, root first."""
        nodes = [self.root]
        while children := nodes[-1].children:
            nodes.append(children[0])
        return nodes

    def __repr__(self) -> str:
        return f"<Study {self.title!r}: {self.main_line()[-1].index} moments>"
