"""A player's intents as the engine's actions, and the questions that a player may ask first."""

from functools import lru_cache
from typing import assert_never

from ...bots.players.steering import ease_heading
from ...engine.actions import Move, Pass, Pivot, Playable, Reverse, Step, Take, Tick
from ...engine.geometry import Point
from ...engine.position import Position
from ...engine.referee import out_of_phase
from ...engine.shorthand import Record
from ...engine.tracing import follow
from ...engine.values import Face
from ...text import Message, Player, Translator
from ...views.table.scene import round_points
from ..cards import asked_card
from ..handlers import handles
from ..interface import Stale, refusal
from ..protocol import intents
from ..protocol.replies import Reply, RoutePreview
from ..viewers import Viewer
from .game import Game
from .swings import swings


class Playing:
    """The intents that play a game, wherever it is. They do nothing unless it `is_open` to play."""

    def __init__(self, game: Game, *, is_open: bool = True) -> None:
        self._game, self._is_open = game, is_open

    @handles(intents.Bid)
    def bid(self, sender: Viewer, player: str, face: Face) -> None:
        game = self._game
        if player not in game.position.players or player in game.bots or not sender.plays(player):
            raise refusal(Message("You cannot bid for {player}.", player=Player(player)))
        # It is dropped whatever its face, since any other answer would tell the sealed one.
        if player in game.sealed or not (game.waiting_for and self._is_open):
            raise Stale
        game.seal({player: face})

    @handles(intents.Turn)
    def play_turn(self, sender: Viewer, intent: intents.Turn) -> None:
        """Play for the person who is to act. While the bots are to act, this does nothing."""
        game = self._game
        if self._is_open and game.turn_of(sender):
            game.play(_actions(game, intent))
        elif self._is_open and game.waiting_for:
            raise refusal(Message("It is not your turn."))


def take_back_own_bids(game: Game, viewer: Viewer) -> None:
    for player in list(filter(viewer.plays, game.sealed)):
        game.take_back(player)


def check_player(game: Game, player: str) -> None:
    if player not in game.position.players:
        raise refusal(Message("That colour is not in this game."))


def answer_query(position: Position, intent: intents.Query, say: Translator) -> Reply:
    match intent:
        case intents.Preview():
            record, mover = followed(position, tuple(intent.path)), position.turn
            heads = (after.worms[mover][0] for a, after in record.played if isinstance(a, Step))
            return Reply(
                route=RoutePreview(round_points(heads), record.position.winner is not None)
            )
        case intents.AskSwings():
            return Reply(swings=swings(position))
        case intents.AskCard():
            return Reply(card=asked_card(intent.rule, position.rules, say))
    assert_never(intent)


def _actions(game: Game, intent: intents.Turn) -> list[Playable]:
    match intent:
        case intents.TakeNumber():
            if intent.face == "X":
                raise refusal(Message("X takes a number."), "x-number")
            return [Take(intent.face)]
        case intents.LaySegment():
            return [Step(intent.heading)]
        case intents.Crawl():
            return _crawl(game.position, tuple(intent.path))
        case intents.LayRoute():
            return _route(game.position, intent.headings)
        case intents.ReverseWorm():
            return [Reverse()]
        case intents.PassTurn():
            return [Pass()]
        case intents.SwingLine():
            return [Pivot(intent.hold, intent.degrees)]
        case intents.PlayTick():
            if game.position.run and intent.heading is not None:
                heading = ease_heading(game.position, game.runner, intent.heading)
                return [Tick({game.runner: heading})]
            return [Tick()]
    assert_never(intent)


def _crawl(position: Position, path: tuple[Point, ...]) -> list[Playable]:
    actions = followed(position, path).actions
    if not actions:
        mover = Player(position.turn)
        why = Message("{player} can get no nearer to that spot. Pick another.", player=mover)
        raise refusal(why, "move")
    # A stray click should not give a turn away: the engine says that only Pass is left.
    return [Step(0)] if actions == [Pass()] else [*actions]


@lru_cache(maxsize=4)  # a click nearly always asks for the route that was just previewed
def followed(position: Position, path: tuple[Point, ...]) -> Record:
    if position.phase != "move":
        raise out_of_phase(position)
    return follow(position, path)


def _route(position: Position, headings: list[int | None]) -> list[Playable]:
    steps: list[Playable] = [Reverse() if each is None else Step(each) for each in headings]
    return (
        steps
        if steps and not Record(position).play(steps).moving(position.turn)
        else [*steps, Move()]
    )
