"""The widget: carries the desk's state to the page, and the page's intents back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from typing import Any, Literal

import traitlets

from ..bots.game import Player
from ..bots.roster import BOTS
from ..engine.actions import Playable
from ..engine.position import Position
from ..engine.rules import Rules
from ..study.marks import Mark
from ..study.node import Node
from ..study.tree import Study
from ..study.what_if import reveal_of
from ..views.palette import looks
from .advising import advised, scope_of
from .analyst import Analyst
from .classroom import Classroom
from .desk import MODES
from .intents import QUESTIONS, TIMELESS, answer
from .opening import Start, opened
from .plot_feed import PlotFeed
from .presenting import presented
from .sharing import shared
from .shown import Shown, as_text
from .state import painted
from .study_intents import BOARD_INTENTS


class Board(Shown):
    """A game on a table, to play, step through and annotate, by hand or from Python.

    start: a number of players (4 if none), their colours, a `Position`, a `Study`, or a node.
    rules: the options, for a game that starts from a number of players or their colours.
    bots: the seats that bots play, such as `{"red": "greedy", "yellow": my_bot}`.
    bidding: "secret" hides each bid until all are made, and "open" shows it at once.
    seed: fixes what the bots choose.
    path: a `*.wormup.json` file, opened if it exists, and saved after every change.
    plots: names from `wu.plots`, and Bokeh figures, to show beside the table under the note.
    mode: "play", "annotate", "setup", or "present" for a projector.
    names: team names for the seats, such as `{"blue": "Table 1"}`.

    `position`, `node`, `index`, `mode` and `study` are traits, so `observe` follows them.

    >>> from wormup_widget import Round
    >>> board = Board(2)
    >>> board.play(Round(blue=4, red=6))
    >>> board.what_if(round=1, red=7).position.to_go("red")
    26
    """

    study = traitlets.Instance(Study, read_only=True)
    position = traitlets.Instance(Position, read_only=True)
    node = traitlets.Instance(Node)
    index = traitlets.Int()
    mode = traitlets.Enum(MODES, "play")

    # What the page paints, split by how often it changes.
    _rulebook = traitlets.Dict().tag(sync=True)
    _sources = traitlets.Dict().tag(sync=True)
    _advice = traitlets.Dict().tag(sync=True)
    _outline = traitlets.Dict(allow_none=True).tag(sync=True)
    _note = traitlets.Dict().tag(sync=True)
    _state = traitlets.Dict().tag(sync=True, to_json=as_text)

    def __init__(
        self,
        start: Start = None,
        *,
        rules: Rules | None = None,
        bots: Mapping[str, Player] | None = None,
        bidding: Literal["secret", "open"] = "secret",
        seed: int | None = None,
        path: str | PathLike[str] | None = None,
        plots: Iterable[object] | None = None,
        mode: Literal["play", "annotate", "setup", "present"] = "play",
        names: Mapping[str, str] | None = None,
    ) -> None:
        self._feed = PlotFeed(["race"] if plots is None else plots)
        self._game = opened(
            start, rules, seed, path, lambda at: Classroom(at, bots, bidding, mode, names)
        )
        node = self._shown = self._game.node
        self._reply: dict[str, Any] = {}
        self._acting = 0
        self._analyst = Analyst(self._answer_came)
        fixed = {
            "looks": looks(),
            "bots": list(BOTS),
            "timeless": TIMELESS,
            "plotsBeside": plots is not None and bool(self._feed.plots),
        }
        with node.study.lock:
            super().__init__(_fixed=fixed, **self._painted())
            self.set_trait("study", node.study)
            self._publish()
            self.observe(self._follow_traits, ["node", "index", "mode"])
            node.study.listeners.append(self._repaint)

    @property
    def bots(self) -> dict[str, Player]:
        """The seats that bots play. Assign a new dict to change them."""
        seated = self._game.bots.items()
        return {player: bot.name if bot in BOTS.values() else bot for player, bot in seated}

    @bots.setter
    def bots(self, bots: Mapping[str, Player]) -> None:
        with self._changing() as game:
            game.seat(bots)

    @property
    def names(self) -> dict[str, str]:
        """The teams' names. Assign a new dict to change them."""
        return dict(self._game.names)

    @names.setter
    def names(self, names: Mapping[str, str]) -> None:
        with self._changing() as game:
            game.name_teams(names)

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

    def annotate(self, text: str | None = None, marks: Iterable[Mark] | None = None) -> None:
        """Write a note, and draw marks, at the moment shown."""
        with self._changing() as game:
            game.node.annotate(text, marks)

    def what_if(self, round: int, **bids: int | str) -> Node:
        """Change bids in one round of the board's line, and replay the rest as a new branch.

        The board goes to where the replay stops, and says why. That node is returned.
        """
        if not bids:
            raise ValueError("Say which bid to change, as in what_if(round=1, red=6).")
        with self._changing() as game:
            return game.what_if(reveal_of(game.cursor.line, round), bids)

    def compare(self, node: Node | None) -> None:
        """Show the line through another node as ghosts, and in the race plot. None stops."""
        with self._changing() as game:
            game.compare(node)

    def close(self) -> None:
        """Save the study, if it has a file, and take the board off the page."""
        if not self.closed and self.study.keeper:
            self.study.keeper.flush()
        super().close()

    def __repr__(self) -> str:
        return f"<Board at {self._game.position!r}>"

    def _leave(self) -> None:
        super()._leave()
        self.study.listeners.remove(self._repaint)
        self._analyst.want([])

    def _sleep(self) -> None:
        super()._sleep()
        # IPython keeps each cell's value in `Out`, so what can be painted again is let go.
        self._feed.forget()
        self._plots, self._sources, self._rulebook, self._state = [], {}, {}, {}

    def _wake(self) -> None:
        with self.study.lock:
            self._send_traits(self._painted())
            super()._wake()
            self.study.listeners.append(self._repaint)
            self._publish()

    def _pictured(self) -> Node:
        return self.node

    @contextmanager
    def _changing(self) -> Iterator[Classroom]:
        with self.study.lock:
            self._acting += 1
            try:
                yield self._game
            finally:
                self._acting -= 1
                self._publish()

    def _repaint(self) -> None:
        if not self._acting:
            self._publish()

    def _painted(self) -> dict[str, Any]:
        self._game.mend()
        traits = painted(self._game, self._shown, self._reply) | self._analysed()
        return traits | {"_state": presented(self._game, traits["_state"])}

    def _analysed(self) -> dict[str, Any]:
        game, analyst = self._game, self._analyst
        scope = scope_of(game, analyst)
        advice = advised(game, analyst, scope, plotted="chances" in self._feed.plots)
        return {"_advice": advice, **self._feed.traits(scope, analyst.count)}

    def _answer_came(self) -> None:
        """From the analyst's thread. Only the page is told, since nothing has been played."""
        with self._game.study.lock:
            if self.comm is not None:
                self._send_traits(self._analysed())

    def _publish(self) -> None:
        """Tell the page, in one message, and then the observers, with every trait already set."""
        self._send_traits(self._painted())
        node = self._shown = self._game.node
        with self.hold_trait_notifications():
            self.set_trait("position", node.position)
            self.node, self.index, self.mode = node, node.index, self._game.mode

    @traitlets.validate("node")
    def _in_this_study(self, proposal: traitlets.Bunch) -> Node:
        node: Node = proposal.value
        if node.study is not self.study:
            raise traitlets.TraitError("That node is in another study. Open it with Board(node).")
        if node.deleted:
            raise traitlets.TraitError("That node has been deleted.")
        return node

    def _follow_traits(self, change: traitlets.Bunch) -> None:
        """Do as a cell or a slider asks, when it sets `node`, `index` or `mode`."""
        with self.study.lock:
            game = self._game
            if (self.node, self.index, self.mode) == (game.node, game.node.index, game.mode):
                return
            with self._changing():
                if self.mode != game.mode:
                    game.set_mode(self.mode)
                else:
                    game.go(game.cursor.moment(self.index) if self.node is game.node else self.node)

    def _answer(self, message: dict[str, Any], to: dict[str, Any]) -> None:
        if message.get("type") == "share":
            name, data = shared(message.get("what"), self.node, self._feed.plots)
            self.send(to | {"name": name}, [data])
        elif message.get("type") in QUESTIONS:
            with self.study.lock:
                self.send(to | answer(self._game, message, {}))
        else:
            with self._changing() as game:
                self._reply = to | answer(game, message, BOARD_INTENTS)
