"""The app for a board."""

from ..game.turns import Playing
from ..handlers import dispatch, is_handled
from ..interface import Callback, answer, check_aim
from ..protocol import intents, views
from ..protocol.grid_views import HandInGrid
from ..protocol.replies import Reply
from ..viewers import Viewer
from .chances.wanted import WantedProblems, wanted_problems
from .controls import GameControls
from .editor.drawing import Drawing
from .model import BoardModel
from .panel import PanelControls
from .queries import BoardQueries
from .view import BoardOptions, board_view


class BoardApp:
    """A board that any number of viewers share. They all see the same moment."""

    def __init__(
        self,
        model: BoardModel,
        *,
        plots_beside: bool = False,
        speed: views.Speed = "usual",
        in_room: bool = False,
    ) -> None:
        self.model, self._options = model, BoardOptions(plots_beside, speed, in_room)
        self._queries, self._panel = BoardQueries(model), PanelControls(model)
        self._parts = (
            GameControls(model),
            self._panel,
            model.editor,
            Drawing(model.game),
            model.setter,
            model.live,
            model.author,
            model.presentation,
        )

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        say = self.model.say_to(viewer)
        return answer(viewer, intent, say, lambda read: self._route(viewer, read))

    def view(self, viewer: Viewer, grid: HandInGrid | None = None) -> views.View:
        """A board that shows a student's try has the `grid` that it was opened from."""
        model = self.model
        if viewer.is_owner and (stand_in := self._panel.stand_in):
            return stand_in.view
        with model.study.lock:
            model.catch_up()
            if model.editor.reviewing and model.analysis:
                model.editor.reviewing.collect(model.analysis)
            return board_view(model, viewer, self._want_background_work(), self._options, grid)

    def subscribe(self, callback: Callback) -> Callback:
        """A study keeps its listeners alive, so the app listens only while somebody does to it."""
        model = self.model
        with model.study.lock:
            if not model.subscribers:
                model.study.listeners.append(model.on_study_change)
            remove = model.subscribers.add(callback)
            self._want_background_work()

        def unsubscribe() -> None:
            with model.study.lock:
                remove()
                if not model.subscribers:
                    model.study.listeners.remove(model.on_study_change)
                    self._want_background_work()

        return unsubscribe

    def _want_background_work(self) -> WantedProblems:
        """What the board is waiting for. It is worked on only while somebody subscribes."""
        model, problems = self.model, wanted_problems(self.model)
        if analysis := model.analysis:
            in_hand = bool(problems.trial or model.mode == "setup" or model.setter.previewed)
            analysis.want(problems.in_order if model.subscribers else [], at_once=in_hand)
        return problems

    def _route(self, viewer: Viewer, intent: intents.AnyIntent) -> Reply | None:
        model, stand_in = self.model, self._panel.stand_in
        if viewer.is_owner and stand_in and not isinstance(intent, intents.BackToBoard):
            with model.changing():
                return stand_in.handle(viewer, intent)
        if is_handled(intent, self._queries):
            reply: Reply = dispatch(intent, viewer, self._queries)
            return reply

        def step() -> None:
            check_aim(intent, model.stamps)
            playing = Playing(model.game, is_open=model.people_may_play)
            dispatch(intent, viewer, playing, *self._parts)

        model.change(step)
        return None
