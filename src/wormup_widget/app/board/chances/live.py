"""The chances that follow a board: of the table on show, and of one that a hand is trying out."""

from typing import NamedTuple

from ....engine.errors import IllegalAction, InvalidPosition
from ....engine.position import Position
from ...game.game import Game
from ...game.turns import followed
from ...handlers import handles
from ...protocol import intents
from ..setup.set_up import TableSetter


class Trial(NamedTuple):
    """A change that a page asks about, under its own `id`. An impossible one has no `table`."""

    id: str
    start: tuple[Position, Position]
    table: Position | None


class LiveChances:
    """What has been asked for, beyond the bar that comes with the study panel.

    They are `watched` once Python has asked for them, and `projected` once a presenter has.
    """

    def __init__(self, game: Game, setter: TableSetter) -> None:
        self._game, self._setter = game, setter
        self.watched = self.projected = False
        self._trial: Trial | None = None
        self._best_at: object = None

    @property
    def trial(self) -> Trial | None:
        return self._trial if self._trial and self._trial.start == self._start else None

    @property
    def shows_best(self) -> bool:
        """It is put away at the next choice, so that a learner can try that one unaided."""
        return self._best_at == self._choice

    @handles(intents.TryOut)
    def try_out(self, id: str, change: intents.Dragged | intents.Crawl) -> None:
        table: Position | None
        try:
            if isinstance(change, intents.Crawl):
                table = followed(self._game.position, tuple(change.path)).position
            else:
                table = self._setter.changed(change).built()
        except (IllegalAction, InvalidPosition):
            table = None
        self._trial = Trial(id, self._start, table)

    @handles(intents.ShowBest)
    def show_best(self, on: bool) -> None:
        self._best_at = self._choice if on else None

    @handles(intents.ProjectChances)
    def project(self, on: bool) -> None:
        self.projected = on

    @property
    def _choice(self) -> object:
        return self._game.visits, self._game.waiting_for

    @property
    def _start(self) -> tuple[Position, Position]:
        return self._game.position, self._setter.draft.table
