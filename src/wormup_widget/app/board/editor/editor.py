"""The study editor: stepping through a study, writing in it, and working on its branches."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, assert_never

from ....engine.actions import Bids
from ....engine.geometry import Point, distance_to
from ....engine.pivoting import POSTS
from ....engine.values import read_text
from ....reviews.review import Review
from ....study.games import game_at
from ....study.lines import Line, end_of_moment, end_of_round, named_node
from ....study.marks import Anchor, Arrow, Label, Mark, Ring, locate
from ....study.node import Node
from ....study.what_if import what_if
from ....text import Message, Text
from ....views.charts.scope import first_round
from ...game.cursor import Cursor
from ...game.game import Game
from ...interface import refusal
from ...protocol import intents
from .reviewing import Reviewing

SNAP = 0.7  # a mark this near a head or a finish post is fixed to it
ERASER = 2  # a mark this near the eraser is rubbed out


class Notice(NamedTuple):
    """Something to tell the owner at one node, with a link's words and the intent that it sends.

    It goes when the board leaves that node, unless it is `lasting`: true whenever it comes back.
    """

    node: Node
    text: Text
    action: tuple[Message, intents.Compare | intents.Undelete] | None = None
    lasting: bool = False


class StudyEditor:
    """The tools beside a game's table, and what they have open."""

    def __init__(self, game: Game) -> None:
        self.game, self.study = game, game.study
        self.panel_open = self.advising = False
        self.compared: Cursor | None = None
        self.notice: Notice | None = None
        self.reviewing: Reviewing | None = None  # of the game on show, and of no other
        self._last_reviewed: Reviewing | None = None  # until the review is closed

    @property
    def other_line(self) -> Line | None:
        """The line that is being compared, unless it is the game's own."""
        other = self.compared.line if self.compared else None
        return other if other and other[-1] is not self.game.cursor.line[-1] else None

    @property
    def on_show(self) -> Line:
        """The game that the board is in, from its start to as far as it has been played."""
        return game_at(self.game.node, self.game.line)

    def handle(self, intent: intents.Edit) -> None:
        game = self.game
        match intent:
            case intents.Jump():
                line = game.cursor.line
                game.go(end_of_round(line, round(intent.round) - first_round(line)))
            case intents.Go():
                game.go(self._node(intent.node))
            case intents.OpenBranch():
                *_, end = (branch := self._node(intent.node)).onward()
                game.go(end)
                game.go(end_of_moment(branch))
            case intents.WriteNote():
                node, text = self._node(intent.node), read_text(intent.text, "A note", ValueError)
                node.write(replace(node.notes, text=node.notes.text.edit(text)))
            case intents.SettleReplaced():
                node = self._node(intent.node)
                node.write(node.notes.settled(add_back=intent.keep))
            case intents.Rename():
                self._rename(self._node(intent.node), read_text(intent.text, "A name", ValueError))
            case intents.Promote():
                self._node(intent.node).promote_by_hand()
            case intents.Delete():
                self._delete(self._node(intent.node))
            case intents.Undelete():
                if self.study.bin:
                    self.study.undelete()
                self.notice = None
            case intents.Compare():
                self.compare(None if intent.node is None else self._node(intent.node))
            case intents.WhatIf():
                reveal = self._node(intent.node)
                if isinstance(reveal.action, Bids) and game.cursor.passes(reveal):
                    self.what_if(game.cursor.line, reveal, {intent.player: intent.face})
            case intents.Draw():
                self._draw(intent)
            case intents.SettleCopy():
                if self.study.autosaver:
                    self.study.autosaver.settle_copy(add=intent.keep)
            case intents.Dismiss():
                if intent.news and self.study.autosaver:
                    self.study.autosaver.news = ""
                else:
                    self.notice = None
            case _:
                assert_never(intent)

    def walk(self, way: intents.Way, *, fine: bool) -> None:
        game, cursor = self.game, self.game.cursor
        if way in ("first", "last"):
            node: Node | None = self.study.root if way == "first" else cursor.line[-1]
        elif way == "back":
            node = game.node.parent if fine else cursor.moment_before()
        else:
            node = cursor.next if fine else cursor.moment_after()
        if node and node is not game.node:
            game.go(node)

    def compare(self, node: Node | None) -> None:
        if node is not None and (getattr(node, "study", None) is not self.study or node.deleted):
            raise ValueError("Compare with a node of this board's study, or with None to stop.")
        self.compared = Cursor(node) if node else None
        self.notice = None

    def open_review(self) -> None:
        self.reviewing = self._last_reviewed = Reviewing(self.on_show)

    def close_review(self) -> None:
        self.reviewing = self._last_reviewed = None

    def show_review(self, review: Review) -> None:
        """Open a review that has been worked out already, at its costliest mistake."""
        end = review.decisions[-1].node
        self.reviewing = self._last_reviewed = Reviewing(game_at(end, end.line()), review)
        self.panel_open = True
        if review.mistakes:
            self.game.go(max(review.mistakes, key=lambda mistake: mistake.loss).node)

    def what_if(self, line: Line, reveal: Node, faces: Mapping[str, int | str]) -> Node:
        was = line[-1]
        end, why = what_if(line, reveal, faces)
        self.game.go(end)
        compare = Message("Compare with how it went"), intents.Compare(was.id)
        self.notice = Notice(end, why, None if end is was else compare, lasting=True)
        return end

    def drop_what_has_passed(self) -> None:
        """Forget a line that has been deleted, and a notice or review that is no longer true."""
        self._follow_with_review()
        if self.compared and self.compared.node.deleted:
            self.compared = None
        if self.notice and not (self.notice.lasting or self.notice.node is self.game.node):
            self.notice = None

    def _follow_with_review(self) -> None:
        """An open review stands aside while another ending is played, and then turns to that."""
        if not (last := self._last_reviewed):
            return
        end = self.on_show[-1]
        if end is last.end:
            self.reviewing = last
        elif end.position.phase == "over" and not end.position.run:
            self.open_review()
        else:
            self.reviewing = None

    def _node(self, id: int) -> Node:
        if node := self.study.nodes.get(id):
            return node
        raise refusal(Message("That moment has been deleted."))

    def _rename(self, node: Node, name: str) -> None:
        # A line that goes straight on may show a name that other forks along it show too.
        if node.is_branch:
            node = named_node(node) or node
        node.rename_by_hand(name.strip())

    def _delete(self, node: Node) -> None:
        node.delete()
        self.game.leave_deleted_nodes()
        undelete = Message("Bring it back"), intents.Undelete()
        self.notice = Notice(self.game.node, Message("The branch has been deleted."), undelete)

    def _draw(self, intent: intents.Draw) -> None:
        start, end = map(self._anchor, intent.points)
        if intent.tool == "erase":
            self._erase(intent.points[1])
        elif intent.tool == "label":
            self._toggle(Label(end, intent.text))
        else:
            self._toggle(Ring(end) if intent.tool == "ring" or start == end else Arrow(start, end))

    def _anchor(self, point: Point) -> Anchor:
        position = self.game.position

        def away(anchor: str) -> float:
            return math.dist(locate(anchor, position), point)

        nearest = min((*position.players, *POSTS), key=away)
        return nearest if away(nearest) <= SNAP else point

    def _toggle(self, mark: Mark) -> None:
        """Drawing a mark again rubs it out."""
        node = self.game.node
        marks = tuple(m for m in node.marks if m != mark) + (mark,) * (mark not in node.marks)
        node.write(replace(node.notes, marks=node.notes.marks.edit(marks)))

    def _erase(self, point: Point) -> None:
        def away(mark: Mark) -> float:
            ends = [locate(anchor, self.game.position) for anchor in mark.anchors]
            return distance_to((ends[0], ends[-1]), point)

        nearest = min(self.game.node.marks, key=away, default=None)
        if nearest and away(nearest) <= ERASER:
            self._toggle(nearest)
