"""The app for a board: which part carries out each intent."""

from ...bots.roster import BOTS
from ...engine.actions import Pivot
from ...reviews.practice import practise
from ...study.games import last_set_up
from ...text import Message, Translator
from ..game import arcade
from ..game.turns import answer_query, check_bidder, play_turn
from ..interface import Callback, Stale, answer, check_aim, not_here, refusal
from ..protocol import intents, views
from ..protocol.replies import Download, Reply
from ..viewers import Viewer
from .editor.advice import WantedAnalysis
from .editor.editor import Notice
from .model import BoardModel
from .practice import Practice
from .setup.tape import read_tape
from .view import background_jobs, board_view, stamps


class BoardApp:
    """A board that any number of viewers share. They all see the same moment."""

    def __init__(
        self, model: BoardModel, *, plots_beside: bool = False, speed: views.Speed = "usual"
    ) -> None:
        self._model, self._plots_beside, self._speed = model, plots_beside, speed
        self._practice: Practice | None = None

    def handle(self, viewer: Viewer, intent: object) -> Reply:
        return answer(viewer, intent, self._say(viewer), lambda read: self._route(viewer, read))

    def view(self, viewer: Viewer) -> views.View:
        model = self._model
        if viewer.is_owner and (practice := self._practice):
            return practice.view
        with model.study.lock:
            model.catch_up()
            if model.editor.reviewing and model.worker:
                model.editor.reviewing.collect(model.worker)
            jobs, say = self._want_background_work(), self._say(viewer)
            return board_view(model, viewer, jobs, say, self._plots_beside, self._speed)

    def subscribe(self, callback: Callback) -> Callback:
        """A study keeps its listeners alive, so the app listens only while somebody does to it."""
        model = self._model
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

    def _say(self, viewer: Viewer) -> Translator:
        return Translator(viewer.language, self._model.presentation.names)

    def _want_background_work(self) -> WantedAnalysis:
        """What the board is waiting for. It is worked on only while somebody subscribes."""
        model, jobs = self._model, background_jobs(self._model)
        if worker := model.worker:
            worker.want(jobs.in_order if model.subscribers else [], model.on_study_change)
        return jobs

    def _route(self, viewer: Viewer, intent: intents.AnyIntent) -> Reply | None:
        model = self._model
        if viewer.is_owner and self._practice and not isinstance(intent, intents.Practise):
            with model.changing():
                return self._practice.handle(viewer, intent)
        if isinstance(intent, intents.Measure):
            with model.study.lock:
                table = model.setter.draft.table
            return Reply(tape=read_tape(table, intent.ends, self._say(viewer)))
        if isinstance(intent, intents.Query | intents.Share):
            with model.study.lock:
                check_aim(intent, stamps(model))
                node = model.game.node
            if isinstance(intent, intents.Query):
                return answer_query(node.position, intent, self._say(viewer))
            model.check_table_is_kept()
            if not ((storage := model.services.storage) and intent.what in storage.formats):
                raise not_here()
            return Reply(
                download=Download(*storage.download(intent.what, node, Translator(viewer.language)))
            )

        def step() -> None:
            check_aim(intent, stamps(model))
            self._carry_out(viewer, intent)

        with model.changing():
            model.run(step)
        return None

    def _carry_out(self, viewer: Viewer, intent: intents.AnyIntent) -> None:
        model = self._model
        game, editor, presentation = model.game, model.editor, model.presentation
        match intent:
            case intents.Bid():
                check_bidder(game, viewer, intent.player)
                if not model.people_may_play:
                    raise Stale
                (presentation if model.mode == "present" else game).bid(intent.player, intent.face)
            case _ if isinstance(intent, intents.Turn):
                if model.people_may_play:
                    play_turn(game, viewer, intent)
            case intents.LetBotAct() | intents.Resume():
                if model.bot_to_act and (game.playing or isinstance(intent, intents.Resume)):
                    game.let_bot_act()
            case intents.Pause():
                game.playing = False
            case intents.Undo() if viewer.is_owner:
                model.undo()
            case intents.Undo():
                if not presentation.stage:
                    game.sealed = {p: f for p, f in game.sealed.items() if not viewer.plays(p)}
            case intents.PlayAgain():
                start = arcade.run_of(game).start if game.position.run else last_set_up(game.node)
                model.restarted(game.play_again(start))
            case intents.GiveSeat():
                self._seat(intent)
            case intents.NextCourse():
                arcade.go_to_next_course(game)
            case intents.BeforeCrash():
                arcade.go_before_the_crash(game)

            case intents.Walk() if model.mode == "present" and intent.way in ("back", "forward"):
                presentation.page(forward=intent.way == "forward", every_moment=intent.fine)
            case intents.Walk():
                editor.walk(intent.way, fine=intent.fine)
            case _ if isinstance(intent, intents.Edit):
                editor.handle(intent)
            case intents.OpenPanel():
                editor.panel_open = intent.open
                model.set_mode(model.mode if intent.open else "play")
            case intents.SetMode():
                if intent.advice:
                    model.check_table_is_kept()
                model.set_mode(intent.mode)
                editor.advising = intent.advice
            case intents.OpenReview():
                self._open_review(open=intent.open)
            case intents.WriteReview() | intents.Practise():
                self._use_review(viewer, intent)
            case intents.Save():
                self._save()
            case intents.CarryOn():
                model.carry_on() if intent.accept else model.resumer.decline()

            case _ if isinstance(intent, intents.DraftChange):
                model.setter.change(intent)
            case intents.LeaveSetUp():
                model.setter.finish(keep=intent.keep)
                model.set_mode("play")
            case intents.KeepSwing():
                model.setter.keep_swing(Pivot(intent.hold, intent.degrees))

            case intents.NameTeam():
                self._check_player(intent.player)
                presentation.name_teams({**presentation.names, intent.player: intent.text})
            case intents.Rebid():
                presentation.rebid(intent.player)
            case intents.NextStage():
                presentation.next_stage()
            case intents.NewClass():
                self._new_class(viewer)
            case _:
                raise not_here()

    def _check_player(self, player: str) -> None:
        if player not in self._model.game.position.players:
            raise refusal(Message("That colour is not in this game."))

    def _seat(self, intent: intents.GiveSeat) -> None:
        self._check_player(intent.player)
        game = self._model.game
        others = (p for p in game.position.players if p in game.bots and p != intent.player)
        seats = {player: game.bots.seats[player] for player in others}
        if intent.bot is not None:
            if intent.bot not in self._model.services.bots(game.position):
                raise refusal(Message("There is no such bot."))
            seats[intent.player] = BOTS[intent.bot]
        self._model.seat(seats)

    def _open_review(self, *, open: bool) -> None:
        model, editor = self._model, self._model.editor
        if open and (
            model.game.position.run or editor.on_show[-1].position.run or not model.worker
        ):
            raise not_here()
        model.check_table_is_kept()
        model.set_mode("play")
        editor.panel_open, editor.advising = open, False
        if open:
            editor.open_review()

    def _use_review(self, viewer: Viewer, intent: intents.WriteReview | intents.Practise) -> None:
        # What is written goes by the colours, since the teams' names may change.
        reviewing, say = self._model.editor.reviewing, Translator(viewer.language)
        if isinstance(intent, intents.Practise) and intent.player is None:
            self._practice = None
        elif not (reviewing and reviewing.review):
            raise Stale
        elif isinstance(intent, intents.WriteReview):
            reviewing.review.write_notes(say)
            reviewing.is_written = True
        elif mistakes := [m for m in reviewing.review.mistakes if m.player == intent.player]:
            self._practice = Practice(practise(mistakes), viewer, self._model.services)

    def _save(self) -> None:
        model, saver = self._model, self._model.study.autosaver
        if not (model.services.storage and model.can_save):
            raise not_here()
        if saver is None or saver.retired or saver.fault:
            model.services.storage.start_autosave(model.study)
            model.resumer.start()

    def _new_class(self, viewer: Viewer) -> None:
        model = self._model
        model.resumer.before_new_class()
        had_teams = model.presentation.names != model.presentation.first_names
        name, undo = model.presentation.new_class(self._say(viewer))
        model.editor.compared = None
        model.restarted(undo)
        if name or had_teams:
            kept = Message("The last game is kept in the study, as “{name}”.", name=name)
            text = kept if name else Message("The teams' names have been cleared.")
            model.editor.notice = Notice(model.game.node, text)
