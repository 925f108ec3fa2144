"""`Board`: a board's app as a widget, with its Python methods and traits."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, Literal, NoReturn

import traitlets

from ....analysis.solver.forecast import Forecast
from ....app.board.app import BoardApp
from ....app.board.model import MODES, BoardModel
from ....app.problems import ChancesProblem
from ....app.protocol.views import Speed
from ....bots.game import Player
from ....bots.roster import built_in_name
from ....engine.actions import Playable
from ....engine.courses import Course
from ....engine.position import Position
from ....engine.rules import Rules
from ....engine.values import HasPosition, read_position
from ....storage import data_folder
from ....study.marks import Mark
from ....study.node import Node
from ....study.notes import read_marks
from ....study.tree import Study
from ....text import read_language
from ....views.charts.plot_feed import bokeh_feed
from ....views.charts.plots import read_plots
from ....views.charts.their_plots import TheirPlots
from ...threads import threaded_services
from .. import cells
from ..keeping.app import KeepingApp
from ..keeping.earlier_games import EarlierGames
from ..opening import Start, opened
from ..rerun.commands import BoardCommands
from ..storage import DiskStorage
from .redrawing import Redrawing
from .widget import BaseWidget


class _ModelTrait(traitlets.TraitType):  # type: ignore[type-arg]  # Colab's is not generic
    """A trait whose value lives in the board's model, so that the two can never disagree."""

    def __init__(
        self,
        kind: traitlets.TraitType[Any, Any],
        read: Callable[[Board], object],
        write: Callable[[Board, Any], None] | None = None,
    ) -> None:
        super().__init__(read_only=write is None)
        self._kind, self._read, self._write = kind, read, write

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self._read(obj)

    def set(self, obj: Any, value: Any) -> None:
        if self._write:
            self._kind.name = self.name  # for its error's words
            self._write(obj, self._kind.validate(obj, value))  # type: ignore[attr-defined]


def _not_an_attribute(name: str, instead: str) -> Any:
    """Setting one of these would do nothing, and its user would think that it had."""

    def refuse(*_: object) -> NoReturn:
        raise AttributeError(f"A board has no {name}. {instead}")

    return property(refuse, refuse)


