"""Where a board is in its study, and the line of play that it is following."""

from bisect import bisect_right

from ...study.node import Node


class Cursor:
    """A node, and a line through it. Stepping back keeps the line ahead, to be retraced."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self._line = node.line()

    def __copy__(self) -> "Cursor":
        copy = Cursor(self._line[-1])
        copy.node = self.node
        return copy

    @property
    def line(self) -> list[Node]:
        """From the start, through the node, to where play stopped."""
        self.leave_deleted_nodes()
        while following := self._line[-1].next:
            self._line.append(following)
        return self._line

    @property
    def next(self) -> Node | None:
        line = self.line
        return line[self.node.depth + 1] if self.node is not line[-1] else None

    def passes(self, node: Node) -> bool:
        return self._line[node.depth : node.depth + 1] == [node]

    def leave_deleted_nodes(self) -> None:
        """Forget the part of the line that has been deleted."""
        while self._line[-1].deleted:
            self._line.pop()
        self.node = self._line[min(self.node.depth, len(self._line) - 1)]

    def go(self, node: Node) -> None:
        fresh, fork = [], node
        while fork.parent and not self.passes(fork):
            fresh.append(fork)
            fork = fork.parent
        if fresh:
            self._line[fork.depth + 1 :] = reversed(fresh)
        if node.next is None:  # the line ends here, whatever what-if has been tried after it
            del self._line[node.depth + 1 :]
        self.node = node

    def moment(self, index: int) -> Node:
        """Where a moment of this line ends. Past either end of the line, that end."""
        return self.line[bisect_right(self.line, max(0, index), key=lambda node: node.index) - 1]

    def moment_before(self) -> Node:
        return self.moment(self.node.index - 1)

    def moment_after(self) -> Node:
        return self.moment(self.node.index + (not self.node.mid_move))
