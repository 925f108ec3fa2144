"""The widget: carries the controller's state to the page, and the page's intents back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import anywidget
import traitlets

from ..bots.roster import BOTS
from ..engine.actions import Playable
from ..engine.position import Position
from ..engine.rulebook import rulebook
from ..study.tree import Node, Study
from ..views.palette import LOOKS
from ..views.race import race_data, race_figure
from .bokeh_page import bokeh_js, embedded
from .controller import Controller
from .intents import answer
from .state import state

_STATIC = Path(__file__).with_name("static")

Start = int | Iterable[str] | Position | Study | Node


class Board(anywidget.AnyWidget):
    """A game on a table, to play by hand or from Python.

    start: a number of players, their colours, a `Position`, a `Study`, or a node of one.
    bots: the seats that bots play, such as `{"red": "greedy", "yellow": "random"}`.
    bidding: "secret" hides each bid until all are made, and "open" shows it at once.
    seed: fixes what the bots choose in a new study.

    `position`, `node`, `index` and `study` are traits, so `observe` follows them.

    >>> from wormup_widget import Round
    >>> board = Board(2)
    >>> board.play(Round(blue=4, red=6))
    >>> board.position.to_go("red")
    27
    """

    # Read as text, because anywidget would watch a path for changes on a thread of its own.
    _esm = (_STATIC / "board.js").read_text("utf-8")
    _css = (_STATIC / "board.css").read_text("utf-8")

    study = traitlets.Instance(Study, read_only=True)
    position = traitlets.Instance(Position, read_only=True)
    node = traitlets.Instance(Node)
    index = traitlets.Int()

    # What the page paints, split by how often it changes.
    _fixed = traitlets.Dict().tag(sync=True)
    _rulebook = traitlets.Dict().tag(sync=True)
    _race = traitlets.Dict().tag(sync=True)
    _state = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        start: Start = 4,
        *,
        bots: Mapping[str, str] | None = None,
        bidding: Literal["secret", "open"] = "secret",
        seed: int | None = None,
    ) -> None:
        node = self._shown = _opening_node(start, seed)
        self._game = Controller(node, bots, bidding)
        self._reply: dict[str, Any] = {}
        painted = self._painted()
        fixed = {
            "looks": {colour: look._asdict() for colour, look in LOOKS.items()},
            "bots": list(BOTS),
            "plot": embedded(race_figure(painted["_race"])),
        }
        super().__init__(_fixed=fixed, **painted)
        self.set_trait("study", node.study)
        self._publish()
        self.observe(self._follow_traits, ["node", "index"])
        self.on_msg(self._receive)

    def play(self, *actions: Playable) -> None:
        """Play these actions, all or nothing. Then the bots play until a person is to act.

        Bots' bids may be left out of `Bids` and `Round`.
        """
        with self._changing() as game:
            game.play(actions)
            while game.bot_to_act:
                game.let_bot_act()

    def back(self) -> None:
        """Step back one moment: a reveal, X's choice, a move or a pivot. Nothing is deleted."""
        with self._changing() as game:
            game.go(game.cursor.moment_before())

    def forward(self) -> None:
        """Step forward one moment, along the line last played."""
        with self._changing() as game:
            game.go(game.cursor.moment_after())

    def __repr__(self) -> str:
        return f"<Board at {self.position!r}>"

    @contextmanager
    def _changing(self) -> Iterator[Controller]:
        with self.study.lock:
            try:
                yield self._game
            finally:
                self._publish()

    def _painted(self) -> dict[str, Any]:
        game = self._game
        rules = rulebook(game.position.rules)
        return {
            "_rulebook": {rule_id: rule._asdict() for rule_id, rule in rules.items()},
            "_race": race_data(game.cursor.past),
            # The reply to an intent rides with the state: a message of its own slows each click.
            "_state": {**state(game, self._shown), "reply": self._reply},
        }

    def _publish(self) -> None:
        """Tell the page, in one message, and then the observers, with every trait already set."""
        node = self._game.node
        with self.hold_sync():
            for trait, value in self._painted().items():
                setattr(self, trait, value)
        self._shown = node
        with self.hold_trait_notifications():
            self.set_trait("position", node.position)
            self.node, self.index = node, node.index

    @traitlets.validate("node")
    def _in_this_study(self, proposal: traitlets.Bunch) -> Node:
        node: Node = proposal.value
        if node.study is not self.study:
            raise traitlets.TraitError("That node is in another study. Open it with Board(node).")
        return node

    def _follow_traits(self, change: traitlets.Bunch) -> None:
        """Move the cursor when a cell or a slider sets `node` or `index`."""
        with self.study.lock:
            cursor = self._game.cursor
            if self.node is not cursor.node:
                node = self.node
            elif self.index != cursor.node.index:
                node = cursor.moment(self.index)
            else:
                return
            with self._changing() as game:
                game.go(node)

    def _receive(self, _: object, message: Any, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        to = {"to": message.get("id")}
        try:
            if message.get("type") == "bokeh":
                self.send(to, [bokeh_js()])
            elif message.get("type") == "preview":
                with self.study.lock:
                    self.send(to | answer(self._game, message))
            else:
                with self._changing() as game:
                    self._reply = to | answer(game, message)
        except Exception as error:  # Jupyter would show it nowhere
            self.send(to | {"error": f"{type(error).__name__}: {error}"})


def _opening_node(start: Start, seed: int | None) -> Node:
    if not isinstance(start, Study | Node):
        position = start if isinstance(start, Position) else Position.start(start)
        return Study(position, seed=seed).root
    node = start.root if isinstance(start, Study) else start
    if seed not in (None, node.study.seed):
        raise ValueError(f"This study keeps its own seed, {node.study.seed}. Leave seed= out.")
    return node
