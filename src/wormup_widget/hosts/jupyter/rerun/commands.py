"""The calls that a program makes on a board, each placed where it was when it ran before."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from ....app.board.model import BoardModel
from ....engine.actions import Playable
from ....study.bookmarks import CellRun
from ....study.node import Node
from ....study.notes import Marks
from ....study.what_if import reveal_of
from .placing import Rerun

T = TypeVar("T")


class BoardCommands:
    """A board's Python side. Unlike an intent, a command takes objects and raises its refusals.

    running_cell: gives the notebook's cell that is making the call, if one is.
    by_hand: says whether a click set the call off. No cell will repeat such a call.
    after: is called after each command, even on a board that is off the page.
    """

    def __init__(
        self,
        model: BoardModel,
        running_cell: Callable[[], CellRun | None],
        by_hand: Callable[[], bool],
        after: Callable[[], None],
        *,
        from_file: bool,
    ) -> None:
        self._model, self._game = model, model.game
        self._running_cell, self._by_hand, self._after = running_cell, by_hand, after
        self._rerun = Rerun(model.game.node, running_cell(), from_file=from_file)

    def follow(self) -> None:
        """Take note of any move that no command has made."""
        with self._model.study.lock:
            self._model.catch_up()
            self._rerun.follow(self._game.node, by_hand=self._by_hand())

    def change(self, step: Callable[[], T]) -> T:
        """Make a change that does not depend on where the board is."""
        with self._changing():
            return self._run(step, by_hand=False)

    def enter_cell(self) -> None:
        """If a cell is being run again, go to where the board was when it ran before."""
        game = self._game
        with game.study.lock:
            self.follow()
            shown = game.node
            place = self._rerun.enter(self._running_cell(), shown)
        if place is not shown:
            self.change(lambda: game.go(place))

    def play(self, actions: Sequence[Playable]) -> None:
        model, game = self._model, self._game

        def play() -> bool:
            # Bots repeat what has been played before, so their moves depend on the line ahead.
            call, bots = (actions, sorted(game.bots)), bool(game.bots)
            with self._rerun.playing(call, game.node, reads_line=bots) as at:
                if at is not None:
                    self._go_to(at)
                    game.play(actions)
            return at is not None

        def let_bot_act() -> bool:
            if going_on := model.bot_to_act:
                game.let_bot_act()
            return going_on

        self.enter_cell()
        with self._changing():
            going_on = self._run(play, by_hand=self._by_hand())
            while going_on:
                going_on = self._run(let_bot_act, by_hand=self._by_hand())

    def step(self, how: object, to: Callable[[], Node], *, even_if_there: bool = True) -> None:
        """Move the cursor. `how` tells this step from others when the notebook runs again."""

        def step() -> None:
            self._rerun.stepped(how)
            (self._game.go if even_if_there else self._go_to)(to())

        self._placed(step)

    def annotate(self, text: str | None, marks: Marks | None) -> None:
        self._placed(lambda: self._go_to(self._rerun.annotate(text, marks, self._game.node)))

    def what_if(self, round: int, bids: Mapping[str, int | str]) -> Node:
        def what_if() -> Node:
            last = self._game.cursor.line[-1]
            with self._rerun.playing((round, bids), last, reads_line=True) as end:
                line = (end or last).line()
                return self._model.editor.what_if(line, reveal_of(line, round), bids)

        return self._placed(what_if)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._model.changing():
            yield
        self._after()

    def _go_to(self, node: Node) -> None:
        if node is not self._game.node:
            self._game.go(node)

    def _placed(self, step: Callable[[], T]) -> T:
        self.enter_cell()
        with self._changing():
            return self._run(step, by_hand=self._by_hand())

    def _run(self, step: Callable[[], T], *, by_hand: bool) -> T:
        def attributed() -> T:
            self.follow()
            if by_hand:
                with self._rerun.by_hand():
                    return step()
            try:
                return step()
            finally:
                self._rerun.shown = self._game.node

        return self._model.run(attributed)
