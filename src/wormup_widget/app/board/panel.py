"""The controls of a board's side panel: its modes, the review, and keeping the study."""

from typing import TYPE_CHECKING

from ...text import Translator
from ..handlers import handles
from ..interface import Stale, not_here
from ..protocol import intents
from ..viewers import Viewer
from .model import BoardModel

if TYPE_CHECKING:
    from .practice import Practice


class PanelControls:
    """The intents that choose what the panel shows. `practice` has the board's place, if any."""

    def __init__(self, model: BoardModel) -> None:
        self._model, self._editor = model, model.editor
        self.practice: Practice | None = None

    @handles(intents.OpenPanel)
    def open_panel(self, open: bool) -> None:
        self._editor.panel_open = open
        self._model.set_mode(self._model.mode if open else "play")

    @handles(intents.SetMode)
    def set_mode(self, mode: intents.Mode, advice: bool, perfect_play: bool) -> None:
        self._model.set_mode(mode)
        self._editor.advising, self._editor.shows_perfect_play = advice, perfect_play

    @handles(intents.LeaveSetUp)
    def leave_set_up(self, keep: bool) -> None:
        self._model.setter.finish(keep=keep)
        self._model.set_mode("play")

    @handles(intents.OpenReview)
    def open_review(self, open: bool) -> None:
        model, editor = self._model, self._editor
        is_a_run = model.game.position.run or editor.on_show[-1].position.run
        if open and (is_a_run or not model.analysis):
            raise not_here()
        model.check_table_is_kept()
        model.set_mode("play")
        editor.panel_open, editor.advising = open, False
        if open:
            editor.open_review()

    @handles(intents.WriteReview)
    def write_review(self, sender: Viewer) -> None:
        if not ((reviewing := self._editor.reviewing) and reviewing.review):
            raise Stale
        # What is written goes by the colours, since the teams' names may change.
        reviewing.review.write_notes(Translator(sender.language))
        reviewing.is_written = True

    @handles(intents.Practise)
    def practise(self, sender: Viewer, player: str | None) -> None:
        from .practice import Practice  # lessons are slow to import, and few boards need one

        if player is None:
            self.practice = None
        elif not ((reviewing := self._editor.reviewing) and reviewing.review):
            raise Stale
        elif mistakes := [m for m in reviewing.review.mistakes if m.player == player]:
            self.practice = Practice(mistakes, sender, self._model.services)

    @handles(intents.Save)
    def save(self) -> None:
        model, saver = self._model, self._model.study.autosaver
        if not (model.services.storage and model.can_save):
            raise not_here()
        if saver is None or saver.retired or saver.fault:
            model.services.storage.start_autosave(model.study)
            model.resumer.start()

    @handles(intents.CarryOn)
    def carry_on(self, accept: bool) -> None:
        if accept:
            self._model.carry_on()
        else:
            self._model.resumer.decline()
