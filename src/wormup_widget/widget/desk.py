"""The study tools round a game: modes, what-ifs, comparing, and marks drawn by hand."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..engine.actions import Pivot, SetUp
from ..engine.errors import IllegalAction
from ..engine.geometry import Point, distance_to
from ..engine.pivoting import POSTS, check_swing
from ..engine.position import Position
from ..engine.words import listing
from ..study.lines import Line
from ..study.marks import Anchor, Mark, locate
from ..study.node import Node
from ..study.notes import Marks, read_marks
from ..study.what_if import what_if
from .controller import Controller
from .cursor import Cursor
from .draft import Draft

MODES = ("play", "annotate", "setup", "present")
SNAP = 0.7  # a mark this near a head or a finish post is fixed to it


class Notice(NamedTuple):
    """Something to tell the user while the board stays at a node, with a way to act on it."""

    node: Node
    text: str
    compare_with: Node | None = None
    undelete: bool = False


class Desk(Controller):
    def __init__(self, node: Node, bots: object, bidding: str, mode: str) -> None:
        super().__init__(node, bots, bidding)
        self.panel_open = self.advising = False
        self.compared: Cursor | None = None
        self.notice: Notice | None = None
        self._drafts: dict[Node, Draft] = {}
        self.set_mode(mode)

    @property
    def stamp(self) -> str:
        """Names what a view is looking at. An intent with an older stamp is dropped."""
        return f"{self.node.id}.{len(self.sealed)}.{self.person}.{self.mode}"

    @property
    def at_play(self) -> bool:
        """Whether clicks and keys play the game, rather than mark or arrange the table."""
        return self.mode not in ("annotate", "setup")

    @property
    def marks(self) -> Marks:
        return self.node.marks

    @property
    def other_line(self) -> Line | None:
        """The line that is being compared, unless it is the board's own."""
        other = self.compared.line if self.compared else None
        return other if other and other[-1] is not self.cursor.line[-1] else None

    @property
    def draft(self) -> Draft:
        """Each node keeps its own, so that a look elsewhere loses no work."""
        return self._drafts.get(self.node) or Draft(self.position, self.position)

    @draft.setter
    def draft(self, draft: Draft) -> None:
        self._drafts[self.node] = draft

    @property
    def draft_is_unkept(self) -> bool:
        return self.node in self._drafts and self.draft.table != self.position

    def check_table_is_kept(self) -> None:
        """Refuse what works from the study, while the table on screen is not in the study."""
        if self.mode == "setup" and self.draft_is_unkept:
            raise IllegalAction("", "This table is not kept yet. Keep it, or discard it, first.")

    def set_mode(self, mode: object) -> None:
        if mode not in MODES:
            raise ValueError(f"mode must be {listing(map(repr, MODES), 'or')}, not {mode!r}.")
        self.mode = str(mode)
        if self.draft_is_unkept:
            waiting = Notice(self.node, "The table that you were changing is waiting in Set up.")
            self.notice = None if mode == "setup" else waiting
        if not self.at_play:
            self.playing, self.panel_open = False, True

    def mend(self) -> None:
        """Step off anything that this board, or another, has deleted."""
        if self.node.deleted:
            self.go(self.node)
        self.cursor.mend()
        if self.compared and self.compared.node.deleted:
            self.compared = None

    def compare(self, node: Node | None) -> None:
        if node is not None and (getattr(node, "study", None) is not self.study or node.deleted):
            raise ValueError("Compare with a node of this board's study, or with None to stop.")
        self.compared = Cursor(node) if node else None
        self.notice = None

    def what_if(self, line: Line, reveal: Node, faces: Mapping[str, int | str]) -> Node:
        was = line[-1]
        end, why = what_if(line, reveal, faces)
        self.go(end)
        self.notice = Notice(end, why, compare_with=None if end is was else was)
        return end

    def delete(self, node: Node) -> None:
        node.delete()
        self.mend()
        self.notice = Notice(self.node, "The branch has been deleted.", undelete=True)

    def keep_swing(self, swing: Pivot) -> None:
        check_swing(self.position, swing.hold, swing.degrees)
        swung = self.position.swung(swing.hold, swing.degrees)
        self._set_up(swung, as_branch=self.node.parent is not None)

    def leave_set_up(self, *, keep: bool) -> None:
        position = self.draft.built() if keep and self.node in self._drafts else self.position
        self._drafts.pop(self.node, None)
        if position != self.position:
            self._set_up(position, as_branch=self.position.phase == "over")
        self.mode = "play"

    def anchor(self, point: Point) -> Anchor:
        def away(anchor: str) -> float:
            return math.dist(locate(anchor, self.position), point)

        nearest = min((*self.position.players, *POSTS), key=away)
        return nearest if away(nearest) <= SNAP else point

    def draw(self, mark: Mark) -> None:
        """Drawing a mark again rubs it out."""
        marks = self.node.marks
        self._set_marks(tuple(m for m in marks if m != mark) if mark in marks else (*marks, mark))

    def erase(self, point: Point) -> None:
        def away(mark: Mark) -> float:
            ends = [locate(anchor, self.position) for anchor in mark.anchors]
            return distance_to((ends[0], ends[-1]), point)

        nearest = min(self.node.marks, key=away, default=None)
        if nearest and away(nearest) <= 2:
            self.draw(nearest)

    def _set_up(self, position: Position, *, as_branch: bool) -> None:
        self.study.played_on_board = True
        self.go((self.node.branch if as_branch else self.node.play)(SetUp(position)))

    def _set_marks(self, marks: Marks) -> None:
        notes = self.node.notes
        self.node.write(replace(notes, marks=notes.marks.edit(read_marks(marks, self.position))))
