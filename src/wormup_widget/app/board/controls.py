"""The controls under a board's table: the bots, Undo, stepping, and starting again."""

from ...bots.roster import BOTS, LEVELS
from ...study.games import last_set_up
from ...text import Message, Translator
from ..game import arcade
from ..game.turns import check_player, take_back_own_bids
from ..handlers import handles
from ..interface import refusal
from ..protocol import intents
from ..viewers import Viewer
from .editor.editor import Notice
from .model import BoardModel
from .next_step import next_level, worst_mistake


class GameControls:
    """The intents that run the game as a whole, rather than play one turn of it."""

    def __init__(self, model: BoardModel) -> None:
        self._model, self._game = model, model.game

    @handles(intents.LetBotAct)
    def let_bot_act(self) -> None:
        if self._game.playing:
            self.resume()

    @handles(intents.Resume)
    def resume(self) -> None:
        if self._model.bot_to_act:
            self._game.let_bot_act()

    @handles(intents.Pause)
    def pause(self) -> None:
        self._game.playing = False

    @handles(intents.GiveSeat)
    def give_seat(self, player: str, bot: str | None) -> None:
        game = self._game
        check_player(game, player)
        bots = {p: game.bots[p] for p in game.position.players if p in game.bots and p != player}
        if bot is not None:
            if bot not in self._model.services.bots:
                raise refusal(Message("There is no such bot."))
            bots[player] = BOTS[bot]
        self._model.seat(bots)

    @handles(intents.Undo)
    def undo(self, sender: Viewer) -> None:
        if sender.is_owner:
            self._model.undo()
        elif not self._model.presentation.stage:
            take_back_own_bids(self._game, sender)

    @handles(intents.Walk)
    def walk(self, way: intents.Way, fine: bool) -> None:
        model = self._model
        if model.mode == "present" and way in ("back", "forward"):
            model.presentation.page(forward=way == "forward", every_moment=fine)
        else:
            model.editor.walk(way, fine=fine)

    @handles(intents.PlayAgain)
    def play_again(self) -> None:
        game = self._game
        start = arcade.run_of(game).start if game.position.run else last_set_up(game.node)
        self._model.restarted(game.play_again(start))

    @handles(intents.TakeNextStep)
    def take_next_step(self) -> None:
        model, game = self._model, self._game
        if level := next_level(game):
            bots = {p: bot for p, bot in game.bots.items() if p in game.position.players}
            undo = game.play_again(last_set_up(game.node))
            model.seat({p: max(bot.name, level, key=LEVELS.index) for p, bot in bots.items()})

            def go_back() -> None:
                game.seat_bots(bots)
                undo()

            model.restarted(go_back)
        elif mistake := model.analysis and worst_mistake(game, model.analysis):
            model.restarted(game.play_again(mistake.node))
            model.editor.notice = Notice(mistake.node, mistake.challenge)

    @handles(intents.NextCourse)
    def next_course(self) -> None:
        arcade.go_to_next_course(self._game)

    @handles(intents.BeforeCrash)
    def before_crash(self) -> None:
        arcade.go_before_the_crash(self._game)

    @handles(intents.NewClass)
    def new_class(self, sender: Viewer) -> None:
        model, presentation = self._model, self._model.presentation
        model.resumer.before_new_class()
        had_teams = presentation.names != presentation.first_names
        name, undo = presentation.new_class(Translator(sender.language, presentation.names))
        model.editor.compared = None
        model.restarted(undo)
        if name or had_teams:
            kept = Message("The last game is kept in the study, as “{name}”.", name=name)
            text = kept if name else Message("The teams' names have been cleared.")
            model.editor.notice = Notice(model.game.node, text)
