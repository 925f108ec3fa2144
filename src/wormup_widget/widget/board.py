"""The widget: carries the desk's state to the page, and the page's intents back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from typing import Any, Literal, NoReturn

import traitlets

from ..bots.game import Player
from ..bots.roster import BOTS
from ..engine.actions import Playable
from ..engine.courses import Course
from ..engine.errors import IllegalAction
from ..engine.position import Position
from ..engine.rules import Rules
from ..study.marks import Mark
from ..study.node import Node
from ..study.notes import read_marks
from ..study.rerun import Rerun
from ..study.tree import Study
from ..study.what_if import reveal_of
from ..views.palette import looks
from . import cells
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


class _ShownNode(traitlets.Instance):  # type: ignore[type-arg]
    """`board.node`. A cell that reads it may be about to write there, so its place matters."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        obj._enter_cell()
        return super().get(obj, cls)


def _not_an_attribute(name: str, instead: str) -> Any:
    """Setting one of these would do nothing, and its user would think that it had."""

    def refuse(*_: object) -> NoReturn:
        raise AttributeError(f"A board has no {name}. {instead}")

    return property(refuse, refuse)


class Board(Shown):
    """A game on a table, to play, step through and annotate, by hand or from Python.

    start: a number of players (4 if none), their colours, a `Position`, a `Study`, a node, or
        another board.
    players, rules, course, length, gate, line: for a new game, as `Position.start` takes them.
    bots: the seats that bots play, such as `{"red": "greedy", "yellow": my_bot}`. One bot alone
        takes every seat but the first.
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
    node: Node = _ShownNode(Node)  # type: ignore[assignment]
    index = traitlets.Int()
    mode = traitlets.Enum(MODES, "play")

    path = _not_an_attribute("path to set", "Write board = Board(board, path=...).")
    title = _not_an_attribute("title", "Its study has one: board.study.title.")
    note = _not_an_attribute("note", "Use board.annotate(...), or read board.node.note.")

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
        players: int | Iterable[str] | None = None,
        rules: Rules | None = None,
        course: str | Course | None = None,
        length: float | None = None,
        gate: float | None = None,
        line: float | None = None,
        bots: Mapping[str, Player] | Player | None = None,
        bidding: Literal["secret", "open"] = "secret",
        seed: int | None = None,
        path: str | PathLike[str] | None = None,
        plots: Iterable[object] | None = None,
        mode: Literal["play", "annotate", "setup", "present"] = "play",
        names: Mapping[str, str] | None = None,
    ) -> None:
        self._feed = PlotFeed(["race"] if plots is None else plots)
        new_game: dict[str, Any] = {"players": players, "rules": rules, "course": course}
        new_game |= {"length": length, "gate": gate, "line": line}
        self._game = opened(
            start, new_game, seed, path, lambda at: Classroom(at, bots, bidding, mode, names)
        )
        node = self._shown = self._game.node
        self._reply: dict[str, Any] = {}
        from_file = path is not None and not isinstance(start, Study | Node | Board)
        self._rerun = Rerun(node, cells.running_cell(), from_file=from_file)
        self._acting = self._publishing = 0  # how deeply each is nested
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
    def bots(self, bots: Mapping[str, Player] | Player) -> None:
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
        with self._from_python() as game:
            # Bots repeat what has been played before, so their moves depend on the line ahead.
            call = actions, sorted(game.bots)
            with self._rerun.playing(call, game.node, reads_line=bool(game.bots)) as at:
                if at is None:
                    return
                self._go_to(at)
                game.play(actions)
            while game.bot_to_act:
                game.let_bot_act()

    def back(self) -> None:
        """Step back one moment: a reveal, X's choice, a move or a pivot. Nothing is deleted."""
        with self._from_python() as game:
            self._rerun.stepped("back")
            game.go(game.cursor.moment_before())

    def forward(self) -> None:
        """Step forward one moment, along the line last played."""
        with self._from_python() as game:
            self._rerun.stepped("forward")
            game.go(game.cursor.moment_after())

    def annotate(self, text: str | None = None, marks: Iterable[Mark] | None = None) -> None:
        """Write a note, and draw marks, at the moment shown.

        When the notebook is run again, the board first goes back to the moment that it showed.
        """
        drawn = None if marks is None else read_marks(marks, None)
        with self._from_python() as game:
            self._go_to(self._rerun.annotate(text, drawn, game.node))

    def what_if(self, round: int, **bids: int | str) -> Node:
        """Change bids in one round of the board's line, and replay the rest as a new branch.

        The board goes to where the replay stops, and says why. That node is returned.
        """
        if not bids:
            raise ValueError("Say which bid to change, as in what_if(round=1, red=6).")
        with self._from_python() as game:
            last = game.cursor.line[-1]
            with self._rerun.playing((round, bids), last, reads_line=True) as end:
                line = (end or last).line()
                return game.what_if(line, reveal_of(line, round), bids)

    def compare(self, node: Node | Board | None) -> None:
        """Show the line through another node as ghosts, and in the race plot. None stops."""
        other = node.node if isinstance(node, Board) else node
        with self._changing() as game:
            game.compare(other)

    def close(self) -> None:
        """Save the study, if it has a file, and take the board off the page."""
        if not self.closed and self.study.keeper:
            self.study.keeper.flush()
        super().close()

    def __reduce_ex__(self, *_: object) -> NoReturn:
        raise TypeError(
            "A board is tied to its page, so it cannot be copied or pickled. Its game can: "
            "use board.study, or board.node, and open the copy with Board(...)."
        )

    __copy__ = __deepcopy__ = __reduce_ex__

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
        return self._game.node

    def _go_to(self, node: Node) -> None:
        if node is not self._game.node:
            self._game.go(node)

    def _enter_cell(self) -> None:
        """If a cell is being run again, go to where the board was when it ran before."""
        game = self._game
        with game.study.lock:
            if not (self._acting or self._publishing):
                place = self._rerun.enter(cells.running_cell(), game.node)
                if place is not game.node:
                    with self._changing():
                        game.go(place)

    @contextmanager
    def _from_python(self) -> Iterator[Classroom]:
        """A change that depends on where the board is."""
        self._enter_cell()
        # What a widget's callback does is a person's doing, which no cell will repeat.
        doing = self._by_hand() if cells.answering_a_widget() else self._changing()
        with doing as game:
            yield game

    @contextmanager
    def _by_hand(self) -> Iterator[Classroom]:
        game = self._game
        with game.study.lock, self._rerun.by_hand(lambda: game.node), self._changing():
            yield game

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
        self._publishing += 1
        try:
            with self.hold_trait_notifications():
                self.set_trait("position", node.position)
                self.node, self.index, self.mode = node, node.index, self._game.mode
        finally:
            self._publishing -= 1

    @traitlets.validate("node")
    def _in_this_study(self, proposal: traitlets.Bunch) -> Node:
        node: Node = proposal.value
        if node.study is not self.study:
            raise traitlets.TraitError("That node is in another study. Open it with Board(node).")
        if node.deleted:
            raise traitlets.TraitError("That node has been deleted.")
        self._stepping("node")
        return node

    @traitlets.validate("index")
    def _any_index(self, proposal: traitlets.Bunch) -> int:
        self._stepping(index := int(proposal.value))
        return index

    def _stepping(self, step: object) -> None:
        """Unlike an observer, a validator also hears of a trait that is set to what it was."""
        with self.study.lock:
            if self._publishing:
                return
            if cells.answering_a_widget():
                self._rerun.moved_by_hand(self._game.node)
            else:
                self._enter_cell()
                self._rerun.stepped(step)

    def _follow_traits(self, change: traitlets.Bunch) -> None:
        """Do as a cell or a slider asks, when it sets `node`, `index` or `mode`."""
        with self.study.lock:
            game, node = self._game, self._trait_values["node"]
            if (node, self.index, self.mode) == (game.node, game.node.index, game.mode):
                return
            with self._changing():
                if self.mode != game.mode:
                    game.set_mode(self.mode)
                else:
                    game.go(game.cursor.moment(self.index) if node is game.node else node)

    def _answer(self, message: dict[str, Any], to: dict[str, Any]) -> None:
        game = self._game
        if message.get("type") == "share":
            try:
                game.check_table_is_kept()
            except IllegalAction as refusal:
                self.send(to | {"refusal": {"text": str(refusal), "rule": refusal.rule}})
            else:
                name, data = shared(message.get("what"), game.node, self._feed.plots)
                self.send(to | {"name": name}, [data])
        elif message.get("type") in QUESTIONS:
            with self.study.lock:
                self.send(to | answer(game, message, {}))
        else:
            with self._by_hand():
                self._reply = to | answer(game, message, BOARD_INTENTS)
