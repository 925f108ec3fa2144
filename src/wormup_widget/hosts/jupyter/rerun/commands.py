"""The calls that Python makes on a board, each placed where it was when it ran before."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from ....app.board.model import BoardModel
from ....engine.actions import Playable
from ....study.node import Node
from ....study.notes import Marks
from ....study.what_if import reveal_of
from .. import cells
from ..cells import CellRun
from .placing import CallPlacer
from .session import session_of

T = TypeVar("T")

NO_CELL = CellRun("", "", "")


class BoardCommands:
    """A board's Python side. Unlike an intent, a command takes objects and raises its refusals.

    by_hand: says whether a click set the call off. No cell will repeat such a call.
    after: is called after each command, even on a board that is off the page.
    has_file: whether the board has opened a file.
    from_file: whether its study was read from that file, and not made by the cells.
    """

    def __init__(
        self,
        model: BoardModel,
        by_hand: Callable[[], bool],
        after: Callable[[], None],
        *,
        has_file: bool,
        from_file: bool,
    ) -> None:
        self._model, self._game, self._by_hand, self._after = model, model.game, by_hand, after
        cell = cells.running_cell() or NO_CELL
        origin = session_of(model.study).add_board(self, cell, has_file=has_file)
        self._placer = CallPlacer(model.game.node, origin, from_file=from_file)

    def follow(self) -> None:
        """Take note of any move that no command has made."""
        with self._model.study.lock:
            self._model.catch_up()
            self._placer.follow(self._game.node, by_hand=self._by_hand())

    def start_cell(self, cell: CellRun) -> None:
        """If this cell has used the board before, go to where the board was then."""
        with self._model.study.lock:
            self.follow()
            shown, place = self._game.node, self._placer.start_cell(cell)
        if place is not shown:
            self.change(lambda: self._game.go(place))

    def use_in_cell(self) -> None:
        """Remember where the running cell has found the board. The board stays there."""
        if cell := cells.running_cell():
            with self._model.study.lock:
                self.follow()
                self._placer.use_in_cell(cell)

    def change(self, step: Callable[[], T]) -> T:
        """Make a change that does not depend on where the board is, and is no person's move."""
        with self._changing():
            return self._run(step, by_hand=False)

    def play(self, actions: Sequence[Playable]) -> None:
        model, game = self._model, self._game

        def play() -> bool:
            # Bots repeat what has been played before, so their moves depend on the line ahead.
            call, bots = (actions, sorted(game.bots)), bool(game.bots)
            with self._playing(call, game.node, reads_line=bots) as at:
                if at is not None:
                    self._go_to(at)
                    game.play(actions)
            return at is not None

        def let_bot_act() -> bool:
            if going_on := model.bot_to_act:
                game.let_bot_act()
            return going_on

        self.use_in_cell()
        with self._changing():
            going_on = self._run(play, by_hand=self._by_hand())
            while going_on:
                going_on = self._run(let_bot_act, by_hand=self._by_hand())

    def step(self, how: object, to: Callable[[], Node], *, even_if_there: bool = True) -> None:
        """Move the cursor. `how` tells this step from others when the notebook runs again."""

        def step() -> None:
            if not self._by_hand():
                self._placer.stepped(how)
            (self._game.go if even_if_there else self._go_to)(to())

        self._placed(step)

    def annotate(self, text: str | None, marks: Marks | None) -> None:
        def annotate() -> None:
            if self._by_hand():
                self._game.node.annotate(text, marks)
            else:
                self._go_to(self._placer.annotate(text, marks))

        self._placed(annotate)

    def what_if(self, round: int, bids: Mapping[str, int | str]) -> Node:
        def what_if() -> Node:
            last = self._game.cursor.line[-1]
            with self._playing((round, bids), last, reads_line=True) as end:
                line = (end or last).line()
                return self._model.editor.what_if(line, reveal_of(line, round), bids)

        return self._placed(what_if)

    def _playing(
        self, call: object, at: Node, *, reads_line: bool
    ) -> AbstractContextManager[Node | None]:
        if self._by_hand():
            return nullcontext(at)
        return self._placer.playing(call, at, reads_line=reads_line)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._model.changing():
            yield
        self._after()

    def _go_to(self, node: Node) -> None:
        if node is not self._game.node:
            self._game.go(node)

    def _placed(self, step: Callable[[], T]) -> T:
        self.use_in_cell()
        with self._changing():
            return self._run(step, by_hand=self._by_hand())

    def _run(self, step: Callable[[], T], *, by_hand: bool) -> T:
        def followed_step() -> T:
            self.follow()
            try:
                return step()
            finally:
                if not by_hand:
                    self._placer.shown = self._game.node

        return self._model.run(followed_step)
