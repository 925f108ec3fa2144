"""A board in front of a class: team names, a reveal in stages, and one class after another."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Literal

from ..engine.actions import Bids, Move, Pass, Playable, Take
from ..engine.bidding import free_numbers, lone_x
from ..engine.reach import best_number
from ..engine.shorthand import Record
from ..engine.values import read_by_colour, read_colour, read_text
from ..study.node import Node
from .cursor import Cursor
from .desk import Desk, Notice

Stage = Literal["predict", "bids", "clashes", "x", "order"]


class Classroom(Desk):
    """The bids are played only once the clashes have been shown. Until then, any can be mended."""

    def __init__(
        self,
        node: Node,
        bots: object,
        bidding: str,
        mode: str,
        names: Mapping[str, str] | None,
    ) -> None:
        self.stage: Stage | None = None
        self.names: dict[str, str] = {}
        super().__init__(node, bots, bidding, mode)
        self.name_teams({} if names is None else names)
        self._prepared, self._given_names = node, self.names
        self._class_began = self.study.last_id
        self._class_game: Node | None = None

    @property
    def stamp(self) -> str:
        return f"{super().stamp}.{self.stage}"

    @property
    def person(self) -> str | None:
        choosing = self.stage == "x" and self.position.phase == "take"
        return super().person if choosing or not self.stage else None

    @property
    def bot_to_act(self) -> bool:
        return not self.stage and super().bot_to_act

    @property
    def bids(self) -> Bids:
        """The sealed bids, with the bots'."""
        return self._completed(Record(self.position), Bids(self.sealed))

    def name_teams(self, names: object) -> None:
        given = read_by_colour(names, "names", ValueError, (*self.position.players, *self.names))
        read = {
            p: " ".join(read_text(n, "A team's name", ValueError).split()) for p, n in given.items()
        }
        self.names = {player: name for player, name in read.items() if name}

    def set_mode(self, mode: object) -> None:
        super().set_mode(mode)
        if self.mode != "present":
            self.stage = None
            # A bid that is taken back is asked for again, and nothing is revealed by surprise.
            if self.all_sealed:
                self.sealed.popitem()

    def go(self, node: Node) -> None:
        super().go(node)
        self.stage = None

    def play(self, actions: Iterable[Playable]) -> None:
        stage = self.stage
        super().play(actions)
        self._class_game = self.node
        if stage == "x" and isinstance(self.node.action, Take):
            self.stage = "order"

    def rebid(self, player: object) -> None:
        """Take one team's bid back, unseen, so that it can be given again."""
        if self.sealed.pop(read_colour(player, ValueError), None):
            self.stage = None

    def undo(self) -> None:
        if self.stage in ("bids", "clashes"):
            self.stage = "predict" if self.stage == "bids" else "bids"
        else:
            self.stage = None
            super().undo()

    def next_stage(self) -> None:
        position = self.position
        if self.stage in ("predict", "bids"):
            self.stage = "bids" if self.stage == "predict" else "clashes"
        elif self.stage == "clashes":
            bids, self.stage = self.bids, None
            super()._reveal_if_ready()
            self.stage = "x" if lone_x(bids.faces) else "order"
        elif self.stage == "x" and position.phase == "take":
            free = free_numbers(position.bids, position.rules)
            if not self.person:
                self.stage = None
                self.let_bot_act()
                self.stage = "order"
            elif len(free) == 1:
                self.play([Take(free[0])])
        else:
            self.stage = "order" if self.stage == "x" else None

    def page(self, *, forward: bool, every_moment: bool) -> None:
        """What a clicker does: it runs the class's own game, and elsewhere walks the notes."""
        if self.stage and forward and self.person:
            self._play_on()
        elif self.stage and forward:
            self.next_stage()
        elif self.sealed:
            if not forward:
                self.undo()
        elif every_moment or not self.study.noted or self._in_class_game(self.node):
            self._step(forward=forward)
        elif noted := self._next_note() if forward else self._last_note():
            self.go(noted)
        elif (ahead := self.cursor.next) and self._in_class_game(ahead):
            self._step(forward=True)

    def new_class(self) -> None:
        """Go back to where the board opened. What this class played stays, under its name."""
        line = self._class_game.line() if self._class_game else []
        first = next((n for n in line if n.id > self._class_began and not n.deleted), None)
        if first and not first.name:
            numbers = (re.match(r"Class (\d{1,6})\b", n.name) for n in self.study.nodes.values())
            title = f"Class {max((int(found[1]) for found in numbers if found), default=0) + 1}"
            if self.names != self._given_names:
                title += f": {', '.join(self.names.values())}"
            first.write(replace(first.notes, name=first.notes.name.edit(title)))
        self.play_again()
        start = self.study.root if self._prepared.deleted else self._prepared
        self.cursor, self.compared, self.playing = Cursor(start), None, False
        self.names, self._class_game, self._class_began = (
            self._given_names,
            None,
            self.study.last_id,
        )
        if first:
            self.notice = Notice(start, f"The last game is kept in the study, as “{first.name}”.")

    def _reveal_if_ready(self) -> None:
        if self.mode != "present":
            super()._reveal_if_ready()
        elif self.stage in (None, "predict", "bids", "clashes"):
            self.stage = "predict" if self.all_sealed else None

    def _in_class_game(self, node: Node) -> bool:
        onward = self.cursor.line[node.depth :]
        return node.id > self._class_began and self.study.noted.isdisjoint(onward)

    def _step(self, *, forward: bool) -> None:
        node = self.cursor.moment_after() if forward else self.cursor.moment_before()
        if node is not self.node:
            self.go(node)
        elif forward and self.person:
            self._play_on()

    def _play_on(self) -> None:
        """Make the obvious choice for whoever is to act. Nobody's bid is obvious."""
        if self.position.phase == "take":
            self.play([Take(best_number(self.position))])
        elif self.position.phase in ("move", "pivot"):
            self.play([Move() if self.position.phase == "move" else Pass()])

    def _next_note(self) -> Node | None:
        """In a handout's order: the main line first, and then each branch."""
        nodes = self.study.root.walk()
        next(node for node in nodes if node is self.node)
        return next((node for node in nodes if node in self.study.noted), None)

    def _last_note(self) -> Node | None:
        noted = self.study.noted
        if self.node not in noted:
            return next((n for n in reversed(self.node.line()) if n in noted), self.study.root)
        earlier = takewhile(lambda node: node is not self.node, self.study.root.walk())
        *_, last = self.study.root, *(node for node in earlier if node in noted)
        return last
