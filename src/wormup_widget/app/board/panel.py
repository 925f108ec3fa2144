"""The controls of a board's side panel: its modes, the review, the lesson, and saving."""

from typing import TYPE_CHECKING

from ...lessons.authoring.reading import task_of
from ...lessons.gradebook.hand_ins import mark_files
from ...lessons.lesson import Lesson
from ...reviews.practice import practise
from ...text import Message, Text, Translator
from ..handlers import dispatch, handles
from ..interface import App, Stale, not_here
from ..lesson.app import LessonApp
from ..protocol import intents
from ..viewers import Viewer
from .model import BoardModel
from .stand_in import StandIn

if TYPE_CHECKING:
    from ..lesson.hand_ins import HandInsApp

_BACK_TO_EDITING = Message("Back to editing")


class PanelControls:
    """The intents that choose what the panel shows. A `stand_in` has the board's place."""

    def __init__(self, model: BoardModel) -> None:
        self._model, self._editor = model, model.editor
        self.stand_in: StandIn | None = None
        self._results: HandInsApp | None = None  # kept, so that no file has to be dropped twice
        self._marked: Lesson | None = None

    @handles(intents.OpenPanel)
    def open_panel(self, open: bool) -> None:
        self._editor.panel_open = open
        self._model.set_mode(self._model.mode if open else "play")

    @handles(intents.SetMode)
    def set_mode(self, mode: intents.Mode, advice: bool, perfect_play: bool) -> None:
        self._model.set_mode(mode)
        self._editor.advising, self._editor.shows_perfect_play = advice, perfect_play
        self._model.author.is_open = False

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
        editor.panel_open, editor.advising, model.author.is_open = open, False, False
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
    def practise(self, sender: Viewer, player: str) -> None:
        if not ((reviewing := self._editor.reviewing) and reviewing.review):
            raise Stale
        if mistakes := [m for m in reviewing.review.mistakes if m.player == player]:
            self._teach(practise(mistakes), sender, Message("Back to the review"))

    @handles(intents.MakeTask | intents.EditTask | intents.OpenLessonTab)
    def open_lesson_tab(self, sender: Viewer, intent: intents.Intent) -> None:
        self._model.check_table_is_kept()
        dispatch(intent, sender, self._model.author)
        self._model.set_mode("play")
        self._editor.panel_open = True

    @handles(intents.TryLesson)
    def try_lesson(self, sender: Viewer, id: str | None) -> None:
        """One task can be tried while others are unfinished."""
        study, cards = self._model.study, self._model.author.cards
        following = [*(each.node for each in cards[1:]), None]
        tasks = [
            task_of(*pair) for pair in zip(cards, following, strict=False) if pair[0].card.id == id
        ]
        lesson = Lesson(study.title, tasks) if tasks else Lesson.from_study(study)
        self._teach(lesson, sender, _BACK_TO_EDITING)

    @handles(intents.OpenResults)
    def open_results(self, sender: Viewer) -> None:
        from ..lesson.hand_ins import HandInsApp  # which shows a wrong try on a board

        self._marked = Lesson.from_study(self._model.study)
        if self._results:
            self._results.mark_again()
        else:
            self._results = HandInsApp.taking_files(
                lambda files: mark_files(files, self._marked), _BACK_TO_EDITING
            )
        self._give_way_to(self._results, sender)

    @handles(intents.OpenPuzzles)
    def open_puzzles(self, sender: Viewer) -> None:
        from ..lesson.puzzles import PuzzlesApp  # few boards need it, and each import takes time

        services, leave = self._model.services, Message("Back to the game")
        if not services.puzzle_file:
            raise not_here()
        app = PuzzlesApp(services.puzzle_file(), services, self._model.study.lock, leave=leave)
        self._give_way_to(app, sender)

    @handles(intents.BackToBoard)
    def go_back(self) -> None:
        if self.stand_in:
            self.stand_in.leave()
        self.stand_in = None

    def _give_way_to(self, app: App, viewer: Viewer) -> None:
        self.stand_in = StandIn(app, viewer, self._model.on_study_change)

    def _teach(self, lesson: Lesson, learner: Viewer, leave: Text) -> None:
        services = self._model.services._replace(storage=None)
        self._give_way_to(LessonApp(lesson, services, leave=leave), learner)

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
