"""What the page asks for. Nothing that it sends is trusted: the engine judges each intent."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from ..engine.actions import Move, Pass, Pivot, Reverse, Step, Take, Tick
from ..engine.errors import IllegalAction, InvalidPosition
from ..engine.geometry import Point
from ..engine.position import Position
from ..engine.referee import out_of_phase
from ..engine.shorthand import Record
from ..engine.tracing import follow
from ..engine.values import read_face, read_items, read_point
from ..engine.words import name
from ..views.scene import drawn
from .cards import card
from .desk import Desk
from .offers import swings

Message = Mapping[str, Any]
Game = TypeVar("Game", bound=Desk)
Handler = Callable[[Game, Message], object]

# These name their own target, or mean the same anywhere, so they are never stale.
TIMELESS = (
    *("walk", "jump", "go", "branch", "panel", "mode", "save", "dismiss", "card", "pause"),
    *("note", "replaced", "rename", "name", "promote", "delete", "undelete", "compare", "what-if"),
    *("task", "chapters", "copy"),
)


def answer(game: Game, intent: Message, more: Mapping[object, Handler[Game]]) -> dict[str, Any]:
    """Carry an intent out, and return the reply for the view that sent it.

    `more` is what this kind of board can do, beyond playing.
    """
    kind = intent.get("type")
    if kind not in TIMELESS and intent.get("at") != game.stamp:
        return {"stale": True}
    try:
        if kind in QUESTIONS:
            return QUESTIONS[kind](game, intent)
        if handler := more.get(kind) or _AT_ANY_TIME.get(kind):
            handler(game, intent)
        elif kind not in _ON_ONES_TURN:
            raise ValueError(f"The board does not know how to {kind!r}.")
        elif game.person and game.at_play:
            _ON_ONES_TURN[kind](game, intent)
    except (IllegalAction, InvalidPosition) as refusal:
        return {"refusal": {"text": str(refusal), "rule": getattr(refusal, "rule", "setup")}}
    return {}


def _read_path(intent: Message) -> tuple[Point, ...]:
    items = read_items(intent.get("path"), "A path must be a list of points", ValueError)
    if not items:
        raise ValueError("A path needs at least one point.")
    return tuple(read_point(item, "Each point of a path", ValueError) for item in items)


@lru_cache(maxsize=4)  # a click nearly always asks for the route that was just previewed
def _followed(position: Position, path: tuple[Point, ...]) -> Record:
    if position.phase != "move":
        raise out_of_phase(position)
    return follow(position, path)


def _preview(position: Position, path: tuple[Point, ...]) -> dict[str, Any]:
    record = _followed(position, path)
    heads = (after.worms[position.turn][0] for a, after in record.played if isinstance(a, Step))
    return {"points": drawn(heads), "wins": record.position.winner is not None}


def _crawl(game: Desk, intent: Message) -> None:
    actions = _followed(game.position, _read_path(intent)).actions
    if not actions:
        mover = name(game.position.turn)
        raise IllegalAction("move", f"{mover} can get no nearer to that spot. Pick another.")
    # A stray click should not give a turn away: the engine says that only Pass is left.
    game.play([Step(0)] if actions == [Pass()] else actions)


def _tick(game: Desk, intent: Message) -> None:
    steers = game.position.run and intent.get("heading") is not None
    game.play([Tick({game.runner: intent["heading"]}) if steers else Tick()])


def _bot(game: Desk, intent: Message) -> None:
    if game.playing:
        game.let_bot_act()


# These change nothing, so their answers go back without a new state.
QUESTIONS: dict[object, Callable[[Desk, Message], dict[str, Any]]] = {
    "preview": lambda game, i: {"route": _preview(game.position, _read_path(i))},
    "swings": lambda game, i: {"swings": swings(game.position)},
    "card": lambda game, i: {"card": card(i["rule"], game.position.rules)},
}
_ON_ONES_TURN: dict[object, Handler[Desk]] = {
    "bid": lambda game, i: game.bid(read_face(i["face"], "A bid", ValueError)),
    "take": lambda game, i: game.play([Take(i["face"])]),
    "step": lambda game, i: game.play([Step(i["heading"])]),
    "crawl": _crawl,
    "tick": _tick,
    "move": lambda game, i: game.play([Move()]),
    "reverse": lambda game, i: game.play([Reverse()]),
    "pass": lambda game, i: game.play([Pass()]),
    "pivot": lambda game, i: game.play([Pivot(i["hold"], i["degrees"])]),
}
_AT_ANY_TIME: dict[object, Handler[Desk]] = {
    "bot": _bot,
    "undo": lambda game, i: game.undo(),
}
