"""What a study remembers of a notebook's calls, so that they can be made again in their place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .node import Node

MOST_BOOKMARKS = 2000  # the oldest are forgotten


class CellRun(NamedTuple):
    """One execution of a notebook's cell. Not every host gives a cell an `id`."""

    source: str
    id: str
    request: str


class Bookmark(NamedTuple):
    """Where a call was made. `clicked` is whether a person had just moved the board there."""

    node: Node | None  # None once the node has been deleted
    clicked: bool

    @property
    def place(self) -> Node | None:
        return None if self.node is None or self.node.deleted else self.node


class Bookmarks:
    """A study's bookmarks, and the lines that Python has promoted.

    `places` and `promotions` are saved with the study. The rest is about one session of a
    notebook, which begins when a board opens the study's file.
    """

    def __init__(self) -> None:
        self.places: dict[str, Bookmark] = {}
        # For each node that Python has promoted, whether a person has since promoted another.
        self.promotions: dict[Node, bool] = {}
        self.begin_session()

    def begin_session(self) -> None:
        self.calls = Counter[tuple[str, str]]()  # by the cell's request, and the call
        self.used: set[str] = set()
        self.overruled = {node for node, overruled in self.promotions.items() if overruled}
        self._cells: dict[str, dict[str, int]] = {}

    def rank_of(self, cell: CellRun) -> int:
        """How many other cells with the same source were executed before this one."""
        ranks = self._cells.setdefault(cell.source, {})
        return ranks.setdefault(cell.id or cell.request, len(ranks))

    def remember(self, key: str, bookmark: Bookmark | None) -> bool:
        """Set a bookmark, or drop it. Returns whether that changed anything."""
        if self.places.get(key) == bookmark:
            return False
        self.places.pop(key, None)
        if bookmark:
            self.places[key] = bookmark
        if len(self.places) > MOST_BOOKMARKS:
            del self.places[next(iter(self.places))]
        return True

    def merge_earlier(self, earlier: Bookmarks, twins: Mapping[Node, Node]) -> None:
        """Add an earlier study's. `twins` has this study's node for each of its nodes."""
        places = {
            key: Bookmark(node and twins.get(node), clicked)
            for key, (node, clicked) in earlier.places.items()
        }
        self.places = places | self.places
        promotions = {twins[n]: was for n, was in earlier.promotions.items() if n in twins}
        self.promotions = self.promotions | promotions
