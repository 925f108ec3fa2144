"""The arcade run: no bids, and every worm crawls at each tick."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from . import moving
from .errors import IllegalAction
from .moving import facing
from .obstacles import patrolled
from .pieces import NO_EFFECTS
from .table import touches
from .values import ByColour
from .words import name, signed

if TYPE_CHECKING:
    from .position import Position

LIVES = 3
GRACE = 6  # ticks after a hit in which another costs nothing
SHARPEST = 120  # degrees
PACE = 6  # ticks a second, at the usual speed


class Runner(NamedTuple):
    """One worm's state in an arcade run. `hit` is the last tick at which it lost a life."""

    heading: int
    lives: int = LIVES
    hit: int = -GRACE - 1


def begin(position: Position) -> Position:
    run = ByColour({player: Runner(facing(worm)) for player, worm in position.worms.items()})
    return replace(position, run=run, phase="tick", resting=ByColour())


def headed_as_laid(position: Position, before: Position) -> Position:
    """The run, with each worm that has been turned by hand heading the way that it now faces."""
    for player, worm in position.worms.items():
        if facing(worm) != facing(before.worms[player]):
            position = _with(position, player, heading=facing(worm))
    return position


def tick(position: Position, headings: Mapping[str, int]) -> Position:
    """A round of the arcade is one tick. The first seat to crawl moves on by one each time."""
    for player, heading in headings.items():
        if player not in position.players:
            raise IllegalAction("arcade", f"{name(player)} is not on the table.")
        if abs(signed(heading - facing(position.worms[player]))) <= SHARPEST:
            position = _with(position, player, heading=heading)
    first = (position.round - 1) % len(position.players)
    for player in (*position.players[first:], *position.players[:first]):
        position = _crawl(position, player)
        if position.winner:
            return position
    position, waited_for = patrolled(position)
    for player in [player for player in position.players if player in waited_for]:
        position = _hit(position, player)
    if not position.players:
        return replace(position, phase="over")
    return replace(position, round=position.round + 1)


def lives_lost(before: Position, after: Position) -> list[str]:
    """The worms that took a hit in the tick between two positions."""
    return [player for player, now in after.run.items() if now.lives < before.run[player].lives]


def without_winner(position: Position) -> Position | None:
    """A run that has been won, with the winner lifted off so that any others can race on."""
    if not (position.run and position.winner and len(position.players) > 1):
        return None
    rest = _lifted(position, position.winner)
    run = ByColour({p: runner for p, runner in position.run.items() if p != position.winner})
    return replace(rest, run=run, phase="tick", winner=None, round=position.round + 1)


def _crawl(position: Position, player: str) -> Position:
    for _ in range(2 if position.effects.get(player, NO_EFFECTS).speed > 1 else 1):
        laid = _laid(position, player)
        if laid is None and not moving.fan(position, player):
            position = _reversed(position, player)
            laid = _laid(position, player)
        if laid is None:
            return _hit(position, player)
        position = laid
        if touches(position.finish, position.worms[player][0]):
            return replace(position, phase="over", winner=player)
    return position


def _laid(position: Position, player: str) -> Position | None:
    with suppress(IllegalAction):
        return moving.lay(position, player, position.run[player].heading)
    return None


def _reversed(position: Position, player: str) -> Position:
    """A blocked worm turns round by itself, if its other end has a way out."""
    if not (headings := moving.fan(position, player, from_tail=True)):
        return position
    worm = position.worms[player][::-1]
    turned = replace(position, worms=ByColour({**position.worms, player: worm}))
    return _with(turned, player, heading=headings.nearest(facing(worm)))


def _hit(position: Position, player: str) -> Position:
    runner = position.run[player]
    if position.round - runner.hit <= GRACE or position.effects.get(player, NO_EFFECTS).invincible:
        return position
    position = _with(position, player, lives=runner.lives - 1, hit=position.round)
    return position if runner.lives > 1 else _lifted(position, player)


def _lifted(position: Position, player: str) -> Position:
    worms = ByColour({p: worm for p, worm in position.worms.items() if p != player})
    effects = ByColour({p: each for p, each in position.effects.items() if p != player})
    return replace(position, players=tuple(worms), worms=worms, effects=effects)


def _with(position: Position, player: str, **changes: int) -> Position:
    runner = position.run[player]._replace(**changes)
    return replace(position, run=ByColour({**position.run, player: runner}))
