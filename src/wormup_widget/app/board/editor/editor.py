"""The study editor: stepping through a study, writing in it, and working on its branches."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ....engine.actions import Bids
from ....engine.values import Face, read_text
from ....reviews.review import Review
from ....study.games import game_at
from ....study.lines import Line, end_of_moment, end_of_round, named_node
from ....study.node import Node
from ....study.what_if import what_if
from ....text import Message, Text
from ....views.charts.context import first_round
from ...game.cursor import Cursor
from ...game.game import Game
from ...handlers import handles
from ...interface import refusal
from ...protocol import intents
from .reviewing import Reviewing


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
        self.panel_open = self.advising = self.shows_perfect_play = False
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

    @handles(intents.Jump)
    def jump(self, intent: intents.Jump) -> None:
        line = self.game.cursor.line
        self.game.go(end_of_round(line, round(intent.round) - first_round(line)))

    @handles(intents.GoToMoment)
    def go_to_moment(self, index: int) -> None:
        self.game.go(self.game.cursor.moment(index))

    @handles(intents.Go)
    def go(self, node: int) -> None:
        self.game.go(self._node(node))

    @handles(intents.OpenBranch)
    def open_branch(self, node: int) -> None:
        *_, end = (branch := self._node(node)).onward()
        self.game.go(end)
        self.game.go(end_of_moment(branch))

    @handles(intents.WriteNote)
    def write_note(self, node: int, text: str) -> None:
        at, text = self._node(node), read_text(text, "A note", ValueError)
        at.write(replace(at.notes, text=at.notes.text.edit(text)))

    @handles(intents.SettleReplaced)
    def settle_replaced(self, node: int, keep: bool) -> None:
        at = self._node(node)
        at.write(at.notes.settled(add_back=keep))

    @handles(intents.Rename)
    def rename(self, node: int, text: str) -> None:
        at = self._node(node)
        # A line that goes straight on may show a name that other forks along it show too.
        if at.is_branch:
            at = named_node(at) or at
        at.rename_by_hand(read_text(text, "A name", ValueError).strip())

    @handles(intents.Promote)
    def promote(self, node: int) -> None:
        self._node(node).promote_by_hand()

    @handles(intents.Delete)
    def delete(self, node: int) -> None:
        self._node(node).delete()
        self.game.leave_deleted_nodes()
        undelete = Message("Bring it back"), intents.Undelete()
        self.notice = Notice(self.game.node, Message("The branch has been deleted."), undelete)

    @handles(intents.Undelete)
    def undelete(self) -> None:
        if self.study.bin:
            self.study.undelete()
        self.notice = None

    @handles(intents.Compare)
    def compare_with(self, node: int | None) -> None:
        self.compare(None if node is None else self._node(node))

    @handles(intents.WhatIf)
    def change_a_bid(self, node: int, player: str, face: Face) -> None:
        reveal, cursor = self._node(node), self.game.cursor
        if isinstance(reveal.action, Bids) and cursor.passes(reveal):
            self.what_if(cursor.line, reveal, {player: face})

    @handles(intents.SettleCopy)
    def settle_copy(self, keep: bool) -> None:
        if self.study.autosaver:
            self.study.autosaver.settle_copy(add=keep)

    @handles(intents.Dismiss)
    def dismiss(self, news: bool) -> None:
        if news and self.study.autosaver:
            self.study.autosaver.news = ""
        else:
            self.notice = None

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
