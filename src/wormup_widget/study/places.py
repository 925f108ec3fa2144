"""The places in a study that its boards come back to, which are saved with it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .node import Node


class Bookmark(NamedTuple):
    """A node that a host has asked to keep. `clicked` is whether a person had just gone there."""

    node: Node | None  # None once the node has been deleted
    clicked: bool

    @property
    def place(self) -> Node | None:
        return None if self.node is None or self.node.deleted else self.node

    def among(self, twins: Mapping[Node, Node]) -> Bookmark:
        return self._replace(node=self.node and twins.get(self.node))


class ClassGame(NamedTuple):
    """The game that one class played, from its `opening` node to its `end`.

    Classes that open alike share those nodes. `own` is the first node that is this class's alone,
    and holds its name. It is None if the whole game had been played before.
    """

    name: str
    opening: Node
    own: Node | None
    end: Node

    @property
    def deleted(self) -> bool:
        return (self.own or self.end).deleted

    @property
    def last(self) -> Node:
        """The end, or what is left of the game if the end has been deleted."""
        return next(node for node in reversed(self.end.line()) if not node.deleted)

    def among(self, twins: Mapping[Node, Node]) -> ClassGame:
        """The same game in another study. `twins` has that study's node for each of this one's."""
        own = self.own and twins[self.own]
        return ClassGame(self.name, twins[self.opening], own, twins[self.last])


class ResumePoint(NamedTuple):
    """Where a board was, and who sat at it, so that it can carry on after a restart.

    `bots` has the name of each built-in bot, and None for a user's own, which no file can hold.
    `game` is the game that the class had not finished with, if it had begun one.
    """

    node: Node
    names: dict[str, str]
    bots: dict[str, str | None]
    presenting: bool
    game: ClassGame | None

    def among(self, twins: Mapping[Node, Node]) -> ResumePoint | None:
        if self.node.deleted:
            return None
        game = self.game.among(twins) if self.game and not self.game.deleted else None
        return self._replace(node=twins[self.node], game=game)
