"""The expansion of `Move` and `Round`, so that a recorded game never depends on the router."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .. import display
from . import bidding, moving, routing
from .actions import Action, Move, Pass, Pivot, Playable, Reverse, Round, Step, Take
from .errors import IllegalAction
from .reach import best_number
from .referee import apply, out_of_phase
from .words import name

if TYPE_CHECKING:
    from .position import Position


class Record:
    """A log of play from a position: each plain action, with the position that it led to."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.played: list[tuple[Action, Position]] = []

    @property
    def actions(self) -> list[Action]:
        return [action for action, _ in self.played]

    def play(self, actions: Iterable[Playable]) -> Record:
        for action in actions:
            if isinstance(action, Action):
                self._apply(action)
            elif isinstance(action, Move):
                self._move(action)
            elif isinstance(action, Round):
                self._round(action)
            else:
                raise TypeError(_not_an_action(action))
        return self

    def moving(self, player: str) -> bool:
        """Whether it is still this player's move."""
        return self.position.phase == "move" and self.position.mover == player

    def _apply(self, action: Action) -> None:
        self.position = apply(self.position, action)
        self.played.append((action, self.position))

    def can_follow(self, player: str, action: Step | Reverse) -> bool:
        """Whether a route goes on. A power-up may have opened what it took for a dead end."""
        if not self.moving(player):
            return False
        return isinstance(action, Step) or moving.may_reverse(self.position)

    def _move(self, move: Move) -> None:
        if self.position.phase != "move":
            raise out_of_phase(self.position)
        mover = self.position.turn
        if move.player not in (None, mover):
            why = f"It is {name(mover)}'s move, not {name(move.player)}'s."
            raise IllegalAction("order", f"{why} Turns go from the lowest number to the highest.")
        self._back_out()
        if self.moving(mover):
            for action in routing.route(self.position, mover, move.towards).actions:
                if not self.can_follow(mover, action):
                    break
                before = self.position
                self._apply(action)
                if self.position.obstacles != before.obstacles and self.moving(mover):
                    # What has been pushed or knocked off may lie elsewhere than the route reckoned.
                    return self._move(move)
        # With no way to the line, the segments still have to be laid.
        while move.towards is None and self.moving(mover):
            if headings := moving.fan(self.position):
                goal = routing.Goal.line(self.position.finish)
                self._apply(Step(headings.nearest(goal.heading(self.position.worms[mover][0]))))
            else:
                self._back_out()
        return None

    def _back_out(self) -> None:
        if not moving.fan(self.position):
            self._apply(Reverse() if moving.may_reverse(self.position) else Pass())

    def _round(self, round: Round) -> None:
        self._apply(round.bids)
        bids, rules = self.position.bids, self.position.rules
        if isinstance(round.take, int) and self.position.phase != "take":
            why = "Only a lone X with a free number takes one. Leave out take= in this round."
            raise IllegalAction("x-number", why)
        has_x = bidding.lone_x(bids) in bidding.successful(bids, rules)
        if isinstance(round.pivot, Pivot) and not has_x:
            why = "Only a lone X that gets a turn may pivot. Leave out pivot= in this round."
            raise IllegalAction("pivot", why)
        if self.position.phase == "take":
            self._apply(take_in_round(round, self.position))
        while self.position.phase in ("move", "pivot"):
            is_moving = self.position.phase == "move"
            self.play([Move() if is_moving else pivot_in_round(round, self.position)])


def take_in_round(round: Round, position: Position) -> Take:
    """The number that a `Round` has its lone X take."""
    return Take(round.take if isinstance(round.take, int) else best_number(position))


def pivot_in_round(round: Round, position: Position) -> Pivot | Pass:
    """What a `Round` has its lone X do with the finish line."""
    return display.best_pivot(position) if round.pivot == "best" else round.pivot or Pass()


def _not_an_action(value: object) -> str:
    if isinstance(value, type) and issubclass(value, Playable):
        return f"{value.__name__} needs its brackets: {value.__name__}(...)."
    if isinstance(value, list | tuple):
        return "play() takes actions one by one. For a list of them, write play(*actions)."
    return (
        f"{value!r} is not an action. Play Bids, Take, Step, Move, Reverse, Pivot, Pass or Round."
    )