class Board(BaseWidget):
    """A game on a table, to play, step through and annotate, by hand or from Python.

    start: a number of players (4 if none), their colours, a `Position`, a `Study`, a node, or
        another board.
    players, rules, course, length, gate, line: for a new game, as `Position.start` takes them.
    bots: the seats that bots play, such as `{"red": "greedy", "yellow": my_bot}`. One bot alone
        takes every seat but the first.
    bidding: "secret" hides each bid until all are made, and "open" shows it at once.
    seed: fixes what the bots choose.
    path: a `*.wormup.json` file, opened if it exists, and saved after every change. Without one,
        what is made by hand is kept in your data folder, and is offered when the cell runs again.
    plots: what to show beside the table. Each is a name from `wu.plots`, "solve" for the payoffs,
        a Bokeh figure, or a function that is given the node on show and returns a figure.
    mode: "play", "annotate", "setup", or "present" for a projector.
    names: team names for the seats, such as `{"blue": "Table 1"}`.
    language: "en", "es" or "de". By default, the one that `set_language` has chosen.

    `position`, `node`, `index`, `mode`, `study` and `chances` are traits, so `observe` follows
    them. `chances` is by colour, for the table on show, and is None until it has been worked out.

    >>> from wormup_widget import Round
    >>> board = Board(2)
    >>> board.play(Round(blue=4, red=6))
    >>> board.what_if(round=1, red=7).position.to_go("red")
    26
    """

    path = _not_an_attribute("path to set", "Write board = Board(board, path=...).")
    title = _not_an_attribute("title", "Its study has one: board.study.title.")
    note = _not_an_attribute("note", "Use board.annotate(...), or read board.node.note.")

    _speed: Speed = "usual"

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
        language: str | None = None,
    ) -> None:
        language = read_language(language)
        shown = read_plots(["race"] if plots is None else plots)
        self._their_plots = TheirPlots(shown)
        self._feed = feed = bokeh_feed(shown, self._their_plots.embedded)
        services = threaded_services(feed, DiskStorage(feed.plots))
        services = services._replace(puzzle_file=data_folder.puzzle_file)

        def model_at(node: Node) -> BoardModel:
            return BoardModel(node, services, bots=bots, bidding=bidding, mode=mode, names=names)

        new_game: dict[str, Any] = {"players": players, "rules": rules, "course": course}
        new_game |= {"length": length, "gate": gate, "line": line}
        model = opened(start, new_game, seed, path, model_at)
        from_file = path is not None and not isinstance(start, Study | Node | Board)
        self._plots_beside = plots is not None and bool(feed.plots)
        app = self._use(model, has_file=path is not None, from_file=from_file)
        keeper = EarlierGames(model, cells.origin(model.study.root.position.to_dict()), self._show)
        self._keeping = KeepingApp(app, keeper)
        self._observed = self._observable()
        self._told_chances: dict[str, float] | None = None
        self._telling_chances = threading.Lock()
        self._their_plots.redraw(self._shown())
        self._redrawing = Redrawing(
            self._their_plots, self._plotted, lambda: self._model.on_study_change()
        )
        super().__init__(self._keeping, model.study.lock, language)
        self._their_plots.on_change = self._redraw_soon

    def _use(self, model: BoardModel, *, has_file: bool, from_file: bool) -> BoardApp:
        self._model, self._game = model, model.game
        self._commands = BoardCommands(
            model, self._is_by_hand, self._after_change, has_file=has_file, from_file=from_file
        )
        return BoardApp(model, plots_beside=self._plots_beside, speed=self._speed)

    def _show(self, study: Study) -> BoardModel:
        """Carry on with earlier work, in place of the board's own study if it is another."""
        if study is not self.study:
            model = self._model.for_another(study)
            model.live.watched = self._model.live.watched
            self._feed.forget()
            self._view_lock = study.lock
            self._keeping.use(self._use(model, has_file=True, from_file=True))
        self._commands.change(self._model.carry_on_from_file)
        return self._model

    def _read_node(self) -> Node:
        self._commands.use_in_cell()  # a cell that reads it may be about to write there
        return self._shown()

    def _write_node(self, node: Node) -> None:
        if node.study is not self.study:
            raise traitlets.TraitError("That node is in another study. Open it with Board(node).")
        if node.deleted:
            raise traitlets.TraitError("That node has been deleted.")
        self._commands.step("node", lambda: node, even_if_there=False)

    def _write_index(self, index: int) -> None:
        game = self._game

        def target() -> Node:
            return game.node if index == game.node.index else game.cursor.moment(index)

        self._commands.step(index, target, even_if_there=False)

    def _write_mode(self, mode: str) -> None:
        if mode != self._model.mode:
            self._commands.change(lambda: self._model.set_mode(mode))

    def _read_chances(self) -> dict[str, float] | None:
        self._watch_chances()
        return self._known_chances()

    def _watch_chances(self) -> None:
        """The solver starts a process, so a board works out no chances until they are wanted."""
        if not self._model.live.watched:
            self._model.live.watched = True
            self._publish()

    def _known_chances(self) -> dict[str, float] | None:
        model = self._model
        with model.study.lock:
            position, analysis = model.shown_position, model.analysis
            known = position and analysis and analysis.first([ChancesProblem(position)], Forecast)
        return dict(known.chances) if known else None

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        if self._trait_notifiers.get("chances"):
            self._watch_chances()

    chances: dict[str, float] | None = _ModelTrait(traitlets.Dict(), _read_chances)  # type: ignore[assignment]
    study: Study = _ModelTrait(traitlets.Instance(Study), lambda b: b._model.study)  # type: ignore[assignment]
    position: Position = _ModelTrait(traitlets.Instance(Position), lambda b: b._shown().position)  # type: ignore[assignment]
    node: Node = _ModelTrait(traitlets.Instance(Node), _read_node, _write_node)  # type: ignore[assignment]
    index: int = _ModelTrait(traitlets.Int(), lambda b: b._shown().index, _write_index)  # type: ignore[assignment]
    mode: str = _ModelTrait(traitlets.Enum(MODES), lambda b: b._model.mode, _write_mode)  # type: ignore[assignment]

    @property
    def bots(self) -> dict[str, Player]:
        """The seats that bots play. Assign a new dict to change them."""
        seated = self._game.bots.items()
        return {player: built_in_name(bot) or bot for player, bot in seated}

    @bots.setter
    def bots(self, bots: Mapping[str, Player] | Player) -> None:
        self._commands.change(lambda: self._model.seat(bots))

    @property
    def names(self) -> dict[str, str]:
        """The teams' names. Assign a new dict to change them."""
        return dict(self._model.presentation.names)

    @names.setter
    def names(self, names: Mapping[str, str]) -> None:
        self._commands.change(lambda: self._model.presentation.name_teams(names))

    def play(self, *actions: Playable) -> None:
        """Play these actions, all or nothing. Then the bots play until a person is to act.

        Bots' bids may be left out of `Bids` and `Round`.
        """
        self._commands.play(actions)

    def back(self) -> None:
        """Step back one moment: a reveal, X's choice, a move or a pivot. Nothing is deleted."""
        self._commands.step("back", lambda: self._game.cursor.moment_before())

    def forward(self) -> None:
        """Step forward one moment, along the line last played."""
        self._commands.step("forward", lambda: self._game.cursor.moment_after())

    def annotate(self, text: str | None = None, marks: Iterable[Mark] | None = None) -> None:
        """Write a note, and draw marks, at the moment shown.

        When the notebook is run again, the board first goes back to the moment that it showed.
        """
        self._commands.annotate(text, None if marks is None else read_marks(marks, None))

    def what_if(self, round: int, **bids: int | str) -> Node:
        """Change bids in one round of the board's line, and replay the rest as a new branch.

        The board goes to where the replay stops, and says why. That node is returned.
        """
        if not bids:
            raise ValueError("Say which bid to change, as in what_if(round=1, red=6).")
        return self._commands.what_if(round, bids)

    def preview(self, position: Position | HasPosition | None) -> None:
        """Show a table and its chances. The study gains nothing, unless Keep is pressed.

        None goes back to the game, and so does any move.
        """
        shown = None if position is None else read_position(position)
        if shown and shown.run:
            raise ValueError("A preview is for the bidding game. Open an arcade run with Arcade.")
        self._commands.change(lambda: self._model.preview(shown))

    def compare(self, node: Node | Board | None) -> None:
        """Show the line through another node as ghosts, and in the race plot. None stops."""
        other = node.node if isinstance(node, Board) else node
        self._commands.change(lambda: self._model.editor.compare(other))

    def close(self) -> None:
        """Save the study, if it has a file, and take the board off the page."""
        if not self.closed and self.study.autosaver:
            self.study.autosaver.flush()
        super().close()

    def __reduce_ex__(self, *_: object) -> NoReturn:
        raise TypeError(
            "A board is tied to its page, so it cannot be copied or pickled. Its game can: "
            "use board.study, or board.node, and open the copy with Board(...)."
        )

    __copy__ = __deepcopy__ = __reduce_ex__

    def __repr__(self) -> str:
        return f"<Board at {self._game.position!r}>"

    def _shown(self) -> Node:
        with self._model.study.lock:
            self._model.catch_up()
            return self._game.node

    def _plotted(self) -> Node:
        with self._model.study.lock:
            return self._model.shown_node

    def _redraw_soon(self) -> None:
        if self._their_plots.plots and self.comm is not None:
            self._redrawing.soon()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._their_plots.retry_failures()
        self._redrawing.now()
        return super()._repr_mimebundle_(**kwargs)

    def _pictured(self) -> Node:
        return self._shown()

    def _is_by_hand(self) -> bool:
        """Whether a click set this code off, here or on a widget such as a linked slider."""
        return self._is_answering() or cells.answering_a_widget()

    def _observable(self) -> dict[str, object]:
        node = self._shown()
        shown = {"position": node.position, "node": node, "index": node.index}
        return {**shown, "mode": self.mode, "study": node.study}

    def _after_change(self) -> None:
        """Tell the observers. The study's lock has been let go, since one may set bots thinking."""
        with self._model.study.lock:
            self._commands.follow()
            before, self._observed = self._observed, (now := self._observable())
        self._redraw_soon()
        self._tell_chances()
        for name, new in now.items():
            if new is not (old := before[name]) and new != old:
                self._tell(name, old, new)

    def _tell_chances(self) -> None:
        """Answers come on another thread. Only one thread tells, so the latest is told last."""
        while self._told_chances != self._known_chances() and self._telling_chances.acquire(False):
            try:
                old, self._told_chances = self._told_chances, self._known_chances()
                self._tell("chances", old, self._told_chances)
            finally:
                self._telling_chances.release()

    def _tell(self, name: str, old: object, new: object) -> None:
        self.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _wake(self) -> None:
        super()._wake()
        self._redraw_soon()

    def _sleep(self) -> None:
        super()._sleep()
        self._feed.forget()
